// cuBLAS, for C++. wbw/blas/call.h says how it works.
#pragma once
#pragma GCC system_header

#include <cstdio>

#include "wbw/blas/gemm.h"

#define WBW_CALL               \
  using namespace __wbw::blas; \
  Call call(__func__, handle)
#define WBW_ROUTINE(name, ...) \
  inline cublasStatus_t cublas##name(cublasHandle_t handle, __VA_ARGS__)

inline const char* cublasGetStatusName(cublasStatus_t status) {
#define WBW_STATUS(name, number, meaning) status == number ? "CUBLAS_STATUS_" #name:
  return WBW_BLAS_STATUSES(WBW_STATUS) "<unknown>";
#undef WBW_STATUS
}
inline const char* cublasGetStatusString(cublasStatus_t status) {
#define WBW_STATUS(name, number, meaning) status == number ? meaning:
  return WBW_BLAS_STATUSES(WBW_STATUS) "<unknown>";
#undef WBW_STATUS
}

inline cublasStatus_t cublasCreate(cublasHandle_t* handle) {
  int device;
  if (handle == nullptr || cudaGetDevice(&device) != cudaSuccess)
    return CUBLAS_STATUS_NOT_INITIALIZED;
  __wbwSetHandle("cuBLAS", *handle = new cublasContext, true);
  return CUBLAS_STATUS_SUCCESS;
}

// The handle stays allocated, so that no later one has its address.
inline cublasStatus_t cublasDestroy(cublasHandle_t handle) {
  WBW_CALL;
  if (call.status == 0) __wbwSetHandle("cuBLAS", handle, false), cudaDeviceSynchronize();
  return call.status;
}

#define WBW_SETTING(Name, Type, member)                \
  WBW_ROUTINE(Set##Name, Type value) {                 \
    WBW_CALL;                                          \
    if (call.status == 0) handle->member = value;      \
    return call.status;                                \
  }                                                    \
  WBW_ROUTINE(Get##Name, Type* value) {                \
    WBW_CALL;                                          \
    return *value = call.settings.member, call.status; \
  }
WBW_SETTING(Stream, cudaStream_t, stream)
WBW_SETTING(PointerMode, cublasPointerMode_t, pointer_mode)
WBW_SETTING(MathMode, cublasMath_t, math_mode)
#undef WBW_SETTING
WBW_ROUTINE(GetVersion, int* version) { return *version = CUBLAS_VERSION, CUBLAS_STATUS_SUCCESS; }
WBW_ROUTINE(SetWorkspace, void*, size_t) { return __wbw::blas::Call(__func__, handle).status; }

#define WBW_MATRIX_COPY \
  int rows, int columns, int bytes, const void *from, int from_leading, void *to, int to_leading
#define WBW_VECTOR_COPY int count, int bytes, const void *from, int from_step, void *to, int to_step
#define WBW_COPY(Verb, Async, kind, stream, ...)                                              \
  inline cublasStatus_t cublas##Verb##Matrix##Async(WBW_MATRIX_COPY, ##__VA_ARGS__) {         \
    if (rows < 0 || columns < 0 || bytes <= 0 || from_leading <= 0 || to_leading <= 0)        \
      return CUBLAS_STATUS_INVALID_VALUE;                                                     \
    const size_t size = bytes;                                                                \
    return cudaMemcpy2D##Async(to, size * to_leading, from, size * from_leading, size * rows, \
                               columns, kind stream) == cudaSuccess                           \
               ? CUBLAS_STATUS_SUCCESS                                                        \
               : CUBLAS_STATUS_MAPPING_ERROR;                                                 \
  }                                                                                           \
  inline cublasStatus_t cublas##Verb##Vector##Async(WBW_VECTOR_COPY, ##__VA_ARGS__) {         \
    if (from_step == 1 && to_step == 1 && count > 0)                                          \
      return cublas##Verb##Matrix##Async(count, 1, bytes, from, count, to, count stream);     \
    return cublas##Verb##Matrix##Async(1, count, bytes, from, from_step, to, to_step stream); \
  }
