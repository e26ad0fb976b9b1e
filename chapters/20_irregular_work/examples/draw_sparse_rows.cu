// figure: figures/sparse_rows.svg
// Draws a sparse matrix, its three arrays, and its jobs cut into equal shares.
// It writes SVG to the file named by its argument, or else to standard output.
#include <cstdio>
#include <string>

constexpr int kSide = 6;
constexpr int kMatrix[kSide][kSide] = {{4, 0, 0, 1, 0, 0}, {0, 0, 0, 0, 0, 0}, {2, 7, 3, 5, 1, 8},
                                       {0, 0, 6, 0, 0, 0}, {0, 0, 0, 0, 0, 0}, {0, 9, 0, 0, 2, 3}};
constexpr const char* kColours[kSide] = {"#8fc1ec", "#c5e8c0", "#f5c26b",
                                         "#d9b8ec", "#f4a9a8", "#9fded8"};
constexpr int kCell = 30;
constexpr int kShare = 6;
constexpr int kArrays = 340;
constexpr int kJobs = 160;

void label(int x, int y, const std::string& words) {
  std::printf("<text x='%d' y='%d'>%s</text>\n", x, y + 20, words.c_str());
}

void box(int x, int y, const char* colour, const std::string& words, int rounding = 0) {
  std::printf("<rect x='%d' y='%d' width='%d' height='%d' rx='%d' fill='%s' stroke='#888'/>\n", x,
              y, kCell, kCell, rounding, colour);
  label(x + kCell / 2, y, words);
}

int main(int argc, char** argv) {
  if (argc > 1 && std::freopen(argv[1], "w", stdout) == nullptr) {
    std::perror(argv[1]);
    return 1;
  }
  std::printf(
      "<svg xmlns='http://www.w3.org/2000/svg' width='720' height='320' font-family='sans-serif' "
      "font-size='14' text-anchor='middle'>\n<rect width='100%%' height='100%%' fill='white'/>\n");
  using std::to_string;
  int entry = 0;
  for (int row = 0; row < kSide; ++row) {
    const char* const colour = kColours[row];
    std::printf("<rect x='8' y='%d' width='50' height='24' fill='%s'/>\n", 19 + row * kCell,
                colour);
    label(33, 16 + row * kCell, "row " + to_string(row));
    box(kArrays + row * kCell, 16, colour, to_string(entry));
    std::printf("<path d='M%d 46L%d 116' stroke='#888'/>\n", kArrays + row * kCell + kCell / 2,
                kArrays + entry * kCell);
    for (int column = 0; column < kSide; ++column) {
      const int value = kMatrix[row][column];
      box(64 + column * kCell, 16 + row * kCell, value != 0 ? colour : "white",
          value != 0 ? to_string(value) : "");
      if (value == 0) continue;
      box(kArrays + entry * kCell, 116, colour, to_string(column));
      box(kArrays + entry * kCell, 156, colour, to_string(value));
      box(kJobs + (entry + row) * kCell, 240, colour, to_string(value));
      ++entry;
    }
    box(kJobs + (entry + row) * kCell, 240, colour, "y" + to_string(row), kCell / 2);
  }
  box(kArrays + kSide * kCell, 16, "#eee", to_string(entry));
  std::printf("<path d='M%d 46L%d 116' stroke='#888'/>\n", kArrays + kSide * kCell + kCell / 2,
              kArrays + entry * kCell);
  label(296, 16, "row_starts");
  label(296, 116, "columns");
  label(296, 156, "values");
  label(110, 240, "the jobs");
  for (int job = 0; job < entry + kSide; job += kShare) {
    std::printf("<path d='M%d 276v8h%dv-8' fill='none' stroke='#1a5fb4' stroke-width='2'/>\n",
                kJobs + job * kCell + 3, kShare * kCell - 6);
    label(kJobs + job * kCell + kShare * kCell / 2, 284, "block " + to_string(job / kShare));
  }
  std::printf("</svg>\n");
  return std::fclose(stdout) == 0 ? 0 : 1;
}
