// figure: figures/arrangements.svg
// Draws which of four threads holds each of twelve elements, blocked and striped.
// It writes SVG to the file named by its argument, or else to standard output.
#include <cstdio>

constexpr int kThreads = 4;
constexpr int kEach = 3;
constexpr int kCell = 44;
constexpr int kLeft = 170;
constexpr const char* kColours[kThreads] = {"#8fc1ec", "#c5e8c0", "#f5c26b", "#d9b8ec"};

void draw_row(int top, bool is_blocked) {
  std::printf("<text x='60' y='%d' font-weight='bold'>%s</text>\n", top + 21,
              is_blocked ? "Blocked" : "Striped");
  std::printf("<text x='138' y='%d' fill='#666'>thread</text>\n", top + 21);
  std::printf("<text x='100' y='%d' fill='#c01c28'>the first request</text>\n", top + 53);
  for (int i = 0; i < kThreads * kEach; ++i) {
    const int thread = is_blocked ? i / kEach : i % kThreads;
    const int slot = is_blocked ? i % kEach : i / kThreads;
    const int x = kLeft + i * kCell;
    std::printf("<rect x='%d' y='%d' width='%d' height='32' fill='%s' stroke='#444'/>\n", x, top,
                kCell, kColours[thread]);
    std::printf("<text x='%d' y='%d'>%d</text>\n", x + kCell / 2, top + 21, thread);
    if (slot == 0) std::printf("<path d='M%d %dl7 14h-14z' fill='#c01c28'/>\n", x + 22, top + 39);
  }
}

int main(int argc, char** argv) {
  if (argc > 1 && std::freopen(argv[1], "w", stdout) == nullptr) {
    std::perror(argv[1]);
    return 1;
  }
  std::printf(
      "<svg xmlns='http://www.w3.org/2000/svg' width='720' height='200' font-family='sans-serif' "
      "font-size='14' text-anchor='middle'>\n<rect width='100%%' height='100%%' fill='white'/>\n");
  std::printf("<text x='132' y='24' fill='#666'>element</text>\n");
  for (int i = 0; i < kThreads * kEach; ++i) {
    std::printf("<text x='%d' y='24' fill='#666'>%d</text>\n", kLeft + i * kCell + kCell / 2, i);
  }
  draw_row(36, true);
  draw_row(122, false);
  std::printf("</svg>\n");
  return std::fclose(stdout) == 0 ? 0 : 1;
}
