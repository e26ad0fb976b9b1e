// figure: figures/views.svg
// Draws four views of the same twelve floats.
#include "svg.hpp"

struct View {
  const char* python;
  int rows;
  int columns;
  int first;
  int row_stride;
  int column_stride;
};

int main(int argc, char** argv) {
  constexpr int kCell = 28;
  const char* const colours[] = {kPaleBlue, kOrange, kGreen};
  Svg svg(argc, argv, 720, 270);
  svg.label(180, 39, "in memory", "end");
  for (int i = 0; i < 12; ++i)
    svg.box(192 + kCell * i, 20, kCell, kCell, colours[i / 4], std::to_string(i));

  const View views[] = {{"a", 3, 4, 0, 4, 1},
                        {"a[:, 2:]", 3, 2, 2, 4, 1},
                        {"a.T", 4, 3, 0, 1, 4},
                        {"a[::-1]", 3, 4, 8, -4, 1}};
  int middle = 105;
  for (const View& view : views) {
    svg.label(middle, 88, view.python);
    for (int y = 0; y < view.rows; ++y) {
      for (int x = 0; x < view.columns; ++x) {
        const int i = view.first + y * view.row_stride + x * view.column_stride;
        svg.box(middle + kCell * x - kCell * view.columns / 2, 100 + kCell * y, kCell, kCell,
                colours[i / 4], std::to_string(i));
      }
    }
    svg.label(middle, 236, "starts at " + std::to_string(view.first));
    svg.label(middle, 255,
              "strides " + std::to_string(view.row_stride) + " and " +
                  std::to_string(view.column_stride));
    middle += 170;
  }
  return svg.finish();
}
