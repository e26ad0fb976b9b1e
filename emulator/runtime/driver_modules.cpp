// The driver API's calls that load PTX and launch its kernels. A CUfunction is a key of
// modules().kernels, as the host's stand-in for a compiled kernel is.
#include <algorithm>
#include <cstdio>
#include <fstream>
#include <sstream>

#include "runtime/driver.hpp"
#include "runtime/launch.hpp"
#include "wbw/cuda/typed_api.h"

namespace wbw::runtime {

void unload_module(Session& s, std::uint64_t handle) {
  const Module* module = s.contexts.loaded_modules[handle].module;
  auto& kernels = modules().kernels;
  for (auto kernel = kernels.begin(); kernel != kernels.end();)
    kernel = kernel->second.module == module ? kernels.erase(kernel) : std::next(kernel);
  s.contexts.loaded_modules.erase(handle);
}

namespace {

bool is_machine_code(const std::string& image) {
  return image.rfind("\177ELF", 0) == 0 || image.rfind("\x50\xed\x55\xba", 0) == 0;
}

/// Sets `problem` if the image is text that cannot be loaded.
cudaError_t load(Session& s, CUmodule* handle, const std::string& image, const std::string& label,
                 std::string& problem) {
  if (handle == nullptr) return cudaErrorInvalidValue;
  if (is_machine_code(image)) {
    s.report("unsupported", "the emulator cannot load a cubin or a fatbin",
             {"Load PTX, or run this program on a GPU."});
    return cudaErrorNoKernelImageForDevice;
  }
  Module module(image, label);
  const bool is_ptx = image.find(".version") != std::string::npos;
  if (!is_ptx || module.syntax() == nullptr) {
    problem = is_ptx ? module.problem() : "it has no .version line, with which PTX begins";
    s.report("invalid-module", text(s.current_call, " cannot load this module"),
             {checks::capitalised(problem) + "."});
    return is_ptx ? cudaErrorInvalidPtx : cudaErrorInvalidKernelImage;
  }
  const std::uint64_t number = s.new_handle();
  s.contexts.loaded_modules[number] = {&modules().all.emplace_back(std::move(module)),
                                       s.contexts.current()};
  return give(handle, pointer_to<CUmodule>(number));
}

struct Options {
  unsigned count = 0;
  CUjit_option* names = nullptr;
  void** values = nullptr;

  void** find(CUjit_option name) const {
    const CUjit_option* found = std::find(names, names + count, name);
    return found != names + count ? values + (found - names) : nullptr;
  }

