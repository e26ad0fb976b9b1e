// What every generated program includes: arithmetic with no undefined cases, and a main function
// that reads each kernel's inputs and prints its results.
#pragma once

#include <cuda_fp8.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

using i8 = signed char;
using u8 = unsigned char;
using i16 = short;
using u16 = unsigned short;
using i32 = int;
using u32 = unsigned;
using i64 = long long;
using u64 = unsigned long long;
using f32 = float;
using f64 = double;

// clang-format off
template <class T> __device__ T from_bits(u64 bits) { return (T)bits; }
template <> __device__ inline f32 from_bits(u64 bits) { return __uint_as_float((u32)bits); }
template <> __device__ inline f64 from_bits(u64 bits) { return __longlong_as_double((i64)bits); }
template <class T> __device__ u64 to_bits(T a) { return (u64)a & ~0ULL >> (64 - 8 * sizeof(T)); }
__device__ inline u64 to_bits(f32 a) { return __float_as_uint(a); }
__device__ inline u64 to_bits(f64 a) { return __double_as_longlong(a); }

// The unsigned type in which arithmetic on a T wraps.
template <class T> struct Wrapping { using Type = u32; };
template <> struct Wrapping<i64> { using Type = u64; };
template <> struct Wrapping<u64> { using Type = u64; };
template <> struct Wrapping<f32> { using Type = f32; };
template <> struct Wrapping<f64> { using Type = f64; };
template <class T> using Wraps = typename Wrapping<T>::Type;

template <class T> __device__ T plus(T a, T b) { return (T)((Wraps<T>)a + (Wraps<T>)b); }
template <class T> __device__ T minus(T a, T b) { return (T)((Wraps<T>)a - (Wraps<T>)b); }
template <class T> __device__ T times(T a, T b) { return (T)((Wraps<T>)a * (Wraps<T>)b); }
// These are never fused with an addition.
__device__ inline f32 times(f32 a, f32 b) { return __fmul_rn(a, b); }
__device__ inline f64 times(f64 a, f64 b) { return __dmul_rn(a, b); }
template <class T> __device__ T shift_left(T a, u32 by) { return (T)((Wraps<T>)a << by % (8 * sizeof(Wraps<T>))); }
template <class T> __device__ T shift_right(T a, u32 by) { return (T)(a >> by % (8 * sizeof(Wraps<T>))); }
template <class T> __device__ T divisor(T a, T b) { return b == 0 || (b == (T)-1 && a == (T)(1ULL << (8 * sizeof(T) - 1))) ? (T)3 : b; }
template <class T> __device__ T quotient(T a, T b) { return (T)(a / divisor(a, b)); }
template <class T> __device__ T modulo(T a, T b) { return (T)(a % divisor(a, b)); }
// An optimiser may change which NaN comes out of a calculation.
template <class T> __device__ T number(T a) { return a != a ? (T)77 : a; }
template <class T> __device__ void exchange(T& a, T& b) { const T old = a; a = b; b = old; }
template <class T> __device__ void mix(u64& hash, T a) { hash = (hash ^ hash >> 29 ^ to_bits(number(a))) * 0x9e3779b97f4a7c15ULL; }

// For the narrow types. Each kernel of theirs has its own T and P.
template <class T> __device__ T narrow(u64 bits) { T a; memcpy((void*)&a, &bits, sizeof a); return a; }
template <class T> __device__ u64 raw(T a) { u64 bits = 0; memcpy(&bits, &a, sizeof a); return bits; }
#define NARROW_OPERANDS const T A = narrow<T>(x), B = narrow<T>(y), C = narrow<T>(z); const P AA = narrow<P>(x), BB = narrow<P>(y), CC = narrow<P>(z);
template <class T, class F> __device__ u64 digest_of_256(u8 high, F f) { u64 hash = 0; for (u32 low = 0; low < 256; ++low) hash = hash * 65599 + __float_as_uint(f(narrow<T>(high << 8 | low))); return hash; }
template <class T> __device__ T added_at(void* place, T a, T b) { *(T*)place = a; atomicAdd((T*)place, b); return *(T*)place; }
template <class T> __device__ T added_in_shared(T a, T b) { __shared__ u32 slots[128]; return added_at(slots + threadIdx.x, a, b); }
__device__ u32 global_slots[1024];
template <class T> __device__ T added_in_global(T a, T b) { return added_at(global_slots + blockIdx.x * 128 + threadIdx.x, a, b); }
// clang-format on

