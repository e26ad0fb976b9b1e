// A galaxy with two arms. A star is blue if it is alone, and turns orange, then white, with more
// neighbours. Change the arms, or the number of stars.
#include "particle_binning.hpp"

#include <algorithm>
#include <cmath>
#include <course/check.hpp>
#include <course/image.hpp>
#include <cstdio>
#include <random>
#include <string>
#include <vector>

namespace {

constexpr int kStars = 20000;
constexpr int kArms = 2;
constexpr int kSide = 128;
constexpr int kPixelsPerCell = 5;

std::vector<float2> make_galaxy() {
  constexpr float kTurn = 6.2831853f;
  std::mt19937 engine;
  std::uniform_real_distribution<float> uniform;
  std::normal_distribution<float> normal;
  std::vector<float2> stars;
  while (stars.size() < kStars) {
    const float radius = 0.46f * kSide * uniform(engine);
    const float angle = kTurn * (engine() % kArms) / kArms + 3.4f * std::log(1 + radius / 9);
    const float blur = engine() % 4 == 0 ? 8 : 2;
    const float2 star = {kSide / 2.0f + radius * std::cos(angle) + blur * normal(engine),
                         kSide / 2.0f + radius * std::sin(angle) + blur * normal(engine)};
    if (std::min(star.x, star.y) >= 0 && std::max(star.x, star.y) < kSide) stars.push_back(star);
  }
  return stars;
}

course::Rgba colour_of(int neighbours) {
  const float heat = std::sqrt(std::clamp(neighbours, 0, 64) / 64.0f);
  const auto channel = [](float share) {
    return static_cast<unsigned char>(255 * std::clamp(share, 0.0f, 1.0f));
  };
  return {channel(0.1f + 1.8f * heat), channel(0.3f + 2.2f * (heat - 0.25f) * (heat - 0.25f)),
          channel(std::max(0.8f - 1.1f * heat, 3 * heat - 2)), 255};
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<float2> stars = make_galaxy();
  float2* positions = nullptr;
  int* neighbours = nullptr;
  int* scratch = nullptr;
  CUDA_CHECK(cudaMalloc(&positions, kStars * sizeof(float2)));
  CUDA_CHECK(cudaMalloc(&neighbours, kStars * sizeof(int)));
  CUDA_CHECK(cudaMalloc(&scratch, binning_scratch_size(kStars, kSide) * sizeof(int)));
  CUDA_CHECK(cudaMemcpy(positions, stars.data(), kStars * sizeof(float2), cudaMemcpyHostToDevice));
  count_neighbours(positions, kStars, kSide, neighbours, scratch);
  std::vector<int> counts(kStars);
  CUDA_CHECK(cudaMemcpy(counts.data(), neighbours, kStars * sizeof(int), cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(scratch));
  CUDA_CHECK(cudaFree(neighbours));
  CUDA_CHECK(cudaFree(positions));

  constexpr int kPixels = kSide * kPixelsPerCell + 2;
  course::Image image(kPixels, kPixels, {8, 10, 26, 255});
  for (int i = 0; i < kStars; ++i) {
    for (int corner = 0; corner < 4; ++corner) {
      image.at(static_cast<int>(stars[i].x * kPixelsPerCell) + corner % 2,
               static_cast<int>(stars[i].y * kPixelsPerCell) + corner / 2) = colour_of(counts[i]);
    }
  }
  const std::string path = std::string(argc > 1 ? argv[1] : ".") + "/particle_binning.png";
  course::write_png(path, image);
  std::printf("The most crowded star has %d neighbours.\nWrote %s\n",
              *std::max_element(counts.begin(), counts.end()), path.c_str());
}
