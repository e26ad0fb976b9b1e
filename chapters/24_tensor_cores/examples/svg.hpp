// The few shapes that the figures of this chapter and the next need.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>

constexpr const char* kColours[] = {"#bfdcf5", "#fbdca8", "#c5e8c0", "#f3c4d3",
                                    "#d9ccf0", "#f4efa6", "#b5e5e0", "#dcd3c8"};
constexpr const char* kGrey = "#eee";

// Writes SVG to the file named by the program's argument, or else to standard output.
class Svg {
 public:
  Svg(int argc, char** argv, int width, int height)
      : file_(argc > 1 ? std::fopen(argv[1], "w") : stdout) {
    if (file_ == nullptr) {
      std::perror(argv[1]);
      std::exit(EXIT_FAILURE);
    }
    std::fprintf(file_,
                 "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' "
                 "font-family='sans-serif' font-size='14'>\n"
                 "<rect width='100%%' height='100%%' fill='white'/>\n",
                 width, height);
  }

  void box(int left, int top, int width, int height, const char* colour,
           const std::string& words = "") {
    std::fprintf(file_, "<rect x='%d' y='%d' width='%d' height='%d' fill='%s' stroke='#777'/>\n",
                 left, top, width, height, colour);
    if (words.empty()) return;
    std::fprintf(file_, "<text x='%d' y='%d' font-size='12' text-anchor='middle'>%s</text>\n",
                 left + width / 2, top + height / 2 + 4, words.c_str());
  }

  void outline(int left, int top, int width, int height, const char* colour = "#b3261e") {
    std::fprintf(file_,
                 "<rect x='%d' y='%d' width='%d' height='%d' fill='none' stroke='%s' "
                 "stroke-width='2'/>\n",
                 left, top, width, height, colour);
  }

  void label(int left, int baseline, const std::string& words) {
    std::fprintf(file_, "<text x='%d' y='%d'>%s</text>\n", left, baseline, words.c_str());
  }

  void line(int x1, int y1, int x2, int y2) {
    std::fprintf(file_, "<path d='M%d %dL%d %d' stroke='#444' stroke-dasharray='3'/>\n", x1, y1, x2,
                 y2);
  }

  // Returns the status for main.
  int finish() {
    std::fprintf(file_, "</svg>\n");
    return std::fclose(file_) == 0 ? 0 : 1;
  }

 private:
  std::FILE* file_;
};
