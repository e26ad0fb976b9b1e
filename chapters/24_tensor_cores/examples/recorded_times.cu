// Prints this chapter's times, as ./course bench has recorded them. Run it from the repository's
// root.
#include <course/results.hpp>

int main() {
  int section = 0;
  for (const char* ladder : {"gemm_float", "gemm_half"}) {
    std::printf("[%d]\n", ++section);
    if (course::print_recorded(ladder) != 0) return 1;
  }
}
