// Think of one long list of jobs: a job for each entry of row 0, then one to store that row, and so
// on. Every block takes an equal share of the list, so neither long nor empty rows can overload it.
// It makes a segmented scan of its products, and finds each row's sum at the row's last entry.
#include "spmv_csr.hpp"

#include <course/check.hpp>

constexpr int kLanes = 32;
constexpr unsigned kAllLanes = 0xffffffff;
constexpr int kThreads = 128;
constexpr int kEach = 8;  // Neighbouring entries for each thread; a multiple of 4.
constexpr int kSlots = kThreads * kEach;
// Wide loads start at a multiple of 4, so up to 3 slots may go to entries before the share.
constexpr int kShare = kSlots - 3;

// Finds the row in which each share starts. Row r's first job is number row_starts[r] + r.
__global__ void find_first_rows(CsrMatrix a, int shares, int* first_rows, float* y) {
  const int share = blockIdx.x * blockDim.x + threadIdx.x;
  if (share > shares) return;
  const int job = share * kShare;
  int low = 0;
  for (int high = a.rows; low < high;) {
    const int middle = (low + high + 1) / 2;
    if (a.row_starts[middle] + middle <= job) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  first_rows[share] = low;
  // Several blocks may add to that row. The first share that starts in it clears it.
  if (low < a.rows && job - kShare < a.row_starts[low] + low) y[low] = 0;
}

// Aligned, so that it is copied by wide loads and stores.
template <typename T>
struct alignas(16) Several {
  T at[kEach];
};

// Those from `end` on do not matter, but none past `size` may be read.
template <typename T>
__device__ Several<T> load_several(const T* array, int first, int end, int size) {
  if (first < end && first + kEach <= size) {
    return *reinterpret_cast<const Several<T>*>(array + first);
  }
  Several<T> some = {};
  for (int i = 0; i < kEach; ++i) {
    if (first + i < end) some.at[i] = array[first + i];
  }
  return some;
}

// As in segmented_scan.
struct Piece {
  float sum;
  int has_head;
};

__device__ Piece join(Piece left, Piece right) {
  return {right.has_head ? right.sum : left.sum + right.sum, left.has_head | right.has_head};
}

__device__ Piece shuffle_up(Piece piece, int distance) {
  return {__shfl_up_sync(kAllLanes, piece.sum, distance),
          __shfl_up_sync(kAllLanes, piece.has_head, distance)};
}

// Joins the pieces of the block's earlier threads. The whole block must call it.
__device__ Piece join_earlier(Piece own) {
  __shared__ Piece warps[kThreads / kLanes];
  const int lane = threadIdx.x % kLanes;
  const int warp = threadIdx.x / kLanes;
  for (int distance = 1; distance < kLanes; distance *= 2) {
    const Piece earlier = shuffle_up(own, distance);
    if (lane >= distance) own = join(earlier, own);
  }
  if (lane == kLanes - 1) warps[warp] = own;
  const Piece earlier_lanes = shuffle_up(own, 1);
  __syncthreads();  // Every warp's piece is there.

  Piece before = {};
  for (int other = 0; other < warp; ++other) before = join(before, warps[other]);
  return lane == 0 ? before : join(before, earlier_lanes);
}

__global__ void multiply_shares(CsrMatrix a, const float* x, const int* first_rows, float* y) {
  alignas(16) __shared__ unsigned char heads[kSlots];
  __shared__ Several<float> totals[kThreads];
  const int t = threadIdx.x;
  const int share = blockIdx.x;
  const int first_row = first_rows[share];
  const int next_row = first_rows[share + 1];
  const int end_row = min(next_row + 1, a.rows);
  // Of the jobs before a share, one for each earlier row is no entry.
  const int begin = share * kShare - first_row;
  const int end = min((share + 1) * kShare - next_row, a.entries);
  const int base = begin / 4 * 4;  // The entry in slot 0.

  for (int i = 0; i < kEach; ++i) heads[t * kEach + i] = 0;
  __syncthreads();  // The flags are clear.

  // These loads are under way while the heads are marked.
  const int first = base + t * kEach;
  const Several<int> columns = load_several(a.columns, first, end, a.entries);
  const Several<float> values = load_several(a.values, first, end, a.entries);
  for (int row = first_row + t; row < end_row; row += kThreads) {
    const int start = max(a.row_starts[row], begin);
    if (start < min(a.row_starts[row + 1], end)) heads[start - base] = 1;
  }
  Piece pieces[kEach];
  for (int i = 0; i < kEach; ++i) {
    pieces[i].sum = first + i < end ? values.at[i] * x[columns.at[i]] : 0;
  }
  __syncthreads();  // Each row's first entry is marked.

  for (int i = 0; i < kEach; ++i) {
    pieces[i].has_head = heads[t * kEach + i];
    if (i > 0) pieces[i] = join(pieces[i - 1], pieces[i]);
  }
  const Piece before = join_earlier(pieces[kEach - 1]);
  Several<float> running;
  for (int i = 0; i < kEach; ++i) running.at[i] = join(before, pieces[i]).sum;
  totals[t] = running;
  __syncthreads();  // The running totals are there.

  for (int row = first_row + t; row < end_row; row += kThreads) {
    const int stop = min(a.row_starts[row + 1], end);
    const unsigned slot = stop - 1 - base;
    const bool has_entries = max(a.row_starts[row], begin) < stop;
    const float sum = has_entries ? totals[slot / kEach].at[slot % kEach] : 0;
    if (row == first_row || row == next_row) {
      atomicAdd(&y[row], sum);
    } else {
      y[row] = sum;
    }
  }
}

void spmv_csr(CsrMatrix a, const float* x, float* y, int* scratch) {
  if (a.rows == 0) return;
  const int shares = (a.entries + a.rows + kShare - 1) / kShare;
  find_first_rows<<<shares / kThreads + 1, kThreads>>>(a, shares, scratch, y);
  CUDA_CHECK(cudaGetLastError());
  multiply_shares<<<shares, kThreads>>>(a, x, scratch, y);
  CUDA_CHECK(cudaGetLastError());
}
