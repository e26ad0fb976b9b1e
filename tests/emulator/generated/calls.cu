// Usage: calls record FIRST_SEED COUNT    or: calls replay < RECORDING
// Seeded sequences of runtime calls, with good and bad arguments. A line of a recording has a seed,
// and then what each call answered. Nothing here is undefined: no handle is used after its end, and
// no bad pointer reaches a kernel.
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include "calls.cuh"

namespace {

constexpr int kCallsInASequence = 40;

__device__ int symbol[16];

__global__ void count_kernel() { atomicAdd(&symbol[0], 1); }

void CUDART_CB do_nothing(void*) {}

void allocate(Sequence& s) {
  void* made = nullptr;
  const size_t bytes = s.number({kBytes, kBytes, kBytes, kBytes, kBytes, kBytes, 0, 1ULL << 50});
  const auto keep = [&](const char* kind, cudaError_t result) { s.keep(kind, made, result); };
  switch (s.below(7)) {
    case 0: return keep("device", CALL(cudaMalloc, &made, bytes));
    case 1: return keep("pinned", CALL(cudaMallocHost, &made, bytes % (2 * kBytes)));
    case 2: return keep("pinned", CALL(cudaHostAlloc, &made, kBytes, s.number({0, 1, 2, 3, 8})));
    case 3:
      return keep("managed", CALL(cudaMallocManaged, &made, bytes % (2 * kBytes),
                                  s.number({1, 1, 1, 2, 0, 3, 4})));
    case 4:
      if (s.is_capturing()) return;
      return keep("pooled", CALL(cudaMallocAsync, &made, bytes % (2 * kBytes), s.stream()));
    case 5: {
      size_t pitch = 0;
      keep("device", CALL(cudaMallocPitch, &made, &pitch, s.number({500, 512, 1, 0}), 8));
      return s.note(made != nullptr ? pitch : 0);
    }
    default:
      CALL(cudaHostRegister, s.pointer("pageable device pinned"), s.number({kBytes, 64, 0}),
           s.number({0, 0, 1, 2, 16}));
  }
}

void release(Sequence& s) {
  char* const pointer = s.pointer();
  switch (s.below(4)) {
    case 0: return s.forget(pointer, CALL(cudaFree, pointer));
    case 1: return s.forget(pointer, CALL(cudaFreeHost, pointer));
    case 2:
      if (!s.is_capturing()) s.forget(pointer, CALL(cudaFreeAsync, pointer, s.stream()));
      return;
    default: s.forget(nullptr, CALL(cudaHostUnregister, pointer));
  }
}

void copy(Sequence& s) {
  char* const to = s.pointer();
  char* const from = s.pointer_apart_from(to);
  const auto kind = static_cast<cudaMemcpyKind>(s.number({0, 1, 2, 3, 4, 4, 4, 5}));
  const size_t pitch = s.number({64, 64, 64, 32, 0});
  const size_t offset = s.number({4, 4, 60, 64, 68});
  switch (s.below(8)) {
    case 0:
    case 1: CALL(cudaMemcpy, to, from, s.size(), kind); break;
    case 2:
    case 3: CALL(cudaMemcpyAsync, to, from, s.size(), kind, s.stream()); break;
    case 4:
      CALL(cudaMemcpy2D, to, pitch, from, 64, s.number({48, 64, 0}), s.number({8, 1, 0, 70}), kind);
      break;
    case 5: CALL(cudaMemcpy2DAsync, to, 64, from, pitch, 48, 8, kind, s.stream()); break;
    case 6: CALL(cudaMemcpyToSymbol, symbol, from, s.number({4, 8, 0}), offset, kind); break;
    default: CALL(cudaMemcpyFromSymbol, to, symbol, s.number({4, 8, 0}), offset, kind);
  }
}

void fill(Sequence& s) {
  char* const to = s.pointer();
  const int value = s.below(256);
  switch (s.below(3)) {
    case 0: CALL(cudaMemset, to, value, s.size()); break;
    case 1: CALL(cudaMemsetAsync, to, value, s.size(), s.stream()); break;
    default:
      CALL(cudaMemset2D, to, s.number({64, 64, 32, 0}), value, s.number({48, 64, 0}),
           s.number({8, 1, 0, 70}));
  }
}

void ask_about_memory(Sequence& s) {
  char* const pointer = s.pointer();
  cudaMemLocation place{};
  place.type = static_cast<cudaMemLocationType>(s.number({1, 1, 1, 2, 0}));
  place.id = static_cast<int>(s.number({0, 0, 0, 99}));
  cudaPointerAttributes attributes{};
  void* mapped = nullptr;
  unsigned flags = 0;
  switch (s.below(5)) {
    case 0:
      if (CALL(cudaPointerGetAttributes, &attributes, pointer) != cudaSuccess) return;
      return s.note(attributes.type * 100 + (attributes.devicePointer != nullptr) * 10 +
                    (attributes.hostPointer != nullptr));
    case 1: CALL(cudaHostGetDevicePointer, &mapped, pointer, s.number({0, 0, 0, 1})); return;
    case 2: return s.note(CALL(cudaHostGetFlags, &flags, pointer) == cudaSuccess ? flags : 0);
    case 3:
      CALL(cudaMemPrefetchAsync, s.pointer("managed device null"), s.size(), place,
           s.number({0, 0, 0, 1}), s.stream());
      return;
    default:
      CALL(cudaMemAdvise, s.pointer("managed device null"), s.size(),
           static_cast<cudaMemoryAdvise>(s.number({1, 2, 3, 4, 5, 6, 0, 9})), place);
  }
}

void use_stream(Sequence& s) {
  cudaStream_t stream = nullptr;
  unsigned flags = 0;
  int priority = 0;
  switch (s.below(7)) {
    case 0:
      if (CALL(cudaStreamCreateWithPriority, &stream, s.number({0, 1, 2}),
               -static_cast<int>(s.number({0, 1, 5, 99}))) == cudaSuccess)
        s.streams.push_back(stream);
      return;
    case 1: CALL(cudaStreamSynchronize, s.stream()); return;
    case 2: CALL(cudaStreamQuery, s.stream()); return;
    case 3: CALL(cudaLaunchHostFunc, s.stream(), do_nothing, nullptr); return;
    case 4: return s.note(CALL(cudaStreamGetFlags, s.stream(), &flags) == cudaSuccess ? flags : 0);
    case 5:
      return s.note(CALL(cudaStreamGetPriority, s.stream(), &priority) == cudaSuccess ? -priority
                                                                                      : 0);
    default: CALL(cudaDeviceSynchronize);
  }
}

void use_event(Sequence& s) {
  cudaEvent_t event = nullptr;
  float milliseconds = 0;
  switch (s.below(9)) {
    case 0:
      if (CALL(cudaEventCreateWithFlags, &event, s.number({0, 1, 2, 3, 4, 8})) == cudaSuccess)
        s.events.push_back(event);
      return;
    case 1:
    case 2:
    case 3: CALL(cudaEventRecord, s.event(), s.stream()); return;
    case 4:
    case 5: CALL(cudaStreamWaitEvent, s.stream(), s.event(), s.number({0, 0, 0, 0, 2})); return;
    case 6: CALL(cudaEventQuery, s.event()); return;
    case 7: CALL(cudaEventSynchronize, s.event()); return;
    default: CALL(cudaEventElapsedTime, &milliseconds, s.event(), s.event());
  }
}

void launch(Sequence& s) {
  const void* const kernel = reinterpret_cast<const void*>(count_kernel);
  if (s.below(5) == 0) {
    CALL(cudaFuncSetAttribute, kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
         s.number({0, 1000, 100'000, 300'000}));
    return;
  }
  const unsigned blocks = s.number({1, 1, 2, 3, 3, 0});
  const dim3 grid(blocks, s.number({1, 1, 1, 1, 2, 65536}));
  const unsigned threads = s.number({1, 32, 33, 64, 64, 0, 1025});
  const dim3 block(threads, 1, s.number({1, 1, 1, 1, 2, 65}));
  CALL(cudaLaunchKernel, kernel, grid, block, nullptr, s.number({0, 0, 0, 49152, 49153}),
       s.stream());
}

void use_graph(Sequence& s) {
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t ready = nullptr;
  auto status = cudaStreamCaptureStatusNone;
  size_t nodes = 0;
  switch (s.below(5)) {
    case 0:
      CALL(cudaStreamBeginCapture, s.stream(),
           static_cast<cudaStreamCaptureMode>(s.number({0, 0, 1, 2, 2, 3})));
      return;
    case 1:
      return s.note(CALL(cudaStreamIsCapturing, s.stream(), &status) == cudaSuccess ? status : 0);
    default:
      if (CALL(cudaStreamEndCapture, s.stream(), &graph) != cudaSuccess) return;
      CALL(cudaGraphGetNodes, graph, nullptr, &nodes);
      s.note(nodes);
      if (!s.has_freed && !s.is_capturing() &&
          CALL(cudaGraphInstantiate, &ready, graph, 0ULL) == cudaSuccess) {
        CALL(cudaGraphLaunch, ready, s.stream());
        CALL(cudaGraphExecDestroy, ready);
      }
      CALL(cudaGraphDestroy, graph);
  }
}

void ask_about_device(Sequence& s) {
  int value = 0;
  const int device = static_cast<int>(s.number({1, 1, 0, 100})) - 1;
  switch (s.below(6)) {
    case 0: CALL(cudaSetDevice, device); return;
    case 1:
      CALL(cudaDeviceGetAttribute, &value, static_cast<cudaDeviceAttr>(s.number({1, 10, 0, 999})),
           device);
      return s.note(value);
    case 2: CALL(cudaDeviceEnablePeerAccess, device, s.number({0, 1})); return;
    case 3: CALL(cudaPeekAtLastError); return;
    default: CALL(cudaGetLastError);
  }
}

Sequence run(unsigned seed) {
  const int zeros[16] = {};
  cudaMemcpyToSymbol(symbol, zeros, sizeof zeros);
  cudaFuncSetAttribute(count_kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, 49152);
  Sequence s(seed);
  std::vector<void (*)(Sequence&)> kinds{
      allocate,         release,         copy, copy, fill, use_stream, use_event, launch,
      ask_about_memory, ask_about_device};
  if (seed % 2 == 1) kinds.insert(kinds.end(), {use_graph, use_graph, use_graph, use_event});
  while (s.answers.size() < kCallsInASequence) kinds[s.below(kinds.size())](s);
  s.finish(symbol);
  return s;
}

int replay() {
  int sequences = 0;
  int differing = 0;
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream words(line);
    unsigned seed = 0;
    if (!(words >> seed)) continue;
    ++sequences;
    const Sequence s = run(seed);
    for (size_t i = 0; i < s.answers.size(); ++i) {
      std::string recorded;
      if (words >> recorded && recorded == s.answers[i]) continue;
      printf("Seed %u:\n", seed);
      for (size_t j = 0; j <= i; ++j)
        printf("  %s gives %s\n", s.calls[j].c_str(), s.answers[j].c_str());
      printf("  but on the GPU %s\n", recorded.c_str());
      ++differing;
      break;
    }
  }
  printf("%d of %d sequences differ.\n", differing, sequences);
  return differing != 0 || sequences == 0 ? 1 : 0;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) return replay();
  cudaDeviceProp card;
  if (cudaGetDeviceProperties(&card, 0) != cudaSuccess) return 2;
  printf("card %s\n", card.name);
  for (int seed = atoi(argv[2]); seed < atoi(argv[2]) + atoi(argv[3]); ++seed) {
    std::string line = std::to_string(seed);
    for (const std::string& answer : run(seed).answers) line += " " + answer;
    puts(line.c_str());
    fflush(stdout);
  }
}
