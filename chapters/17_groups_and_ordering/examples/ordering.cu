// A message from one block to another, and an atomic operation of our own.
#include <course/check.hpp>
#include <cstdio>
// [letter]
#include <cuda/atomic>

using Flag = cuda::atomic_ref<int, cuda::thread_scope_device>;

__device__ char letter[3];
__device__ int posted = 0;
__device__ int tickets = 0;

__global__ void correspond() {
  if (atomicAdd(&tickets, 1) == 0) {
    letter[0] = 'h';
    letter[1] = 'i';
    Flag(posted).store(1, cuda::memory_order_release);
  } else {
    while (Flag(posted).load(cuda::memory_order_acquire) == 0) {
    }
    printf("The letter says %c%c.\n", letter[0], letter[1]);
  }
}
// [letter]

__managed__ int seats_left = 10;
__managed__ int parties_seated = 0;

// [booking]
__device__ bool book(int& seats, int wanted) {
  const cuda::atomic_ref<int, cuda::thread_scope_device> left(seats);
  int seen = left.load(cuda::memory_order_relaxed);
  while (seen >= wanted) {
    if (left.compare_exchange_strong(seen, seen - wanted, cuda::memory_order_relaxed)) return true;
  }
  return false;
}
// [booking]

__global__ void ask_for_three() {
  if (book(seats_left, 3)) atomicAdd(&parties_seated, 1);
}

int main() {
  std::printf("[letter]\n");
  correspond<<<2, 1>>>();
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());

  std::printf("[booking]\n");
  ask_for_three<<<2, 32>>>();
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  std::printf("%d parties are seated, and %d seat is left.\n", parties_seated, seats_left);
}
