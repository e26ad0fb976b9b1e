// Prints the times that ./course bench has recorded. Run it from the repository's root.
#include <course/results.hpp>

int main() {
  int section = 0;
  for (const char* name :
       {"bitonic", "merge", "radix_sort", "radix_sort_pairs", "top_k", "top_k_rising"}) {
    std::printf("[%d]\n", ++section);
    if (course::print_recorded(name) != 0) return 1;
  }
}
