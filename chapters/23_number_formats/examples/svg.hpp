// The few shapes that this chapter's figures need.
#pragma once

#include <fstream>
#include <string>

constexpr const char* kBlue = "#bfdcf5";
constexpr const char* kOrange = "#fbdca8";
constexpr const char* kGreen = "#c5e8c1";
constexpr const char* kGrey = "#eee";

// Writes SVG to a file, and throws if it cannot.
class Svg {
 public:
  Svg(const std::string& path, int width, int height) {
    out_.exceptions(std::ios::failbit | std::ios::badbit);
    out_.open(path);
    out_ << "<svg xmlns='http://www.w3.org/2000/svg' width='" << width << "' height='" << height
         << "' font-family='sans-serif' font-size='13'>\n"
         << "<rect width='100%' height='100%' fill='white'/>\n";
  }

  void box(int left, int top, int width, int height, const char* colour,
           const std::string& words = "") {
    out_ << "<rect x='" << left << "' y='" << top << "' width='" << width << "' height='" << height
         << "' fill='" << colour << "' stroke='#444'/>\n";
    if (!words.empty()) label(left + width / 2, top + height / 2 + 5, words);
  }

  void label(int x, int y, const std::string& words, const char* anchor = "middle") {
    out_ << "<text x='" << x << "' y='" << y << "' text-anchor='" << anchor << "'>" << words
         << "</text>\n";
  }

  void line(int x1, int y1, int x2, int y2, const char* colour = "#444") {
    out_ << "<path d='M" << x1 << ' ' << y1 << 'L' << x2 << ' ' << y2 << "' stroke='" << colour
         << "'/>\n";
  }

  void finish() { out_ << "</svg>" << std::endl; }

 private:
  std::ofstream out_;
};

// The folder of the figure that the program's argument names, or else the current one.
inline std::string folder_of(int argc, char** argv) {
  const std::string path = argc > 1 ? argv[1] : "";
  return path.substr(0, path.rfind('/') + 1);
}
