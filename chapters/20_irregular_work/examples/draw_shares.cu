// figure: figures/shares.svg
// Draws three ways in which a warp of eight lanes can go through eight lists.
// It writes SVG to the file named by its argument, or else to standard output.
#include <algorithm>
#include <cstdio>
#include <vector>

constexpr int kLanes = 8;
constexpr int kLengths[kLanes] = {2, 1, 14, 3, 1, 2, 5, 2};
constexpr const char* kColours[kLanes] = {"#8fc1ec", "#c5e8c0", "#f5c26b", "#d9b8ec",
                                          "#f4a9a8", "#9fded8", "#e8e08a", "#c9b29b"};
constexpr int kCell = 24;

struct Job {
  int round;
  int lane;
  int list;
};

void draw_cell(int left, Job job, const char* colour) {
  std::printf("<rect x='%d' y='%d' width='%d' height='%d' fill='%s' stroke='white'/>\n",
              left + job.lane * kCell, 72 + job.round * kCell, kCell, kCell, colour);
}

void draw_plan(int left, const char* title, const std::vector<Job>& jobs) {
  int rounds = 0;
  for (const Job job : jobs) rounds = std::max(rounds, job.round + 1);
  const int middle = left + kLanes * kCell / 2;
  std::printf("<text x='%d' y='22' font-weight='bold'>%s</text>\n", middle, title);
  std::printf("<text x='%d' y='42' fill='#555'>%d rounds, %d%% busy</text>\n", middle, rounds,
              static_cast<int>(100 * jobs.size() / (rounds * kLanes)));
  for (int lane = 0; lane < kLanes; ++lane) {
    std::printf("<text x='%d' y='66' fill='#666'>%d</text>\n", left + lane * kCell + 12, lane);
    for (int round = 0; round < rounds; ++round) draw_cell(left, {round, lane, 0}, "#eee");
  }
  for (const Job job : jobs) {
    draw_cell(left, job, kColours[job.list]);
    std::printf("<text x='%d' y='%d'>%c</text>\n", left + job.lane * kCell + 12,
                89 + job.round * kCell, 'A' + job.list);
  }
}

int main(int argc, char** argv) {
  if (argc > 1 && std::freopen(argv[1], "w", stdout) == nullptr) {
    std::perror(argv[1]);
    return 1;
  }
  std::printf(
      "<svg xmlns='http://www.w3.org/2000/svg' width='720' height='420' font-family='sans-serif' "
      "font-size='14' text-anchor='middle'>\n<rect width='100%%' height='100%%' fill='white'/>\n");
  std::vector<Job> by_lane;
  std::vector<Job> by_warp;
  std::vector<Job> by_item;
  for (int list = 0, item = 0, round = 0; list < kLanes; ++list) {
    for (int k = 0; k < kLengths[list]; ++k, ++item) {
      by_lane.push_back({k, list, list});
      by_warp.push_back({round + k / kLanes, k % kLanes, list});
      by_item.push_back({item / kLanes, item % kLanes, list});
    }
    round = by_warp.back().round + 1;
  }
  std::printf("<text x='30' y='66' fill='#666'>lane</text>\n");
  std::printf("<text x='30' y='104' fill='#666'>time</text>\n");
  std::printf("<path d='M30 112v60m-5 -8l5 8l5 -8' fill='none' stroke='#666'/>\n");
  draw_plan(60, "A lane for each list", by_lane);
  draw_plan(285, "The warp for each list", by_warp);
  draw_plan(510, "A lane for each item", by_item);
  std::printf("</svg>\n");
  return std::fclose(stdout) == 0 ? 0 : 1;
}
