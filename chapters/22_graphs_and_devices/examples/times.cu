// Prints the times that ./course bench has recorded. Run it from the repository's root.
#include <course/results.hpp>

int main() {
  int section = 0;
  for (const char* ladder : {"graphs", "pools", "strips"}) {
    std::printf("[%d]\n", ++section);
    if (course::print_recorded(ladder) != 0) return 1;
  }
}
