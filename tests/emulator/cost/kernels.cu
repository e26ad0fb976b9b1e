#include "kernels.hpp"

#include <cuda.h>
#include <cuda_pipeline.h>

#define PRAGMA(words) _Pragma(#words)

// NOLINTBEGIN(bugprone-macro-parentheses): `hint` is a pragma
#define COUNT_IN_ARRAY(name, hint)                                               \
  __global__ void name(float* data, int n) {                                     \
    float counts[8] = {};                                                        \
    for (int round = 0; round < n; ++round) {                                    \
      hint for (int i = 0; i < 8; ++i) counts[i] += data[round] == i;            \
    }                                                                            \
    hint for (int i = 0; i < 8; ++i) data[64 + threadIdx.x * 8 + i] = counts[i]; \
  }
// NOLINTEND(bugprone-macro-parentheses)
COUNT_IN_ARRAY(unrolled_array, PRAGMA(unroll))
COUNT_IN_ARRAY(array_with_constant_trips, )
COUNT_IN_ARRAY(rolled_array, PRAGMA(unroll 1))

__device__ void scale(float (&values)[4], float factor) {
  for (float& value : values) value = fmaf(value, factor, 1);
}

__global__ void array_by_reference(float* data, int n) {
  float values[4] = {data[0], data[1], data[2], data[3]};
  for (int round = 0; round < n; ++round) scale(values, data[round]);
  data[64 + threadIdx.x] = values[0] + values[1] + values[2] + values[3];
}

// Its name is one that Clang gives its own temporaries.
__global__ void indexed_array(float* data, int n) {
  float tmp[16];
  for (int i = 0; i < 16; ++i) tmp[(i + n) % 16] = data[i];
  data[64 + threadIdx.x] = tmp[(threadIdx.x + n) % 16];
}

__global__ void one_array_of_two(float* data, int n) {
  float in_memory[16];
  float in_registers[16];
  for (int i = 0; i < 16; ++i) in_registers[i] = data[i];
  for (int i = 0; i < 16; ++i) in_memory[(i + n) % 16] = in_registers[15 - i];
  data[64 + threadIdx.x] = in_memory[(threadIdx.x + n) % 16];
}

__global__ void large_frame(float* data, int n) {
  float patch[32][32] = {};
  for (int round = 0; round < n; ++round) {
    for (int i = 0; i < 32; ++i) {
      for (int j = 0; j < 32; ++j) patch[i][j] += data[round + i] * data[j];
    }
  }
  for (int i = 0; i < 32; ++i) {
    for (int j = 0; j < 32; ++j) {
      if (threadIdx.x == 0) data[1024 + i * 32 + j] = patch[i][j];
    }
  }
}

__device__ float pick(const float* data, int depth) {
  float values[8];
  for (int i = 0; i < 8; ++i) values[(i + depth) % 8] = data[i];
  if (depth == 0) return values[threadIdx.x % 8];
  return pick(data, depth - 1) / pick(data + 1, depth - 1) + values[threadIdx.x % 8];
}

__global__ void frame_in_callee(float* data, int n) { data[64 + threadIdx.x] = pick(data, n); }

__global__ void sum_unrolled(float* data, int /*n*/) {
  float sum = 0;
#pragma unroll
  for (int i = 0; i < 64; ++i) sum += data[i];
  data[64 + threadIdx.x] = sum;
}

__global__ void sum_by_fours(float* data, int /*n*/) {
  float sum = 0;
#pragma unroll 4
  for (int i = 0; i < 64; ++i) sum += data[i];
  data[64 + threadIdx.x] = sum;
}

__global__ void sum_rolled(float* data, int /*n*/) {
  float sum = 0;
#pragma unroll 1
  for (int i = 0; i < 64; ++i) sum += data[i];
  data[64 + threadIdx.x] = sum;
}

__global__ void sum_with_dead_work(float* data, int n) {
  float sum = 0;
  [[maybe_unused]] int unused = n;
#pragma unroll
  for (int i = 0; i < 64; ++i) {
    sum += data[i];
    unused = (unused * 5 + i) % 1001;
  }
  data[64 + threadIdx.x] = sum;
}

