// What every routine of cuBLAS has in common. It checks its arguments at once, and puts its work in
// the handle's stream. That work asks the runtime for each operand, and has the system's BLAS
// compute.
#pragma once

#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

#include "wbw/blas/types.h"
#include "wbw/cuda/library_calls.h"

namespace __wbw::blas {

/// Only one triangle of a matrix may have values, so that is not checked.
enum Use { kTriangle, kIn, kOut, kInOut };

template <class T>
T* matrix(const char* name, const T* address, long rows, long columns, long leading, Use use) {
  alignas(16) static char nothing[16];
  if (rows <= 0 || columns <= 0) return (T*)&nothing;
  return (T*)__wbwReach({name, address, sizeof(T), (size_t)rows, (size_t)columns, (size_t)leading,
                         use & kIn, use & kOut});
}

template <class T>
T* vector(const char* name, const T* address, long count, long step, Use use) {
  return step == 1 ? matrix(name, address, count, 1, 0, use)
                   : matrix(name, address, 1, count, labs(step), use);
}

template <class T>
Use result_after(const T& beta) {
  const T zero{};
  return memcmp(&beta, &zero, sizeof zero) == 0 ? kOut : kInOut;
}

template <class T>
constexpr char kLetter = sizeof(T) == 4            ? 's'
                         : sizeof(T) == 16         ? 'z'
                         : std::is_class<T>::value ? 'c'
                                                   : 'd';

/// Calls a routine, unless an operand was refused. Fortran takes every argument by its address, and
/// then the lengths of the letters. A `?` in the name stands for the letter of T.
template <class T, class Result = int, class... Arguments>
Result fortran(std::string name, Arguments... arguments) {
  const auto address = [](const auto& argument) -> const void* {
    if constexpr (std::is_pointer<std::decay_t<decltype(argument)>>::value) {
      return argument;
    } else {
      return &argument;
    }
  };
  name[name.find('?')] = kLetter<T>;
  void* routine =
      ((address(arguments) != nullptr) && ...) ? __wbwBlasRoutine((name + '_').c_str()) : nullptr;
  if (routine == nullptr) return {};
  using Routine = Result (*)(decltype(address(arguments))..., size_t, size_t, size_t, size_t);
  return ((Routine)routine)(address(arguments)..., 1, 1, 1, 1);
}

inline char letter(cublasOperation_t operation) { return "NTC"[operation]; }
inline char letter(cublasFillMode_t half) { return "LUU"[half]; }
inline char letter(cublasDiagType_t diagonal) { return "NU"[diagonal]; }
inline char letter(cublasSideMode_t side) { return "LR"[side]; }

/// alpha or beta. On the host it is read at the call, and on the device when the work runs.
template <class T>
struct Scalar {
  T operator*() const {
    const T* place = on_device != nullptr ? vector(name, on_device, 1, 1, kIn) : &value;
    return place != nullptr ? *place : T{};
  }

  const char* name;
  T value;
  const T* on_device;
};

class Call {
 public:
  Call(const char* name, cublasHandle_t handle) : name_(name) {
    if (__wbwIsHandle("cuBLAS", handle)) {
      settings = *handle;
      return;
    }
    status = CUBLAS_STATUS_NOT_INITIALIZED;
    __wbwReport(name, "invalid-handle", "was given something that is not a handle of cuBLAS",
                "It was never made, or has been destroyed.", "Call cublasCreate first.");
  }

  void require(bool holds, const std::string& fact, const char* cure,
               cublasStatus_t failure = CUBLAS_STATUS_INVALID_VALUE) {
    if (holds || status != CUBLAS_STATUS_SUCCESS) return;
    status = failure;
    __wbwReport(name_, "invalid-call", "is given arguments that do not fit together",
                (fact + " The call does nothing, and returns an error.").c_str(), cure);
  }

  void sizes(int m, int n = 0, int k = 0) {
    require(m >= 0 && n >= 0 && k >= 0, "A size is negative.", "Sizes count elements.");
  }
  void step(const char* name, int step) {
    require(step != 0, name + std::string(" is 0."), "It is 1 for neighbouring elements.");
  }
  void operation(cublasOperation_t given) {
    require((unsigned)given <= CUBLAS_OP_C, "An operation is unknown.",
            "Pass CUBLAS_OP_N or CUBLAS_OP_T.");
  }
  void leading(const char* name, long given, long rows) {
    require(given >= rows && given >= 1,
            name + (" is " + std::to_string(given)) +
                ", but a column of its matrix, as it is stored, has " + std::to_string(rows) +
                " elements.",
            "cuBLAS stores matrices by columns, and a leading dimension is the distance from one "
            "column to "
            "the next. For row-major matrices, swap A with B and m with n, and pass the lengths of "
            "their rows.");
  }

  template <class T>
  Scalar<T> scalar(const char* name, const T* given) {
    if (is_on_device(name, given)) return {name, {}, given};
    return {name, status == CUBLAS_STATUS_SUCCESS ? *given : T{}, nullptr};
  }

  template <class Work>
  cublasStatus_t submit(const Work& work, bool waits = false) {
    if (status != CUBLAS_STATUS_SUCCESS) return status;
    const cudaError_t error = __wbwSubmitWork(
        name_, settings.stream, waits, [](void* data) { (*(Work*)data)(); },
        [](void* data) { delete (Work*)data; }, new Work(work));
    return error == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_EXECUTION_FAILED;
  }

  /// For work that gives a number. The host waits for one that goes to its own memory.
  template <class T, class Work>
  cublasStatus_t submit_for(T* result, const Work& work) {
    const bool stays = is_on_device("the result", result);
    return submit(
        [=] {
          const T value = work();
          if (T* place = stays ? vector("the result", result, 1, 1, kOut) : result) *place = value;
        },
        !stays);
  }

  cublasContext settings;
  cublasStatus_t status = CUBLAS_STATUS_SUCCESS;

 private:
  bool is_on_device(const char* name, const void* address) {
    if (settings.pointer_mode == CUBLAS_POINTER_MODE_DEVICE) return true;
    if (status == CUBLAS_STATUS_SUCCESS && !__wbwIsOnHost(name_, name, address))
      status = CUBLAS_STATUS_INVALID_VALUE;
    return false;
  }

  const char* name_;
};

}  // namespace __wbw::blas
