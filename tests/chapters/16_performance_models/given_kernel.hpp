// For the tasks whose answer is a kernel, which the tests inspect and launch themselves.
#pragma once

#include <grading/grading.hpp>

template <typename Kernel>
cudaFuncAttributes attributes_of(Kernel kernel) {
  cudaFuncAttributes attributes = {};
  grading::expect(
      cudaFuncGetAttributes(&attributes, reinterpret_cast<const void*>(kernel)) == cudaSuccess,
      "CUDA does not know the kernel that you returned.");
  return attributes;
}

// A launch that fails leaves its error for run() to report.
template <typename... Arguments>
grading::Run run_kernel(void (*kernel)(Arguments...), int blocks, int threads,
                        std::common_type_t<Arguments>... arguments) {
  void* addresses[] = {&arguments...};
  return grading::run([&] {
    cudaLaunchKernel(reinterpret_cast<const void*>(kernel), blocks, threads, addresses, 0, nullptr);
  });
}
