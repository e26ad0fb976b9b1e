// Chapter 27: attention on tensor cores, against two products with the scores stored between.
// bench/tools/pytorch_peers.py times FlashAttention-2 and cuDNN on the same problem.
// needs: sm_80
#include <cublas_v2.h>

#include "check_cublas.cuh"
#include "flash_tensor_cores.hpp"
#include "sampled.cuh"

namespace {

constexpr int kHeads = 4 * 16;
constexpr int kLength = 4096;
constexpr int kSize = kWideHeadSize;
constexpr size_t kPerHead = size_t{kLength} * kSize;
constexpr size_t kScoresPerHead = size_t{kLength} * kLength;

// In place, with one read. A warp holds a row, eight halves to a load.
__global__ void softmax_of_halves(half* scores) {
  struct alignas(16) Eight {
    half at[8];
  };
  constexpr int kEach = kLength / 32;
  Eight* row = reinterpret_cast<Eight*>(scores + (blockIdx.x * size_t{4} + threadIdx.y) * kLength);
  float mine[kEach];
  float highest = -INFINITY;
#pragma unroll
  for (int i = 0; i < kEach; i += 8) {
    const Eight eight = row[i * 4 + threadIdx.x];
    for (int j = 0; j < 8; ++j) highest = fmaxf(highest, mine[i + j] = eight.at[j]);
  }
  for (int d = 16; d > 0; d /= 2) highest = fmaxf(highest, __shfl_xor_sync(~0U, highest, d));
  float sum = 0;
#pragma unroll
  for (float& score : mine) sum += score = __expf(score - highest);
  for (int d = 16; d > 0; d /= 2) sum += __shfl_xor_sync(~0U, sum, d);
  const float scale = 1 / sum;
#pragma unroll
  for (int i = 0; i < kEach; i += 8) {
    Eight eight;
    for (int j = 0; j < 8; ++j) eight.at[j] = mine[i + j] * scale;
    row[i * 4 + threadIdx.x] = eight;
  }
}

void attention_half() {
  const bench::HashedArray<half> q(kHeads * kPerHead, 0);
  const bench::HashedArray<half> k(kHeads * kPerHead, 1);
  const bench::HashedArray<half> v(kHeads * kPerHead, 2);
  const bench::CheckedArray<half> out(kHeads * kPerHead);
  const bench::CheckedArray<half> scores(kHeads * kScoresPerHead);
  cublasHandle_t cublas = nullptr;
  check_cublas(cublasCreate(&cublas));

  bench::Problem problem;
  problem.name = "attention_half";
  problem.description = "Attention for 4 x 16 heads of 4096 rows of 128 halves";
  problem.work = 4.0 * kHeads * kScoresPerHead * kSize;
  problem.unit = "GFLOP/s";
  problem.poison = [&] { out.poison(); };
  problem.fault = [&] {
    return bench::sampled_fault(out, kSize, 1e-3, [&](size_t y) {
      return bench::exact_attention(q.row(y, kSize), k, v, y / kLength * kLength, kLength);
    });
  };

  const auto stored = [&] {
    const float scale = 1 / std::sqrt(float{kSize});
    const float one = 1;
    const float zero = 0;
    check_cublas(cublasGemmStridedBatchedEx(
        cublas, CUBLAS_OP_T, CUBLAS_OP_N, kLength, kLength, kSize, &scale, k.data(), CUDA_R_16F,
        kSize, kPerHead, q.data(), CUDA_R_16F, kSize, kPerHead, &zero, scores.data(), CUDA_R_16F,
        kLength, kScoresPerHead, kHeads, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
    softmax_of_halves<<<kHeads * kLength / 4, dim3(32, 4)>>>(scores.data());
    check_cublas(cublasGemmStridedBatchedEx(
        cublas, CUBLAS_OP_N, CUBLAS_OP_N, kSize, kLength, kLength, &one, v.data(), CUDA_R_16F,
        kSize, kPerHead, scores.data(), CUDA_R_16F, kLength, kScoresPerHead, &zero, out.data(),
        CUDA_R_16F, kSize, kPerHead, kHeads, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
  };
  const auto fused = [&] {
    flash_tensor_cores(q.data(), k.data(), v.data(), out.data(), kHeads, kLength);
  };
  bench::measure(problem, {"cuBLAS, scores stored", stored}, {{"flash_tensor_cores", fused}});
  check_cublas(cublasDestroy(cublas));
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(attention_half);

}  // namespace
