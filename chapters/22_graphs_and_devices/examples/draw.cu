// figure: figures/launches.svg
// Draws all the chapter's figures, into the folder of that one. The timelines are not to scale.
#include "svg.hpp"

void draw_launches(const std::string& path) {
  Svg svg(path, 720, 226);
  for (const int top : {32, 148}) {
    svg.label(62, top + 18, "host", "end");
    svg.label(62, top + 52, "device", "end");
  }
  svg.label(72, 22, "Launch by launch: the device waits for the host", "start");
  svg.label(72, 138, "From a graph: the host is soon free", "start");
  svg.box(72, 148, 120, 26, kOrange, "launch the graph");
  for (int i = 0; i < 8; ++i) {
    svg.box(72 + 75 * i, 32, 75, 26, kOrange, "launch " + std::to_string(i));
    svg.box(147 + 75 * i, 66, 26, 26, kBlue, std::to_string(i));
    svg.box(192 + 32 * i, 182, 26, 26, kBlue, std::to_string(i));
  }
  svg.finish();
}

void draw_pool(const std::string& path) {
  Svg svg(path, 720, 150);
  const char* const calls[] = {"allocate A", "use A", "free A", "allocate B", "use B", "free B"};
  svg.label(92, 38, "the stream", "end");
  svg.label(92, 104, "one piece", "end");
  svg.label(92, 120, "of the pool", "end");
  for (int i = 0; i < 6; ++i)
    svg.box(102 + 100 * i, 20, 92, 26, i % 3 == 1 ? kBlue : kGrey, calls[i]);
  svg.box(102, 90, 592, 36, "white");
  for (int i = 0; i < 2; ++i) {
    const int left = 148 + 300 * i;
    svg.box(left, 90, 200, 36, i == 0 ? kOrange : kGreen, i == 0 ? "is A" : "is B");
    for (const int x : {left, left + 200}) svg.line(x, 46, x, 90);
  }
  svg.finish();
}

void draw_strips(const std::string& path) {
  constexpr int kRows = 5;
  constexpr int kRow = 24;
  Svg svg(path, 720, 334);
  // The second strip is drawn lower, so that each row of the plate keeps its height.
  const auto top_of = [](int card, int row) { return 34 + (card * kRows + row) * kRow; };
  for (int card = 0; card < 2; ++card) {
    const int left = 60 + card * 380;
    svg.label(left + 110, top_of(card, 0) - 10, "the strip on card " + std::to_string(card));
    for (int row = 0; row <= kRows + 1; ++row) {
      const bool is_own = row >= 1 && row <= kRows;
      const bool is_edge = row == 1 || row == kRows;
      const bool is_border = !is_own && (row == 0) == (card == 0);
      const std::string plate_row = "plate row " + std::to_string(card * kRows + row);
      svg.box(left, top_of(card, row), 220, kRow,
              is_border ? kGrey
              : !is_own ? kOrange
              : is_edge ? kGreen
                        : kBlue,
              (is_border ? "border: "
               : !is_own ? "halo: "
               : is_edge ? "edge: "
                         : "interior: ") +
                  plate_row);
      svg.label(card == 0 ? left - 14 : left + 234, top_of(card, row) + 17, std::to_string(row));
    }
  }
  svg.arrow(280, 440, top_of(1, 0) + 12);
  svg.arrow(440, 280, top_of(1, 1) + 12);
  svg.finish();
}

void draw_step(const std::string& path) {
  Svg svg(path, 720, 192);
  svg.label(102, 22, "Copy, then compute", "start");
  svg.label(92, 50, "one stream", "end");
  svg.label(102, 102, "Compute the interior meanwhile", "start");
  svg.label(92, 130, "main stream", "end");
  svg.label(92, 164, "side stream", "end");
  for (int step = 0; step < 2; ++step) {
    svg.box(102 + 302 * step, 32, 96, 26, kOrange, "halos");
    svg.box(198 + 302 * step, 32, 200, 26, kBlue, "all rows");
    svg.box(102 + 196 * step, 112, 190, 26, kBlue, "interior");
    svg.box(102 + 196 * step, 146, 96, 26, kOrange, "halos");
    svg.box(198 + 196 * step, 146, 48, 26, kGreen, "edges");
  }
  svg.finish();
}

// Plays the ring through, keeping for each chunk how many members' values are in it.
void draw_ring(const std::string& path) {
  constexpr int kMembers = 4;
  constexpr int kCell = 28;
  constexpr int kRounds = 2 * (kMembers - 1);
  int terms[kMembers][kMembers];
  for (auto& member : terms) {
    for (int& chunk : member) chunk = 1;
  }
  Svg svg(path, 720, 392);
  svg.label(90, 22, "Adding: each orange chunk goes to the member below, the last to the first",
            "start");
  svg.label(90, 222, "Handing on: the finished sums go round in the same way", "start");
  for (int round = 0; round <= kRounds; ++round) {
    const bool is_adding = round < kMembers - 1;
    const int left = 90 + 160 * (is_adding ? round : round - kMembers + 1);
    const int top = is_adding ? 58 : 258;
    const auto sent_by = [&](int k) { return (k - round + 2 * kMembers) % kMembers; };
    svg.label(left + 2 * kCell, top - 10,
              round < kRounds ? "round " + std::to_string(round) : "the end");
    for (int k = 0; k < kMembers; ++k) {
      if (left == 90) svg.label(80, top + k * kCell + 19, "member " + std::to_string(k), "end");
      for (int c = 0; c < kMembers; ++c) {
        const bool is_sent = round < kRounds && c == sent_by(k);
        svg.box(left + c * kCell, top + k * kCell, kCell, kCell,
                is_sent                   ? kOrange
                : terms[k][c] == kMembers ? kGreen
                                          : "white",
                std::to_string(terms[k][c]));
      }
    }
    for (int k = 0; k < kMembers; ++k) {
      int& target = terms[(k + 1) % kMembers][sent_by(k)];
      target = terms[k][sent_by(k)] + (is_adding ? target : 0);
    }
  }
  for (int c = 0; c < kMembers; ++c) svg.label(104 + c * kCell, 187, std::to_string(c));
  svg.label(80, 187, "chunk", "end");
  svg.finish();
}

int main(int argc, char** argv) {
  const std::string folder = folder_of(argc, argv);
  draw_launches(folder + "launches.svg");
  draw_pool(folder + "pool.svg");
  draw_strips(folder + "strips.svg");
  draw_step(folder + "step.svg");
  draw_ring(folder + "ring.svg");
}
