// Chapter 18: a small filter and a large one, with and without a tile, and with one pixel or
// several for each thread.
#include "conv2d_tiled.hpp"
#include "on_device.cuh"

namespace {

constexpr int kSide = 8192;
constexpr int kPixels = kSide * kSide;
constexpr int kLanes = 32;
constexpr int kWarps = 8;

__device__ float pixel_or_zero(const float* in, int x, int y) {
  return x >= 0 && x < kSide && y >= 0 && y < kSide ? in[y * kSide + x] : 0;
}

struct IsFiltered {
  const float* in;
  const float* out;
  Filter filter;
  int radius;
  __device__ bool operator()(int i) const {
    double sum = 0;
    for (int dy = 0; dy <= 2 * radius; ++dy) {
      for (int dx = 0; dx <= 2 * radius; ++dx) {
        sum += filter.weights[dy][dx] *
               pixel_or_zero(in, i % kSide + dx - radius, i / kSide + dy - radius);
      }
    }
    return out[i] == sum;
  }
};

// A thread takes a column of kRows pixels, from a tile or straight from global memory.
template <int kRadius, int kRows, bool kHasTile>
__global__ void column_kernel(const float* in, float* out, Filter filter) {
  constexpr int kWidth = kLanes + 2 * kRadius;
  constexpr int kSlots = kWidth * (kWarps * kRows + 2 * kRadius);
  __shared__ float tile[kHasTile ? kSlots : 1];
  const int left = blockIdx.x * kLanes - kRadius;
  const int top = blockIdx.y * kWarps * kRows - kRadius;
  if constexpr (kHasTile) {
#pragma unroll
    for (int first = 0; first < kSlots; first += kWarps * kLanes) {
      const int slot = first + threadIdx.y * kLanes + threadIdx.x;
      if (slot < kSlots) tile[slot] = pixel_or_zero(in, left + slot % kWidth, top + slot / kWidth);
    }
    __syncthreads();
  }

  const int first_row = threadIdx.y * kRows;
  float sums[kRows] = {};
#pragma unroll
  for (int row = 0; row < kRows + 2 * kRadius; ++row) {
#pragma unroll
    for (int dx = 0; dx <= 2 * kRadius; ++dx) {
      const int column = threadIdx.x + dx;
      const float value = kHasTile ? tile[(first_row + row) * kWidth + column]
                                   : pixel_or_zero(in, left + column, top + first_row + row);
#pragma unroll
      for (int r = 0; r < kRows; ++r) {
        if (row >= r && row - r <= 2 * kRadius) sums[r] += filter.weights[row - r][dx] * value;
      }
    }
  }
#pragma unroll
  for (int r = 0; r < kRows; ++r) {
    out[(top + kRadius + first_row + r) * kSide + left + kRadius + threadIdx.x] = sums[r];
  }
}

template <int kRadius, int kRows, bool kHasTile>
void launch(const float* in, float* out, const Filter& filter) {
  const dim3 grid(kSide / kLanes, kSide / (kWarps * kRows));
  column_kernel<kRadius, kRows, kHasTile><<<grid, dim3(kLanes, kWarps)>>>(in, out, filter);
}

template <int kRadius>
void measure_filter(const char* name, const char* description) {
  const bench::CheckedArray<float> image(kPixels);
  const bench::CheckedArray<float> result(kPixels);
  const float* in = image.data();
  float* out = result.data();
  // Small whole numbers, so that a sum is exact in any order.
  bench::scramble_on_device(image, 0, 15, 0);
  Filter filter{};
  for (int k = 0; k < kFilterSide * kFilterSide; ++k) {
    filter.weights[k / kFilterSide][k % kFilterSide] = 1 + bench::hashed(k, ~bench::seed()) % 9;
  }

  bench::Problem problem;
  problem.name = name;
  problem.description = description;
  problem.fault = [&] { return bench::first_fault(kPixels, IsFiltered{in, out, filter, kRadius}); };
  std::vector<bench::Contender> steps = {
      {"plain kernel", [&] { launch<kRadius, 1, false>(in, out, filter); }},
      {"a tile", [&] { launch<kRadius, 1, true>(in, out, filter); }},
      {"columns of 8, no tile", [&] { launch<kRadius, 8, false>(in, out, filter); }},
      {"columns of 8, and a tile", [&] { launch<kRadius, 8, true>(in, out, filter); }}};
  if (kRadius == kFilterRadius) {
    steps.push_back({"conv2d_tiled", [&] { conv2d_tiled(in, out, kSide, kSide, filter); }});
  }
  bench::measure_against_copy(problem, result, steps);
}

void convolution() {
  measure_filter<kFilterRadius>("convolution", "A filter of 7 x 7 over 8192 x 8192 floats");
  measure_filter<1>("small_convolution", "A filter of 3 x 3 over 8192 x 8192 floats");
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(convolution);

}  // namespace