#define WBW_IN_STREAM() , stream
WBW_COPY(Set, , cudaMemcpyHostToDevice, )
WBW_COPY(Get, , cudaMemcpyDeviceToHost, )
WBW_COPY(Set, Async, cudaMemcpyHostToDevice, WBW_IN_STREAM(), cudaStream_t stream)
WBW_COPY(Get, Async, cudaMemcpyDeviceToHost, WBW_IN_STREAM(), cudaStream_t stream)
#undef WBW_IN_STREAM
#undef WBW_COPY
#undef WBW_VECTOR_COPY
#undef WBW_MATRIX_COPY

#define WBW_SHAPE cublasOperation_t on_a, cublasOperation_t on_b, int m, int n, int k
#define WBW_PRODUCTS(L, T)                                                                       \
  WBW_ROUTINE(L##gemm, WBW_SHAPE, const T* alpha, const T* a, int lda, const T* b, int ldb,      \
              const T* beta, T* c, int ldc) {                                                    \
    WBW_CALL;                                                                                    \
    return Gemm{on_a, on_b, m, n, k, {a, kType<T>, lda}, {b, kType<T>, ldb}, {c, kType<T>, ldc}} \
        .submit(call, alpha, beta);                                                              \
  }                                                                                              \
  WBW_ROUTINE(L##gemmStridedBatched, WBW_SHAPE, const T* alpha, const T* a, int lda,             \
              long long a_stride, const T* b, int ldb, long long b_stride, const T* beta, T* c,  \
              int ldc, long long c_stride, int count) {                                          \
    WBW_CALL;                                                                                    \
    return Gemm{on_a,                                                                            \
                on_b,                                                                            \
                m,                                                                               \
                n,                                                                               \
                k,                                                                               \
                {a, kType<T>, lda, a_stride},                                                    \
                {b, kType<T>, ldb, b_stride},                                                    \
                {c, kType<T>, ldc, c_stride},                                                    \
                count}                                                                           \
        .submit(call, alpha, beta);                                                              \
  }                                                                                              \
  WBW_ROUTINE(L##gemmBatched, WBW_SHAPE, const T* alpha, const T* const* a, int lda,             \
              const T* const* b, int ldb, const T* beta, T* const* c, int ldc, int count) {      \
    WBW_CALL;                                                                                    \
    return Gemm{on_a,                                                                            \
                on_b,                                                                            \
                m,                                                                               \
                n,                                                                               \
                k,                                                                               \
                {a, kType<T>, lda, 0, true},                                                     \
                {b, kType<T>, ldb, 0, true},                                                     \
                {c, kType<T>, ldc, 0, true},                                                     \
                count}                                                                           \
        .submit(call, alpha, beta);                                                              \
  }

#define WBW_X(use) vector("x", x, n, incx, use), incx
#define WBW_Y(use) vector("y", y, n, incy, use), incy
#define WBW_ALPHA alpha = call.scalar("alpha", alpha)
#define WBW_BETA beta = call.scalar("beta", beta)
#define WBW_TRIANGLE cublasFillMode_t half, cublasOperation_t on_a, cublasDiagType_t diagonal
#define WBW_ON_TRIANGLE(L, T, name)                                                            \
  WBW_ROUTINE(L##name, WBW_TRIANGLE, int n, const T* a, int lda, T* x, int incx) {             \
    WBW_CALL;                                                                                  \
    call.sizes(n), call.operation(on_a), call.leading("lda", lda, n), call.step("incx", incx); \
    return call.submit([=] {                                                                   \
      fortran<T>("?" #name, letter(half), letter(on_a), letter(diagonal), n,                   \
                 matrix("A", a, n, n, lda, kTriangle), lda, WBW_X(kInOut));                    \
    });                                                                                        \
  }

