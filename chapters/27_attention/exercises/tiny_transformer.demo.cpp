// A model that was trained on this course's lessons goes on from a few words, one character at a
// time. Change the words, the seed or the temperature.
#include "tiny_transformer.hpp"

#include <algorithm>
#include <cmath>
#include <course/check.hpp>
#include <fstream>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "../model/format.hpp"

using namespace trained;

namespace {

constexpr const char* kOpening = "A warp ";
constexpr unsigned kSeed = 1;
constexpr float kTemperature = 0.5f;  // Lower is safer and duller. It must be above 0.

// Empty if the file is missing or damaged.
std::vector<float> read_weights(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::string line;
  std::getline(file, line);
  std::vector<StoredWeight> stored(kWeights);
  file.read(reinterpret_cast<char*>(stored.data()), kWeights * sizeof(StoredWeight));
  if (!file || line + '\n' != kFirstLine) return {};
  std::vector<float> weights;
  for (const StoredWeight count : stored) weights.push_back(count * kUnit);
  return weights;
}

// Draws a token from the softmax of the logits.
int choose(std::vector<float> logits, std::mt19937& random) {
  const float highest = *std::max_element(logits.begin(), logits.end());
  float sum = 0;
  for (float& logit : logits) logit = sum += std::exp((logit - highest) / kTemperature);
  const float drawn = sum * random() * 0x1p-32f;
  return std::lower_bound(logits.begin(), logits.end() - 1, drawn) - logits.begin();
}

// Shows the text as it grows, and stops early if the logits are not all numbers.
std::string write_text(const Model& model, float* device_logits) {
  std::string text = kOpening;
  std::mt19937 random(kSeed);
  std::vector<float> logits(kVocabulary);
  for (size_t position = 0; position < kContext; ++position) {
    std::putchar(text[position]);
    std::fflush(stdout);
    tiny_transformer(model, token_of(text[position]), position, device_logits);
    CUDA_CHECK(cudaMemcpy(logits.data(), device_logits, kVocabulary * sizeof(float),
                          cudaMemcpyDeviceToHost));
    if (!std::all_of(logits.begin(), logits.end(), [](float x) { return std::isfinite(x); }))
      return "";
    if (position + 1 == text.size()) text += character_of(choose(logits, random));
  }
  return text.substr(0, kContext);
}

}  // namespace

int main(int argc, char** argv) {
  const std::string path = std::string(argc > 1 ? argv[1] : ".") + "/tiny_transformer.txt";
  const std::string source =
      std::string(argc > 2 ? argv[2] : ".") + "/chapters/27_attention/model/weights.bin";
  const std::vector<float> weights = read_weights(source);
  if (weights.empty()) {
    std::fprintf(stderr, "Cannot read the model in %s.\n", source.c_str());
    return 1;
  }

  constexpr int kScratch = 4 * kWidth + kHidden;
  constexpr int kFloats = kWeights + 2 * kLayers * kContext * kWidth + kScratch + kVocabulary;
  float* memory = nullptr;
  CUDA_CHECK(cudaMalloc(&memory, kFloats * sizeof(float)));
  CUDA_CHECK(cudaMemset(memory, 0xff, kFloats * sizeof(float)));  // NaN, until it is written.
  CUDA_CHECK(cudaMemcpy(memory, weights.data(), kWeights * sizeof(float), cudaMemcpyHostToDevice));
  float* next_weight = memory;
  float* next_spare = memory + kWeights;
  const auto matrix = [&](int rows) {
    return std::exchange(next_weight, next_weight + rows * kWidth);
  };
  const auto room = [&](int floats) { return std::exchange(next_spare, next_spare + floats); };

  const float* tokens = matrix(kVocabulary);
  const float* positions = matrix(kContext);
  Layer layers[kLayers];
  for (Layer& layer : layers) {
    layer = {matrix(kWidth),  matrix(kWidth),  matrix(kWidth),          matrix(kWidth),
             matrix(kHidden), matrix(kHidden), room(kContext * kWidth), room(kContext * kWidth)};
  }
  const Model model{
      kVocabulary,         kContext,      kWidth, kHidden, kLayers, layers, tokens, positions,
      matrix(kVocabulary), room(kScratch)};
  const std::string text = write_text(model, room(kVocabulary));
  CUDA_CHECK(cudaFree(memory));

  std::printf("\n\n");
  if (text.empty()) {
    std::fprintf(stderr, "The logits are not all numbers. Try ./course check tiny_transformer.\n");
    return 1;
  }
  if (!(std::ofstream(path) << text << std::endl)) {
    std::perror(path.c_str());
    return 1;
  }
  std::printf("Wrote %s\n", path.c_str());
}
