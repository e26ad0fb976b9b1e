// Chapter 27: attention in single precision, against two products with the scores stored between.
#include <cublas_v2.h>

#include "check_cublas.cuh"
#include "flash_causal.hpp"
#include "flash_forward.hpp"
#include "sampled.cuh"
#include "softmax_online.hpp"

namespace {

constexpr int kHeads = 64;
constexpr int kLength = 4096;
constexpr size_t kPerHead = size_t{kLength} * kHeadSize;
constexpr size_t kScoresPerHead = size_t{kLength} * kLength;

void attention() {
  const bench::HashedArray<float> q(kHeads * kPerHead, 0);
  const bench::HashedArray<float> k(kHeads * kPerHead, 1);
  const bench::HashedArray<float> v(kHeads * kPerHead, 2);
  const bench::CheckedArray<float> out(kHeads * kPerHead);
  // The peer takes the heads in groups, so that it fits a smaller card.
  constexpr int kGroup = 16;
  const bench::CheckedArray<float> scores(kGroup * kScoresPerHead);
  const bench::CheckedArray<float> weights(kGroup * kScoresPerHead);
  cublasHandle_t cublas = nullptr;
  check_cublas(cublasCreate(&cublas));

  bool is_causal = false;
  bench::Problem problem;
  problem.name = "attention";
  problem.description = "Attention for 64 heads of 4096 rows of 32 floats";
  problem.work = 4.0 * kHeads * kScoresPerHead * kHeadSize;
  problem.unit = "GFLOP/s";
  problem.poison = [&] {
    out.poison();
    is_causal = false;
  };
  problem.fault = [&] {
    return bench::sampled_fault(out, kHeadSize, 1e-5, [&](size_t y) {
      return bench::exact_attention(q.row(y, kHeadSize), k, v, y / kLength * kLength,
                                    is_causal ? y % kLength + 1 : kLength);
    });
  };

  const auto stored = [&] {
    const float scale = 1 / std::sqrt(float{kHeadSize});
    const float one = 1;
    const float zero = 0;
    for (size_t at = 0; at < kHeads * kPerHead; at += kGroup * kPerHead) {
      check_cublas(cublasSgemmStridedBatched(cublas, CUBLAS_OP_T, CUBLAS_OP_N, kLength, kLength,
                                             kHeadSize, &scale, k.data() + at, kHeadSize, kPerHead,
                                             q.data() + at, kHeadSize, kPerHead, &zero,
                                             scores.data(), kLength, kScoresPerHead, kGroup));
      softmax_online(scores.data(), weights.data(), kLength, kGroup * kLength);
      check_cublas(cublasSgemmStridedBatched(cublas, CUBLAS_OP_N, CUBLAS_OP_N, kHeadSize, kLength,
                                             kLength, &one, v.data() + at, kHeadSize, kPerHead,
                                             weights.data(), kLength, kScoresPerHead, &zero,
                                             out.data() + at, kHeadSize, kPerHead, kGroup));
    }
  };
  const auto whole = [&] {
    flash_forward(q.data(), k.data(), v.data(), out.data(), kHeads, kLength);
  };
  const auto masked = [&] {
    is_causal = true;
    flash_causal(q.data(), k.data(), v.data(), out.data(), kHeads, kLength, is_causal);
  };
  bench::measure(problem, {"cuBLAS, scores stored", stored},
                 {{"flash_forward", whole}, {"flash_causal, with its mask", masked}});
  check_cublas(cublasDestroy(cublas));
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(attention);

}  // namespace
