// The frame round each call, and the calls about errors.
#include "runtime/api.hpp"

#include <utility>

#include "os/threads.hpp"
#include "runtime/memory.hpp"
#include "runtime/trace.hpp"

namespace wbw::runtime {
namespace {

cudaError_t refusal(Session& session, const char* name, Needs needs) {
  if (needs != Needs::Nothing && session.devices.empty()) return cudaErrorNoDevice;
  if (needs == Needs::WorkingDevice && HostFunctions::is_inside_one())
    return refuse_in_host_function(session);
  if (needs == Needs::WorkingDevice && has_slept_long(session)) session.notice_sleep();
  if (needs == Needs::WorkingDevice && session.device().host_knows_fault)
    return session.device().fault;
  return session.failure_hook ? static_cast<cudaError_t>(session.failure_hook(name)) : cudaSuccess;
}

cudaError_t last_error(const char* name, bool clears) {
  const LockedSession s;
  // A kernel's fault is cleared here like any error. The next call that needs the device meets it
  // again.
  const cudaError_t error = s->devices.empty() ? cudaErrorNoDevice : s->thread().last_error;
  if (clears) s->thread().last_error = cudaSuccess;
  s->unchecked_launch.reset();
  if (!s->records.prints) s->records.calls.push_back({name, error});
  return error;
}

/// Its name and its meaning.
std::pair<const char*, const char*> words_for(cudaError_t error) {
  if (error == cudaSuccess) return {"cudaSuccess", "no error"};
#define WBW_ERROR(name, driver_name, code, text) \
  if (error == (code)) return {"cudaError" #name, text};
#include "wbw/cuda/errors.def"
  return {"unrecognized error code", "unrecognized error code"};
}

}  // namespace

cudaError_t refuse_argument(Session& s, const std::string& what, const std::string& rule,
                            cudaError_t error) {
  s.report("invalid-call", text(s.current_call, " is given ", what),
           {rule, text("The call does nothing, and returns ", error_name(s, error), ".")});
  return error;
}

cudaError_t refuse_flags(Session& s, unsigned flags, const char* allowed) {
  return refuse_argument(s, "flags that it does not take",
                         text("The flags are ", flags, ". They must be ", allowed, "."));
}

cudaError_t refuse_in_host_function(Session& s) {
  s.report("invalid-call", text(s.current_call, " is called from a host function in a stream"),
           {"A function given to cudaLaunchHostFunc or cudaStreamAddCallback must not call CUDA. "
            "Queue the work after the function, or have the function wake another thread.",
            "The call does nothing, and returns cudaErrorNotPermitted."});
  return cudaErrorNotPermitted;
}

bool has_slept_long(const Session& s) {
  return os::time_slept() - s.thread().slept > std::chrono::milliseconds(9);
}

cudaError_t delegate(Session& s, const std::function<cudaError_t()>& call) {
  const bool was_delegating = std::exchange(s.is_delegating, true);
  const cudaError_t result = call();
  s.is_delegating = was_delegating;
  return result;
}

cudaError_t api_call(const char* name, Needs needs, Body<Session&> body) {
  const LockedSession s;
  if (s->is_delegating) return body(*s);
  s->current_call = name;
  const Counters before = is_tracing() ? s->records.host_counters : Counters{};
  cudaError_t result = refusal(*s, name, needs);
  if (result == cudaSuccess) {
    if (needs != Needs::Nothing) s->contexts.is_initialised = true;
    if (needs == Needs::WorkingDevice) s->contexts.use_from_runtime(s->thread().device, false);
    unlock_host_pages(*s);
    s->is_in_call = true;
    result = body(*s);
    s->is_in_call = false;
    lock_host_pages(*s);
  }
  if (result != cudaSuccess && result != cudaErrorNotReady) s->thread().last_error = result;
  if (is_tracing()) trace_call(*s, name, result, before);
  s->records.launch_under_way.reset();
  Call call = std::exchange(s->records.call_under_way, {});
  call.name = name;
  call.result = result;
  if (!s->records.prints) s->records.calls.push_back(std::move(call));
  return result;
}

}  // namespace wbw::runtime

cudaError_t cudaGetLastError() { return wbw::runtime::last_error(__func__, true); }
cudaError_t cudaPeekAtLastError() { return wbw::runtime::last_error(__func__, false); }
const char* cudaGetErrorName(cudaError_t error) { return wbw::runtime::words_for(error).first; }
const char* cudaGetErrorString(cudaError_t error) { return wbw::runtime::words_for(error).second; }
