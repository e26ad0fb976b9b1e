// The answers to the lesson's questions.
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>

int main() {
  std::vector<int> lengths(32, 2);
  lengths[0] = 258;
  const int rounds = *std::max_element(lengths.begin(), lengths.end());
  std::printf("[1]\n%d rounds, with %.2f lanes at work\n", rounds,
              std::accumulate(lengths.begin(), lengths.end(), 0.0) / rounds);

  const std::vector<int> starts = {0, 2, 2, 2, 5, 6};
  const auto after = std::upper_bound(starts.begin(), starts.end(), 2);
  std::printf("[2]\nrow %d\n", static_cast<int>(after - starts.begin()) - 1);

  const float before = 1e8f;
  const float total = before + 1 + 2;
  std::printf("[3]\n%g\n", total - before);

  std::printf("[4]\n");
  for (const int cells_to_a_reach : {1, 2}) {
    const int across = 2 * cells_to_a_reach + 1;
    const double area = 1.0 * across * across / (cells_to_a_reach * cells_to_a_reach);
    std::printf("%d cells, and %.0f%% of their particles are neighbours\n", across * across,
                100 * 3.14159265 / area);
  }
}
