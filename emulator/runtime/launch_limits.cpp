// What a device can launch, and how many blocks it can hold.
#include <algorithm>

#include "cost/kernel_cost.hpp"
#include "runtime/launch.hpp"

namespace wbw::runtime {
namespace {

using checks::dimensions;

constexpr std::uint64_t kSharedAllocationUnit = 128;

std::vector<std::string> objection_to_extent(const char* what, const Extent& extent,
                                             const int* limits) {
  for (unsigned axis = 0; axis < 3; ++axis) {
    if (extent[axis] <= static_cast<unsigned>(limits[axis])) continue;
    std::vector<std::string> objection{text("The ", what, " is ", dimensions(extent),
                                            ", but this device allows at most ", limits[axis],
                                            " in ", std::string(1, "xyz"[axis]), ".")};
    if (static_cast<int>(extent[axis]) < 0)
      objection.emplace_back("A negative number becomes a huge one in a dim3.");
    return objection;
  }
  return {};
}

std::uint64_t most_threads(const Device& device, const core::Kernel& kernel) {
  const auto most = static_cast<std::uint64_t>(device.properties.maxThreadsPerBlock);
  return std::min(most, kernel.source->max_threads.value_or(most));
}

/// As most_threads(), and within the registers that a block may have.
int most_launchable_threads(const Device& device, const core::Kernel& kernel) {
  const cudaDeviceProp& card = device.properties;
  return std::min(static_cast<int>(most_threads(device, kernel)),
                  kernel.cost->warps_within(card.regsPerBlock) * card.warpSize);
}

KernelSettings settings_of(const Device& device, const core::Kernel& kernel) {
  const auto found = device.kernel_settings.find(&kernel);
  return found != device.kernel_settings.end() ? found->second : KernelSettings{};
}

/// Without the arrays that the optimiser drops, because nothing reads them.
std::uint64_t kept_shared_bytes(const core::Kernel& kernel) {
  std::uint64_t written = 0;
  for (const core::SharedVariable& variable : kernel.shared) written += variable.bytes;
  const std::uint64_t kept = std::min(kernel.cost->shared_bytes().value_or(written), written);
  return kept == 0 ? 0 : kernel.static_shared_bytes - (written - kept);
}

/// How much of a multiprocessor's cache serves as shared memory. It comes in a few sizes, and the
/// choice is the smallest that meets the program's wish and holds a block.
std::uint64_t shared_capacity(const Device& device, const core::Kernel& kernel,
                              std::uint64_t block_bytes) {
  const KernelSettings settings = settings_of(device, kernel);
  const cudaFuncCache preference = settings.cache_preference != cudaFuncCachePreferNone
                                       ? settings.cache_preference
                                       : device.cache_preference;
  const int percent = settings.carveout != cudaSharedmemCarveoutDefault ? settings.carveout
                      : preference == cudaFuncCachePreferL1             ? 0
                      : preference == cudaFuncCachePreferEqual          ? 50
                                                                        : 100;
  const std::uint64_t most = device.properties.sharedMemPerMultiprocessor;
  for (const std::uint64_t kibibytes : {8, 16, 32, 64, 100, 132, 164, 196}) {
    if (kibibytes * 1024 >= std::max(most * percent / 100, block_bytes))
      return std::min(kibibytes * 1024, most);
  }
  return most;
}

// As on a GPU, __launch_bounds__ counts only through the registers that it saves.
int blocks_per_multiprocessor(const Device& device, const core::Kernel& kernel, int block_size,
                              std::uint64_t dynamic_bytes) {
  const cudaDeviceProp& card = device.properties;
  if (block_size > card.maxThreadsPerBlock ||
      block_size > kernel.cost->warps_within(card.regsPerBlock) * card.warpSize ||
      dynamic_bytes > dynamic_shared_limit(device, kernel)) {
    return 0;
  }
  const int warps = (block_size + card.warpSize - 1) / card.warpSize;
  const std::uint64_t shared =
      kept_shared_bytes(kernel) + dynamic_bytes + card.reservedSharedMemPerBlock;
  const std::uint64_t units =
      std::max<std::uint64_t>((shared + kSharedAllocationUnit - 1) / kSharedAllocationUnit, 1);
  const std::uint64_t taken = units * kSharedAllocationUnit;
  return std::min({card.maxBlocksPerMultiProcessor,
                   card.maxThreadsPerMultiProcessor / card.warpSize / warps,
                   kernel.cost->warps_within(card.regsPerMultiprocessor) / warps,
                   static_cast<int>(shared_capacity(device, kernel, taken) / taken)});
}

cudaError_t on_kernel(const char* call, const void* stub,
                      Body<Session&, const core::Kernel&> body) {
  return api_call(call, [&](Session& s) {
    const core::Kernel* kernel = find_kernel(s, stub);
    return kernel != nullptr ? body(s, *kernel) : refuse_kernel(s, stub);
  });
}

cudaError_t count_blocks(const char* call, int* blocks, const void* stub, int block_size,
                         std::size_t shared_bytes, unsigned flags) {
  return on_kernel(call, stub, [&](Session& s, const core::Kernel& kernel) {
    if (flags > cudaOccupancyDisableCachingOverride)
      return refuse_flags(s, flags, "cudaOccupancyDefault or cudaOccupancyDisableCachingOverride");
    if (block_size <= 0) return cudaErrorInvalidValue;
    return give(blocks, blocks_per_multiprocessor(s.device(), kernel, block_size, shared_bytes));
  });
}

}  // namespace

cudaError_t check_cache_preference(Session& s, cudaFuncCache preference) {
  if (static_cast<unsigned>(preference) <= cudaFuncCachePreferEqual) return cudaSuccess;
  return refuse_argument(s, "an unknown preference",
                         "It must be cudaFuncCachePreferNone, cudaFuncCachePreferShared, "
                         "cudaFuncCachePreferL1 or cudaFuncCachePreferEqual.");
}

std::uint64_t dynamic_shared_limit(const Device& device, const core::Kernel& kernel) {
  const std::uint64_t total = device.properties.sharedMemPerBlock;
  return settings_of(device, kernel)
      .dynamic_shared_limit.value_or(total - std::min(total, kernel.static_shared_bytes));
}

std::vector<std::string> objection_to_launch(const Device& device, const core::LaunchShape& shape) {
  const cudaDeviceProp& card = device.properties;
  const core::Kernel& kernel = *shape.kernel;
  const auto has_zero = [](const Extent& extent) {
    return std::count(extent.begin(), extent.end(), 0U) != 0;
  };
  if (has_zero(shape.grid)) {
    return {text("The grid is ", dimensions(shape.grid),
                 " blocks, and needs at least 1 in each direction."),
            "Integer division rounds down: n / threads is 0 when n is smaller. Round up with "
            "(n + threads - 1) / threads, and launch nothing when n is 0."};
  }
  if (has_zero(shape.block)) {
    return {text("A block is ", dimensions(shape.block),
                 " threads, and needs at least 1 in each direction.")};
  }
  const std::uint64_t threads = core::volume(shape.block);
  if (threads > most_threads(device, kernel)) {
    const bool is_own_limit = threads <= static_cast<std::uint64_t>(card.maxThreadsPerBlock);
    return {text("A block of ", dimensions(shape.block), " threads",
                 threads == shape.block[0] ? "" : text(", ", threads, " in all,"),
                 " is more than the ", most_threads(device, kernel), " that ",
                 is_own_limit ? "the kernel's __launch_bounds__" : "this device", " allows."),
            "The order is <<<blocks, threads per block>>>. For more threads, launch more blocks."};
  }
  if (auto objection = objection_to_extent("block", shape.block, card.maxThreadsDim);
      !objection.empty())
    return objection;
  if (auto objection = objection_to_extent("grid", shape.grid, card.maxGridSize);
      !objection.empty())
    return objection;
  if (kernel.static_shared_bytes > card.sharedMemPerBlock ||
      shape.dynamic_shared_bytes > dynamic_shared_limit(device, kernel)) {
    return {text("A block needs ", kernel.static_shared_bytes + shape.dynamic_shared_bytes,
                 " bytes of shared memory, and may have ",
                 std::min(kernel.static_shared_bytes, card.sharedMemPerBlock) +
                     dynamic_shared_limit(device, kernel),
                 "."),
            "Use smaller tiles, or ask for more dynamic shared memory with cudaFuncSetAttribute."};
  }
  if (kernel.routine->local_bytes > core::Limits::kLocalBytes) {
    return {text("Each thread has ", kernel.routine->local_bytes,
                 " bytes of local variables, and may have ", core::Limits::kLocalBytes, ".")};
  }
  return {};
}

std::vector<std::string> objection_to_registers(const Device& device,
                                                const core::LaunchShape& shape) {
  const std::uint64_t threads = core::volume(shape.block);
  const int most = most_launchable_threads(device, *shape.kernel);
  if (threads <= static_cast<std::uint64_t>(most)) return {};
  return {
      text("Each thread needs about ", shape.kernel->cost->registers(),
           " registers. A block may have ", device.properties.regsPerBlock,
           ", which is enough for ", most, " such threads, not for ", threads, "."),
      text("Use smaller blocks, or keep fewer values at once. Or write __launch_bounds__(", threads,
           ") before the kernel's name, and the compiler moves the excess to local memory.")};
}

int resident_blocks(const Device& device, const core::LaunchShape& shape) {
  return blocks_per_multiprocessor(device, *shape.kernel,
                                   static_cast<int>(core::volume(shape.block)),
                                   shape.dynamic_shared_bytes);
}

double occupancy(const Device& device, const core::LaunchShape& shape) {
  const cudaDeviceProp& card = device.properties;
  const auto threads = static_cast<int>(core::volume(shape.block));
  const int warps = (threads + card.warpSize - 1) / card.warpSize;
  return static_cast<double>(resident_blocks(device, shape) * warps * card.warpSize) /
         card.maxThreadsPerMultiProcessor;
}

}  // namespace wbw::runtime

