// The atomics that nvcc has built in, which take a memory order and a scope as those of C++ do.
#pragma once

#include "wbw/cuda/atomics.h"
#include "wbw/cuda/threads.h"

enum {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};
enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};
#define __CUDACC_DEVICE_ATOMIC_BUILTINS__ 1
#define WBW_ORDER int order, int scope = __NV_THREAD_SCOPE_SYSTEM

WBW_DEVICE void __nv_atomic_thread_fence(WBW_ORDER) {
  if (order == __NV_ATOMIC_RELAXED || scope == __NV_THREAD_SCOPE_THREAD) return;
  scope < __NV_THREAD_SCOPE_DEVICE ? __threadfence_block() : __threadfence();
}

namespace __wbw {

/// Puts the fences that an order asks for round an access.
struct Ordered {
  __device__ Ordered(int order, int scope) : order(order), scope(scope) {
    if (order >= __NV_ATOMIC_RELEASE) __nv_atomic_thread_fence(order, scope);
  }
  __device__ ~Ordered() {
    if (order != __NV_ATOMIC_RELEASE) __nv_atomic_thread_fence(order, scope);
  }
  int order, scope;
};

/// Keeps an argument out of the deduction of T.
template <class T>
using Given = typename std::remove_cv<T>::type;
template <class T>
using Bits = std::conditional_t<sizeof(T) == 8, unsigned long long,
                                std::conditional_t<sizeof(T) == 2, unsigned short, unsigned>>;
/// The types for which CUDA's older atomics do the same work.
template <class T>
using Summand = std::conditional_t<std::is_integral<T>::value, Bits<T>, T>;
template <class T>
using Comparable = std::conditional_t<sizeof(T) == 8 && std::is_signed<T>::value, long long,
                                      std::conditional_t<sizeof(T) == 8, Bits<T>, T>>;

}  // namespace __wbw

#define WBW_FETCH(name, older, Type, sign)                                              \
  template <class T>                                                                    \
  __device__ T __nv_atomic_fetch_##name(T* address, __wbw::Given<T> value, WBW_ORDER) { \
    static_assert(sizeof(T) == 4 || sizeof(T) == 8, "this atomic needs 4 or 8 bytes");  \
    const __wbw::Ordered fences(order, scope);                                          \
    return (T)older((__wbw::Type<T>*)address, sign(__wbw::Type<T>) value);              \
  }                                                                                     \
  template <class T>                                                                    \
  __device__ void __nv_atomic_##name(T* address, __wbw::Given<T> value, WBW_ORDER) {    \
    __nv_atomic_fetch_##name(address, value, order, scope);                             \
  }
WBW_FETCH(add, atomicAdd, Summand, +)
WBW_FETCH(sub, atomicAdd, Summand, -)
WBW_FETCH(and, atomicAnd, Bits, +)
WBW_FETCH(or, atomicOr, Bits, +)
WBW_FETCH(xor, atomicXor, Bits, +)
WBW_FETCH(min, atomicMin, Comparable, +)
WBW_FETCH(max, atomicMax, Comparable, +)
#undef WBW_FETCH

template <class T>
__device__ __wbw::Given<T> __nv_atomic_load_n(T* address, WBW_ORDER) {
  const __wbw::Ordered fences(order, scope);
  unsigned long long bits;
#define WBW_OF_EACH_SIZE(access)                                           \
  static_assert(sizeof(T) <= 8, "the emulator lacks atomics of 16 bytes"); \
  if constexpr (sizeof(T) == 1) access("8");                               \
  if constexpr (sizeof(T) == 2) access("16");                              \
  if constexpr (sizeof(T) == 4) access("32");                              \
  if constexpr (sizeof(T) == 8) access("64")
#define WBW_LOAD(width) \
  asm volatile("ld.relaxed.sys.u" width " %0, [%1];" : "=l"(bits) : "l"(address) : "memory")
  WBW_OF_EACH_SIZE(WBW_LOAD);
  return *(T*)&bits;
}
template <class T>
__device__ void __nv_atomic_store_n(T* address, __wbw::Given<T> value, WBW_ORDER) {
  const __wbw::Ordered fences(order, scope);
  unsigned long long bits = 0;
  __builtin_memcpy(&bits, &value, sizeof value);
#define WBW_STORE(width) \
  asm volatile("st.relaxed.sys.u" width " [%1], %0;" ::"l"(bits), "l"(address) : "memory")
  WBW_OF_EACH_SIZE(WBW_STORE);
}
#undef WBW_STORE
#undef WBW_LOAD
#undef WBW_OF_EACH_SIZE

template <class T>
__device__ T __nv_atomic_exchange_n(T* address, __wbw::Given<T> value, WBW_ORDER) {
  static_assert(sizeof(T) <= 8, "the emulator lacks atomics of 16 bytes");
  using Bits = __wbw::Bits<T>;
  const __wbw::Ordered fences(order, scope);
  return __builtin_bit_cast(T, atomicExch((Bits*)address, __builtin_bit_cast(Bits, value)));
}
template <class T>
__device__ bool __nv_atomic_compare_exchange_n(T* address, T* expected, __wbw::Given<T> value,
                                               bool /*is_weak*/, int order, int /*on_failure*/,
                                               int scope = __NV_THREAD_SCOPE_SYSTEM) {
  static_assert(sizeof(T) <= 8, "the emulator lacks atomics of 16 bytes");
  using Bits = __wbw::Bits<T>;
  const __wbw::Ordered fences(order, scope);
  const Bits hoped = __builtin_bit_cast(Bits, *expected);
  const Bits found = atomicCAS((Bits*)address, hoped, __builtin_bit_cast(Bits, value));
  if (found != hoped) *expected = __builtin_bit_cast(T, found);
  return found == hoped;
}

// The same, with their values behind pointers.
template <class T>
__device__ void __nv_atomic_load(T* address, __wbw::Given<T>* result, WBW_ORDER) {
  *result = __nv_atomic_load_n(address, order, scope);
}
template <class T>
__device__ void __nv_atomic_store(T* address, T* value, WBW_ORDER) {
  __nv_atomic_store_n(address, *value, order, scope);
}
template <class T>
__device__ void __nv_atomic_exchange(T* address, T* value, T* result, WBW_ORDER) {
  *result = __nv_atomic_exchange_n(address, *value, order, scope);
}
template <class T>
__device__ bool __nv_atomic_compare_exchange(T* address, T* expected, T* value, bool is_weak,
                                             int order, int on_failure,
                                             int scope = __NV_THREAD_SCOPE_SYSTEM) {
  return __nv_atomic_compare_exchange_n(address, expected, *value, is_weak, order, on_failure,
                                        scope);
}
#undef WBW_ORDER

// The handle of a graph's condition is the address of its value.
WBW_DEVICE void cudaGraphSetConditional(cudaGraphConditionalHandle handle, unsigned value) {
  atomicExch((unsigned*)handle, value);
}
