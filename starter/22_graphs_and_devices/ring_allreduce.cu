// Each member of a ring has a device, which may be that of another member too, a stream, n values,
// and an inbox with room for n more. Replace everyone's values[i] with the sum of all the members'.
// A member copies only to the next one, and the last to the first. Its values are ready once the
// work already in its stream is done. Later work there must find the sums, and may overwrite them.
// Never make the host wait or use a default stream. Destroy your events, and leave the current
// device as you found it.
// With p members, a chunk is n / p floats, rounded up. For full marks, no member sends more than
// 2 * (p - 1) chunks, and no chain of copies that wait for each other moves more than that.
#include "ring_allreduce.hpp"

#include <algorithm>
#include <course/check.hpp>

__global__ void add_kernel(float* sums, const float* more, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) sums[i] += more[i];
}

void queue_allreduce(const std::vector<Member>& ring, int n) {
  // TODO: Pass chunks round the ring, adding, until each member has the whole sum of one chunk.
  // TODO: Pass those sums round, until every member has them all. n may be less than p.
}
