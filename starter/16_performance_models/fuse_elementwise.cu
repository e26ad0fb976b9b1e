// These three kernels move the weights of a model one step downhill. Their results are right, but
// they move 36 bytes for each weight, where 20 would do.
//
// For full marks there is one launch and no allocation. It loads each element of the three arrays
// once, and stores each weight and velocity once. The accesses stay coalesced, and the grid grows
// with n, which may be 0. The arrays do not overlap, and start at multiples of 16 bytes.
#include "fuse_elementwise.hpp"

#include <course/check.hpp>

constexpr int kThreads = 256;

// TODO: Replace the three kernels with one.
__global__ void find_pulls(float* pulls, const float* gradients, const float* weights, int n,
                           float decay) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) pulls[i] = gradients[i] + decay * weights[i];
}

__global__ void accelerate(float* velocities, const float* pulls, int n, float momentum) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) velocities[i] = momentum * velocities[i] + pulls[i];
}

__global__ void advance(float* weights, const float* velocities, int n, float rate) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) weights[i] = weights[i] - rate * velocities[i];
}

void descend(float* weights, float* velocities, const float* gradients, int n, Settings s) {
  if (n == 0) return;
  // TODO: Do without this array.
  float* pulls = nullptr;
  CUDA_CHECK(cudaMalloc(&pulls, n * sizeof(float)));
  const int blocks = (n + kThreads - 1) / kThreads;
  find_pulls<<<blocks, kThreads>>>(pulls, gradients, weights, n, s.decay);
  accelerate<<<blocks, kThreads>>>(velocities, pulls, n, s.momentum);
  advance<<<blocks, kThreads>>>(weights, velocities, n, s.rate);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaFree(pulls));
}
