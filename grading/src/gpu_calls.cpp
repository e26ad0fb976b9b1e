// Records calls of the real runtime. CMake reads the WRAP lines below and passes --wrap=NAME to the
// linker for each, which sends every call of NAME to __wrap_NAME.
#include "gpu_calls.hpp"

#include <cuda_runtime.h>

namespace grading::backend {

GpuRecord& gpu_record() {
  // Never destroyed: an answer's static objects may call the runtime after main() has returned.
  static auto* const record = new GpuRecord;
  return *record;
}

}  // namespace grading::backend

using grading::backend::gpu_record;

extern "C" cudaError_t __real_cudaGetDevice(int* device);

namespace {

void nothing() {}

void allocated(const void* pointer) {
  if (pointer != nullptr) gpu_record().allocations.insert(pointer);
}

void freed(const void* pointer) { gpu_record().allocations.erase(pointer); }

void was_reset() { gpu_record().allocations.clear(); }

void used(cudaStream_t stream, const std::vector<cudaEvent_t>& events = {}) {
  gpu_record().calls.back().stream = stream;
  gpu_record().calls.back().events = events;
}

void copied(const void* to, const void* from, size_t bytes, cudaStream_t stream = nullptr) {
  used(stream);
  gpu_record().calls.back().to = to;
  gpu_record().calls.back().from = from;
  gpu_record().calls.back().bytes = bytes;
}

void timed(float milliseconds, cudaEvent_t start, cudaEvent_t stop) {
  used(nullptr, {start, stop});
  gpu_record().calls.back().milliseconds = milliseconds;
}

void launched(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream) {
  used(stream);
  int device = 0;
  __real_cudaGetDevice(&device);
  gpu_record().launches.push_back({grid, block, shared_bytes, device});
}

// The launch stubs of CUDA 13 call __cudaLaunchKernel, and older ones cudaLaunchKernel.
const char* public_name(const char* name) { return name[0] == '_' ? name + 2 : name; }

}  // namespace

// The second macro sees the name after the Toolkit's own macros, some of which append "_v2".
// __real_NAME is weak because not every Toolkit has every function.
#define WRAP(name, parameters, arguments, on_success) \
  WRAP_SYMBOL(name, #name, parameters, arguments, on_success)
#define WRAP_SYMBOL(symbol, name, parameters, arguments, on_success)       \
  extern "C" __attribute__((weak)) cudaError_t __real_##symbol parameters; \
  extern "C" cudaError_t __wrap_##symbol parameters {                      \
    const cudaError_t result = __real_##symbol arguments;                  \
    gpu_record().calls.push_back({public_name(name), result});             \
    if (result == cudaSuccess) (on_success);                               \
    return result;                                                         \
  }

// clang-format off
WRAP(cudaLaunchKernel, (const void* f, dim3 g, dim3 b, void** a, size_t n, cudaStream_t s), (f, g, b, a, n, s), launched(g, b, n, s))
WRAP(__cudaLaunchKernel, (void* f, dim3 g, dim3 b, void** a, size_t n, cudaStream_t s), (f, g, b, a, n, s), launched(g, b, n, s))
WRAP(cudaLaunchCooperativeKernel, (const void* f, dim3 g, dim3 b, void** a, size_t n, cudaStream_t s), (f, g, b, a, n, s), launched(g, b, n, s))
WRAP(cudaLaunchKernelExC, (const cudaLaunchConfig_t* c, const void* f, void** a), (c, f, a), launched(c->gridDim, c->blockDim, c->dynamicSmemBytes, c->stream))

WRAP(cudaMalloc, (void** p, size_t n), (p, n), allocated(*p))
WRAP(cudaMallocManaged, (void** p, size_t n, unsigned f), (p, n, f), allocated(*p))
WRAP(cudaMallocPitch, (void** p, size_t* pitch, size_t w, size_t h), (p, pitch, w, h), allocated(*p))
WRAP(cudaMalloc3D, (cudaPitchedPtr* p, cudaExtent e), (p, e), allocated(p->ptr))
WRAP(cudaMallocAsync, (void** p, size_t n, cudaStream_t s), (p, n, s), (used(s), allocated(*p)))
WRAP(cudaMallocFromPoolAsync, (void** p, size_t n, cudaMemPool_t pool, cudaStream_t s), (p, n, pool, s), (used(s), allocated(*p)))
WRAP(cudaMallocHost, (void** p, size_t n), (p, n), allocated(*p))
WRAP(cudaHostAlloc, (void** p, size_t n, unsigned f), (p, n, f), allocated(*p))
WRAP(cudaFree, (void* p), (p), freed(p))
WRAP(cudaFreeAsync, (void* p, cudaStream_t s), (p, s), (used(s), freed(p)))
WRAP(cudaFreeHost, (void* p), (p), freed(p))