using namespace wbw::runtime;
using wbw::core::Kernel;

cudaError_t cudaFuncSetAttribute(const void* stub, cudaFuncAttribute attribute, int value) {
  return on_kernel(__func__, stub, [&](Session& s, const Kernel& kernel) {
    KernelSettings& settings = s.device().kernel_settings[&kernel];
    if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout) {
      if (value >= cudaSharedmemCarveoutDefault && value <= cudaSharedmemCarveoutMaxShared)
        return give(&settings.carveout, value);
      return refuse_argument(s, text("a carve-out of ", value),
                             "It is a percentage from 0 to 100, or -1 for the default.");
    }
    if (attribute == cudaFuncAttributeNonPortableClusterSizeAllowed)
      return give(&settings.allows_large_clusters, value != 0);
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) {
      return refuse_argument(s, "an unknown attribute",
                             "The attribute comes second, and its value third.");
    }
    // Programs find out how much they can have by asking for too much, so that is no finding.
    if (value < 0 ||
        kernel.static_shared_bytes + value > s.device().properties.sharedMemPerBlockOptin) {
      return cudaErrorInvalidValue;
    }
    settings.dynamic_shared_limit = value;
    s.thread().last_error = cudaSuccess;  // No manual says so, but the hardware's runtime does it.
    return cudaSuccess;
  });
}

