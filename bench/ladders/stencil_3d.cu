// Chapter 18: a cell and its six neighbours, throughout a volume.
#include "stencil_3d.hpp"

#include "on_device.cuh"

namespace {

constexpr int kSide = 512;
constexpr int kCells = kSide * kSide * kSide;
constexpr int kWidth = 64;
constexpr int kHeight = 4;
constexpr int kLayers = 32;

__device__ float at(const float* in, int x, int y, int z) {
  const bool is_inside = x >= 0 && x < kSide && y >= 0 && y < kSide && z >= 0 && z < kSide;
  return is_inside ? in[(z * kSide + y) * kSide + x] : 0;
}

__device__ float within_layer(const float* in, int x, int y, int z, Star star) {
  return star.left * at(in, x - 1, y, z) + star.right * at(in, x + 1, y, z) +
         star.above * at(in, x, y - 1, z) + star.below * at(in, x, y + 1, z);
}

__device__ float sum_at(const float* in, int x, int y, int z, Star star) {
  return within_layer(in, x, y, z, star) + star.behind * at(in, x, y, z - 1) +
         star.centre * at(in, x, y, z) + star.ahead * at(in, x, y, z + 1);
}

struct IsSummed {
  const float* in;
  const float* out;
  Star star;
  __device__ bool operator()(int i) const {
    return out[i] == sum_at(in, i % kSide, i / kSide % kSide, i / kSide / kSide, star);
  }
};

__global__ void plain_kernel(const float* in, float* out, Star star) {
  const int x = blockIdx.x * kWidth + threadIdx.x;
  const int y = blockIdx.y * kHeight + threadIdx.y;
  const int z = blockIdx.z;
  out[(z * kSide + y) * kSide + x] = sum_at(in, x, y, z, star);
}

__global__ void march_kernel(const float* __restrict__ in, float* __restrict__ out, Star star) {
  const int x = blockIdx.x * kWidth + threadIdx.x;
  const int y = blockIdx.y * kHeight + threadIdx.y;
  const int first = blockIdx.z * kLayers;
  float behind = at(in, x, y, first - 1);
  float here = at(in, x, y, first);
#pragma unroll 4
  for (int z = first; z < first + kLayers; ++z) {
    const float ahead = at(in, x, y, z + 1);
    out[(z * kSide + y) * kSide + x] = within_layer(in, x, y, z, star) + star.behind * behind +
                                       star.centre * here + star.ahead * ahead;
    behind = here;
    here = ahead;
  }
}

void volume() {
  const bench::CheckedArray<float> cells(kCells);
  const bench::CheckedArray<float> result(kCells);
  const float* in = cells.data();
  float* out = result.data();
  // Small whole numbers, like the weights, so that a sum is exact in any order.
  bench::scramble_on_device(cells, 0, 63, 0);
  const Star star{-9, 1, 2, 3, 4, 5, 6};
  const dim3 block(kWidth, kHeight);
  const dim3 all(kSide / kWidth, kSide / kHeight, kSide);
  const dim3 runs(all.x, all.y, kSide / kLayers);

  bench::Problem problem;
  problem.name = "stencil_3d";
  problem.description = "A stencil of 7 points over 512 x 512 x 512 floats";
  problem.fault = [&] { return bench::first_fault(kCells, IsSummed{in, out, star}); };
  bench::measure_against_copy(
      problem, result,
      {{"plain kernel", [&] { plain_kernel<<<all, block>>>(in, out, star); }},
       {"marching, no tile", [&] { march_kernel<<<runs, block>>>(in, out, star); }},
       {"stencil_3d", [&] { stencil_3d(in, out, kSide, kSide, kSide, star); }}});
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(volume);

}  // namespace
