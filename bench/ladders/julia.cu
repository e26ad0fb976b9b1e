// Chapter 7: the classic Julia set. No library draws it, so the peer is the kernel that most people
// would write: one thread for each pixel, in blocks of 16 x 16.
#include <course/check.hpp>

#include "../harness.hpp"
#include "julia_block_per_pixel.hpp"
#include "julia_fast.hpp"
#include "julia_tiled.hpp"

namespace {

using course::Rgba;

constexpr int kSide = 8192;
constexpr size_t kPixels = size_t{kSide} * kSide;
constexpr Complex kC = {-0.8f, 0.156f};

__host__ __device__ Rgba colour_of(int x, int y, int width, int height, Complex c) {
  const bool inside = classic::is_inside(classic::pixel_to_point(x, y, width, height), c);
  return inside ? Rgba{0, 255, 0, 255} : Rgba{0, 0, 0, 255};
}

__global__ void plain_kernel(Rgba* pixels, int width, int height, Complex c) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) pixels[y * width + x] = colour_of(x, y, width, height, c);
}

std::string fault_of(const std::vector<Rgba>& actual, const std::vector<Rgba>& expected) {
  size_t inside = 0;
  size_t differing = 0;
  for (size_t i = 0; i < kPixels; ++i) {
    if (actual[i] != Rgba{0, 255, 0, 255} && actual[i] != Rgba{0, 0, 0, 255}) {
      return "pixel " + std::to_string(i) + " is neither green nor black";
    }
    inside += expected[i].g != 0;
    differing += actual[i] != expected[i];
  }
  // Other rounding moves about one pixel for every 25 that are inside. The exercises' tests are the
  // finer check; this one makes sure that the whole picture was drawn at this size.
  if (differing <= inside / 16) return "";
  return std::to_string(differing) + " pixels differ from the CPU's picture";
}

void julia() {
  std::vector<Rgba> expected(kPixels);
  for (int y = 0; bench::kChecksResults && y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) expected[y * kSide + x] = colour_of(x, y, kSide, kSide, kC);
  }
  constexpr size_t kBytes = kPixels * sizeof(Rgba);
  Rgba* pixels = nullptr;
  CUDA_CHECK(cudaMalloc(&pixels, kBytes));

  bench::Problem problem;
  problem.name = "julia";
  problem.description = "The Julia set of -0.8 + 0.156i, " + std::to_string(kSide) + " x " +
                        std::to_string(kSide) + " pixels, 200 steps";
  problem.work = kPixels;
  problem.unit = "Gpixel/s";
  problem.poison = [&] { CUDA_CHECK(cudaMemset(pixels, 0x55, kBytes)); };
  problem.fault = [&] {
    std::vector<Rgba> actual(kPixels);
    CUDA_CHECK(cudaMemcpy(actual.data(), pixels, kBytes, cudaMemcpyDeviceToHost));
    return fault_of(actual, expected);
  };

  const dim3 tile(16, 16);
  const dim3 grid(kSide / tile.x, kSide / tile.y);
  const auto plain = [&] { plain_kernel<<<grid, tile>>>(pixels, kSide, kSide, kC); };
  bench::measure(
      problem, {"plain kernel, 16 x 16", plain},
      {{"julia_block_per_pixel", [&] { julia_block_per_pixel(pixels, kSide, kSide, kC); }},
       {"julia_tiled, 16 x 16", [&] { julia_tiled(pixels, kSide, kSide, kC, tile); }},
       {"julia_fast", [&] { julia_fast(pixels, kSide, kSide, kC); }}});
  CUDA_CHECK(cudaFree(pixels));
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(julia);

}  // namespace
