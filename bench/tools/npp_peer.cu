// Times conv2d_tiled beside NPP's filters. It is no ladder, since many Toolkits come without NPP.
//   nvcc -O2 -arch=native -Isupport/include -Ichapters/18_convolution/exercises
//     bench/harness.cpp bench/tools/npp_peer.cu solutions/18_convolution/conv2d_tiled.cu -lnppif
//   ./a.out /dev/null > docs/results/npp.txt
#ifndef BENCH_ESTIMATES
#include <nppi_filtering_functions.h>
#endif

#include <cstring>

#include "../ladders/on_device.cuh"
#include "conv2d_tiled.hpp"

namespace {

constexpr int kSide = 8192;
constexpr int kPitch = kSide * sizeof(float);
constexpr int kInner = kSide - 2 * kFilterRadius;
constexpr int kCorner = kFilterRadius * kSide + kFilterRadius;

// NPP cannot take the pixels outside as zeros, so only the inner ones are checked.
struct IsFiltered {
  const float* in;
  const float* out;
  Filter filter;
  __device__ bool operator()(int i) const {
    const int first = i / kInner * kSide + i % kInner;
    double sum = 0;
    for (int dy = 0; dy < kFilterSide; ++dy) {
      for (int dx = 0; dx < kFilterSide; ++dx)
        sum += filter.weights[dy][dx] * in[first + dy * kSide + dx];
    }
    return out[first + kCorner] == sum;
  }
};

void race_npp() {
  const bench::CheckedArray<float> image(bench::scrambled<float>(size_t{kSide} * kSide, 16, 0));
  const bench::CheckedArray<float> result(size_t{kSide} * kSide);
  const float* in = image.data();
  float* out = result.data();
  const auto weights = bench::scrambled<float>(kFilterSide * kFilterSide, 9, 1);
  Filter filter{};
  std::memcpy(filter.weights, weights.data(), sizeof filter);
  // NPP turns its filter round.
  const bench::CheckedArray<float> turned(std::vector<float>(weights.rbegin(), weights.rend()));

  cudaDeviceProp card{};
  CUDA_CHECK(cudaGetDeviceProperties(&card, 0));
  BENCH_LIBRARY(const NppStreamContext context{
      nullptr, 0, card.multiProcessorCount, card.maxThreadsPerMultiProcessor,
      card.maxThreadsPerBlock, card.sharedMemPerBlock, card.major, card.minor, 0, 0});
  const auto inner_pixels = [&] {
    BENCH_LIBRARY(nppiFilter_32f_C1R_Ctx(
        in + kCorner, kPitch, out + kCorner, kPitch, {kInner, kInner}, turned.data(),
        {kFilterSide, kFilterSide}, {kFilterRadius, kFilterRadius}, context));
  };
  const auto all_pixels = [&] {
    BENCH_LIBRARY(nppiFilterBorder_32f_C1R_Ctx(
        in, kPitch, {kSide, kSide}, {0, 0}, out, kPitch, {kSide, kSide}, turned.data(),
        {kFilterSide, kFilterSide}, {kFilterRadius, kFilterRadius}, NPP_BORDER_REPLICATE, context));
  };

  bench::Problem problem{"npp",
                         "A filter of 7 x 7 over 8192 x 8192 floats",
                         2.0 * image.bytes(),
                         "GB/s",
                         bench::peak_bandwidth(),
                         [&] { result.poison(); },
                         [&] {
                           return bench::first_fault(kInner * kInner, IsFiltered{in, out, filter});
                         }};
  bench::measure(problem, {"nppiFilterBorder", all_pixels},
                 {{"conv2d_tiled", [&] { conv2d_tiled(in, out, kSide, kSide, filter); }},
                  {"nppiFilter, no border", inner_pixels}});
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(race_npp);

}  // namespace
