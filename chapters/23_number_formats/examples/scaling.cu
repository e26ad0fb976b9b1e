// How much is lost by storing the same numbers in several ways. The conversions work on the host.
#include <cuda_fp8.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <random>
#include <vector>

// [formats]
float as_whole_number(float value) { return std::rint(value); }
float as_e4m3(float value) { return static_cast<float>(__nv_fp8_e4m3(value)); }

// What is read back, if `peak` is stored as the format's `largest` number.
float round_trip(float value, float peak, float largest, float (*stored)(float)) {
  const float scale = peak / largest;
  return stored(value / scale) * scale;
}
// [formats]

// The mean error, as a percentage of the mean magnitude.
double error_of(const std::vector<float>& values, size_t group, float largest,
                float (*stored)(float)) {
  double errors = 0;
  double magnitudes = 0;
  for (size_t start = 0; start < values.size(); start += group) {
    float peak = 0;
    for (size_t i = start; i < start + group; ++i) peak = std::max(peak, std::abs(values[i]));
    for (size_t i = start; i < start + group; ++i) {
      errors += std::abs(round_trip(values[i], peak, largest, stored) - values[i]);
      magnitudes += std::abs(values[i]);
    }
  }
  return 100 * errors / magnitudes;
}

int main() {
  std::printf("[1]\n%10s %10s %12s\n", "value", "as it is", "with a scale");
  for (const float value : {0.0009f, -0.0004f, 0.00002f}) {
    std::printf("%10.5f %10.5f %12.7f\n", value, as_e4m3(value),
                round_trip(value, 0.0009f, 448, as_e4m3));
  }

  std::minstd_rand random;
  std::vector<float> calm(4096);
  for (float& value : calm) {
    for (int i = 0; i < 4; ++i) value += static_cast<float>(random() % 2001) / 1000 - 1;
  }
  std::vector<float> spiky = calm;
  spiky[1000] = 100;

  std::printf("[2]\n%-6s %-14s %10s %16s\n", "format", "a scale for", "no outlier",
              "with the outlier");
  const auto show = [&](const char* name, size_t group, float largest, float (*stored)(float)) {
    std::printf("%-6s %4zu values    %9.1f%% %15.1f%%\n", name, group,
                error_of(calm, group, largest, stored), error_of(spiky, group, largest, stored));
  };
  show("e4m3", 4096, 448, as_e4m3);
  for (const size_t group : {4096, 32}) show("int8", group, 127, as_whole_number);
  for (const size_t group : {4096, 32}) show("int4", group, 7, as_whole_number);
}
