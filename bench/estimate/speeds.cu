// Measures the constants of the estimate, and prints them as the [speeds] of a card's file.
//   nvcc -std=c++17 -O3 --extended-lambda -gencode arch=compute_90a,code=sm_90a speeds.cu
// emulator/estimate/speeds.hpp says what each means. Cycles are times at the card's nominal clock.
#include <cuda_runtime.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

constexpr size_t kBytes = size_t{1} << 30;
constexpr int kRounds = 2048;
int multiprocessors;
double cycles_per_microsecond;
double launch;
float* memory;

int attribute(cudaDeviceAttr which) {
  int value = 0;
  cudaDeviceGetAttribute(&value, which, 0);
  return value;
}

double show(const char* name, double value) {
  std::printf("%s = %.4g\n", name, value);
  std::fflush(stdout);
  return value;
}

template <class Work>
double microseconds(Work work, int runs = 11) {
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  std::vector<float> times(runs);
  for (float& time : times) {
    cudaEventRecord(start);
    work();
    cudaEventRecord(stop);
    cudaEventSynchronize(stop);
    cudaEventElapsedTime(&time, start, stop);
  }
  if (const cudaError_t error = cudaGetLastError()) {
    std::fprintf(stderr, "%s\n", cudaGetErrorString(error));
    std::exit(1);
  }
  cudaEventDestroy(start);
  cudaEventDestroy(stop);
  std::sort(times.begin(), times.end());
  return 1000.0 * times[runs / 2];
}

template <class Work>
double cycles(Work work) {
  return (microseconds(work) - launch) * cycles_per_microsecond;
}

__device__ unsigned thread_number() { return blockIdx.x * blockDim.x + threadIdx.x; }

__device__ unsigned scrambled(unsigned bits) {
  bits *= 2654435761U;
  return (bits ^ bits >> 15) * 2246822519U >> 4;
}

__global__ void nothing() {}

__global__ void wait_for(long long ticks) {
  for (const long long start = clock64(); clock64() - start < ticks;) continue;
}

void launches() {
  microseconds([] { wait_for<<<multiprocessors, 256>>>(40'000'000); });  // Raises the clocks.
  launch = show("launch_microseconds", microseconds([] { nothing<<<1, 32>>>(); }, 501));
  const auto series = [](int count, long long ticks) {
    return microseconds([=] {
      for (int i = 0; i < count; ++i) wait_for<<<1, 32>>>(ticks);
    });
  };
  show("call_microseconds", (series(201, 0) - launch) / 200);
  show("gap_microseconds", (series(101, 40'000) - series(1, 101 * 40'000)) / 100);
  const auto each_block = [](int threads, int shared) {
    return cycles([=] { nothing<<<2000 * multiprocessors, threads, shared>>>(); }) / 2000;
  };
  show("block_start", each_block(32, 0));
  const int most = attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
  cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, most);
  show("block_latency", each_block(256, most));
}

// Each thread has kChains chains of dependent steps.
template <int kChains, class T, class Step>
__global__ void repeat(T* out, T start, Step step) {
  __shared__ unsigned words[1024];
  for (int i = threadIdx.x; i < 1024; i += blockDim.x) words[i] = 4 * i;
  __syncthreads();
  T values[kChains];
  for (int k = 0; k < kChains; ++k)
    values[k] = start + static_cast<T>(threadIdx.x % 32 * 4 + 128 * k);
#pragma unroll 16
  for (int round = 0; round < kRounds; ++round) {
    for (T& value : values) value = step(value, start, words);
  }
  for (int k = 1; k < kChains; ++k) values[0] += values[k];
  out[thread_number()] = values[0];
}

template <class T, class Step>
double cost(T start, Step step) {
  T* const out = reinterpret_cast<T*>(memory);
  return cycles([=] { repeat<4><<<8 * multiprocessors, 256>>>(out, start, step); }) /
         (64.0 * 4 * kRounds);
}

template <class T, class Step>
double latency(T start, Step step, int threads = 32) {
  T* const out = reinterpret_cast<T*>(memory);
  return cycles([=] { repeat<1><<<1, threads>>>(out, start, step); }) / kRounds;
}

#define STEP(T, result) [] __device__(T x, T a, unsigned* words) -> T { return result; }

