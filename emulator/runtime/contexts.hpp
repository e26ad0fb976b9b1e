// The driver API's contexts. Those of one device share its memory and its faults; a context
// decides only which device is current, and what goes when it is destroyed.
#pragma once

#include <thread>

#include "runtime/modules.hpp"

namespace wbw::runtime {

struct Context {
  int device = 0;
  bool is_primary = false;
  /// Of a primary context: how often it is retained, and whether the runtime API has used it.
  unsigned holders = 0;
  bool is_used_by_runtime = false;
  bool is_destroyed = false;
};

struct LoadedModule {
  Module* module = nullptr;
  std::uint64_t context = 0;
};

class Contexts {
 public:
  /// The calling thread's. The last is current.
  std::vector<std::uint64_t>& stack() { return stacks_[std::this_thread::get_id()]; }
  /// 0 if there is none.
  std::uint64_t current() { return stack().empty() ? 0 : stack().back(); }
  void make_current(std::uint64_t handle) {
    if (!stack().empty()) stack().pop_back();
    if (handle != 0) stack().push_back(handle);
  }
  /// The handle of a device's primary context, which is the same for good, and below every
  /// handle that the session gives out.
  std::uint64_t primary(int device) {
    return all.try_emplace(0x100 + 16 * device, Context{device, true, 0, false, true}).first->first;
  }
  /// The runtime API works in the current context, and makes the primary one current if need be.
  void use_from_runtime(int device, bool replaces_current) {
    if (replaces_current || current() == 0) make_current(primary(device));
    Context& context = all[current()];
    if (!context.is_primary) return;
    context.is_used_by_runtime = true;
    context.is_destroyed = false;
  }

  bool is_initialised = false;
  /// Errors then go by the driver's names.
  bool is_in_driver_call = false;
  std::map<std::uint64_t, Context> all;
  std::map<std::uint64_t, LoadedModule> loaded_modules;
  std::map<std::uint64_t, std::string> links;  ///< Each holds one module of PTX, or nothing yet.

 private:
  std::map<std::thread::id, std::vector<std::uint64_t>> stacks_;
};

}  // namespace wbw::runtime
