// What train.cu and the demo agree on: the model's sizes, its tokens, and its file.
#pragma once

#include <cstdint>
#include <string_view>

namespace trained {

constexpr int kVocabulary = 96;
constexpr int kContext = 256;
constexpr int kWidth = 96;
constexpr int kHidden = 256;
constexpr int kLayers = 3;

// The file has this line, and then the weights in this order: tokens; positions; each layer's
// query, key, value, mix, up and down; unembed. Each is a little-endian count of kUnit.
constexpr std::string_view kFirstLine = "tiny_transformer, format 1\n";
using StoredWeight = std::int16_t;
constexpr float kUnit = 1.0f / 4096;
constexpr int kWeights =
    kWidth * (2 * kVocabulary + kContext + kLayers * (4 * kWidth + 2 * kHidden));

// A token is a printable ASCII character. The last stands for a new line, and for anything else.
constexpr int token_of(char c) { return c >= ' ' && c <= '~' ? c - ' ' : kVocabulary - 1; }
constexpr char character_of(int token) {
  return token == kVocabulary - 1 ? '\n' : static_cast<char>(' ' + token);
}

}  // namespace trained
