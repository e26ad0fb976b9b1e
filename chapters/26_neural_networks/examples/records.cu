// For each river: its highest level, how many days reached it, and how far below it each day was.
#include <course/check.hpp>
#include <cstdio>

constexpr int kDays = 365;
constexpr int kThreads = 128;
constexpr int kWarps = kThreads / 32;

// [merge]
struct Record {
  int level;
  int days;
};

__device__ Record merge(Record a, Record b) {
  const int level = max(a.level, b.level);
  return {level, (a.level == level ? a.days : 0) + (b.level == level ? b.days : 0)};
}

__device__ Record across_block(Record mine) {
  for (int distance = 16; distance > 0; distance /= 2) {
    const Record other = {__shfl_xor_sync(0xffffffff, mine.level, distance),
                          __shfl_xor_sync(0xffffffff, mine.days, distance)};
    mine = merge(mine, other);
  }
  __shared__ Record of_warp[kWarps];
  if (threadIdx.x % 32 == 0) of_warp[threadIdx.x / 32] = mine;
  __syncthreads();
  Record all = of_warp[0];
  for (int warp = 1; warp < kWarps; ++warp) all = merge(all, of_warp[warp]);
  return all;
}
// [merge]

// [kernel]
constexpr int kEach = (kDays + kThreads - 1) / kThreads;

__global__ void below_record(const int* levels, int* below, Record* records) {
  const int row = blockIdx.x * kDays;
  int mine[kEach];
  Record record = {0, 0};
#pragma unroll
  for (int i = 0; i < kEach; ++i) {
    const int day = i * kThreads + threadIdx.x;
    mine[i] = day < kDays ? levels[row + day] : -1;
    record = merge(record, {mine[i], 1});
  }
  record = across_block(record);
  if (threadIdx.x == 0) records[blockIdx.x] = record;
#pragma unroll
  for (int i = 0; i < kEach; ++i) {
    const int day = i * kThreads + threadIdx.x;
    if (day < kDays) below[row + day] = record.level - mine[i];
  }
}
// [kernel]

int main() {
  constexpr int kRivers = 2;
  int* levels = nullptr;
  int* below = nullptr;
  Record* records = nullptr;
  CUDA_CHECK(cudaMallocManaged(&levels, kRivers * kDays * sizeof(int)));
  CUDA_CHECK(cudaMallocManaged(&below, kRivers * kDays * sizeof(int)));
  CUDA_CHECK(cudaMallocManaged(&records, kRivers * sizeof(Record)));
  for (int i = 0; i < kRivers * kDays; ++i) levels[i] = 100 + i * 37 % (i < kDays ? 97 : 151);

  below_record<<<kRivers, kThreads>>>(levels, below, records);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  for (int river = 0; river < kRivers; ++river) {
    std::printf("river %d: %d cm on %d days; the first day was %d cm below that\n", river,
                records[river].level, records[river].days, below[river * kDays]);
  }
  CUDA_CHECK(cudaFree(records));
  CUDA_CHECK(cudaFree(below));
  CUDA_CHECK(cudaFree(levels));
}
