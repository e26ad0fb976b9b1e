// Prints the times that ./course bench has recorded. Run it from the repository's root.
#include <course/results.hpp>

int main() {
  int section = 0;
  for (const char* ladder : {"half2_axpy", "mixed_precision_dot", "quantise_rows", "int4_gemv"}) {
    std::printf("[%d]\n", ++section);
    if (course::print_recorded(ladder) != 0) return 1;
  }
}
