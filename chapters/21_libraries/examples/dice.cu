// Three threads throw dice. Their generators are started in three ways, and with two seeds.
#include <curand_kernel.h>

#include <course/check.hpp>
#include <cstdio>

constexpr int kThreads = 3;
constexpr int kThrows = 6;

// [kernel]
enum class Start { AllAlike, SeedPlusThread, OwnSubsequence };

__global__ void throw_dice(unsigned long long seed, Start start, int* faces) {
  const int t = threadIdx.x;
  curandStatePhilox4_32_10_t state;
  if (start == Start::AllAlike) curand_init(seed, 0, 0, &state);
  if (start == Start::SeedPlusThread) curand_init(seed + t, 0, 0, &state);
  if (start == Start::OwnSubsequence) curand_init(seed, t, 0, &state);
  for (int k = 0; k < kThrows; ++k) faces[t * kThrows + k] = ceilf(6 * curand_uniform(&state));
}
// [kernel]

int main() {
  int* faces = nullptr;
  CUDA_CHECK(cudaMallocManaged(&faces, kThreads * kThrows * sizeof(int)));
  const char* const names[] = {"all alike", "seed + thread", "own subsequence"};
  std::printf("%-26sthread 0  thread 1  thread 2\n", "");
  for (int start = 0; start < 3; ++start) {
    for (const int seed : {7, 8}) {
      throw_dice<<<1, kThreads>>>(seed, static_cast<Start>(start), faces);
      CUDA_CHECK(cudaGetLastError());
      CUDA_CHECK(cudaDeviceSynchronize());
      std::printf("%-16s seed %d", seed == 7 ? names[start] : "", seed);
      for (int i = 0; i < kThreads * kThrows; ++i) {
        std::printf("%s%d", i % kThrows == 0 ? "    " : "", faces[i]);
      }
      std::printf("\n");
    }
  }
  CUDA_CHECK(cudaFree(faces));
}
