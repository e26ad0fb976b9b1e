// figure: figures/errors.svg
// Draws the error of pi from random darts, with independent streams and with 64 alike.
// It writes SVG to the file named by its argument, or else to standard output.
#include <cmath>
#include <cstdio>
#include <random>

constexpr int kSizes = 5;
constexpr int kFewest = 64;
constexpr int kExperiments = 32;

double typical_error(int different_darts) {
  std::mt19937 engine(different_darts);
  double squares = 0;
  for (int experiment = 0; experiment < kExperiments; ++experiment) {
    int hits = 0;
    for (int dart = 0; dart < different_darts; ++dart) {
      const double x = engine() * 0x1p-32;
      const double y = engine() * 0x1p-32;
      hits += x * x + y * y < 1;
    }
    squares += std::pow(4.0 * hits / different_darts - M_PI, 2);
  }
  return std::sqrt(squares / kExperiments);
}

int x_of(int size) { return 110 + 100 * size; }
double y_of(double error) { return 60 - 100 * std::log10(error); }

// Threads that have the same stream throw the same darts.
void draw_errors(int alike, const char* colour, const char* name) {
  double y = 0;
  for (int size = 0; size < kSizes; ++size) {
    const double before = y;
    y = y_of(typical_error((kFewest << 2 * size) / alike));
    std::printf("<circle cx='%d' cy='%.0f' r='4' fill='%s'/>\n", x_of(size), y, colour);
    if (size == 0) continue;
    std::printf("<path d='M%d %.0fL%d %.0f' stroke='%s' stroke-width='2'/>\n", x_of(size - 1),
                before, x_of(size), y, colour);
  }
  std::printf("<text x='525' y='%.0f' fill='%s' text-anchor='start'>%s</text>\n", y + 5, colour,
              name);
}

int main(int argc, char** argv) {
  if (argc > 1 && std::freopen(argv[1], "w", stdout) == nullptr) {
    std::perror(argv[1]);
    return 1;
  }
  std::printf(
      "<svg xmlns='http://www.w3.org/2000/svg' width='720' height='335' font-family='sans-serif' "
      "font-size='14' text-anchor='middle'>\n<rect width='100%%' height='100%%' fill='white'/>\n");
  std::printf("<text x='60' y='20'>typical error</text><text x='310' y='324'>darts</text>\n");
  for (const double error : {1.0, 0.1, 0.01}) {
    std::printf("<path d='M90 %.0fH520' stroke='#ddd'/><text x='60' y='%.0f'>%g</text>\n",
                y_of(error), y_of(error) + 5, error);
  }
  for (int size = 0; size < kSizes; ++size) {
    std::printf("<text x='%d' y='300'>%d</text>\n", x_of(size), kFewest << 2 * size);
  }
  draw_errors(64, "#c01c28", "64 threads, all alike");
  draw_errors(1, "#1a5fb4", "independent streams");
  std::printf("</svg>\n");
  return std::fclose(stdout) == 0 ? 0 : 1;
}