  /// The size comes in as the buffer's, and goes out as the message's.
  void write_log(CUjit_option buffer_name, CUjit_option size_name, const std::string& log) const {
    void** const buffer = find(buffer_name);
    void** const size = find(size_name);
    const auto capacity = static_cast<unsigned>(size != nullptr ? address_of(*size) : 0);
    if (buffer == nullptr || *buffer == nullptr || capacity == 0) return;
    std::snprintf(static_cast<char*>(*buffer), capacity, "%s", log.c_str());
    *size = pointer_to(std::min<std::size_t>(log.size(), capacity - 1));
  }
};

CUresult load_data(const char* call, CUmodule* module, const void* image, const Options& options) {
  return driver_call(call, [&](Session& s) {
    if (image == nullptr ||
        (options.count != 0 && (options.names == nullptr || options.values == nullptr))) {
      return cudaErrorInvalidValue;
    }
    std::string problem;
    const cudaError_t result = load(s, module, static_cast<const char*>(image), "(PTX)", problem);
    options.write_log(CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, "");
    options.write_log(CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, problem);
    return result;
  });
}

CUresult on_module(const char* call, CUmodule handle, Body<Session&, Module&> body) {
  return driver_call(call, [&](Session& s) {
    const auto found = s.contexts.loaded_modules.find(address_of(handle));
    if (found != s.contexts.loaded_modules.end()) return body(s, *found->second.module);
    s.report_handle("a module", "The module was never loaded, or has been unloaded.");
    return cudaErrorInvalidResourceHandle;
  });
}

CUresult on_link(const char* call, CUlinkState handle, Body<Session&, std::string&> body) {
  return driver_call(call, [&](Session& s) {
    const auto found = s.contexts.links.find(address_of(handle));
    if (found != s.contexts.links.end()) return body(s, found->second);
    s.report_handle("a link", "It is not from cuLinkCreate, or has been destroyed.");
    return cudaErrorInvalidResourceHandle;
  });
}

CUresult on_function(const char* call, CUfunction handle,
                     Body<Session&, const core::Kernel&> body) {
  return driver_call(call, [&](Session& s) {
    if (const core::Kernel* kernel = find_kernel(s, handle)) return body(s, *kernel);
    s.report_handle("a kernel", "Did cuModuleGetFunction succeed, and is the module still loaded?");
    return cudaErrorInvalidResourceHandle;
  });
}

cudaError_t refuse_arguments(Session& s, const core::Kernel& kernel, const std::string& reason) {
  s.report("invalid-launch", "the arguments do not suit " + kernel.name,
           {reason + " The kernel does not run."});
  return cudaErrorInvalidValue;
}

/// Finds each argument in the one buffer that `extra` describes.
cudaError_t unpack(Session& s, const core::Kernel& kernel, void** extra,
                   std::vector<void*>& arguments) {
  char* buffer = nullptr;
  std::size_t bytes = 0;
  for (; *extra != CU_LAUNCH_PARAM_END; extra += 2) {
    if (*extra == CU_LAUNCH_PARAM_BUFFER_POINTER) {
      buffer = static_cast<char*>(extra[1]);
    } else if (*extra == CU_LAUNCH_PARAM_BUFFER_SIZE && extra[1] != nullptr) {
      // Many programs point to an int here, and no buffer is too big for one.
      bytes = *static_cast<const unsigned*>(extra[1]);
    } else {
      return refuse_arguments(s, kernel, "The last list must end with CU_LAUNCH_PARAM_END.");
    }
  }
  for (const ptx::Variable& parameter : kernel.source->parameters) {
    const std::uint64_t offset = kernel.argument_offsets[arguments.size()];
    if (buffer == nullptr || offset + parameter.bytes > bytes) {
      return refuse_arguments(
          s, kernel,
          text("Argument ", arguments.size() + 1, " takes ", counted(parameter.bytes, "byte"),
               " from byte ", offset, ", and the buffer has ", buffer != nullptr ? bytes : 0, "."));
    }
    arguments.push_back(buffer + offset);
  }
  return cudaSuccess;
}

cudaError_t collect(Session& s, const core::Kernel& kernel, void** list,
                    std::vector<void*>& arguments) {
  const std::size_t count = kernel.source->parameters.size();
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint64_t address = list != nullptr ? address_of(list[i]) : 0;
    if (s.memory.is_device_address(address) || !os::is_mapped(address)) {
      return refuse_arguments(s, kernel,
                              text("It has ", counted(count, "parameter"),
                                   ", and the list needs the address of a variable for each, as in "
                                   "{&pointer, &count}. Entry ",
                                   i + 1, " is not one."));
    }
    arguments.push_back(list[i]);
  }
  return cudaSuccess;
}

}  // namespace
}  // namespace wbw::runtime

using namespace wbw::runtime;
using wbw::core::Kernel;

CUresult cuModuleLoad(CUmodule* module, const char* path) {
  return driver_call(__func__, [&](Session& s) {
    if (path == nullptr) return cudaErrorInvalidValue;
    const std::ifstream file(path, std::ios::binary);
    if (!file) return cudaErrorFileNotFound;
    std::ostringstream image;
    image << file.rdbuf();
    std::string problem;
    return load(s, module, image.str(), path, problem);
  });
}

CUresult cuModuleLoadData(CUmodule* module, const void* image) {
  return load_data(__func__, module, image, {});
}

CUresult cuModuleLoadDataEx(CUmodule* module, const void* image, unsigned option_count,
                            CUjit_option* options, void** values) {
  return load_data(__func__, module, image, {option_count, options, values});
}

CUresult cuLinkCreate(unsigned option_count, CUjit_option* names, void** values,
                      CUlinkState* link) {
  return driver_call(__func__, [&](Session& s) {
    const Options options{option_count, names, values};
    options.write_log(CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, "");
    options.write_log(CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, "");
    return give(link,
                pointer_to<CUlinkState>(s.contexts.links.try_emplace(s.new_handle()).first->first));
  });
}

CUresult cuLinkAddData(CUlinkState link, CUjitInputType type, void* data, size_t bytes,
                       const char* /*name*/, unsigned /*option_count*/, CUjit_option* /*options*/,
                       void** /*values*/) {
  return on_link(__func__, link, [&](Session& s, std::string& image) {
    if (data == nullptr) return cudaErrorInvalidValue;
    if (type == CU_JIT_INPUT_PTX && image.empty())
      return give(&image, std::string(static_cast<char*>(data), bytes));
    s.report("unsupported", "the emulator links only one module, of PTX",
             {"Run this program on a GPU."});
    return cudaErrorNotSupported;
  });
}

CUresult cuLinkComplete(CUlinkState link, void** image, size_t* bytes) {
  return on_link(__func__, link, [&](Session& /*s*/, std::string& text) {
    give(bytes, text.size());
    return give(image, text.data());
  });
}