__device__ void keep_96_values(float* data, int n) {
  float values[96];
#pragma unroll
  for (int i = 0; i < 96; ++i) values[i] = data[i] * threadIdx.x;
  for (int round = 0; round < n; ++round) {
#pragma unroll
    for (int i = 0; i < 96; ++i) values[i] = values[i] * values[(i + 1) % 96] + 1;
  }
  float sum = 0;
#pragma unroll
  for (int i = 0; i < 96; ++i) sum += values[i];
  data[96 + threadIdx.x] = sum;
}

__global__ void hungry(float* data, int n) { keep_96_values(data, n); }
__global__ void __launch_bounds__(1024) hungry_within_1024(float* data, int n) {
  keep_96_values(data, n);
}
__global__ void __launch_bounds__(192, 4) hungry_for_four_blocks(float* data, int n) {
  keep_96_values(data, n);
}

// Our headers write shuffles and atomics in asm too.
__global__ void with_asm(float* data, int n) {
  unsigned value = 0;
  unsigned unused = 0;
  asm("mov.u32 %0, %%laneid;" : "=r"(value));
  asm volatile("");
  asm("popc.b32 %0, %1;" : "=r"(unused) : "r"(value));
  asm("{ .reg .pred low; setp.lt.u32 low, %0, 4; @low shl.b32 %0, %0, 1; }" : "+r"(value));
  for (int i = 0; i < n; ++i) asm("bfe.u32 %0, %0, 1, 8;" : "+r"(value));
  atomicAdd(data, data[1] + __shfl_xor_sync(0xffffffff, value, 1));
}

// Each round copies 128 bytes, `kAhead` rounds before they are read.
template <int kAhead>
__global__ void copy_ahead(float* data, int n) {
  __shared__ float stages[2][32];
  for (int round = 0; round < n + kAhead; ++round) {
    if (round < n) __pipeline_memcpy_async(&stages[round % 2][threadIdx.x], data + threadIdx.x, 4);
    __pipeline_commit();
    __pipeline_wait_prior(kAhead);
    if (round >= kAhead) data[64 + threadIdx.x] += stages[(round - kAhead) % 2][threadIdx.x];
  }
}

__global__ void with_tensor_map(const __grid_constant__ CUtensorMap map) {
  asm volatile("prefetch.tensormap [%0];" : : "l"(&map) : "memory");
}

__global__ void struct_or_zeros(float* data, int n) {
  float4* quads = reinterpret_cast<float4*>(data);
#pragma unroll
  for (int i = 0; i < 2; ++i) {
    float4 quad = {};
    if (threadIdx.x + i < n) quad = quads[32 * i + threadIdx.x];
    quads[64 + 32 * i + threadIdx.x] = quad;
  }
}

// Held whole from the loads to the stores, its 32 addresses would take all 64 registers.
__global__ void __launch_bounds__(1024) many_addresses(float* data, int n) {
  float* column = data + threadIdx.x;
  float sum = 0;
  for (int start = 0; start < n; start += 32) {
    float values[32];
#pragma unroll
    for (int r = 0; r < 32; ++r) values[r] = start + r < n ? column[(start + r) * 256] : 0;
#pragma unroll
    for (int r = 0; r < 32; ++r) {
      if (start + r < n) column[(start + r) * 256] = sum;
      sum += values[r];
    }
  }
}

const Kernel kStructOrZeros = struct_or_zeros;
const Kernel kManyAddresses = many_addresses;
const Kernel kCopyThenWait = copy_ahead<0>;
const Kernel kCopyAhead = copy_ahead<1>;
const void* const kWithTensorMap = reinterpret_cast<const void*>(with_tensor_map);
const Kernel kUnrolledArray = unrolled_array;
const Kernel kArrayWithConstantTrips = array_with_constant_trips;
const Kernel kArrayByReference = array_by_reference;
const Kernel kRolledArray = rolled_array;
const Kernel kIndexedArray = indexed_array;
const Kernel kOneArrayOfTwo = one_array_of_two;
const Kernel kLargeFrame = large_frame;
const Kernel kFrameInCallee = frame_in_callee;
const Kernel kSumUnrolled = sum_unrolled;
const Kernel kSumByFours = sum_by_fours;
const Kernel kSumRolled = sum_rolled;
const Kernel kSumWithDeadWork = sum_with_dead_work;
const Kernel kHungry = hungry;
const Kernel kHungryWithin1024 = hungry_within_1024;
const Kernel kHungryForFourBlocks = hungry_for_four_blocks;
const Kernel kWithAsm = with_asm;
