// Memory that lies in a file of its own: the driver's virtual memory, and whatever is shared with
// another process. The file holds the bytes, and after them their shadow.
#include <unistd.h>

#include <cstring>

#include "runtime/driver.hpp"
#include "runtime/memory.hpp"

namespace wbw::runtime {
namespace {

constexpr std::uint64_t kGranule = 2 << 20;

/// What another process needs to open a file of ours.
struct Ticket {
  int process;
  int file;
  std::uint64_t bytes;
};

cudaError_t export_memory(const char* call, void* handle, const void* pointer) {
  return api_call(call, [&](Session& s) {
    Region* region = s.memory.at(address_of(pointer));
    if (handle == nullptr || region == nullptr || region->kind != Region::Kind::Device)
      return refuse_argument(s, "memory that cannot be shared", "It must come from cudaMalloc.");
    s.finish_queue();
    if (region->file < 0 && !core::move_into_file(*region)) return cudaErrorMemoryAllocation;
    const Ticket ticket{getpid(), region->file, region->bytes};
    std::memcpy(handle, &ticket, sizeof ticket);
    return cudaSuccess;
  });
}

cudaError_t import_memory(const char* call, void** pointer, const void* handle) {
  return api_call(call, [&](Session& s) {
    Ticket ticket{};
    if (handle != nullptr) std::memcpy(&ticket, handle, sizeof ticket);
    const int file =
        ticket.process != getpid() ? os::open_file_of(ticket.process, ticket.file) : -1;
    if (file < 0) {
      s.report_handle("a handle from another process",
                      "That process must make it, and live for as long as the memory is used.");
      return cudaErrorInvalidResourceHandle;
    }
    cudaError_t result = allocate(s, pointer, Region::Kind::Device, ticket.bytes);
    if (result == cudaSuccess &&
        !core::map_file(*s.memory.at(address_of(*pointer)), 0, ticket.bytes, file))
      result = cudaErrorMemoryAllocation;
    close(file);
    return result;
  });
}

CUresult on_range(const char* call, CUdeviceptr address, std::size_t bytes, Body<Region&> body) {
  return driver_call(call, DriverNeeds::Initialisation, [&](Session& s) {
    Region* region = s.memory.at(address);
    if (region == nullptr || region->allocation == nullptr || !region->contains(address, bytes) ||
        std::string(region->allocation->call) != "cuMemAddressReserve" ||
        (address - region->address) % kGranule != 0 || bytes % kGranule != 0) {
      return refuse_argument(s, "a range that was not reserved",
                             "It lies within one from cuMemAddressReserve, in whole granules.");
    }
    s.finish_queue();
    return body(*region);
  });
}

CUresult on_piece(const char* call, CUmemGenericAllocationHandle handle,
                  Body<Session&, const CUmemAllocationProp&> body) {
  return driver_call(call, DriverNeeds::Initialisation, [&](Session& s) {
    const auto found = s.pieces.find(handle);
    if (found != s.pieces.end()) return body(s, found->second);
    s.report_handle("a handle of memory", "It is not from cuMemCreate, or has been released.");
    return cudaErrorInvalidValue;
  });
}

cudaError_t add_piece(Session& s, CUmemGenericAllocationHandle* handle, int file,
                      const CUmemAllocationProp& properties) {
  if (file < 0) return cudaErrorMemoryAllocation;
  s.pieces[file] = properties;
  return give(handle, file);
}

cudaError_t refuse_size(Session& s) {
  return refuse_argument(s, "a size that is no whole number of granules",
                         "Round it up to what cuMemGetAllocationGranularity gives.");
}

}  // namespace
}  // namespace wbw::runtime

using namespace wbw::runtime;

cudaError_t cudaIpcGetMemHandle(cudaIpcMemHandle_t* handle, void* pointer) {
  return export_memory(__func__, handle, pointer);
}

cudaError_t cudaIpcOpenMemHandle(void** pointer, cudaIpcMemHandle_t handle, unsigned /*flags*/) {
  return import_memory(__func__, pointer, &handle);
}

cudaError_t cudaIpcCloseMemHandle(void* pointer) {
  return api_call(__func__,
                  [&](Session& s) { return delegate(s, [&] { return cudaFree(pointer); }); });
}

// Recording such an event runs the queue, so whoever waits for it later has nothing to wait for.
cudaError_t cudaIpcGetEventHandle(cudaIpcEventHandle_t* handle, cudaEvent_t event) {
  return api_call(__func__, [&](Session& s) {
    const auto found = s.events.find(address_of(event));
    if (found != s.events.end() && found->second.is_shared)
      return give(handle, cudaIpcEventHandle_t{});
    return refuse_argument(s, "an event that cannot be shared",
                           "Create it with cudaEventInterprocess and cudaEventDisableTiming.");
  });
}

