// What CUDA_CHECK is to the runtime's calls.
#pragma once

#include <cublas_v2.h>

#include <cstdio>
#include <cstdlib>

#ifdef BENCH_ESTIMATES
#define check_cublas(...) static_cast<void>(0)  // Estimates run no library.
#else
inline void check_cublas(cublasStatus_t status) {
  if (status == CUBLAS_STATUS_SUCCESS) return;
  std::fprintf(stderr, "cuBLAS failed: %s\n", cublasGetStatusString(status));
  std::exit(EXIT_FAILURE);
}
#endif