void instructions() {
  const double plain = show("instruction", cost(0.5f, STEP(float, x* a + 1)));
  show("logic", cost(5U, STEP(unsigned, __funnelshift_l(x, x, a))));
  const double wide = show("double_precision", cost(0.5, STEP(double, x* a + 1)));
  show("special", cost(0.5f, STEP(float, __sinf(x))));
  show("division", cost(3.0f, STEP(float, a / x + 1)) - plain);
  show("square_root", cost(3.0f, STEP(float, sqrtf(x) + a)) - plain);
  show("integer_division", cost(1 << 20, STEP(int, a / x + 7)) - plain);
  show("exponential", cost(0.5f, STEP(float, expf(-x))));
  show("function",
       (cost(2.0f, STEP(float, sinf(x) + a)) + cost(2.0f, STEP(float, logf(x) + a))) / 2 - plain);
  show("power", cost(0.5f, STEP(float, powf(x, a) + a)) - plain);
  show("double_division", cost(3.0, STEP(double, a / x + 1)) - wide);
  show("double_function",
       (cost(2.0, STEP(double, sin(x) + a)) + cost(0.5, STEP(double, exp(-x) + a))) / 2 - wide);
  show("shuffle", cost(1U, STEP(unsigned, __shfl_down_sync(~0U, x, a))));
  show("shared_atomic", cost(1U, STEP(unsigned, atomicAdd(&words[threadIdx.x], x))));
  show("shared_atomic_clash", cost(1U, STEP(unsigned, atomicAdd(&words[threadIdx.x / 8], x))) / 8);
  show("shared_float_atomic",
       cost(1.0f, STEP(float, (atomicAdd(reinterpret_cast<float*>(words) + threadIdx.x, a), x))));
  show("barrier", cost(1U, STEP(unsigned, (__syncthreads(), x))));

  show("instruction_latency", latency(0.5f, STEP(float, x* a + 1)));
  show("double_latency", latency(0.5, STEP(double, x* a + 1)));
  show("special_latency", latency(0.5f, STEP(float, __sinf(x))));
  show("shared_latency",
       latency(0U,
               STEP(unsigned, *reinterpret_cast<unsigned*>(reinterpret_cast<char*>(words) + x))));
  show("barrier_latency", latency(1U, STEP(unsigned, (__syncthreads(), x)), 256));
  show("branch_latency", latency(3U, [] __device__(unsigned x, unsigned a, unsigned*) {
#pragma unroll 1
                           for (unsigned i = 0; i < 8 * a; ++i) x = x * x + a;
                           return x;
                         }) / 24);
}

__global__ void link(unsigned* next, unsigned mask) {
  const unsigned line = thread_number();
  next[32 * line] = 32 * ((line * 1664525 + 1013904223) & mask);
}

// It goes on from where it last stopped, so that a long ring is never in a cache.
__global__ void chase(unsigned* next) {
  unsigned at = next[1];
  for (int round = 0; round < 4 * kRounds; ++round) at = next[at];
  next[1] = at;
}

// Thread i visits element i * stride of each of `passes` stretches, wrapping round at `mask`.
template <class T, class Visit>
__global__ void sweep(T* data, unsigned mask, unsigned stride, int passes, Visit visit) {
  float sum = 0;
#pragma unroll 4
  for (int pass = 0; pass < passes; ++pass) {
    const unsigned i = (blockIdx.x * passes + pass) * blockDim.x + threadIdx.x;
    sum += visit(data + ((stride != 0 ? i * stride : scrambled(i)) & mask));
  }
  if (sum == 12345.6f) *data = T{};
}

/// The cycles of the whole card for each request. A stride of 0 scatters the lanes at random.
template <class T, class Visit>
double each_request(size_t bytes, unsigned stride, Visit visit, int blocks = 1 << 14,
                    int passes = 16, int threads = 256) {
  T* const data = reinterpret_cast<T*>(memory);
  return cycles([=] {
           sweep<<<blocks, threads>>>(data, bytes / sizeof(T) - 1, stride, passes, visit);
         }) /
         (threads / 32.0 * blocks * passes);
}

__global__ void read_again(const float4* data, unsigned count, float* out) {
  const float4 value = __ldcg(data + thread_number() % count);
  const float4 other = __ldcg(data + count + thread_number() % count);
  if (value.x + other.w == 12345.6f)
    *out = value.y + value.z + value.w + other.x + other.y + other.z;
}