cudaError_t cudaFuncSetCacheConfig(const void* stub, cudaFuncCache preference) {
  return on_kernel(__func__, stub, [&](Session& s, const Kernel& kernel) {
    if (const cudaError_t error = check_cache_preference(s, preference)) return error;
    return give(&s.device().kernel_settings[&kernel].cache_preference, preference);
  });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* stub) {
  return on_kernel(__func__, stub, [&](Session& s, const Kernel& kernel) {
    const Device& device = s.device();
    cudaFuncAttributes found{};
    found.sharedSizeBytes = kept_shared_bytes(kernel);
    found.localSizeBytes = kernel.cost->local_bytes();
    found.maxThreadsPerBlock = most_launchable_threads(device, kernel);
    found.numRegs = static_cast<int>(kernel.cost->registers());
    found.preferredShmemCarveout = settings_of(device, kernel).carveout;
    found.ptxVersion = std::max(device.properties.major * 10 + device.properties.minor, 70);
    found.binaryVersion = device.properties.major * 10 + device.properties.minor;
    found.maxDynamicSharedSizeBytes = static_cast<int>(dynamic_shared_limit(device, kernel));
    return give(attributes, found);
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* stub,
                                                          int block_size, size_t shared_bytes) {
  return count_blocks(__func__, blocks, stub, block_size, shared_bytes, 0);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* stub,
                                                                   int block_size,
                                                                   size_t shared_bytes,
                                                                   unsigned flags) {
  return count_blocks(__func__, blocks, stub, block_size, shared_bytes, flags);
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* bytes, const void* stub, int blocks,
                                                      int block_size) {
  return on_kernel(__func__, stub, [&](Session& s, const Kernel& kernel) {
    const auto fits = [&](std::uint64_t dynamic_bytes) {
      return blocks_per_multiprocessor(s.device(), kernel, block_size, dynamic_bytes) >= blocks;
    };
    if (blocks <= 0 || block_size <= 0 || !fits(0)) return cudaErrorInvalidValue;
    std::uint64_t most = 0;
    for (std::uint64_t step = std::uint64_t{1} << 31; step != 0; step /= 2) {
      if (fits(most + step)) most += step;
    }
    return give(bytes, most);
  });
}

cudaError_t __wbwBestBlockSize(int* min_grid_size, int* block_size, const void* stub,
                               size_t (*shared_bytes_of)(int, void*), void* data, int limit) {
  return on_kernel(
      "cudaOccupancyMaxPotentialBlockSize", stub, [&](Session& s, const Kernel& kernel) {
        const Device& device = s.device();
        const int warp = device.properties.warpSize;
        const int most = most_launchable_threads(device, kernel);
        int best_size = 0;
        int best_blocks = 0;
        for (int size = limit > 0 ? std::min(limit, most) : most; size > 0;
             size = (size - 1) / warp * warp) {
          const int blocks =
              blocks_per_multiprocessor(device, kernel, size, shared_bytes_of(size, data));
          if (blocks * size <= best_blocks * best_size) continue;
          best_size = size;
          best_blocks = blocks;
        }
        give(min_grid_size, best_blocks * device.properties.multiProcessorCount);
        return give(block_size, best_size);
      });
}
