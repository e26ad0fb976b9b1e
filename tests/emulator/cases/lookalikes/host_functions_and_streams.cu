// Host functions that block or are waited for without a call, the per-thread stream, and calls that
// few programs make.
#include <atomic>
#include <cassert>
#include <future>
#include <thread>

__global__ void add(int* value, int amount) { *value += amount; }
__global__ void read_half(cudaTextureObject_t texture, float* out) {
  out[threadIdx.x] = tex1Dfetch<float>(texture, threadIdx.x);
}

void wait_at_gate(void* gate) { static_cast<std::future<void>*>(gate)->wait(); }
void spin_at_gate(void* is_open) { while (!*static_cast<std::atomic<bool>*>(is_open)) {} }
void raise_flag(void* flag) { *static_cast<std::atomic<bool>*>(flag) = true; }
void count(void* calls) { ++*static_cast<int*>(calls); }

void a_gate_holds_up_only_its_stream(cudaStream_t held, cudaStream_t other, int* pinned) {
  int* device;
  cudaMalloc(&device, sizeof(int));
  std::promise<void> opener;
  std::future<void> gate = opener.get_future();
  int sent = 5;
  pinned[1] = 0;
  cudaLaunchHostFunc(held, wait_at_gate, &gate);
  cudaMemcpyAsync(device, &sent, sizeof(int), cudaMemcpyHostToDevice, held);
  sent = 0;
  add<<<1, 1, 0, held>>>(device, 1);
  cudaMemcpyAsync(pinned, device, sizeof(int), cudaMemcpyDeviceToHost, held);
  add<<<1, 1, 0, other>>>(pinned + 1, 7);
  cudaStreamSynchronize(other);
  assert(pinned[1] == 7);
  for (int i = 0; i < 3; ++i) assert(cudaStreamQuery(held) == cudaErrorNotReady);
  opener.set_value();
  cudaStreamSynchronize(held);
  assert(pinned[0] == 6);
  cudaFree(device);
}

void both_sides_may_spin(cudaStream_t stream, int* pinned) {
  std::atomic<bool> is_open{false}, is_done{false};
  *pinned = 1;
  cudaLaunchHostFunc(stream, spin_at_gate, &is_open);
  add<<<1, 1, 0, stream>>>(pinned, 1);
  cudaLaunchHostFunc(stream, raise_flag, &is_done);
  is_open = true;
  while (!is_done) {}
  assert(*pinned == 2);

  int calls = 0;
  for (int i = 0; i < 1100; ++i) cudaLaunchHostFunc(stream, count, &calls);
  while (cudaStreamQuery(stream) == cudaErrorNotReady) {}
  assert(calls == 1100);
}

void the_legacy_stream_orders_those_of_threads(int* pinned) {
  *pinned = 0;
  add<<<1, 1>>>(pinned, 1);
  std::thread([=] { add<<<1, 1, 0, cudaStreamPerThread>>>(pinned, 2); }).join();
  add<<<1, 1, 0, cudaStreamLegacy>>>(pinned, 4);
  add<<<1, 1, 0, cudaStreamPerThread>>>(pinned, 8);
  cudaStreamSynchronize(cudaStreamPerThread);
  assert(*pinned == 15);
}

void textures_hold_halves() {
  const unsigned short halves[] = {0x3c00, 0xc100, 0x0001};
  cudaResourceDesc resource{cudaResourceTypeLinear};
  resource.res.linear = {nullptr, {16, 0, 0, 0, cudaChannelFormatKindFloat}, sizeof halves};
  cudaMalloc(&resource.res.linear.devPtr, sizeof halves);
  cudaMemcpy(resource.res.linear.devPtr, halves, sizeof halves, cudaMemcpyHostToDevice);
  const cudaTextureDesc sampling{};
  cudaTextureObject_t texture;
  cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
  float* out;
  cudaMallocManaged(&out, 3 * sizeof(float));
  read_half<<<1, 3>>>(texture, out);
  cudaDeviceSynchronize();
  assert(out[0] == 1 && out[1] == -2.5f && out[2] == 0x1p-24f);
  cudaDestroyTextureObject(texture);
  cudaFree(resource.res.linear.devPtr);
  cudaFree(out);
}

void questions_agree(int* pinned) {
  unsigned flags = 0;
  cudaHostGetFlags(&flags, pinned + 1);
  assert(flags == cudaHostAllocMapped);
  size_t bytes = 0;
  int within = 0, beyond = 0, value = 0;
  cudaOccupancyAvailableDynamicSMemPerBlock(&bytes, add, 8, 128);
  cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&within, add, 128, bytes, 0);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&beyond, add, 128, bytes + 1);
  assert(within == 8 && beyond == 7);
  for (int code = 1; code <= cudaDevAttrOnlyPartialHostNativeAtomicSupported; ++code)
    assert(cudaDeviceGetAttribute(&value, cudaDeviceAttr(code), 0) == cudaSuccess);
}

int main() {
  cudaStream_t one, other;
  cudaStreamCreate(&one);
  cudaStreamCreate(&other);
  int* pinned;
  cudaHostAlloc(&pinned, 2 * sizeof(int), cudaHostAllocPortable | cudaHostAllocMapped);
  a_gate_holds_up_only_its_stream(one, other, pinned);
  both_sides_may_spin(one, pinned);
  the_legacy_stream_orders_those_of_threads(pinned);
  textures_hold_halves();
  questions_agree(pinned);
  cudaFreeHost(pinned);
}
