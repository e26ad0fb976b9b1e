// The calls that ask about, choose and reset devices.
#include <algorithm>
#include <cstdio>

#include "runtime/launch.hpp"
#include "runtime/memory.hpp"

using namespace wbw::runtime;

namespace {

/// For calls that change nothing here.
cudaError_t accept(const char* call) {
  return api_call(call, [](Session& /*session*/) { return cudaSuccess; });
}

std::size_t* limit_in(Device& device, cudaLimit limit) {
  if (limit == cudaLimitStackSize) return &device.stack_bytes;
  if (limit == cudaLimitPrintfFifoSize) return &device.limits.output_bytes;
  if (limit == cudaLimitMallocHeapSize) return &device.limits.heap_bytes;
  const auto other = device.other_limits.find(limit);
  return other != device.other_limits.end() ? &other->second : nullptr;
}

cudaError_t refuse_limit(Session& s, cudaLimit limit) {
  if (limit == cudaLimitDevRuntimeSyncDepth) return cudaErrorUnsupportedLimit;
  return refuse_argument(s, "an unknown limit", "It takes a name such as cudaLimitStackSize.");
}

/// The buffers of printf and malloc are made for the first kernel that uses them.
cudaError_t resize_buffer(Session& s, wbw::core::Code use, const char* function, std::size_t* size,
                          std::size_t value) {
  if (const wbw::core::Kernel* kernel = s.device().user_of(use)) {
    return refuse_argument(s, text("a size for ", function, "'s buffer too late"),
                           text("The kernel ", kernel->name, " uses ", function,
                                ", and has been launched. Set the limit before that."));
  }
  return value > s.device().properties.totalGlobalMem ? cudaErrorMemoryAllocation
                                                      : give(size, value);
}

cudaError_t set_limit(Session& s, cudaLimit limit, std::size_t value) {
  using wbw::core::Code;
  using wbw::core::Limits;
  constexpr std::size_t kLeastOutputBytes = 512 << 10;
  constexpr std::size_t kLeastHeapBytes = 4 << 20;
  constexpr std::size_t kStackUnit = 16;
  constexpr std::size_t kWidestFetch = 128;
  std::size_t* const stored = limit_in(s.device(), limit);
  if (stored == nullptr) return refuse_limit(s, limit);
  switch (limit) {
    case cudaLimitPrintfFifoSize:
      return resize_buffer(s, Code::Print, "printf", stored, std::max(value, kLeastOutputBytes));
    case cudaLimitMallocHeapSize:
      return resize_buffer(s, Code::Allocate, "malloc", stored, std::max(value, kLeastHeapBytes));
    case cudaLimitStackSize:
      if (value <= Limits::kLocalBytes)
        return give(stored, (value + kStackUnit - 1) / kStackUnit * kStackUnit);
      return refuse_argument(s, text("a stack of ", value, " bytes"),
                             text("The size is for each thread, which may have at most ",
                                  Limits::kLocalBytes, " bytes."));
    case cudaLimitMaxL2FetchGranularity:
      return value <= kWidestFetch ? give(stored, value) : cudaErrorInvalidValue;
    case cudaLimitPersistingL2CacheSize:
      return give(stored,
                  std::min<std::size_t>(value, s.device().properties.persistingL2CacheMaxSize));
    default: return give(stored, value);
  }
}

cudaError_t set_flags(Session& s, Device& device, unsigned flags) {
  constexpr unsigned kOthers = cudaDeviceMapHost | cudaDeviceLmemResizeToMax | cudaDeviceSyncMemops;
  const unsigned schedule = flags & ~kOthers;
  if (schedule <= cudaDeviceScheduleYield || schedule == cudaDeviceScheduleBlockingSync)
    return give(&device.flags, flags);
  return refuse_flags(s, flags,
                      "one of the cudaDeviceSchedule values, perhaps with cudaDeviceMapHost, "
                      "cudaDeviceLmemResizeToMax or cudaDeviceSyncMemops");
}

cudaError_t set_bank_size(const char* call, cudaSharedMemConfig config) {
  return api_call(call, [&](Session& s) {
    if (static_cast<unsigned>(config) <= cudaSharedMemBankSizeEightByte) return cudaSuccess;
    return refuse_argument(s, "an unknown bank size",
                           "It takes a name such as cudaSharedMemBankSizeFourByte.");
  });
}

/// Frees all that belongs to a device. One that has had a fault stays unusable.
cudaError_t reset(Session& s, int number) {
  Device fresh;
  fresh.properties = s.devices[number].properties;
  fresh.host_knows_fault = s.wait_for_device(number) != cudaSuccess;
  if (fresh.host_knows_fault) fresh.fault = cudaErrorDevicesUnavailable;
  for (const auto& [id, region] : std::map(s.memory.live())) {
    const bool is_managed_variable =
        region->kind == Region::Kind::Managed && region->allocation == nullptr;
    if (region->device == number && !is_managed_variable) release(s, *region);
  }
  for (auto& [id, stream] : s.queue.streams) {
    if (stream.device == number && id >= s.devices.size()) stream.is_destroyed = true;
  }
  for (auto event = s.events.begin(); event != s.events.end();)
    event = event->second.device == number ? s.events.erase(event) : std::next(event);
  s.devices[number] = fresh;
  return cudaSuccess;
}

}  // namespace

