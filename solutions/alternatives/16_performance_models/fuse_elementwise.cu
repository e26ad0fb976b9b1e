// The plain way: one float at a time, in a grid-stride loop.
#include "fuse_elementwise.hpp"

#include <course/check.hpp>

__global__ void update(float* __restrict__ weights, float* __restrict__ velocities,
                       const float* __restrict__ gradients, int n, Settings s) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    const float weight = weights[i];
    const float velocity = fmaf(s.decay, weight, fmaf(s.momentum, velocities[i], gradients[i]));
    velocities[i] = velocity;
    weights[i] = fmaf(-s.rate, velocity, weight);
  }
}

void descend(float* weights, float* velocities, const float* gradients, int n, Settings s) {
  update<<<n / 2048 + 1, 128>>>(weights, velocities, gradients, n, s);
  CUDA_CHECK(cudaGetLastError());
}
