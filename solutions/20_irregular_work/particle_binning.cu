// Sorts the particles into cells of 1 x 1 by counting. Each row of cells has one spare cell at its
// end, whose start says where the row stops. So the rows need not be stored in order, and a ticket
// can take the place of a scan across them.
#include "particle_binning.hpp"

#include <course/check.hpp>

constexpr int kLanes = 32;
constexpr unsigned kAllLanes = 0xffffffff;
constexpr int kThreads = 256;

struct Bins {
  int side;
  float2* sorted;  // The positions, cell by cell.
  int* origins;    // Where each of those was in the input.
  int* tickets;    // Each particle's place within its cell.
  int* cells;      // First each cell's count, and then its start in `sorted`.
  int* placed;     // How many places the rows have reserved.

  __device__ int& cell(int x, int y) const { return cells[y * (side + 1) + x]; }
  __device__ int& cell_of(float2 p) const {
    return cell(static_cast<int>(p.x), static_cast<int>(p.y));
  }
};

__global__ void count_cells(const float2* positions, int n, Bins bins) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  if (i < n) bins.tickets[i] = atomicAdd(&bins.cell_of(positions[i]), 1);
}

// A block is one warp, and has one row of cells.
__global__ void find_starts(Bins bins) {
  const int lane = threadIdx.x;
  const int y = blockIdx.x;
  int in_row = 0;
  for (int x = lane; x < bins.side; x += kLanes) in_row += bins.cell(x, y);
  for (int bit = 1; bit < kLanes; bit *= 2) in_row += __shfl_xor_sync(kAllLanes, in_row, bit);
  int start = __shfl_sync(kAllLanes, lane == 0 ? atomicAdd(bins.placed, in_row) : 0, 0);

  for (int first = 0; first <= bins.side; first += kLanes) {
    const int x = first + lane;
    const int count = x < bins.side ? bins.cell(x, y) : 0;
    int up_to_me = count;
    for (int distance = 1; distance < kLanes; distance *= 2) {
      const int earlier = __shfl_up_sync(kAllLanes, up_to_me, distance);
      if (lane >= distance) up_to_me += earlier;
    }
    if (x <= bins.side) bins.cell(x, y) = start + up_to_me - count;
    start += __shfl_sync(kAllLanes, up_to_me, kLanes - 1);
  }
}

__global__ void scatter(const float2* positions, int n, Bins bins) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  if (i >= n) return;
  const float2 p = positions[i];
  const int place = bins.cell_of(p) + bins.tickets[i];
  bins.sorted[place] = p;
  bins.origins[place] = i;
}

// Threads take the particles in sorted order, so the lanes of a warp have much the same candidates.
__global__ void search_cells(int n, Bins bins, int* neighbours) {
  const int place = blockIdx.x * kThreads + threadIdx.x;
  if (place >= n) return;
  const float2 p = bins.sorted[place];
  const int x = static_cast<int>(p.x);
  const int y = static_cast<int>(p.y);
  int near = -1;  // It will meet itself.
  for (int row = max(y - 1, 0); row <= min(y + 1, bins.side - 1); ++row) {
    // Three cells side by side are one run of particles.
    const int stop = bins.cell(min(x + 2, bins.side), row);
    for (int k = bins.cell(max(x - 1, 0), row); k < stop; ++k) {
      const float2 other = bins.sorted[k];
      const float dx = other.x - p.x;
      const float dy = other.y - p.y;
      near += dx * dx + dy * dy < 1;
    }
  }
  neighbours[bins.origins[place]] = near;
}

void count_neighbours(const float2* positions, int n, int side, int* neighbours, int* scratch) {
  if (n == 0) return;
  const int cells = side * (side + 1);
  const Bins bins = {side,
                     reinterpret_cast<float2*>(scratch),
                     scratch + 2 * n,
                     scratch + 3 * n,
                     scratch + 4 * n,
                     scratch + 4 * n + cells};
  const int blocks = (n + kThreads - 1) / kThreads;
  CUDA_CHECK(cudaMemset(bins.cells, 0, (cells + 1) * sizeof(int)));  // And `placed`.
  count_cells<<<blocks, kThreads>>>(positions, n, bins);
  find_starts<<<side, kLanes>>>(bins);
  scatter<<<blocks, kThreads>>>(positions, n, bins);
  search_cells<<<blocks, kThreads>>>(n, bins, neighbours);
  CUDA_CHECK(cudaGetLastError());
}
