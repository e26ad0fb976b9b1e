// Allocating in the order of a stream, and the pools that such memory comes from. A pool only keeps
// the accounts: each allocation has addresses of its own, so that a late use is found.
#include <algorithm>

#include "runtime/memory.hpp"

namespace wbw::runtime {
namespace {

constexpr std::uint64_t kPoolUnit = 32 << 20;

std::uint64_t new_pool(Session& s, int device) {
  const std::uint64_t handle = s.new_handle();
  s.pools[handle].device = device;
  return handle;
}

Device& with_pools(Session& s, int number) {
  Device& device = s.devices[number];
  if (device.default_pool == 0) device.current_pool = device.default_pool = new_pool(s, number);
  return device;
}

void settle(Pool& pool, std::uint64_t kept) {
  const auto is_freed = [](const Region* region) { return region->is_freed; };
  pool.regions.erase(std::remove_if(pool.regions.begin(), pool.regions.end(), is_freed),
                     pool.regions.end());
  std::uint64_t used = 0;
  for (const Region* region : pool.regions) used += region->bytes;
  auto& values = pool.values;
  const std::uint64_t reserved =
      std::max(used, std::min(values[cudaMemPoolAttrReservedMemCurrent], kept));
  values[cudaMemPoolAttrUsedMemCurrent] = used;
  values[cudaMemPoolAttrReservedMemCurrent] = (reserved + kPoolUnit - 1) / kPoolUnit * kPoolUnit;
  for (const int high : {cudaMemPoolAttrReservedMemHigh, cudaMemPoolAttrUsedMemHigh})
    values[high] = std::max(values[high], values[high - 1]);
}

cudaError_t with_pool(Session& s, std::uint64_t handle, Body<Pool&> body) {
  const auto found = s.pools.find(handle);
  if (found == s.pools.end()) {
    s.report_handle("a memory pool", "The pool was never created, or has been destroyed.");
    return cudaErrorInvalidValue;
  }
  settle(found->second, found->second.values[cudaMemPoolAttrReleaseThreshold]);
  return body(found->second);
}

cudaError_t on_pool(const char* call, cudaMemPool_t handle, Body<Session&, Pool&> body) {
  return api_call(call, [&](Session& s) {
    return with_pool(s, address_of(handle), [&](Pool& pool) { return body(s, pool); });
  });
}

// In a graph the memory is there from the capture on, and is the same at each launch.
cudaError_t allocate_from(Session& s, std::uint64_t handle, void** pointer, std::size_t bytes,
                          StreamId stream) {
  return with_pool(s, handle, [&](Pool& pool) {
    const auto captured = capture(s, stream, [] { return Task{cudaGraphNodeTypeMemAlloc}; });
    if (captured && *captured != cudaSuccess) return *captured;
    const cudaError_t result = allocate(s, pointer, Region::Kind::Device, bytes);
    if (result != cudaSuccess || bytes == 0) return result;
    Region* region = s.memory.at(address_of(*pointer));
    region->allocation->belongs_to_graph = captured.has_value();
    region->guests = pool.guests;
    if (!captured) {
      pool.regions.push_back(region);
      s.timeline.add_allocation(*region, stream, s.queue.mark_anew(stream));
    }
    settle(pool, ~std::uint64_t{0});
    return cudaSuccess;
  });
}

cudaError_t on_pools_of(const char* call, int device, Body<Session&, Device&> body) {
  return api_call(call, [&](Session& s) {
    return s.has_device(device) ? body(s, with_pools(s, device)) : cudaErrorInvalidDevice;
  });
}

bool is_switch(cudaMemPoolAttr attribute) { return attribute < cudaMemPoolAttrReleaseThreshold; }

}  // namespace
}  // namespace wbw::runtime

using namespace wbw::runtime;

cudaError_t cudaMallocAsync(void** pointer, size_t bytes, cudaStream_t stream) {
  return on_stream(__func__, stream, [&](Session& s, StreamId id) {
    return allocate_from(s, with_pools(s, s.thread().device).current_pool, pointer, bytes, id);
  });
}

