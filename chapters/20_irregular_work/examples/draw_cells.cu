// figure: figures/cells.svg
// Draws particles in cells, one particle's candidates, and the particles sorted by cell.
// It writes SVG to the file named by its argument, or else to standard output.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <random>
#include <vector>

constexpr int kSide = 5;
constexpr int kCell = 64;
constexpr int kMargin = 12;

struct Particle {
  double x;
  double y;
  int column() const { return static_cast<int>(x); }
  int row() const { return static_cast<int>(y); }
};

constexpr Particle kChosen = {2.7, 2.35};

bool is_candidate(Particle p) {
  return std::abs(p.column() - kChosen.column()) <= 1 && std::abs(p.row() - kChosen.row()) <= 1;
}

void dot(double x, double y, Particle p) {
  const double distance = std::hypot(p.x - kChosen.x, p.y - kChosen.y);
  const char* const colour = distance == 0 ? "#c01c28" : distance < 1 ? "#1a5fb4" : "#999";
  std::printf("<circle cx='%.0f' cy='%.0f' r='5' fill='%s'/>\n", x, y, colour);
}

void box(int x, int y, int width, int height, Particle p) {
  std::printf("<rect x='%d' y='%d' width='%d' height='%d' fill='%s' stroke='#888'/>\n", x, y, width,
              height, is_candidate(p) ? "#fdeecb" : "white");
}

int main(int argc, char** argv) {
  if (argc > 1 && std::freopen(argv[1], "w", stdout) == nullptr) {
    std::perror(argv[1]);
    return 1;
  }
  std::printf(
      "<svg xmlns='http://www.w3.org/2000/svg' width='720' height='370' font-family='sans-serif' "
      "font-size='14' text-anchor='middle'>\n<rect width='100%%' height='100%%' fill='white'/>\n");
  std::mt19937 engine(7);
  const auto draw = [&] { return engine() % kSide + 0.1 + engine() % 80 / 100.0; };
  std::vector<Particle> particles = {kChosen};
  while (particles.size() < 60) particles.push_back({draw(), draw()});

  for (int row = 0; row < kSide; ++row) {
    const int top = kMargin + row * kCell;
    for (int column = 0, left = 370; column < kSide; ++column) {
      const Particle corner = {1.0 * column, 1.0 * row};
      box(kMargin + column * kCell, top, kCell, kCell, corner);
      const auto is_inside = [&](Particle p) { return p.row() == row && p.column() == column; };
      const auto count = std::count_if(particles.begin(), particles.end(), is_inside);
      if (count > 0) box(left, top + 20, 18 * static_cast<int>(count), 24, corner);
      for (const Particle p : particles) {
        if (!is_inside(p)) continue;
        dot(kMargin + p.x * kCell, kMargin + p.y * kCell, p);
        dot(left + 9, top + 32, p);
        left += 18;
      }
    }
  }
  std::printf("<circle cx='%.0f' cy='%.0f' r='%d' fill='none' stroke='#1a5fb4'/>\n",
              kMargin + kChosen.x * kCell, kMargin + kChosen.y * kCell, kCell);
  std::printf("<text x='172' y='356'>The world</text>\n");
  std::printf("<text x='500' y='356'>The sorted array, a row of cells to a line</text>\n");
  std::printf("</svg>\n");
  return std::fclose(stdout) == 0 ? 0 : 1;
}