cudaError_t cudaGetDeviceCount(int* count) {
  // Without a GPU the count is left as it was, as the real runtime leaves it.
  return api_call(__func__, Needs::Device,
                  [&](Session& s) { return give(count, s.devices.size()); });
}

cudaError_t cudaGetDevice(int* device) {
  return api_call(__func__, Needs::Device,
                  [&](Session& s) { return give(device, s.thread().device); });
}

cudaError_t cudaSetDevice(int device) {
  return api_call(__func__, Needs::Device, [&](Session& s) {
    if (!s.has_device(device)) return cudaErrorInvalidDevice;
    s.contexts.use_from_runtime(device, true);
    return give(&s.thread().device, device);
  });
}

cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* wanted) {
  return api_call(__func__, Needs::Device, [&](Session& s) {
    if (wanted == nullptr) return cudaErrorInvalidValue;
    const auto best =
        std::max_element(s.devices.begin(), s.devices.end(), [&](const Device& a, const Device& b) {
          return count_wishes_met(a.properties, *wanted) < count_wishes_met(b.properties, *wanted);
        });
    return give(device, best - s.devices.begin());
  });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return api_call(__func__, Needs::Device, [&](Session& s) {
    return s.has_device(device) ? give(properties, s.devices[device].properties)
                                : cudaErrorInvalidDevice;
  });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return api_call(__func__, Needs::Device, [&](Session& s) {
    if (!s.has_device(device)) return cudaErrorInvalidDevice;
    const std::optional<int> found = attribute_of(s.devices[device].properties, attribute);
    return found ? give(value, *found) : cudaErrorInvalidValue;
  });
}

cudaError_t cudaDeviceSynchronize() {
  return api_call(__func__, [](Session& s) {
    if (const cudaError_t refusal = refuse_wait_in_capture(s)) return refusal;
    return s.wait_for_device(s.thread().device);
  });
}

cudaError_t cudaDeviceReset() {
  return api_call(__func__, Needs::Device, [](Session& s) { return reset(s, s.thread().device); });
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return api_call(__func__, [&](Session& s) { return set_limit(s, limit, value); });
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return api_call(__func__, [&](Session& s) {
    const std::size_t* stored = limit_in(s.device(), limit);
    return stored != nullptr ? give(value, *stored) : refuse_limit(s, limit);
  });
}

// The emulated cards of a machine can reach each other if they are the same model.
cudaError_t cudaDeviceCanAccessPeer(int* can_access, int device, int peer) {
  return api_call(__func__, Needs::Device, [&](Session& s) {
    if (!s.has_device(device) || !s.has_device(peer)) return cudaErrorInvalidDevice;
    const std::string name = s.devices[device].properties.name;
    return give(can_access, device != peer && name == s.devices[peer].properties.name);
  });
}

