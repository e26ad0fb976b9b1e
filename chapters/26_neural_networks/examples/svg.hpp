// The few shapes that the figures of chapters 26 and 27 need.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>

constexpr const char* kPaleBlue = "#dcecfa";
constexpr const char* kBlue = "#7db8ea";
constexpr const char* kOrange = "#fbdca8";
constexpr const char* kGreen = "#c4e3b5";
constexpr const char* kGrey = "#e4e4e4";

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

  void box(int left, int top, int width, int height, const char* fill,
           const std::string& words = "") {
    std::fprintf(file_, "<rect x='%d' y='%d' width='%d' height='%d' fill='%s' stroke='#555'/>\n",
                 left, top, width, height, fill);
    if (!words.empty()) label(left + width / 2, top + height / 2 + 4, words, "middle", 12);
  }

  void label(int x, int y, const std::string& words, const char* anchor = "middle", int size = 14) {
    std::fprintf(file_, "<text x='%d' y='%d' text-anchor='%s' font-size='%d'>%s</text>\n", x, y,
                 anchor, size, words.c_str());
  }

  // Across or down.
  void arrow(int x, int y, int across, int down) {
    std::fprintf(file_, "<path d='M%d %dl%d %d%s' stroke='#333' fill='none'/>\n", x, y, across,
                 down, across > 0 ? "m-6 -4l6 4l-6 4" : "m-4 -6l4 6l4 -6");
  }

  // Returns the status for main.
  int finish() {
    std::fprintf(file_, "</svg>\n");
    return std::fclose(file_) == 0 ? 0 : 1;
  }

 private:
  std::FILE* file_;
};
