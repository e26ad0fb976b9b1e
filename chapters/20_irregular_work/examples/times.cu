// Prints this chapter's times, as ./course bench has recorded them. Run it from the repository's
// root.
#include <course/results.hpp>

int main() {
  int section = 0;
  for (const char* name : {"spmv_even", "spmv_power_law", "spmv_scattered", "bfs_random",
                           "bfs_grid", "particle_binning"}) {
    std::printf("[%d]\n", ++section);
    if (course::print_recorded(name) != 0) return 1;
  }
}