WRAP(cudaMemcpy, (void* to, const void* from, size_t n, cudaMemcpyKind k), (to, from, n, k), copied(to, from, n))
WRAP(cudaMemcpyAsync, (void* to, const void* from, size_t n, cudaMemcpyKind k, cudaStream_t s), (to, from, n, k, s), copied(to, from, n, s))
WRAP(cudaMemcpyPeer, (void* to, int td, const void* from, int fd, size_t n), (to, td, from, fd, n), copied(to, from, n))
WRAP(cudaMemcpyPeerAsync, (void* to, int td, const void* from, int fd, size_t n, cudaStream_t s), (to, td, from, fd, n, s), copied(to, from, n, s))
WRAP(cudaMemcpy2D, (void* to, size_t tp, const void* from, size_t fp, size_t w, size_t h, cudaMemcpyKind k), (to, tp, from, fp, w, h, k), copied(to, from, w * h))
WRAP(cudaMemcpyToSymbol, (const void* to, const void* from, size_t n, size_t o, cudaMemcpyKind k), (to, from, n, o, k), nothing())
WRAP(cudaMemcpyFromSymbol, (void* to, const void* from, size_t n, size_t o, cudaMemcpyKind k), (to, from, n, o, k), nothing())
WRAP(cudaMemset, (void* p, int v, size_t n), (p, v, n), nothing())
WRAP(cudaMemsetAsync, (void* p, int v, size_t n, cudaStream_t s), (p, v, n, s), used(s))
WRAP(cudaMemset2D, (void* p, size_t pitch, int v, size_t w, size_t h), (p, pitch, v, w, h), nothing())

WRAP(cudaStreamCreate, (cudaStream_t* s), (s), nothing())
WRAP(cudaStreamCreateWithFlags, (cudaStream_t* s, unsigned f), (s, f), nothing())
WRAP(cudaStreamCreateWithPriority, (cudaStream_t* s, unsigned f, int p), (s, f, p), nothing())
WRAP(cudaStreamDestroy, (cudaStream_t s), (s), used(s))
WRAP(cudaStreamWaitEvent, (cudaStream_t s, cudaEvent_t e, unsigned f), (s, e, f), used(s, {e}))
WRAP(cudaStreamQuery, (cudaStream_t s), (s), used(s))
WRAP(cudaEventCreate, (cudaEvent_t* e), (e), nothing())
WRAP(cudaEventCreateWithFlags, (cudaEvent_t* e, unsigned f), (e, f), nothing())
WRAP(cudaEventDestroy, (cudaEvent_t e), (e), used(nullptr, {e}))
WRAP(cudaEventRecord, (cudaEvent_t e, cudaStream_t s), (e, s), used(s, {e}))
WRAP(cudaEventQuery, (cudaEvent_t e), (e), used(nullptr, {e}))
WRAP(cudaEventElapsedTime, (float* ms, cudaEvent_t a, cudaEvent_t b), (ms, a, b), timed(*ms, a, b))

WRAP(cudaStreamBeginCapture, (cudaStream_t s, cudaStreamCaptureMode m), (s, m), used(s))
WRAP(cudaStreamEndCapture, (cudaStream_t s, cudaGraph_t* g), (s, g), used(s))
WRAP(cudaGraphCreate, (cudaGraph_t* g, unsigned f), (g, f), nothing())
WRAP(cudaGraphClone, (cudaGraph_t* c, cudaGraph_t g), (c, g), nothing())
WRAP(cudaGraphAddKernelNode, (cudaGraphNode_t* node, cudaGraph_t g, const cudaGraphNode_t* d, size_t n, const cudaKernelNodeParams* p), (node, g, d, n, p), nothing())
WRAP(cudaGraphInstantiate, (cudaGraphExec_t* e, cudaGraph_t g, unsigned long long f), (e, g, f), nothing())
WRAP(cudaGraphInstantiateWithFlags, (cudaGraphExec_t* e, cudaGraph_t g, unsigned long long f), (e, g, f), nothing())
WRAP(cudaGraphLaunch, (cudaGraphExec_t e, cudaStream_t s), (e, s), used(s))
WRAP(cudaGraphExecDestroy, (cudaGraphExec_t e), (e), nothing())
WRAP(cudaGraphDestroy, (cudaGraph_t g), (g), nothing())

WRAP(cudaDeviceSynchronize, (), (), nothing())
WRAP(cudaStreamSynchronize, (cudaStream_t s), (s), used(s))
WRAP(cudaEventSynchronize, (cudaEvent_t e), (e), used(nullptr, {e}))
WRAP(cudaGetLastError, (), (), nothing())
WRAP(cudaPeekAtLastError, (), (), nothing())
WRAP(cudaDeviceReset, (), (), was_reset())

WRAP(cudaGetDeviceCount, (int* n), (n), nothing())
WRAP(cudaGetDevice, (int* d), (d), nothing())
WRAP(cudaSetDevice, (int d), (d), nothing())
WRAP(cudaChooseDevice, (int* d, const cudaDeviceProp* p), (d, p), nothing())
WRAP(cudaGetDeviceProperties, (cudaDeviceProp* p, int d), (p, d), nothing())
WRAP(cudaDeviceGetAttribute, (int* v, cudaDeviceAttr a, int d), (v, a, d), nothing())
// clang-format on