template <class T>
__global__ void move(const T* from, T* to, unsigned count) {
#pragma unroll 1
  for (unsigned i = thread_number(); i < count; i += gridDim.x * blockDim.x) to[i] = from[i];
}

void memories() {
  const auto ring = [](size_t bytes) {
    auto* const next = reinterpret_cast<unsigned*>(memory);
    cudaMemset(memory, 0, kBytes);
    link<<<bytes / 128 / 32, 32>>>(next, bytes / 128 - 1);
    return cycles([=] { chase<<<1, 1>>>(next); }) / (4 * kRounds);
  };
  show("l1_latency", ring(4 << 10));
  show("l2_latency", ring(1 << 20));
  show("memory_latency", ring(kBytes / 2));
  cudaMemset(memory, 0, kBytes);

  const double peak = 2e-3 * attribute(cudaDevAttrMemoryClockRate) *
                      attribute(cudaDevAttrGlobalMemoryBusWidth) / 8 / cycles_per_microsecond;
  const auto read4 = [] __device__(float4 * at) {
    const float4 value = __ldcg(at);
    return value.x + value.y + value.z + value.w;
  };
  const auto write4 = [] __device__(float4 * at) { return *at = {1, 2, 3, 4}, 0.0f; };
  const auto read = [] __device__(float* at) { return __ldcg(at); };
  const auto cached = [] __device__(float* at) { return *at; };
  const auto write = [] __device__(float* at) { return *at = 1, 0.0f; };
  const auto add = [] __device__(float* at) {
    return atomicAdd(reinterpret_cast<unsigned*>(at), threadIdx.x), 0.0f;
  };
  const auto add_float = [] __device__(float* at) { return atomicAdd(at, 1.0f), 0.0f; };
  const double reading = show("read_share", 512 / each_request<float4>(kBytes, 1, read4) / peak);
  auto* const quads = reinterpret_cast<float4*>(memory);
  constexpr unsigned kQuads = kBytes / 32;
  const double copy = cycles([=] { move<<<kQuads / 256, 256>>>(quads, quads + kQuads, kQuads); });
  show("copy_share", kBytes / copy / peak);
  show("lone_sector_bytes", each_request<float>(kBytes, 32, read, 1 << 11) / 32 * peak * reading);
  show("partial_write_bytes", each_request<float>(kBytes, 8, write, 1 << 13) / 32 * kBytes / copy);

  constexpr size_t kInL2 = 8 << 20;
  const double all = multiprocessors;
  show("l1_line", all * each_request<float>(16 << 10, 33, cached, 1 << 12, 64) / 32);
  show("l2_read_sector", all * each_request<float4>(kInL2, 1, read4) / 16);
  show("l2_read_line", all * each_request<float>(kInL2, 0, read, 1 << 12) / 32);
  show("l2_write_sector", all * each_request<float4>(kInL2, 1, write4) / 16);
  show("l2_write_line", all * each_request<float>(kInL2, 0, write, 1 << 12) / 32);
  show("port_sector", each_request<float4>(kInL2, 1, read4, 1, 2048, 1024) / 16);
  show("atomic_sector", all * each_request<float>(kInL2, 0, add, 1 << 12) / 32);
  show("atomic_same_address", each_request<float>(4, 1, add_float, 1 << 6) / 32);
  const double one_line = show("atomic_same_line", each_request<float>(128, 1, add, 1 << 9));
  const double queues = one_line / each_request<float>(2048, 1, add, 1 << 9);
  show("atomic_queue_bytes", 2048 / std::exp2(std::round(std::log2(queues))));

  // The size at which reading the same data again is half way from the L2's speed to the memory's.
  const auto again = [&](size_t bytes) {
    return cycles([=] { read_again<<<1 << 16, 256>>>(quads, bytes / 32, memory); });
  };
  const double half_way = (again(kInL2) + again(kBytes / 2)) / 2;
  size_t fits = kInL2;
  while (fits < kBytes / 4 && again(fits) < half_way) fits += 1 << 20;
  show("l2_share", 1.0 * fits / attribute(cudaDevAttrL2CacheSize));

  // A copy that latency and bandwidth limit alike shows how far the two overlap.
  const auto by_warps = [](int warps) {
    return cycles([=] {
      move<<<multiprocessors * warps / 4, 128>>>(memory, memory + kBytes / 8, kBytes / 8);
    });
  };
  const double waiting = by_warps(4) / 12;
  const double both = by_warps(48);
  double power = 1;
  while (power < 8 && std::pow(waiting / both, power) + std::pow(copy / both, power) > 1)
    power += 0.05;
  show("overlap", power);
}