#define WBW_FOR_ANY_TYPE(L, T)                                                                     \
  WBW_PRODUCTS(L, T)                                                                               \
  WBW_ON_TRIANGLE(L, T, trsv)                                                                      \
  WBW_ON_TRIANGLE(L, T, trmv)                                                                      \
  WBW_ROUTINE(L##copy, int n, const T* x, int incx, T* y, int incy) {                              \
    WBW_CALL;                                                                                      \
    return call.submit([=] { fortran<T>("?copy", n, WBW_X(kIn), WBW_Y(kOut)); });                  \
  }                                                                                                \
  WBW_ROUTINE(L##swap, int n, T* x, int incx, T* y, int incy) {                                    \
    WBW_CALL;                                                                                      \
    return call.submit([=] { fortran<T>("?swap", n, WBW_X(kInOut), WBW_Y(kInOut)); });             \
  }                                                                                                \
  WBW_ROUTINE(L##scal, int n, const T* alpha, T* x, int incx) {                                    \
    WBW_CALL;                                                                                      \
    return call.submit([=, WBW_ALPHA] { fortran<T>("?scal", n, *alpha, WBW_X(kInOut)); });         \
  }                                                                                                \
  WBW_ROUTINE(L##axpy, int n, const T* alpha, const T* x, int incx, T* y, int incy) {              \
    WBW_CALL;                                                                                      \
    return call.submit(                                                                            \
        [=, WBW_ALPHA] { fortran<T>("?axpy", n, *alpha, WBW_X(kIn), WBW_Y(kInOut)); });            \
  }                                                                                                \
  WBW_ROUTINE(L##gemv, cublasOperation_t on_a, int m, int n, const T* alpha, const T* a, int lda,  \
              const T* x, int incx, const T* beta, T* y, int incy) {                               \
    WBW_CALL;                                                                                      \
    call.sizes(m, n), call.operation(on_a), call.leading("lda", lda, m);                           \
    call.step("incx", incx), call.step("incy", incy);                                              \
    return call.submit([=, WBW_ALPHA, WBW_BETA] {                                                  \
      fortran<T>("?gemv", letter(on_a), m, n, *alpha, matrix("A", a, m, n, lda, kIn), lda,         \
                 vector("x", x, on_a ? m : n, incx, kIn), incx, *beta,                             \
                 vector("y", y, on_a ? n : m, incy, result_after(*beta)), incy);                   \
    });                                                                                            \
  }                                                                                                \
  WBW_ROUTINE(L##symm, cublasSideMode_t side, cublasFillMode_t half, int m, int n, const T* alpha, \
              const T* a, int lda, const T* b, int ldb, const T* beta, T* c, int ldc) {            \
    WBW_CALL;                                                                                      \
    const int k = side == CUBLAS_SIDE_LEFT ? m : n;                                                \
    call.sizes(m, n), call.leading("lda", lda, k), call.leading("ldb", ldb, m),                    \
        call.leading("ldc", ldc, m);                                                               \
    return call.submit([=, WBW_ALPHA, WBW_BETA] {                                                  \
      fortran<T>("?symm", letter(side), letter(half), m, n, *alpha,                                \
                 matrix("A", a, k, k, lda, kTriangle), lda, matrix("B", b, m, n, ldb, kIn), ldb,   \
                 *beta, matrix("C", c, m, n, ldc, result_after(*beta)), ldc);                      \
    });                                                                                            \
  }                                                                                                \
  WBW_ROUTINE(L##syrk, cublasFillMode_t half, cublasOperation_t on_a, int n, int k,                \
              const T* alpha, const T* a, int lda, const T* beta, T* c, int ldc) {                 \
    WBW_CALL;                                                                                      \
    call.sizes(n, k), call.operation(on_a), call.leading("lda", lda, on_a ? k : n),                \
        call.leading("ldc", ldc, n);                                                               \
    return call.submit([=, WBW_ALPHA, WBW_BETA] {                                                  \
      fortran<T>("?syrk", letter(half), letter(on_a), n, k, *alpha,                                \
                 matrix("A", a, on_a ? k : n, on_a ? n : k, lda, kIn), lda, *beta,                 \
                 matrix("C", c, n, n, ldc, kOut), ldc);                                            \
    });                                                                                            \
  }                                                                                                \
  WBW_ROUTINE(L##trsm, cublasSideMode_t side, WBW_TRIANGLE, int m, int n, const T* alpha,          \
              const T* a, int lda, T* b, int ldb) {                                                \
    WBW_CALL;                                                                                      \
    const int k = side == CUBLAS_SIDE_LEFT ? m : n;                                                \
    call.sizes(m, n), call.operation(on_a), call.leading("lda", lda, k),                           \
        call.leading("ldb", ldb, m);                                                               \
    return call.submit([=, WBW_ALPHA] {                                                            \
      fortran<T>("?trsm", letter(side), letter(half), letter(on_a), letter(diagonal), m, n,        \
                 *alpha, matrix("A", a, k, k, lda, kTriangle), lda,                                \
                 matrix("B", b, m, n, ldb, kInOut), ldb);                                          \
    });                                                                                            \
  }

