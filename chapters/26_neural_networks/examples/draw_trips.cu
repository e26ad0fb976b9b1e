// figure: figures/trips.svg
// Draws what crosses between a multiprocessor and global memory, with and without fusion.
#include <vector>

#include "svg.hpp"

struct Kernel {
  const char* name;
  std::vector<const char*> loads;
  std::vector<const char*> stores;
};

void draw_plan(Svg& svg, int top, const char* title, const std::vector<Kernel>& kernels) {
  constexpr int kSlot = 88;
  int left = 20;
  int trips = 0;
  for (const Kernel& kernel : kernels) {
    const int first = left;
    for (const auto* arrays : {&kernel.loads, &kernel.stores}) {
      for (const char* array : *arrays) {
        const bool is_load = arrays == &kernel.loads;
        svg.box(left, top + (is_load ? 12 : 108), kSlot - 8, 24, is_load ? kPaleBlue : kOrange,
                array);
        svg.arrow(left + kSlot / 2 - 4, top + (is_load ? 36 : 88), 0, 20);
        left += kSlot;
        ++trips;
      }
    }
    svg.box(first, top + 56, left - first - 8, 32, kGrey, kernel.name);
    left += 24;
  }
  svg.label(20, top, title + (": " + std::to_string(trips)) + " trips", "start");
}

int main(int argc, char** argv) {
  Svg svg(argc, argv, 720, 340);
  draw_plan(svg, 26, "Three kernels",
            {{"add", {"change", "residual"}, {"residual"}},
             {"reduce", {"residual"}, {}},
             {"scale", {"residual"}, {"out"}}});
  draw_plan(svg, 194, "One kernel",
            {{"add, reduce and scale, in registers", {"change", "residual"}, {"residual", "out"}}});
  svg.box(480, 236, 16, 16, kPaleBlue);
  svg.label(504, 249, "loaded from global memory", "start");
  svg.box(480, 264, 16, 16, kOrange);
  svg.label(504, 277, "stored to global memory", "start");
  return svg.finish();
}
