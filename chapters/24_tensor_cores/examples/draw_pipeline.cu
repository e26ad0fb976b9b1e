// figure: figures/pipeline.svg
// Draws six rounds with one, two and three stages, if a copy takes twice as long as the work on it.
#include <algorithm>

#include "svg.hpp"

constexpr int kRounds = 6;
constexpr int kWork = 34;
constexpr int kCopy = 2 * kWork;
constexpr int kLeft = 90;
constexpr int kRow = 22;

int draw_rounds(Svg& svg, int top, int stages) {
  svg.label(10, top, std::to_string(stages) + (stages == 1 ? " stage" : " stages"));
  top += 8;
  const int work_top = top + stages * kRow + 6;
  for (int stage = 0; stage < stages; ++stage) {
    svg.label(24, top + stage * kRow + 16, "stage " + std::to_string(stage));
  }
  svg.label(24, work_top + 16, "cores");
  int free_at[3] = {};
  int cores_free_at = 0;
  for (int round = 0; round < kRounds; ++round) {
    const int stage = round % stages;
    const int start = std::max(free_at[stage] + kCopy, cores_free_at);
    const std::string number = std::to_string(round);
    svg.box(kLeft + free_at[stage], top + stage * kRow, kCopy, kRow, kGrey, "copy " + number);
    svg.box(kLeft + start, top + stage * kRow, kWork, kRow, kColours[stage], "read");
    svg.box(kLeft + start, work_top, kWork, kRow, kColours[stage], number);
    free_at[stage] = cores_free_at = start + kWork;
  }
  return work_top + kRow + 30;
}

int main(int argc, char** argv) {
  Svg svg(argc, argv, 720, 360);
  int top = 22;
  for (int stages = 1; stages <= 3; ++stages) top = draw_rounds(svg, top, stages);
  svg.label(kLeft, top - 6, "Time runs to the right. The cores are idle in the gaps.");
  return svg.finish();
}
