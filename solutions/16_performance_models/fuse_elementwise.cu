// A thread for each weight is enough for full marks. With four, it has more bytes in flight.
#include "fuse_elementwise.hpp"

#include <course/check.hpp>

constexpr int kThreads = 256;

// What were three kernels are three lines, and what passed between them stays in registers.
__device__ void step(float& weight, float& velocity, float gradient, Settings s) {
  const float pull = gradient + s.decay * weight;
  velocity = s.momentum * velocity + pull;
  weight -= s.rate * velocity;
}

__global__ void descend_kernel(float* weights, float* velocities, const float* gradients, int n,
                               Settings s) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  if (i < n / 4) {
    // All the loads come before the first store, so they are in flight together.
    float4 w = reinterpret_cast<float4*>(weights)[i];
    float4 v = reinterpret_cast<float4*>(velocities)[i];
    const float4 g = reinterpret_cast<const float4*>(gradients)[i];
    step(w.x, v.x, g.x, s);
    step(w.y, v.y, g.y, s);
    step(w.z, v.z, g.z, s);
    step(w.w, v.w, g.w, s);
    reinterpret_cast<float4*>(weights)[i] = w;
    reinterpret_cast<float4*>(velocities)[i] = v;
  }

  // Up to three weights are left over. The grid's first threads take one each.
  const int last = n / 4 * 4 + i;
  if (last < n) {
    float weight = weights[last];
    float velocity = velocities[last];
    step(weight, velocity, gradients[last], s);
    weights[last] = weight;
    velocities[last] = velocity;
  }
}

void descend(float* weights, float* velocities, const float* gradients, int n, Settings s) {
  if (n == 0) return;
  const int blocks = (n + 4 * kThreads - 1) / (4 * kThreads);
  descend_kernel<<<blocks, kThreads>>>(weights, velocities, gradients, n, s);
  CUDA_CHECK(cudaGetLastError());
}