cudaError_t cudaDeviceGetP2PAttribute(int* value, cudaDeviceP2PAttr attribute, int device,
                                      int peer) {
  return api_call(__func__, Needs::Device, [&](Session& s) {
    if (device == peer) return cudaErrorInvalidDevice;
    const cudaError_t result =
        delegate(s, [&] { return cudaDeviceCanAccessPeer(value, device, peer); });
    return result == cudaSuccess && attribute == cudaDevP2PAttrPerformanceRank ? give(value, 0)
                                                                               : result;
  });
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags) {
  return api_call(__func__, [&](Session& s) {
    if (!s.has_device(peer)) return cudaErrorInvalidDevice;
    if (flags != 0) return refuse_flags(s, flags, "0");
    if (peer == s.thread().device ||
        std::string(s.device().properties.name) != s.devices[peer].properties.name) {
      return cudaErrorPeerAccessUnsupported;
    }
    if ((s.device().peers >> peer & 1) != 0) return cudaErrorPeerAccessAlreadyEnabled;
    s.device().peers |= std::uint64_t{1} << peer;
    return cudaSuccess;
  });
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
  return api_call(__func__, [&](Session& s) {
    if (!s.has_device(peer)) return cudaErrorInvalidDevice;
    if ((s.device().peers >> peer & 1) == 0) return cudaErrorPeerAccessNotEnabled;
    s.device().peers &= ~(std::uint64_t{1} << peer);
    return cudaSuccess;
  });
}

cudaError_t cudaDriverGetVersion(int* version) {
  return api_call(__func__, Needs::Nothing,
                  [&](Session& /*s*/) { return give(version, CUDART_VERSION); });
}

cudaError_t cudaRuntimeGetVersion(int* version) {
  return api_call(__func__, Needs::Nothing,
                  [&](Session& /*s*/) { return give(version, CUDART_VERSION); });
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* config) {
  return api_call(__func__,
                  [&](Session& /*s*/) { return give(config, cudaSharedMemBankSizeFourByte); });
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return api_call(__func__, [&](Session& s) { return set_flags(s, s.device(), flags); });
}

cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  return api_call(__func__,
                  [&](Session& s) { return give(flags, s.device().flags | cudaDeviceMapHost); });
}

cudaError_t cudaInitDevice(int device, unsigned device_flags, unsigned flags) {
  return api_call(__func__, Needs::Device, [&](Session& s) {
    if (!s.has_device(device)) return cudaErrorInvalidDevice;
    if ((flags & cudaInitDeviceFlagsAreValid) == 0) return cudaSuccess;
    return set_flags(s, s.devices[device], device_flags);
  });
}

cudaError_t cudaDeviceGetPCIBusId(char* text, int capacity, int device) {
  return api_call(__func__, Needs::Device, [&](Session& s) {
    if (!s.has_device(device)) return cudaErrorInvalidDevice;
    if (text == nullptr || capacity <= 0) return cudaErrorInvalidValue;
    const cudaDeviceProp& card = s.devices[device].properties;
    std::snprintf(text, capacity, "%04X:%02X:%02X.0", card.pciDomainID, card.pciBusID,
                  card.pciDeviceID);
    return cudaSuccess;
  });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) {
  return api_call(__func__, [&](Session& s) {
    if (const cudaError_t error = check_cache_preference(s, preference)) return error;
    return give(&s.device().cache_preference, preference);
  });
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* preference) {
  return api_call(__func__,
                  [&](Session& s) { return give(preference, s.device().cache_preference); });
}

cudaError_t cudaFuncSetSharedMemConfig(const void* /*kernel*/, cudaSharedMemConfig config) {
  return set_bank_size(__func__, config);
}
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig config) {
  return set_bank_size(__func__, config);
}
cudaError_t cudaProfilerStart() { return accept(__func__); }
cudaError_t cudaProfilerStop() { return accept(__func__); }
