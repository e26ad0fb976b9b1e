// figure: figures/formats.svg
// Draws all the chapter's figures, into the folder of that one.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>

#include "svg.hpp"

std::string text_of(double value) {
  char digits[32];
  std::snprintf(digits, sizeof(digits), "%.8g", value);
  return digits;
}

// The fractions start one below the other, so that bits of the same worth line up.
template <typename Format>
void draw_format(Svg& svg, int top, const char* name, int exponent_bits) {
  constexpr int kBit = 17;
  const Format number(3.14159265f);
  unsigned bits = 0;
  std::memcpy(&bits, &number, sizeof(number));
  const int count = 8 * sizeof(number);
  svg.label(52, top + 18, name, "end");
  for (int i = 0; i < count; ++i) {
    svg.box(62 + (8 - exponent_bits + i) * kBit, top, kBit, 26,
            i == 0               ? kOrange
            : i <= exponent_bits ? kGreen
                                 : kBlue,
            std::to_string(bits >> (count - 1 - i) & 1));
  }
  svg.label(622, top + 18, text_of(static_cast<float>(number)), "start");
}

void draw_formats(const std::string& path) {
  Svg svg(path, 720, 226);
  svg.label(66, 24, "sign");
  svg.label(147, 24, "exponent");
  svg.label(410, 24, "fraction");
  svg.label(622, 24, "value", "start");
  draw_format<float>(svg, 36, "float", 8);
  draw_format<__nv_bfloat16>(svg, 72, "bf16", 8);
  draw_format<half>(svg, 108, "half", 5);
  draw_format<__nv_fp8_e5m2>(svg, 144, "e5m2", 5);
  draw_format<__nv_fp8_e4m3>(svg, 180, "e4m3", 4);
  svg.finish();
}

int place_of(float value) { return 62 + static_cast<int>(std::lround(value * 80)); }

template <typename Format>
void draw_ticks(Svg& svg, int y, const char* name) {
  svg.label(52, y + 5, name, "end");
  svg.line(place_of(0), y, place_of(8), y);
  Format number(0.0f);
  for (int last = -1; static_cast<float>(number) <= 8; ++number.__x) {
    const int x = place_of(static_cast<float>(number));
    if (x != last) svg.line(x, y - 10, x, y + 10, "#1f6fb2");
    last = x;
  }
}

void draw_spacing(const std::string& path) {
  Svg svg(path, 720, 116);
  draw_ticks<__nv_fp8_e4m3>(svg, 26, "e4m3");
  draw_ticks<__nv_fp8_e5m2>(svg, 66, "e5m2");
  for (const int value : {0, 1, 2, 4, 8}) svg.label(place_of(value), 100, std::to_string(value));
  svg.finish();
}

// Sixteen magnitudes, one of them an outlier, and the levels that codes up to 7 can reach.
void draw_scales(const std::string& path) {
  const float values[16] = {9, 4, 13, 7, 2, 11, 15, 6, 8, 3, 100, 12, 5, 14, 10, 6};
  Svg svg(path, 720, 300);
  const auto height_of = [](float value) { return static_cast<int>(std::lround(2.2f * value)); };
  for (const int group : {16, 8}) {
    const int left = group == 16 ? 20 : 380;
    svg.label(left + 160, 22, group == 16 ? "One scale for all" : "A scale for each eight");
    for (int start = 0; start < 16; start += group) {
      const float scale = *std::max_element(values + start, values + start + group) / 7;
      for (int level = 0; level <= 7; ++level) {
        const int y = 260 - height_of(level * scale);
        svg.line(left + 20 * start, y, left + 20 * (start + group), y, "#bbb");
      }
      for (int i = start; i < start + group; ++i) {
        const int code = static_cast<int>(std::lrint(values[i] / scale));
        const int before = height_of(values[i]);
        const int after = height_of(code * scale);
        svg.box(left + 20 * i + 3, 260 - before, 7, before, kBlue);
        svg.box(left + 20 * i + 10, 260 - after, 7, after, kOrange);
        svg.label(left + 20 * i + 10, 280, std::to_string(code));
      }
    }
  }
  svg.finish();
}

void draw_word(const std::string& path) {
  constexpr int kBit = 17;
  constexpr int kLeft = 156;
  const int codes[8] = {3, -1, 0, 7, -8, 2, -3, 5};
  Svg svg(path, 720, 232);
  unsigned word = 0;
  for (int column = 0; column < 8; ++column) {
    const int shift = column % 4 * 8 + column / 4 * 4;
    word |= (codes[column] & 15U) << shift;
    svg.label(kLeft + (30 - shift) * kBit, 20, "column " + std::to_string(column));
    svg.label(kLeft + (30 - shift) * kBit, 72, std::to_string(codes[column]));
  }
  const unsigned rows[] = {word, word & 0xf0f0f0f0, word << 4 & 0xf0f0f0f0};
  const char* const names[] = {"the word", "masked", "shifted, then masked"};
  for (int row = 0; row < 3; ++row) {
    const int top = 28 + 72 * row;
    svg.label(kLeft - 10, top + 18, names[row], "end");
    for (int i = 0; i < 32; ++i) {
      const bool is_high = i % 8 < 4;
      svg.box(kLeft + i * kBit, top, kBit, 26,
              is_high ? (row == 2 ? kGreen : kBlue) : (row == 0 ? kGreen : kGrey),
              std::to_string(rows[row] >> (31 - i) & 1));
    }
    for (int byte = 0; row > 0 && byte < 4; ++byte) {
      const auto value = static_cast<signed char>(rows[row] >> (24 - 8 * byte));
      svg.label(kLeft + (8 * byte + 4) * kBit, top + 44,
                std::to_string(value) + " = 16 × " + std::to_string(value / 16));
    }
  }
  svg.finish();
}

int main(int argc, char** argv) {
  const std::string folder = folder_of(argc, argv);
  draw_formats(folder + "formats.svg");
  draw_spacing(folder + "spacing.svg");
  draw_scales(folder + "scales.svg");
  draw_word(folder + "word.svg");
}
