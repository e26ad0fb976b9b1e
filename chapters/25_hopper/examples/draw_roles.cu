// figure: figures/roles.svg
// Draws a producer and its consumers on a ring of three stages, for two tiles of four rounds.
#include <algorithm>

#include "../../24_tensor_cores/examples/svg.hpp"

constexpr int kStages = 3;
constexpr int kRoundsInTile = 4;
constexpr int kIssue = 16;
constexpr int kCopy = 66;
constexpr int kWork = 50;
constexpr int kStore = 56;
constexpr int kLeft = 96;
constexpr int kRow = 26;

int main(int argc, char** argv) {
  constexpr int kProducer = 16;
  constexpr int kRing = 62;
  constexpr int kConsumers = kRing + kStages * kRow + 20;
  Svg svg(argc, argv, 720, 260);
  svg.label(10, kProducer + 18, "producer");
  svg.label(10, kConsumers + 18, "consumers");
  for (int stage = 0; stage < kStages; ++stage) {
    svg.label(10, kRing + stage * kRow + 18, "stage " + std::to_string(stage));
  }
  int empty_at[kStages] = {kLeft, kLeft, kLeft};
  int producer = kLeft;
  int consumers = kLeft;
  for (int round = 0; round < 2 * kRoundsInTile; ++round) {
    const int stage = round % kStages;
    const int y = kRing + stage * kRow;
    const std::string number = std::to_string(round);
    producer = std::max(producer, empty_at[stage]);
    const int full = producer + kCopy;
    consumers = std::max(consumers, full);
    svg.box(producer, kProducer, kIssue, kRow, kColours[stage], number);
    svg.box(producer, y, kCopy, kRow, kGrey, "copy " + number);
    svg.box(full, y, consumers + kWork - full, kRow, kColours[stage], "full");
    svg.box(consumers, kConsumers, kWork, kRow, kColours[stage], number);
    producer += kIssue;
    empty_at[stage] = consumers += kWork;
    if (round % kRoundsInTile != kRoundsInTile - 1) continue;
    svg.box(consumers, kConsumers, kStore, kRow, "white", "store c");
    consumers += kStore;
  }
  svg.label(kLeft, 220,
            "Time runs to the right. When a round ends, its stage is handed back and refilled.");
  svg.label(kLeft, 240,
            "Rounds 4 to 7 belong to a second tile. Three start before the first is stored.");
  return svg.finish();
}