cudaError_t cudaMallocFromPoolAsync(void** pointer, size_t bytes, cudaMemPool_t pool,
                                    cudaStream_t stream) {
  return on_stream(__func__, stream, [&](Session& s, StreamId id) {
    return allocate_from(s, address_of(pool), pointer, bytes, id);
  });
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps* properties) {
  return api_call(__func__, [&](Session& s) {
    if (properties == nullptr || properties->allocType != cudaMemAllocationTypePinned ||
        properties->location.type != cudaMemLocationTypeDevice ||
        !s.has_device(properties->location.id)) {
      return refuse_argument(s, "properties that describe no pool",
                             "Set allocType to cudaMemAllocationTypePinned, location.type to "
                             "cudaMemLocationTypeDevice, and location.id to a device's number.");
    }
    return give(pool, pointer_to<cudaMemPool_t>(new_pool(s, properties->location.id)));
  });
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t handle) {
  return on_pool(__func__, handle, [&](Session& s, Pool& pool) {
    Device& device = with_pools(s, pool.device);
    if (address_of(handle) == device.default_pool)
      return refuse_argument(s, "a device's default pool",
                             "Only a pool from cudaMemPoolCreate can be destroyed.");
    if (address_of(handle) == device.current_pool) device.current_pool = device.default_pool;
    s.pools.erase(address_of(handle));
    return cudaSuccess;
  });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t handle, cudaMemPoolAttr attribute, void* value) {
  return on_pool(__func__, handle, [&](Session& /*s*/, Pool& pool) {
    if (value == nullptr || pool.values.count(attribute) == 0 ||
        attribute == cudaMemPoolAttrReservedMemCurrent ||
        attribute == cudaMemPoolAttrUsedMemCurrent)
      return cudaErrorInvalidValue;
    return give(&pool.values[attribute], is_switch(attribute)
                                             ? *static_cast<int*>(value)
                                             : *static_cast<std::uint64_t*>(value));
  });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t handle, cudaMemPoolAttr attribute, void* value) {
  return on_pool(__func__, handle, [&](Session& /*s*/, Pool& pool) {
    if (pool.values.count(attribute) == 0) return cudaErrorInvalidValue;
    return is_switch(attribute) ? give(static_cast<int*>(value), pool.values[attribute])
                                : give(static_cast<std::uint64_t*>(value), pool.values[attribute]);
  });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t handle, size_t kept) {
  return on_pool(__func__, handle, [&](Session& /*s*/, Pool& pool) {
    settle(pool, kept);
    return cudaSuccess;
  });
}

cudaError_t cudaMemPoolSetAccess(cudaMemPool_t handle, const cudaMemAccessDesc* rights,
                                 size_t count) {
  return on_pool(__func__, handle, [&](Session& s, Pool& pool) {
    for (std::size_t i = 0; i < count; ++i) {
      if (!s.has_device(rights[i].location.id)) return cudaErrorInvalidDevice;
      const std::uint64_t bit = std::uint64_t{1} << rights[i].location.id;
      pool.guests = rights[i].flags != 0 ? pool.guests | bit : pool.guests & ~bit;
    }
    for (Region* region : pool.regions) region->guests = pool.guests;
    return cudaSuccess;
  });
}

cudaError_t cudaMemPoolGetAccess(cudaMemAccessFlags* flags, cudaMemPool_t handle,
                                 cudaMemLocation* location) {
  return on_pool(__func__, handle, [&](Session& s, Pool& pool) {
    if (location == nullptr || !s.has_device(location->id)) return cudaErrorInvalidValue;
    const bool may = location->id == pool.device || (pool.guests >> location->id & 1) != 0;
    return give(flags, may ? cudaMemAccessFlagsProtReadWrite : cudaMemAccessFlagsProtNone);
  });
}

// Each allocation is shared by itself, so the file for the pool holds nothing.
cudaError_t cudaMemPoolExportToShareableHandle(void* file, cudaMemPool_t handle,
                                               cudaMemAllocationHandleType /*type*/,
                                               unsigned /*flags*/) {
  return on_pool(__func__, handle, [&](Session& /*s*/, Pool& /*pool*/) {
    return give(static_cast<int*>(file), wbw::os::make_memory_file(0));
  });
}

cudaError_t cudaMemPoolImportFromShareableHandle(cudaMemPool_t* pool, void* /*file*/,
                                                 cudaMemAllocationHandleType /*type*/,
                                                 unsigned /*flags*/) {
  return api_call(__func__, [&](Session& s) {
    return give(pool, pointer_to<cudaMemPool_t>(new_pool(s, s.thread().device)));
  });
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
  return on_pools_of(__func__, device, [&](Session& /*s*/, Device& found) {
    return give(pool, pointer_to<cudaMemPool_t>(found.default_pool));
  });
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int device) {
  return on_pools_of(__func__, device, [&](Session& /*s*/, Device& found) {
    return give(pool, pointer_to<cudaMemPool_t>(found.current_pool));
  });
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t handle) {
  return on_pools_of(__func__, device, [&](Session& s, Device& found) {
    return with_pool(s, address_of(handle), [&](Pool& pool) {
      return pool.device == device ? give(&found.current_pool, address_of(handle))
                                   : cudaErrorInvalidValue;
    });
  });
}
