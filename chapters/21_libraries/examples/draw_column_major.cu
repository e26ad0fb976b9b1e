// figure: figures/column_major.svg
// Draws the same memory as a row-major matrix and as a column-major one.
// It writes SVG to the file named by its argument, or else to standard output.
#include <cstdio>

constexpr int kRows = 3;
constexpr int kColumns = 2;
constexpr int kStride = 4;
constexpr int kCell = 36;
constexpr const char* kColours[kRows] = {"#8fc1ec", "#c5e8c0", "#f5c26b"};

void draw_cell(int x, int y, int row, int column) {
  const bool is_ours = column < kColumns;
  std::printf("<rect x='%d' y='%d' width='%d' height='%d' fill='%s' stroke='#888'/>\n", x, y, kCell,
              kCell, is_ours ? kColours[row] : "#f4f4f4");
  if (!is_ours) return;
  std::printf("<text x='%d' y='%d'>%d</text>\n", x + kCell / 2, y + 23,
              row * kColumns + column + 1);
}

int main(int argc, char** argv) {
  if (argc > 1 && std::freopen(argv[1], "w", stdout) == nullptr) {
    std::perror(argv[1]);
    return 1;
  }
  std::printf(
      "<svg xmlns='http://www.w3.org/2000/svg' width='720' height='300' font-family='sans-serif' "
      "font-size='14' text-anchor='middle'>\n<rect width='100%%' height='100%%' fill='white'/>\n");
  for (int row = 0; row < kRows; ++row) {
    for (int column = 0; column < kStride; ++column) {
      draw_cell(150 + (row * kStride + column) * kCell, 40, row, column);
      draw_cell(130 + column * kCell, 142 + row * kCell, row, column);
      draw_cell(470 + row * kCell, 142 + column * kCell, row, column);
    }
  }
  std::printf("<text x='110' y='63'>Memory</text>\n");
  std::printf("<path d='M150 34v-8h%dv8' fill='none' stroke='#1a5fb4' stroke-width='2'/>\n",
              kStride * kCell);
  std::printf("<text x='222' y='18' fill='#1a5fb4'>leading dimension %d</text>\n", kStride);
  std::printf("<text x='202' y='128'>We see %d rows of %d</text>\n", kRows, kColumns);
  std::printf("<text x='524' y='128'>cuBLAS sees %d columns of %d</text>\n", kRows, kColumns);
  std::printf("</svg>\n");
  return std::fclose(stdout) == 0 ? 0 : 1;
}
