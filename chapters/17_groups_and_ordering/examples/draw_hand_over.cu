// figure: figures/hand_over.svg
// Draws the chain that leads from a store in one block to a load in another.
#include <fstream>

constexpr int kColumn = 180;
constexpr int kRow = 46;
constexpr int kHeight = 26;

int centre_of(int thread) { return 100 + thread * kColumn + thread / 2 * 30; }
int top_of(int step) { return 64 + step * kRow; }

int main(int argc, char** argv) {
  std::ofstream svg(argc > 1 ? argv[1] : "/dev/stdout");
  const auto label = [&](int x, int y, const char* words) {
    svg << "<text x='" << x << "' y='" << y << "'>" << words << "</text>\n";
  };
  const auto box = [&](int first, int last, int step, const char* colour, const char* words) {
    svg << "<rect x='" << centre_of(first) - 84 << "' y='" << top_of(step) << "' width='"
        << centre_of(last) - centre_of(first) + 168 << "' height='" << kHeight << "' fill='"
        << colour << "' stroke='#444'/>\n";
    label((centre_of(first) + centre_of(last)) / 2, top_of(step) + 18, words);
  };
  const auto arrow = [&](int from, int to, int step) {
    svg << "<path d='M" << centre_of(from) << ' ' << top_of(step) + kHeight << 'L' << centre_of(to)
        << ' ' << top_of(step + 1) - (from == to ? 2 : 6)
        << "' stroke='#1a5fb4' stroke-width='2' marker-end='url(#tip)'/>\n";
  };

  svg << "<svg xmlns='http://www.w3.org/2000/svg' width='770' height='336' "
         "font-family='sans-serif' font-size='14' text-anchor='middle'>\n"
         "<rect width='100%' height='100%' fill='white'/>\n"
         "<marker id='tip' refX='4' refY='2' markerWidth='5' markerHeight='4' orient='auto'>"
         "<path d='M0 0L5 2L0 4z' fill='#1a5fb4'/></marker>\n";
  label((centre_of(0) + centre_of(1)) / 2, 22, "The block that writes");
  label((centre_of(2) + centre_of(3)) / 2, 22, "The block that reads");
  for (int thread = 0; thread < 4; ++thread) {
    label(centre_of(thread), 46, thread == 1 || thread == 2 ? "thread 0" : "any other thread");
    svg << "<path d='M" << centre_of(thread) << " 54V330' stroke='#ccc'/>\n";
  }
  box(0, 0, 0, "#bfdcf5", "stores the data");
  box(0, 1, 1, "#eee", "__syncthreads()");
  box(1, 1, 2, "#fbdca8", "sets the flag: release");
  box(2, 2, 3, "#fbdca8", "sees it set: acquire");
  box(2, 3, 4, "#eee", "__syncthreads()");
  box(3, 3, 5, "#bfdcf5", "loads the data");
  const int path[][2] = {{0, 0}, {1, 1}, {1, 2}, {2, 2}, {3, 3}};
  for (int step = 0; step < 5; ++step) arrow(path[step][0], path[step][1], step);
  svg << "</svg>\n";
  return svg.flush() ? 0 : 1;
}
