// The calls that allocate and free memory.
#include "common/text.hpp"
#include "runtime/host/causes.hpp"
#include "runtime/memory.hpp"
#include "runtime/room.hpp"

namespace wbw::runtime {
namespace {

using Kind = Region::Kind;

cudaError_t allocate_pitched(Session& s, void** pointer, std::size_t* pitch, std::size_t row_bytes,
                             std::uint64_t rows) {
  if (pitch == nullptr || row_bytes > s.device().properties.memPitch) return cudaErrorInvalidValue;
  const std::size_t unit = s.device().properties.textureAlignment;
  *pitch = rows == 0 ? 0 : (row_bytes + unit - 1) / unit * unit;
  const cudaError_t result = allocate(s, pointer, Kind::Device, saturating_product(*pitch, rows));
  if (result == cudaSuccess && *pointer != nullptr) {
    Region& region = *s.memory.at(address_of(*pointer));
    region.pitch = *pitch;
    region.row_bytes = row_bytes;
  }
  return result;
}

/// Why `address` cannot be freed by this call, or nothing if it can.
std::vector<std::string> objection_to_free(const Region* region, std::uint64_t address,
                                           bool is_pinned) {
  if (region == nullptr) {
    return {text("The pointer did not come from ", is_pinned ? "cudaMallocHost." : "cudaMalloc."),
            "Memory from malloc or new goes back through free or delete. Also check that the "
            "pointer was set, and that it is passed without a & in front."};
  }
  const bool is_ordinary = region->is(Kind::Device, Kind::Managed) && region->name.empty();
  const bool is_right_call = is_pinned ? region->kind == Kind::Pinned : is_ordinary;
  if (is_right_call && !region->is_freed && region->address == address) return {};
  // Only now, because finding its line is slow.
  const std::string what = checks::description(*region);
  if (region->is_freed) {
    return {
        text("The pointer is to ", what, " that was already freed",
             checks::at(checks::freed_at(*region)), "."),
        "Each allocation needs exactly one owner. If an object owns it, copies of the object must "
        "not free it too."};
  }
  if (region->address != address) {
    return {text("The pointer is to byte ", static_cast<std::int64_t>(address - region->address),
                 " of ", what, ". Only the pointer that the allocation returned can be freed.")};
  }
  const char* remedy = is_ordinary                    ? "Free it with cudaFree."
                       : region->kind == Kind::Pinned ? "Free it with cudaFreeHost."
                       : region->kind == Kind::Heap   ? "Only a kernel can free it."
                                                      : "It is not for this call to free.";
  return {text("The pointer is to ", what, ". ", remedy)};
}

// Hints are often given without a check of the result, and harm nothing when they fail. So memory
// that is not managed is no finding.
cudaError_t check_managed(Session& s, const void* pointer, std::size_t bytes) {
  loaded_program(s);
  const Region* region = s.memory.at(address_of(pointer));
  const bool is_valid = region != nullptr && region->kind == Kind::Managed &&
                        region->contains(address_of(pointer), bytes);
  return is_valid ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t check_location(Session& s, cudaMemLocation location) {
  if (location.type == cudaMemLocationTypeDevice)
    return s.has_device(location.id) ? cudaSuccess : cudaErrorInvalidDevice;
  const bool is_host = location.type >= cudaMemLocationTypeHost &&
                       location.type <= cudaMemLocationTypeHostNumaCurrent;
  return is_host ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t allocate_pinned(const char* call, void** pointer, std::size_t bytes, unsigned flags) {
  return api_call(call, [&](Session& s) {
    if (const cudaError_t refusal = bytes != 0 ? refuse_unsafe_call(s) : cudaSuccess)
      return refusal;
    if (flags > (cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined)) {
      return refuse_flags(s, flags,
                          "cudaHostAllocDefault, or made of cudaHostAllocPortable, "
                          "cudaHostAllocMapped and cudaHostAllocWriteCombined");
    }
    const cudaError_t result = allocate(s, pointer, Kind::Pinned, bytes);
    if (result == cudaSuccess && bytes != 0 && flags != 0)
      s.host_memory_flags[s.memory.at(address_of(*pointer))->id] = flags & ~cudaHostAllocPortable;
    return result;
  });
}

/// Null unless `pointer` is into pinned or registered memory.
const Region* page_locked_region(Session& s, const void* pointer) {
  const Region* region = s.memory.at(address_of(pointer));
  return region != nullptr && region->is(Kind::Pinned, Kind::Registered) ? region : nullptr;
}

std::uint64_t free_bytes(Session& s) {
  std::uint64_t used = 0;
  for (const Kind kind : {Kind::Device, Kind::Array})
    used += s.memory.bytes_in_use(s.thread().device, kind);
  return s.device().properties.totalGlobalMem - used;
}

cudaError_t free_memory(Session& s, void* pointer, bool is_pinned, bool waits = true) {
  if (const cudaError_t refusal = waits ? refuse_unsafe_call(s) : cudaSuccess) return refusal;
  if (pointer == nullptr) return cudaSuccess;
  s.run_queue();
  Region* region = s.memory.near(address_of(pointer));
  std::vector<std::string> objection = objection_to_free(region, address_of(pointer), is_pinned);
  if (region == nullptr || !objection.empty()) {
    const bool is_repeat = region != nullptr && region->is_freed;
    s.report(
        "invalid-free",
        is_repeat ? "memory is freed twice" : text(s.current_call, " cannot free this pointer"),
        std::move(objection), region);
    // That is the mistake, so it is not reported as a leak too.
    if (region != nullptr && region->allocation != nullptr) region->allocation->is_no_leak = true;
    return cudaErrorInvalidValue;
  }
  if (!waits && region->kind == Kind::Managed) {
    region->allocation->is_no_leak = true;
    s.report("invalid-free", text(s.current_call, " cannot free managed memory"),
             {"Free it with cudaFree. This call returns cudaErrorNotSupported."}, region);
    return cudaErrorNotSupported;
  }
  if (const cudaError_t fault = waits ? s.wait_for_device(s.thread().device) : cudaSuccess)
    return fault;
  if (region->allocation->belongs_to_graph) {
    region->allocation->is_no_leak = true;
  } else {
    release(s, *region);
  }
  return cudaSuccess;
}

void check_order_of_free(Session& s, const void* pointer, StreamId stream) {
  s.run_queue();
  const Region* region = s.memory.at(address_of(pointer));
  if (region == nullptr) return;
  s.queue.order_with_default_stream(stream);
  if (auto finding = s.timeline.check_free(*region, s.queue.mark(stream)))
    s.report(std::move(*finding), HostPlace::here());
}

// A library function's stores are not checked. But the rest of the last page began as zeros, and no
// kernel or copy can reach it.
void report_host_overrun(Session& s, const Region& region) {
  std::uint64_t end = os::whole_pages(region.bytes);
  while (end > region.bytes && region.data[end - 1] == 0) --end;
  if (end == region.bytes) return;
  s.report(
      checks::error(
          "out-of-bounds", "the host wrote past the end of this " + checks::memory_name(region),
          {text("The buffer has ", checks::size_and_origin(region), ", but byte ", end - 1,
                " has been changed. That shows only now, when it is freed."),
           "Look at the host's loops over it for a <= that should be <, and at whether its size "
           "is in bytes."},
          "size-in-elements"),
      HostPlace::here(), &region);
}

}  // namespace

cudaError_t allocate(Session& s, void** pointer, Kind kind, std::uint64_t bytes) {
  if (pointer == nullptr) {
    s.report(
        checks::error("invalid-call", text(s.current_call, " has nowhere to put its pointer"),
                      {"Its first argument is null. The call sets your pointer, so it needs the "
                       "pointer's address: put & before the pointer's name."},
                      "address-of-pointer"),
        HostPlace::here());
    return cudaErrorInvalidValue;
  }
  *pointer = nullptr;
  check_size(s.current_call, bytes);
  if (bytes == 0) return cudaSuccess;
  if (!wbw::ends_with(s.current_call, "Async") && !wbw::starts_with(s.current_call, "cudaGraph")) {
    if (const cudaError_t refusal = refuse_unsafe_call(s)) return refusal;
  }
  if (bytes > free_bytes(s)) return cudaErrorMemoryAllocation;
  const bool lacks_room = kind == Kind::Pinned && bytes >= kLargeWork && bytes > room_left(s);
  Region* region = lacks_room ? nullptr : s.memory.allocate(kind, bytes, s.thread().device);
  if (region == nullptr) return refuse_allocation(s, kind, bytes);
  guard_room(s);
  s.allocations.push_back({s.current_call, s.contexts.current(), HostPlace::here()});
  region->allocation = &s.allocations.back();
  guard_rest_of_page(*region, true);
  ++s.records.host_counters["allocations"];
  s.records.host_counters["bytes_allocated"] += bytes;
  return give(pointer, pointer_to(region->address));
}

void release(Session& s, Region& region) {
  s.finish_queue();
  // Another thread may have made calls during the wait.
  if (region.is_freed) return;
  guard_rest_of_page(region, false);
  if (region.allocation != nullptr) {
    region.allocation->freed = HostPlace::here();
    ++s.records.host_counters["frees"];
    if (region.host_may_access()) report_host_overrun(s, region);
  }
  s.timeline.forget(region);
  s.memory.release(region);
}

Task task_of_free(Session& s, const void* pointer) {
  const Region* region = s.memory.at(address_of(pointer));
  if (region != nullptr && region->allocation != nullptr) region->allocation->is_no_leak = true;
  return {cudaGraphNodeTypeMemFree};
}

void report_leaks(Session& s) {
  std::map<std::pair<std::string, int>, std::vector<const Region*>> leaks;
  for (const auto& [id, region] : s.memory.live()) {
    if (region->allocation == nullptr || region->allocation->is_no_leak) continue;
    // After a kernel's fault, cudaFree itself fails, so the program is not to blame.
    if (s.devices[region->device].fault != cudaSuccess) continue;
    const SourceLocation where = checks::allocated_at(*region);
    leaks[{where.file, where.line}].push_back(region);
  }
  for (const auto& [where, regions] : leaks) {
    const Region& first = *regions.front();
    std::uint64_t bytes = 0;
    for (const Region* region : regions) bytes += region->bytes;
    const std::string call = first.allocation->call;
    const std::string remedy =
        text(call.rfind("cuda", 0) == 0 ? "cudaFree" : "cuMemFree",
             first.kind == Kind::Pinned ? "Host" : "", first.kind == Kind::Array ? "Array" : "");
    const Finding leak = checks::warning(
        "leak", checks::memory_name(first) + " allocated here is never freed",
        {text(counted(bytes, "byte"),
              regions.size() > 1 ? text(" in ", regions.size(), " allocations") : "",
              bytes == 1 ? " was" : " were", " still allocated at the end."),
         text("Every ", call, " needs its ", remedy, ", on every way out of the function.")});
    s.report(leak, first.allocation->allocated);
  }
}

}  // namespace wbw::runtime

using namespace wbw::runtime;

cudaError_t cudaMalloc(void** pointer, size_t bytes) {
  return api_call(__func__, [&](Session& s) { return allocate(s, pointer, Kind::Device, bytes); });
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t row_bytes, size_t rows) {
  return api_call(__func__,
                  [&](Session& s) { return allocate_pitched(s, pointer, pitch, row_bytes, rows); });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* pointer, cudaExtent extent) {
  return api_call(__func__, [&](Session& s) {
    if (pointer == nullptr) return cudaErrorInvalidValue;
    pointer->xsize = extent.width;
    pointer->ysize = extent.height;
    return allocate_pitched(s, &pointer->ptr, &pointer->pitch, extent.width,
                            saturating_product(extent.height, extent.depth));
  });
}

cudaError_t cudaMallocManaged(void** pointer, size_t bytes, unsigned flags) {
  return api_call(__func__, [&](Session& s) {
    if (s.device().properties.managedMemory == 0) return cudaErrorNotSupported;
    if (bytes != 0 && flags != cudaMemAttachGlobal && flags != cudaMemAttachHost)
      return refuse_flags(s, flags,
                          "cudaMemAttachGlobal, which is the default, or cudaMemAttachHost");
    return allocate(s, pointer, Kind::Managed, bytes);
  });
}

cudaError_t cudaMallocHost(void** pointer, size_t bytes) {
  return allocate_pinned(__func__, pointer, bytes, cudaHostAllocDefault);
}

cudaError_t cudaHostAlloc(void** pointer, size_t bytes, unsigned flags) {
  return allocate_pinned(__func__, pointer, bytes, flags);
}

cudaError_t cudaHostGetFlags(unsigned* flags, void* pointer) {
  return api_call(__func__, [&](Session& s) {
    const Region* region = s.memory.at(address_of(pointer));
    if (region == nullptr || !region->host_may_access()) return cudaErrorInvalidValue;
    // With unified addressing, all such memory is mapped.
    const unsigned implied = s.device().properties.unifiedAddressing != 0 ? cudaHostAllocMapped : 0;
    return give(flags, s.host_memory_flags[region->id] | implied);
  });
}

cudaError_t cudaHostRegister(void* pointer, size_t bytes, unsigned flags) {
  return api_call(__func__, [&](Session& s) {
    if (const cudaError_t refusal = refuse_unsafe_call(s)) return refusal;
    if (flags > (cudaHostRegisterPortable | cudaHostRegisterMapped | cudaHostRegisterIoMemory |
                 cudaHostRegisterReadOnly)) {
      return refuse_flags(s, flags,
                          "cudaHostRegisterDefault, or made of such as cudaHostRegisterPortable "
                          "and cudaHostRegisterMapped");
    }
    const std::uint64_t start = address_of(pointer);
    if (bytes == 0 || s.memory.is_device_address(start) || !wbw::os::is_mapped(start) ||
        !wbw::os::is_mapped(start + bytes - 1)) {
      return cudaErrorInvalidValue;
    }
    for (const auto& [id, region] : s.memory.live()) {
      if (region->address < start + bytes && start < region->address + region->bytes) {
        return cudaErrorHostMemoryAlreadyRegistered;
      }
    }
    s.run_queue();
    const Region* region = s.memory.adopt(Kind::Registered, pointer, bytes, s.thread().device);
    s.host_memory_flags[region->id] = flags & (cudaHostRegisterPortable | cudaHostRegisterMapped);
    return cudaSuccess;
  });
}

cudaError_t cudaHostUnregister(void* pointer) {
  return api_call(__func__, [&](Session& s) {
    if (const cudaError_t refusal = refuse_unsafe_call(s)) return refusal;
    Region* region = s.memory.at(address_of(pointer));
    if (region == nullptr)
      return pointer == nullptr ? cudaErrorInvalidValue : cudaErrorHostMemoryNotRegistered;
    if (region->kind != Kind::Registered || region->address != address_of(pointer)) {
      return refuse_argument(s, "a pointer that is not the start of registered memory",
                             text("It points to byte ", address_of(pointer) - region->address,
                                  " of ", wbw::checks::description(*region), "."));
    }
    const cudaError_t fault = s.wait_for_device(s.thread().device);
    release(s, *region);
    return fault;
  });
}

cudaError_t cudaHostGetDevicePointer(void** device_pointer, void* host_pointer, unsigned flags) {
  return api_call(__func__, [&](Session& s) {
    if (flags != 0) return refuse_flags(s, flags, "0");
    return page_locked_region(s, host_pointer) != nullptr ? give(device_pointer, host_pointer)
                                                          : cudaErrorInvalidValue;
  });
}

cudaError_t cudaFree(void* pointer) {
  return api_call(__func__, [&](Session& s) { return free_memory(s, pointer, false); });
}

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
  return on_stream(__func__, stream, [&](Session& s, StreamId id) {
    const auto captured = capture(s, id, [&] { return task_of_free(s, pointer); });
    if (captured) return *captured;
    check_order_of_free(s, pointer, id);
    return free_memory(s, pointer, false, false);
  });
}

cudaError_t cudaFreeHost(void* pointer) {
  return api_call(__func__, [&](Session& s) { return free_memory(s, pointer, true); });
}

cudaError_t cudaMemGetInfo(size_t* available, size_t* total) {
  return api_call(__func__, [&](Session& s) {
    give(available, free_bytes(s));
    give(total, s.device().properties.totalGlobalMem);
    return cudaSuccess;
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  return api_call(__func__, Needs::Device, [&](Session& s) {
    loaded_program(s);
    const Region* region = s.memory.at(address_of(pointer));
    void* const same = const_cast<void*>(pointer);
    cudaPointerAttributes found{cudaMemoryTypeUnregistered, cudaInvalidDeviceId, nullptr, same};
    if (region != nullptr) {
      const cudaMemoryType type = region->kind == Kind::Managed ? cudaMemoryTypeManaged
                                  : region->host_may_access()   ? cudaMemoryTypeHost
                                                                : cudaMemoryTypeDevice;
      found = {type, region->device, same, region->host_may_access() ? same : nullptr};
    }
    return give(attributes, found);
  });
}

cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, cudaMemLocation location,
                                 unsigned flags, cudaStream_t stream) {
  return on_stream(__func__, stream, [&](Session& s, StreamId id) {
    if (flags != 0) return refuse_flags(s, flags, "0");
    if (location.type == cudaMemLocationTypeInvalid) return cudaErrorInvalidValue;
    if (const cudaError_t refusal = refuse_to_capture(s, id)) return refusal;
    if (bytes == 0 || pointer == nullptr) return cudaErrorInvalidValue;
    if (const cudaError_t error = check_location(s, location)) return error;
    return check_managed(s, pointer, bytes);
  });
}

cudaError_t cudaMemAdvise(const void* pointer, size_t bytes, cudaMemoryAdvise advice,
                          cudaMemLocation location) {
  return api_call(__func__, [&](Session& s) {
    if (location.type == cudaMemLocationTypeInvalid) return cudaErrorInvalidValue;
    if (advice < cudaMemAdviseSetReadMostly || advice > cudaMemAdviseUnsetAccessedBy) {
      return refuse_argument(s, "unknown advice",
                             "It takes a name such as cudaMemAdviseSetReadMostly.");
    }
    const bool has_location =
        advice == cudaMemAdviseSetPreferredLocation || advice >= cudaMemAdviseSetAccessedBy;
    if (has_location && check_location(s, location) != cudaSuccess) return cudaErrorInvalidValue;
    if (const cudaError_t refusal = refuse_unsafe_call(s)) return refusal;
    return bytes != 0 ? check_managed(s, pointer, bytes) : cudaErrorInvalidValue;
  });
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* pointer, size_t bytes,
                                     unsigned flags) {
  return api_call(__func__, [&](Session& s) {
    if (!find_stream(s, stream)) return cudaErrorInvalidResourceHandle;
    if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost && flags != cudaMemAttachSingle)
      return refuse_flags(s, flags,
                          "cudaMemAttachGlobal, cudaMemAttachHost or cudaMemAttachSingle");
    return check_managed(s, pointer, bytes);
  });
}