CUresult cuLinkDestroy(CUlinkState link) {
  return on_link(__func__, link, [&](Session& s, std::string& /*image*/) {
    s.contexts.links.erase(address_of(link));
    return cudaSuccess;
  });
}

CUresult cuModuleUnload(CUmodule module) {
  return on_module(__func__, module, [&](Session& s, Module& /*found*/) {
    unload_module(s, address_of(module));
    return cudaSuccess;
  });
}

CUresult cuModuleGetFunction(CUfunction* function, CUmodule module, const char* name) {
  return on_module(__func__, module, [&](Session& /*s*/, Module& found) {
    if (name == nullptr) return cudaErrorInvalidValue;
    for (const wbw::ptx::Function& candidate : found.syntax()->functions) {
      if (!candidate.is_kernel || candidate.name != name) continue;
      modules().kernels[&candidate] = {&found, name};
      return give(function, pointer_to<CUfunction>(address_of(&candidate)));
    }
    return cudaErrorSymbolNotFound;
  });
}

CUresult cuModuleGetGlobal(CUdeviceptr* address, size_t* bytes, CUmodule module, const char* name) {
  return on_module(__func__, module, [&](Session& s, Module& found) {
    if (name == nullptr) return cudaErrorInvalidValue;
    if (found.variable(name) == nullptr) return cudaErrorSymbolNotFound;
    const Region* region = region_of(s, {&found, name});
    if (region == nullptr) return cudaErrorSymbolNotFound;
    give(address, region->address);
    give(bytes, region->bytes);
    return cudaSuccess;
  });
}

CUresult cuFuncGetAttribute(int* value, CUfunction_attribute attribute, CUfunction function) {
  return on_function(__func__, function, [&](Session& /*s*/, const Kernel& /*kernel*/) {
    cudaFuncAttributes all{};
    cudaFuncGetAttributes(&all, function);
    switch (attribute) {
      case CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK: return give(value, all.maxThreadsPerBlock);
      case CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES: return give(value, all.sharedSizeBytes);
      case CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES: return give(value, all.constSizeBytes);
      case CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES: return give(value, all.localSizeBytes);
      case CU_FUNC_ATTRIBUTE_NUM_REGS: return give(value, all.numRegs);
      case CU_FUNC_ATTRIBUTE_PTX_VERSION: return give(value, all.ptxVersion);
      case CU_FUNC_ATTRIBUTE_BINARY_VERSION: return give(value, all.binaryVersion);
      case CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES:
        return give(value, all.maxDynamicSharedSizeBytes);
      default: return cudaErrorInvalidValue;
    }
  });
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
  return on_function(__func__, function, [&](Session& /*s*/, const Kernel& /*kernel*/) {
    if (attribute < CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES) return cudaErrorInvalidValue;
    return cudaFuncSetAttribute(function, static_cast<cudaFuncAttribute>(attribute), value);
  });
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, CUfunction function,
                                                     int block_size, size_t shared_bytes) {
  return on_function(__func__, function, [&](Session& /*s*/, const Kernel& /*kernel*/) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, function, block_size,
                                                         shared_bytes);
  });
}

CUresult cuOccupancyMaxPotentialBlockSize(int* min_grid_size, int* block_size, CUfunction function,
                                          CUoccupancyB2DSize shared_bytes_of, size_t shared_bytes,
                                          int limit) {
  return on_function(__func__, function, [&](Session& /*s*/, const Kernel& /*kernel*/) {
    return cudaOccupancyMaxPotentialBlockSizeVariableSMem(
        min_grid_size, block_size, function,
        [&](int size) { return shared_bytes_of != nullptr ? shared_bytes_of(size) : shared_bytes; },
        limit);
  });
}

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                        unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                        CUstream stream, void** arguments, void** extra) {
  const LaunchRequest request{{grid_x, grid_y, grid_z},
                              {block_x, block_y, block_z},
                              shared_bytes,
                              stream,
                              HostPlace::here()};
  return on_function(__func__, function, [&](Session& s, const Kernel& kernel) {
    if (arguments != nullptr && extra != nullptr)
      return refuse_arguments(s, kernel, "They come as a list or as one buffer, and not as both.");
    std::vector<void*> each;
    const cudaError_t error =
        extra != nullptr ? unpack(s, kernel, extra, each) : collect(s, kernel, arguments, each);
    return error != cudaSuccess ? error : launch(s, kernel, request, each.data());
  });
}

cudaError_t cudaGetFuncBySymbol(cudaFunction_t* function, const void* stub) {
  return api_call(__func__, [&](Session& s) {
    return find_kernel(s, stub) != nullptr
               ? give(function, pointer_to<CUfunction>(address_of(stub)))
               : cudaErrorInvalidDeviceFunction;
  });
}