#define WBW_FOR_REALS(L, l, T)                                                                    \
  WBW_FOR_ANY_TYPE(L, T)                                                                          \
  WBW_ROUTINE(L##dot, int n, const T* x, int incx, const T* y, int incy, T* result) {             \
    WBW_CALL;                                                                                     \
    return call.submit_for(result,                                                                \
                           [=] { return fortran<T, T>("?dot", n, WBW_X(kIn), WBW_Y(kIn)); });     \
  }                                                                                               \
  WBW_ROUTINE(L##nrm2, int n, const T* x, int incx, T* result) {                                  \
    WBW_CALL;                                                                                     \
    return call.submit_for(result, [=] { return fortran<T, T>("?nrm2", n, WBW_X(kIn)); });        \
  }                                                                                               \
  WBW_ROUTINE(L##asum, int n, const T* x, int incx, T* result) {                                  \
    WBW_CALL;                                                                                     \
    return call.submit_for(result, [=] { return fortran<T, T>("?asum", n, WBW_X(kIn)); });        \
  }                                                                                               \
  WBW_ROUTINE(I##l##amax, int n, const T* x, int incx, int* result) {                             \
    WBW_CALL;                                                                                     \
    return call.submit_for(result, [=] { return fortran<T>("i?amax", n, WBW_X(kIn)); });          \
  }                                                                                               \
  WBW_ROUTINE(I##l##amin, int n, const T* x, int incx, int* result) {                             \
    WBW_CALL;                                                                                     \
    return call.submit_for(result, [=] {                                                          \
      const T* all = n > 0 && incx > 0 ? vector("x", x, n, incx, kIn) : nullptr;                  \
      long least = 0;                                                                             \
      for (long i = 0; all != nullptr && i < n; ++i)                                              \
        least = fabs(all[i * incx]) < fabs(all[least * incx]) ? i : least;                        \
      return all != nullptr ? (int)least + 1 : 0;                                                 \
    });                                                                                           \
  }                                                                                               \
  WBW_ROUTINE(L##rot, int n, T* x, int incx, T* y, int incy, const T* alpha, const T* beta) {     \
    WBW_CALL;                                                                                     \
    return call.submit([=, WBW_ALPHA, WBW_BETA] {                                                 \
      fortran<T>("?rot", n, WBW_X(kInOut), WBW_Y(kInOut), *alpha, *beta);                         \
    });                                                                                           \
  }                                                                                               \
  WBW_ROUTINE(L##ger, int m, int n, const T* alpha, const T* x, int incx, const T* y, int incy,   \
              T* a, int lda) {                                                                    \
    WBW_CALL;                                                                                     \
    call.sizes(m, n), call.leading("lda", lda, m), call.step("incx", incx),                       \
        call.step("incy", incy);                                                                  \
    return call.submit([=, WBW_ALPHA] {                                                           \
      fortran<T>("?ger", m, n, *alpha, vector("x", x, m, incx, kIn), incx, WBW_Y(kIn),            \
                 matrix("A", a, m, n, lda, kInOut), lda);                                         \
    });                                                                                           \
  }                                                                                               \
  WBW_ROUTINE(L##symv, cublasFillMode_t half, int n, const T* alpha, const T* a, int lda,         \
              const T* x, int incx, const T* beta, T* y, int incy) {                              \
    WBW_CALL;                                                                                     \
    call.sizes(n), call.leading("lda", lda, n), call.step("incx", incx), call.step("incy", incy); \
    return call.submit([=, WBW_ALPHA, WBW_BETA] {                                                 \
      fortran<T>("?symv", letter(half), n, *alpha, matrix("A", a, n, n, lda, kTriangle), lda,     \
                 WBW_X(kIn), *beta, WBW_Y(result_after(*beta)));                                  \
    });                                                                                           \
  }                                                                                               \
  WBW_ROUTINE(L##geam, cublasOperation_t on_a, cublasOperation_t on_b, int m, int n,              \
              const T* alpha, const T* a, int lda, const T* beta, const T* b, int ldb, T* c,      \
              int ldc) {                                                                          \
    WBW_CALL;                                                                                     \
    call.sizes(m, n), call.leading("lda", lda, on_a ? n : m),                                     \
        call.leading("ldb", ldb, on_b ? n : m), call.leading("ldc", ldc, m);                      \
    return call.submit([=, WBW_ALPHA, WBW_BETA] {                                                 \
      const T s = *alpha, t = *beta;                                                              \
      const T* x = matrix("A", a, s == 0 ? 0 : on_a ? n : m, on_a ? m : n, lda, kIn);             \
      const T* y = matrix("B", b, t == 0 ? 0 : on_b ? n : m, on_b ? m : n, ldb, kIn);             \
      T* sum = matrix("C", c, m, n, ldc, kOut);                                                   \
      for (long j = 0; x != nullptr && y != nullptr && sum != nullptr && j < n; ++j) {            \
        for (long i = 0; i < m; ++i)                                                              \
          sum[j * ldc + i] = (s == 0 ? 0 : s * x[on_a ? i * lda + j : j * lda + i]) +             \
                             (t == 0 ? 0 : t * y[on_b ? i * ldb + j : j * ldb + i]);              \
      }                                                                                           \
    });                                                                                           \
  }