__constant__ i32 table[8] = {3, -1, 400, 0, -70000, 9, 1 << 30, 26};

// With padding and bit fields.
struct Record {
  i8 v_i8;
  f64 v_f64;
  u16 v_u16;
  u8 v_u8;
  i32 v_i32;
  u32 low : 5;
  i32 high : 11;
  i64 v_i64;
  f32 v_f32;
  i16 v_i16;
  u64 v_u64;
  u32 v_u32;
};

__device__ inline Record make_record(u64 x) {
  const u64 y = x * 0xd1342543de82ef95ULL + 1;
  return {(i8)x,
          (i32)y / 3.0,
          (u16)(y >> 20),
          (u8)(y >> 40),
          (i32)(x >> 8),
          (u32)(y >> 59),
          (i8)(y >> 13),
          (i64)y >> 17,
          (i16)y / 7.0F,
          (i16)(y >> 48),
          x,
          (u32)(y >> 32)};
}

__device__ inline void mix(u64& hash, const Record& r) {
  mix(hash, (u64)r.v_i8 + r.v_u8 + r.v_i16 + r.v_u16 + r.v_i32 + r.v_u32 + r.v_i64 + r.v_u64);
  mix(hash, r.low * 4096 + r.high);
  mix(hash, r.v_f32);
  mix(hash, r.v_f64);
}

__device__ inline Record leave(u64 hash, Record r) {
  mix(hash, r);
  r.v_u64 = hash;
  return r;
}

__device__ inline u64 descend(u32 depth, u64 x) {
  if (depth == 0) return x;
  const u64 kept[2] = {x >> 3, x * 5};
  const u64 below = descend(depth - 1, x + depth);
  return x & 1 ? below ^ kept[below & 1] : descend(depth / 2, below) - kept[0];
}

template <u64 kCompute(u64, u64, u64)>
__global__ void apply(const u64* inputs, u64* results, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) results[i] = kCompute(inputs[3 * i], inputs[3 * i + 1], inputs[3 * i + 2]);
}

using Apply = void (*)(const u64*, u64*, int);

inline void require(bool holds, const char* kernel, const char* otherwise) {
  if (holds) return;
  fprintf(stderr, "%s: %s\n", kernel, otherwise);
  exit(2);
}

/// Prints the card's name, then a line of results for each kernel.
template <int kKernels>
int run_kernels(const Apply (&kernels)[kKernels]) {
  constexpr int kMostThreads = 1024;
  static u64 values[3 * kMostThreads];
  cudaDeviceProp card;
  u64* inputs = nullptr;
  u64* results = nullptr;
  require(cudaGetDeviceProperties(&card, 0) == cudaSuccess &&
              cudaDeviceSetLimit(cudaLimitStackSize, 8192) == cudaSuccess &&
              cudaMalloc(&inputs, sizeof values) == cudaSuccess &&
              cudaMalloc(&results, sizeof values) == cudaSuccess,
          "main", "there is no usable GPU");
  puts(card.name);
  for (const Apply kernel : kernels) {
    char name[100] = "main";
    int count = 0;
    int block = 0;
    require(scanf("%99s %d %d", name, &count, &block) == 3 && count <= kMostThreads, name,
            "bad input");
    for (int i = 0; i < 3 * count; ++i) require(scanf("%llx", &values[i]) == 1, name, "bad input");
    cudaMemcpy(inputs, values, 3 * count * sizeof(u64), cudaMemcpyHostToDevice);
    kernel<<<(count + block - 1) / block, block>>>(inputs, results, count);
    cudaMemcpy(values, results, count * sizeof(u64), cudaMemcpyDeviceToHost);
    const cudaError_t error = cudaGetLastError();
    require(error == cudaSuccess, name, cudaGetErrorString(error));
    printf("%s", name);
    for (int i = 0; i < count; ++i) printf(" %llx", values[i]);
    puts("");
  }
  cudaFree(inputs);
  cudaFree(results);
  return 0;
}
