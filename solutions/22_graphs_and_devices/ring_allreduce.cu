#include "ring_allreduce.hpp"

#include <algorithm>
#include <course/check.hpp>

__global__ void add_kernel(float* sums, const float* more, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) sums[i] += more[i];
}

struct Chunk {
  int first;
  int count;
};

// What member k sends in a round: first its own chunk, and then always the one that has just come.
Chunk chunk_sent(int k, int round, int members, int n) {
  const int size = (n + members - 1) / members;
  const int first = std::min((k - round + 2 * members) % members * size, n);
  return {first, std::min(size, n - first)};
}

void queue_allreduce(const std::vector<Member>& ring, int n) {
  int callers_device = 0;
  CUDA_CHECK(cudaGetDevice(&callers_device));
  const int members = static_cast<int>(ring.size());
  std::vector<cudaEvent_t> sent(members);
  for (int k = 0; k < members; ++k) {
    CUDA_CHECK(cudaSetDevice(ring[k].device));
    CUDA_CHECK(cudaEventCreateWithFlags(&sent[k], cudaEventDisableTiming));
  }

  for (int round = 0; round < 2 * (members - 1); ++round) {
    const bool is_adding = round < members - 1;

    // All send before any waits, or each copy would be queued behind its neighbour's.
    for (int k = 0; k < members; ++k) {
      const Member& from = ring[k];
      const Member& to = ring[(k + 1) % members];
      const Chunk chunk = chunk_sent(k, round, members, n);
      // Each chunk has its own place in the inbox, so none can overwrite one that is being added.
      // A finished sum may overwrite values, since it could not exist until they had been sent.
      float* const target = is_adding ? to.inbox : to.values;
      CUDA_CHECK(cudaSetDevice(from.device));
      CUDA_CHECK(cudaMemcpyPeerAsync(target + chunk.first, to.device, from.values + chunk.first,
                                     from.device, chunk.count * sizeof(float), from.stream));
      CUDA_CHECK(cudaEventRecord(sent[k], from.stream));
    }

    for (int k = 0; k < members; ++k) {
      const Member& to = ring[(k + 1) % members];
      const Chunk chunk = chunk_sent(k, round, members, n);
      CUDA_CHECK(cudaSetDevice(to.device));
      CUDA_CHECK(cudaStreamWaitEvent(to.stream, sent[k]));
      if (!is_adding || chunk.count == 0) continue;
      add_kernel<<<(chunk.count + 255) / 256, 256, 0, to.stream>>>(
          to.values + chunk.first, to.inbox + chunk.first, chunk.count);
      CUDA_CHECK(cudaGetLastError());
    }
  }

  for (cudaEvent_t event : sent) CUDA_CHECK(cudaEventDestroy(event));
  CUDA_CHECK(cudaSetDevice(callers_device));
}