cudaError_t cudaIpcOpenEventHandle(cudaEvent_t* event, cudaIpcEventHandle_t /*handle*/) {
  return cudaEventCreateWithFlags(event, cudaEventInterprocess | cudaEventDisableTiming);
}

cudaError_t cudaMemPoolExportPointer(cudaMemPoolPtrExportData* handle, void* pointer) {
  return export_memory(__func__, handle, pointer);
}

cudaError_t cudaMemPoolImportPointer(void** pointer, cudaMemPool_t /*pool*/,
                                     cudaMemPoolPtrExportData* handle) {
  return import_memory(__func__, pointer, handle);
}

CUresult cuMemGetAllocationGranularity(size_t* bytes, const CUmemAllocationProp* /*properties*/,
                                       CUmemAllocationGranularity_flags /*which*/) {
  return driver_call(__func__, DriverNeeds::Initialisation,
                     [&](Session& /*s*/) { return give(bytes, kGranule); });
}

CUresult cuMemCreate(CUmemGenericAllocationHandle* handle, size_t bytes,
                     const CUmemAllocationProp* properties, unsigned long long /*flags*/) {
  return driver_call(__func__, DriverNeeds::Initialisation, [&](Session& s) {
    if (properties == nullptr) return cudaErrorInvalidValue;
    if (bytes == 0 || bytes % kGranule != 0) return refuse_size(s);
    if (!s.has_device(properties->location.id)) return cudaErrorInvalidDevice;
    if (bytes > s.devices[properties->location.id].properties.totalGlobalMem)
      return cudaErrorMemoryAllocation;
    return add_piece(s, handle, wbw::os::make_memory_file(2 * bytes), *properties);
  });
}

CUresult cuMemRelease(CUmemGenericAllocationHandle handle) {
  return on_piece(__func__, handle, [&](Session& s, const auto& /*properties*/) {
    close(static_cast<int>(handle));
    s.pieces.erase(handle);
    return cudaSuccess;
  });
}

CUresult cuMemGetAllocationPropertiesFromHandle(CUmemAllocationProp* properties,
                                                CUmemGenericAllocationHandle handle) {
  return on_piece(__func__, handle,
                  [&](Session& /*s*/, const auto& found) { return give(properties, found); });
}

CUresult cuMemExportToShareableHandle(void* file, CUmemGenericAllocationHandle handle,
                                      CUmemAllocationHandleType /*type*/,
                                      unsigned long long /*flags*/) {
  return on_piece(__func__, handle, [&](Session& /*s*/, const auto& /*properties*/) {
    return give(static_cast<int*>(file), dup(static_cast<int>(handle)));
  });
}

CUresult cuMemImportFromShareableHandle(CUmemGenericAllocationHandle* handle, void* file,
                                        CUmemAllocationHandleType /*type*/) {
  return driver_call(__func__, DriverNeeds::Initialisation, [&](Session& s) {
    return add_piece(s, handle, dup(static_cast<int>(address_of(file))), {});
  });
}

CUresult cuMemAddressReserve(CUdeviceptr* address, size_t bytes, size_t /*alignment*/,
                             CUdeviceptr /*wish*/, unsigned long long /*flags*/) {
  return driver_call(__func__, DriverNeeds::Initialisation, [&](Session& s) {
    if (bytes == 0 || bytes % kGranule != 0) return refuse_size(s);
    const cudaError_t result =
        allocate(s, reinterpret_cast<void**>(address), Region::Kind::Device, bytes);
    if (result == cudaSuccess) s.allocations.back().context = 0;  // It outlives any context.
    return result;
  });
}

CUresult cuMemAddressFree(CUdeviceptr address, size_t bytes) {
  return on_range(__func__, address, bytes,
                  [&](Region& /*region*/) { return cudaFree(pointer_to(address)); });
}

CUresult cuMemMap(CUdeviceptr address, size_t bytes, size_t /*offset*/,
                  CUmemGenericAllocationHandle handle, unsigned long long /*flags*/) {
  if (const CUresult error = on_piece(__func__, handle, [](auto&, auto&) { return cudaSuccess; }))
    return error;
  return on_range(__func__, address, bytes, [&](Region& region) {
    return wbw::core::map_file(region, address - region.address, bytes, static_cast<int>(handle))
               ? cudaSuccess
               : cudaErrorInvalidValue;
  });
}

CUresult cuMemUnmap(CUdeviceptr address, size_t bytes) {
  return on_range(__func__, address, bytes, [&](Region& region) {
    wbw::core::map_file(region, address - region.address, bytes, -1);
    return cudaSuccess;
  });
}

CUresult cuMemSetAccess(CUdeviceptr address, size_t bytes, const CUmemAccessDesc* rights,
                        size_t count) {
  return on_range(__func__, address, bytes, [&](Region& region) {
    for (std::size_t i = 0; i < count; ++i) {
      if (rights[i].flags != 0) region.guests |= std::uint64_t{1} << rights[i].location.id % 64;
    }
    return cudaSuccess;
  });
}
