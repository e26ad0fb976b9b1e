// The driver API's calls about memory, streams and events, which the runtime API can do for it.
#include "runtime/driver.hpp"
#include "runtime/memory.hpp"

using namespace wbw::runtime;

namespace {

void** as_pointer(CUdeviceptr* address) { return reinterpret_cast<void**>(address); }

cudaError_t copy_bytes(CUdeviceptr to, CUdeviceptr from, size_t bytes, cudaMemcpyKind kind,
                       OptionalStream stream = {}) {
  return copy(*LockedSession(),
              linear_transfer(pointer_to(to), pointer_to(from), bytes, kind, stream));
}

template <class Element>
cudaError_t fill_with(CUdeviceptr to, Element value, size_t count, OptionalStream stream = {}) {
  if (to % sizeof value != 0) return cudaErrorInvalidValue;
  const std::uint64_t bytes = saturating_product(count, sizeof value);
  const Transfer transfer{{to, bytes}, {}, {bytes, 1, 1}, cudaMemcpyDefault, stream};
  return fill(*LockedSession(), transfer, value, sizeof value);
}

}  // namespace

// A call, its parameters, and what it does.
#define TWIN(name, parameters, work)                             \
  CUresult name parameters {                                     \
    return driver_call(#name, [&](Session&) { return (work); }); \
  }

// Unlike the runtime API, these refuse to allocate nothing.
TWIN(cuMemAlloc, (CUdeviceptr * address, size_t bytes),
     bytes == 0 ? cudaErrorInvalidValue : cudaMalloc(as_pointer(address), bytes))
TWIN(cuMemAllocManaged, (CUdeviceptr * address, size_t bytes, unsigned flags),
     bytes == 0 ? cudaErrorInvalidValue : cudaMallocManaged(as_pointer(address), bytes, flags))
TWIN(cuMemAllocPitch,
     (CUdeviceptr * address, size_t* pitch, size_t row_bytes, size_t rows, unsigned element),
     row_bytes == 0 || rows == 0 || (element != 4 && element != 8 && element != 16)
         ? cudaErrorInvalidValue
         : cudaMallocPitch(as_pointer(address), pitch, row_bytes, rows))

TWIN(cuMemAllocHost, (void** pointer, size_t bytes), cudaMallocHost(pointer, bytes))
TWIN(cuMemHostAlloc, (void** pointer, size_t bytes, unsigned flags),
     cudaHostAlloc(pointer, bytes, flags))
TWIN(cuMemHostGetDevicePointer, (CUdeviceptr * address, void* pointer, unsigned flags),
     cudaHostGetDevicePointer(as_pointer(address), pointer, flags))
TWIN(cuMemFree, (CUdeviceptr address), cudaFree(pointer_to(address)))
TWIN(cuMemFreeHost, (void* pointer), cudaFreeHost(pointer))
TWIN(cuMemGetInfo, (size_t * available, size_t* total), cudaMemGetInfo(available, total))

TWIN(cuMemcpy, (CUdeviceptr to, CUdeviceptr from, size_t bytes),
     copy_bytes(to, from, bytes, cudaMemcpyDefault))
TWIN(cuMemcpyHtoD, (CUdeviceptr to, const void* from, size_t bytes),
     copy_bytes(to, address_of(from), bytes, cudaMemcpyHostToDevice))
TWIN(cuMemcpyDtoH, (void* to, CUdeviceptr from, size_t bytes),
     copy_bytes(address_of(to), from, bytes, cudaMemcpyDeviceToHost))
TWIN(cuMemcpyDtoD, (CUdeviceptr to, CUdeviceptr from, size_t bytes),
     copy_bytes(to, from, bytes, cudaMemcpyDeviceToDevice))
TWIN(cuMemcpyAsync, (CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream),
     copy_bytes(to, from, bytes, cudaMemcpyDefault, stream))
TWIN(cuMemcpyHtoDAsync, (CUdeviceptr to, const void* from, size_t bytes, CUstream stream),
     copy_bytes(to, address_of(from), bytes, cudaMemcpyHostToDevice, stream))
TWIN(cuMemcpyDtoHAsync, (void* to, CUdeviceptr from, size_t bytes, CUstream stream),
     copy_bytes(address_of(to), from, bytes, cudaMemcpyDeviceToHost, stream))
TWIN(cuMemcpyDtoDAsync, (CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream),
     copy_bytes(to, from, bytes, cudaMemcpyDeviceToDevice, stream))

TWIN(cuMemsetD8, (CUdeviceptr to, unsigned char value, size_t count), fill_with(to, value, count))
TWIN(cuMemsetD16, (CUdeviceptr to, unsigned short value, size_t count), fill_with(to, value, count))
TWIN(cuMemsetD32, (CUdeviceptr to, unsigned value, size_t count), fill_with(to, value, count))
TWIN(cuMemsetD8Async, (CUdeviceptr to, unsigned char value, size_t count, CUstream stream),
     fill_with(to, value, count, stream))
TWIN(cuMemsetD16Async, (CUdeviceptr to, unsigned short value, size_t count, CUstream stream),
     fill_with(to, value, count, stream))
TWIN(cuMemsetD32Async, (CUdeviceptr to, unsigned value, size_t count, CUstream stream),
     fill_with(to, value, count, stream))

TWIN(cuStreamCreate, (CUstream * stream, unsigned flags), cudaStreamCreateWithFlags(stream, flags))
TWIN(cuStreamDestroy, (CUstream stream), cudaStreamDestroy(stream))
TWIN(cuStreamSynchronize, (CUstream stream), cudaStreamSynchronize(stream))
TWIN(cuStreamQuery, (CUstream stream), cudaStreamQuery(stream))
TWIN(cuStreamWaitEvent, (CUstream stream, CUevent event, unsigned flags),
     cudaStreamWaitEvent(stream, event, flags))
TWIN(cuLaunchHostFunc, (CUstream stream, CUhostFn function, void* data),
     cudaLaunchHostFunc(stream, function, data))
TWIN(cuEventCreate, (CUevent * event, unsigned flags), cudaEventCreateWithFlags(event, flags))
TWIN(cuEventDestroy, (CUevent event), cudaEventDestroy(event))
TWIN(cuEventRecord, (CUevent event, CUstream stream), cudaEventRecord(event, stream))
TWIN(cuEventSynchronize, (CUevent event), cudaEventSynchronize(event))
TWIN(cuEventQuery, (CUevent event), cudaEventQuery(event))
TWIN(cuEventElapsedTime, (float* milliseconds, CUevent start, CUevent stop),
     cudaEventElapsedTime(milliseconds, start, stop))

TWIN(cuCtxEnablePeerAccess, (CUcontext peer, unsigned flags),
     LockedSession()->contexts.all.count(address_of(peer)) == 0
         ? cudaErrorDeviceUninitialized
         : cudaDeviceEnablePeerAccess(LockedSession()->contexts.all[address_of(peer)].device,
                                      flags))
