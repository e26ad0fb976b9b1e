// Finds the best score so far in each of several matches, whose rounds lie end to end.
#include <course/check.hpp>
#include <cstdio>

// [kernel]
__global__ void best_so_far(int* scores, const int* heads) {
  int best = scores[threadIdx.x];
  int has_head = heads[threadIdx.x];
  for (int distance = 1; distance < 32; distance *= 2) {
    const int earlier_best = __shfl_up_sync(0xffffffff, best, distance);
    const int earlier_head = __shfl_up_sync(0xffffffff, has_head, distance);
    if (!has_head) best = max(earlier_best, best);
    has_head |= earlier_head;
  }
  scores[threadIdx.x] = best;
}
// [kernel]

void print(const char* name, const int* values) {
  std::printf("%-5s", name);
  for (int i = 0; i < 32; ++i) std::printf(" %d", values[i]);
  std::printf("\n");
}

int main() {
  int* scores = nullptr;
  CUDA_CHECK(cudaMallocManaged(&scores, 64 * sizeof(int)));
  int* const heads = scores + 32;
  for (int i = 0; i < 32; ++i) {
    scores[i] = "31415926535897932384626433832795"[i] - '0';
    heads[i] = i == 0 || i == 7 || i == 9 || i == 15 || i == 16 || i == 20;
  }
  print("head", heads);
  print("score", scores);
  best_so_far<<<1, 32>>>(scores, heads);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  print("best", scores);
  CUDA_CHECK(cudaFree(scores));
}
