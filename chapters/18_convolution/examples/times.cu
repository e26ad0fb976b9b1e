// figure: figures/speeds.svg
// Prints the times that ./course bench has recorded. Given a path, it also draws the first table.
// Run it from the repository's root.
#include <course/chart.hpp>

int main(int argc, char** argv) {
  int section = 0;
  for (const char* name : {"convolution", "small_convolution", "stencil_3d", "temporal_blocking"}) {
    std::printf("[%d]\n", ++section);
    if (course::print_recorded(name) != 0) return 1;
  }
  return argc > 1 ? course::draw_recorded("convolution", argc, argv) : 0;
}