__global__ void multiply(float* out, unsigned bits) {
  float d[4][4] = {};
  for (int round = 0; round < kRounds; ++round) {
    for (auto& c : d) {
      asm volatile(
          "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%4,%5}, "
          "{%5,%4}, {%0,%1,%2,%3};"
          : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
          : "r"(scrambled(threadIdx.x) & bits), "r"(scrambled(~threadIdx.x) & bits));
    }
  }
  out[thread_number()] = d[0][0] + d[1][1] + d[2][2] + d[3][3];
}

#define EIGHT(i)                                                                      \
  "+f"(d[i]), "+f"(d[(i) + 1]), "+f"(d[(i) + 2]), "+f"(d[(i) + 3]), "+f"(d[(i) + 4]), \
      "+f"(d[(i) + 5]), "+f"(d[(i) + 6]), "+f"(d[(i) + 7])
#define SUMS EIGHT(0), EIGHT(8), EIGHT(16), EIGHT(24)

__global__ void multiply_in_warpgroups(float* out, unsigned bits) {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
  __shared__ __align__(1024) unsigned tile[4096];
  for (int i = threadIdx.x; i < 4096; i += blockDim.x) tile[i] = scrambled(i) & bits;
  __syncthreads();
  const unsigned long long b =
      (__cvta_generic_to_shared(tile) & 0x3ffff) >> 4 | 1ULL << 16 | 64ULL << 32 | 1ULL << 62;
  const uint4 a = reinterpret_cast<uint4*>(tile)[threadIdx.x];
  float d[32];
  for (int i = 0; i < 32; ++i) d[i] = out[i];
#pragma unroll 1
  for (int round = 0; round < kRounds; round += 16) {
    asm volatile("wgmma.fence.sync.aligned;" : SUMS::"memory");
#pragma unroll
    for (int i = 0; i < 16; ++i) {
      asm volatile(
          "wgmma.mma_async.sync.aligned.m64n64k16.f32.f16.f16 {%0,%1,%2,%3,%4,%5,%6,%7,%8,%9,%10,"
          "%11,%12,%13,%14,%15,%16,%17,%18,%19,%20,%21,%22,%23,%24,%25,%26,%27,%28,%29,%30,%31}, "
          "{%32,%33,%34,%35}, %36, 1, 1, 1, 0;"
          : SUMS
          : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "l"(b));
    }
    asm volatile("wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;"
                 : SUMS::"memory");
  }
  for (int i = 1; i < 32; ++i) d[0] += d[i];
  out[thread_number()] = d[0];
#endif
}

void tensor_cores() {
  constexpr unsigned kBelowOne = 0xbbffbbff;
  show("products", 64.0 * 4 * kRounds * 16 * 8 * 16 /
                       cycles([] { multiply<<<8 * multiprocessors, 256>>>(memory, kBelowOne); }));
  if (attribute(cudaDevAttrComputeCapabilityMajor) != 9) return;
  show("warpgroup_products",
       16.0 * kRounds * 64 * 64 * 16 /
           cycles([] { multiply_in_warpgroups<<<8 * multiprocessors, 256>>>(memory, kBelowOne); }));
}

}  // namespace

int main() {
  cudaDeviceProp card{};
  if (cudaGetDeviceProperties(&card, 0) != cudaSuccess ||
      cudaMalloc(&memory, kBytes) != cudaSuccess) {
    std::fprintf(stderr, "This needs a GPU with 1 GiB free.\n");
    return 1;
  }
  multiprocessors = card.multiProcessorCount;
  cycles_per_microsecond = attribute(cudaDevAttrClockRate) / 1e3;
  std::printf(
      "# %s: totalGlobalMem %zu, clockRate %d, memoryClockRate %d, memoryBusWidth %d, l2CacheSize "
      "%d\n[speeds]\n",
      card.name, card.totalGlobalMem, attribute(cudaDevAttrClockRate),
      attribute(cudaDevAttrMemoryClockRate), card.memoryBusWidth, card.l2CacheSize);
  launches();
  instructions();
  memories();
  tensor_cores();
  cudaFree(memory);
}
