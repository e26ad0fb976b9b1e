// figure: figures/roofline.svg
// Draws the recorded kernels under their card's roofline. Run it from the repository's root.
#include <cmath>

#include "recorded.hpp"

struct Kernel {
  const char* ladder;
  const char* row;
  const char* label;
  double flop;  // Of the task, for one element, as are the bytes.
  double bytes;
  int across;  // Where the label goes, from the dot.
  int down;
};

constexpr Kernel kKernels[] = {
    {"vector_loads", "vector_loads", "vector_loads", 1, 12, 10, 12},
    {"reduction", "8 reduce_shuffle", "reduce_shuffle", 1, 4, 10, 12},
    {"reduction", "1 reduce_interleaved", "reduce_interleaved", 1, 4, 10, 5},
    {"stencil", "stencil_halo", "stencil_halo", 16, 8, 10, 5},
    {"constant_filter", "constant_filter", "constant_filter", 64, 8, 10, 5},
    {"matmul", "matmul_naive", "matmul_naive", 2 * 4096, 12, -10, 8},
    {"matmul", "matmul_tiled", "matmul_tiled", 2 * 4096, 12, -10, 2},
    {"matmul", "matmul_register_tiles", "matmul_register_tiles", 2 * 4096, 12, -10, 10},
};

constexpr int kLeft = 90, kRight = 740, kTop = 20, kBottom = 400;
constexpr double kLeastIntensity = 0.05, kMostIntensity = 1000;
constexpr double kLeastRate = 50, kMostRate = 200'000;

int x_of(double intensity) {
  return kLeft + std::lround((kRight - kLeft) * std::log(intensity / kLeastIntensity) /
                             std::log(kMostIntensity / kLeastIntensity));
}

int y_of(double rate) {
  return kBottom - std::lround((kBottom - kTop) * std::log(rate / kLeastRate) /
                               std::log(kMostRate / kLeastRate));
}

int main(int argc, char** argv) {
  const double bandwidth = recorded_ladder("bandwidth").peak;
  const double arithmetic = recorded_ladder("matmul").peak;
  const double ridge = arithmetic / bandwidth;
  std::ofstream svg(argc > 1 ? argv[1] : "/dev/stdout");
  const auto label = [&](int x, int y, const char* anchor, const auto& words) {
    svg << "<text x='" << x << "' y='" << y << "' text-anchor='" << anchor << "'>" << words
        << "</text>\n";
  };
  const auto line = [&](int x1, int y1, int x2, int y2, const char* style) {
    svg << "<path d='M" << x1 << ' ' << y1 << 'L' << x2 << ' ' << y2 << "' " << style << "/>\n";
  };
  const auto whole = [](double value) { return std::to_string(std::lround(value)); };

  svg << "<svg xmlns='http://www.w3.org/2000/svg' width='770' height='450' "
         "font-family='sans-serif' font-size='13'>\n"
         "<rect width='100%' height='100%' fill='white'/>\n";
  for (const double intensity : {0.1, 1.0, 10.0, 100.0, 1000.0}) {
    line(x_of(intensity), kTop, x_of(intensity), kBottom, "stroke='#e4e4e4'");
    label(x_of(intensity), kBottom + 18, "middle", intensity);
  }
  for (const int rate : {100, 1000, 10'000, 100'000}) {
    line(kLeft, y_of(rate), kRight, y_of(rate), "stroke='#e4e4e4'");
    label(kLeft - 8, y_of(rate) + 4, "end", rate);
  }
  label(kLeft - 8, kTop + 4, "end", "GFLOP/s");
  label((kLeft + kRight) / 2, kBottom + 40, "middle", "intensity: FLOP for each byte of the task");

  const char* roof = "stroke='#d98a00' stroke-width='3' stroke-linecap='round'";
  line(kLeft, y_of(kLeastIntensity * bandwidth), x_of(ridge), y_of(arithmetic), roof);
  line(x_of(ridge), y_of(arithmetic), kRight, y_of(arithmetic), roof);
  line(x_of(ridge), y_of(arithmetic), x_of(ridge), kBottom, "stroke='#888' stroke-dasharray='4'");
  label(x_of(ridge) + 6, kBottom - 10, "start", "the ridge: " + whole(ridge));
  label(x_of(1.5), y_of(1.5 * bandwidth) - 10, "end", "memory: " + whole(bandwidth) + " GB/s");
  label(kRight, y_of(arithmetic) - 24, "end", "arithmetic: " + whole(arithmetic) + " GFLOP/s");

  for (const Kernel& kernel : kKernels) {
    const course::Ladder ladder = recorded_ladder(kernel.ladder);
    const double intensity = kernel.flop / kernel.bytes;
    const double flop = ladder.unit == "GB/s" ? ladder.work * intensity : ladder.work;
    const int x = x_of(intensity);
    const int y = y_of(flop / recorded_ms(ladder, kernel.row) / 1e6);
    svg << "<circle cx='" << x << "' cy='" << y << "' r='5' fill='#1a5fb4'/>\n";
    label(x + kernel.across, y + kernel.down, kernel.across > 0 ? "start" : "end", kernel.label);
  }
  svg << "</svg>\n";
  return svg.flush() ? 0 : 1;
}
