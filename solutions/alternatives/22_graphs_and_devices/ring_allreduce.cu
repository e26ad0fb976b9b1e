// Each member fetches from the one before it, and the chunks differ in size by one at most.
#include "ring_allreduce.hpp"

#include <course/check.hpp>

__global__ void absorb(Member me, int begin, int end) {
  const int i = begin + blockIdx.x * 128 + threadIdx.x;
  if (i < end) me.values[i] += me.inbox[i];
}

// Everyone waits for what a neighbour has queued so far.
void meet(const std::vector<Member>& ring, size_t offset) {
  std::vector<cudaEvent_t> marks(ring.size());
  for (size_t k = 0; k < ring.size(); ++k) {
    CUDA_CHECK(cudaSetDevice(ring[k].device));
    CUDA_CHECK(cudaEventCreate(&marks[k]));
    CUDA_CHECK(cudaEventRecord(marks[k], ring[k].stream));
  }
  for (size_t k = 0; k < ring.size(); ++k) {
    CUDA_CHECK(cudaStreamWaitEvent(ring[k].stream, marks[(k + offset) % ring.size()]));
  }
  for (cudaEvent_t mark : marks) CUDA_CHECK(cudaEventDestroy(mark));
}

void queue_allreduce(const std::vector<Member>& ring, int n) {
  int before = 0;
  CUDA_CHECK(cudaGetDevice(&before));
  const size_t p = ring.size();
  for (size_t left = 2 * (p - 1); left > 0; --left) {
    meet(ring, p - 1);
    for (size_t k = 0; k < p; ++k) {
      const Member& me = ring[k];
      const size_t piece = (k + left) % p;
      const int begin = static_cast<int>(piece * n / p);
      const int end = static_cast<int>((piece + 1) * n / p);
      if (begin == end) continue;
      CUDA_CHECK(cudaSetDevice(me.device));
      CUDA_CHECK(cudaMemcpyAsync((left >= p ? me.inbox : me.values) + begin,
                                 ring[(k + p - 1) % p].values + begin,
                                 sizeof(float) * (end - begin), cudaMemcpyDefault, me.stream));
      if (left >= p) absorb<<<(end - begin + 127) / 128, 128, 0, me.stream>>>(me, begin, end);
    }
  }
  // The next member may still be fetching what the caller is free to overwrite.
  meet(ring, 1);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaSetDevice(before));
}