WBW_FOR_REALS(S, s, float)
WBW_FOR_REALS(D, d, double)
WBW_FOR_ANY_TYPE(C, cuComplex)
WBW_FOR_ANY_TYPE(Z, cuDoubleComplex)
WBW_PRODUCTS(H, __half)

// Older programs give the type of the computation as a cudaDataType.
#define WBW_TYPED(x, List) const void *List x, cudaDataType x##_type, int ld##x
template <class Computation>
WBW_ROUTINE(GemmEx, WBW_SHAPE, const void* alpha, WBW_TYPED(a, ), WBW_TYPED(b, ), const void* beta,
            WBW_TYPED(c, ), Computation type, cublasGemmAlgo_t) {
  WBW_CALL;
  return Gemm{on_a, on_b, m, n, k, {a, a_type, lda}, {b, b_type, ldb}, {c, c_type, ldc}}.submit(
      call, alpha, beta, scalars_of(type));
}
template <class Computation>
WBW_ROUTINE(GemmStridedBatchedEx, WBW_SHAPE, const void* alpha, WBW_TYPED(a, ), long long a_stride,
            WBW_TYPED(b, ), long long b_stride, const void* beta, WBW_TYPED(c, ),
            long long c_stride, int count, Computation type, cublasGemmAlgo_t) {
  WBW_CALL;
  return Gemm{on_a,
              on_b,
              m,
              n,
              k,
              {a, a_type, lda, a_stride},
              {b, b_type, ldb, b_stride},
              {c, c_type, ldc, c_stride},
              count}
      .submit(call, alpha, beta, scalars_of(type));
}
template <class Computation>
WBW_ROUTINE(GemmBatchedEx, WBW_SHAPE, const void* alpha, WBW_TYPED(a, const*), WBW_TYPED(b, const*),
            const void* beta, WBW_TYPED(c, const*), int count, Computation type, cublasGemmAlgo_t) {
  WBW_CALL;
  return Gemm{on_a,
              on_b,
              m,
              n,
              k,
              {a, a_type, lda, 0, true},
              {b, b_type, ldb, 0, true},
              {c, c_type, ldc, 0, true},
              count}
      .submit(call, alpha, beta, scalars_of(type));
}
WBW_ROUTINE(SgemmEx, WBW_SHAPE, const float* alpha, WBW_TYPED(a, ), WBW_TYPED(b, ),
            const float* beta, WBW_TYPED(c, )) {
  return cublasGemmEx(handle, on_a, on_b, m, n, k, alpha, a, a_type, lda, b, b_type, ldb, beta, c,
                      c_type, ldc, CUDA_R_32F, CUBLAS_GEMM_DEFAULT);
}

#undef WBW_TYPED
#undef WBW_FOR_REALS
#undef WBW_FOR_ANY_TYPE
#undef WBW_ON_TRIANGLE
#undef WBW_TRIANGLE
#undef WBW_BETA
#undef WBW_ALPHA
#undef WBW_Y
#undef WBW_X
#undef WBW_PRODUCTS
#undef WBW_SHAPE
#undef WBW_ROUTINE
#undef WBW_CALL
