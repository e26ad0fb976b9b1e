// Chapter 20: a sparse matrix times a vector. The work is the three arrays, x and y, each once.
#ifndef BENCH_ESTIMATES
#include <cusparse.h>
#endif

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <random>

#include "checked_array.cuh"
#include "spmv_csr.hpp"

namespace {

constexpr int kRows = 1 << 22;
constexpr int kThreads = 256;

template <int kLanes>
__global__ void lanes_for_each_row(CsrMatrix a, const float* x, float* y) {
  const int row = (blockIdx.x * kThreads + threadIdx.x) / kLanes;
  const int lane = threadIdx.x % kLanes;
  const int end = a.row_starts[row + 1];
  float sum = 0;
  for (int k = a.row_starts[row] + lane; k < end; k += kLanes) sum += a.values[k] * x[a.columns[k]];
  for (int bit = 1; bit < kLanes; bit *= 2) sum += __shfl_xor_sync(0xffffffff, sum, bit);
  if (lane == 0) y[row] = sum;
}

#ifdef BENCH_ESTIMATES
// Estimates run no library.
struct Peer {
  template <class... Unused>
  explicit Peer(Unused&&...) {}
  void multiply() const {}
};
#else
void check_cusparse(cusparseStatus_t status) {
  if (status == CUSPARSE_STATUS_SUCCESS) return;
  std::fprintf(stderr, "cuSPARSE failed: %s\n", cusparseGetErrorString(status));
  std::exit(EXIT_FAILURE);
}

// cuSPARSE's plan for one product.
class Peer {
 public:
  Peer(CsrMatrix a, const float* x, float* y, bool is_prepared) {
    check_cusparse(cusparseCreate(&handle_));
    check_cusparse(cusparseCreateConstCsr(&a_, kRows, kRows, a.entries, a.row_starts, a.columns,
                                          a.values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                                          CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));
    check_cusparse(cusparseCreateConstDnVec(&x_, kRows, x, CUDA_R_32F));
    check_cusparse(cusparseCreateDnVec(&y_, kRows, y, CUDA_R_32F));
    size_t bytes = 0;
    call(cusparseSpMV_bufferSize, &bytes);
    CUDA_CHECK(cudaMalloc(&buffer_, bytes));
    if (is_prepared) call(cusparseSpMV_preprocess, buffer_);
  }
  Peer(const Peer&) = delete;
  Peer& operator=(const Peer&) = delete;
  ~Peer() {
    cusparseDestroyDnVec(y_);
    cusparseDestroyDnVec(x_);
    cusparseDestroySpMat(a_);
    cusparseDestroy(handle_);
    cudaFree(buffer_);
  }

  void multiply() const { call(cusparseSpMV, buffer_); }

 private:
  template <typename Routine, typename Last>
  void call(Routine routine, Last last) const {
    const float alpha = 1;
    const float beta = 0;
    check_cusparse(routine(handle_, CUSPARSE_OPERATION_NON_TRANSPOSE, &alpha, a_, x_, &beta, y_,
                           CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, last));
  }

  cusparseHandle_t handle_ = nullptr;
  cusparseConstSpMatDescr_t a_ = nullptr;
  cusparseConstDnVecDescr_t x_ = nullptr;
  cusparseDnVecDescr_t y_ = nullptr;
  void* buffer_ = nullptr;
};
#endif

void measure(const char* name, const std::string& description, const std::vector<int>& lengths,
             bool is_scattered) {
  std::vector<int> starts = {0};
  for (const int length : lengths) starts.push_back(starts.back() + length);
  const int entries = starts.back();
  // Every sum stays below 2^24, so it is exact in any order.
  const std::vector<float> values = bench::scrambled<float>(entries, 4, 1);
  const std::vector<float> host_x = bench::scrambled<float>(kRows, 4, 2);
  std::vector<int> columns(entries);
  std::vector<float> expected(kRows);
  std::minstd_rand engine(bench::seed());
  for (int row = 0; row < kRows; ++row) {
    for (int k = starts[row]; k < starts[row + 1]; ++k) {
      columns[k] = static_cast<int>((is_scattered ? engine() : row + k - starts[row]) % kRows);
      expected[row] += values[k] * host_x[columns[k]];
    }
  }
  const bench::CheckedArray<int> device_starts(starts);
  const bench::CheckedArray<int> device_columns(columns);
  const bench::CheckedArray<float> device_values(values);
  const bench::CheckedArray<float> x(host_x);
  const bench::CheckedArray<float> y(kRows);
  const bench::CheckedArray<int> scratch(spmv_scratch_size(kRows, entries));
  const CsrMatrix a = {kRows, entries, device_starts.data(), device_columns.data(),
                       device_values.data()};
  const Peer plain(a, x.data(), y.data(), false);
  const Peer prepared(a, x.data(), y.data(), true);

  bench::Problem problem;
  problem.name = name;
  problem.description = description;
  problem.work = 8.0 * entries + 12.0 * kRows;
  problem.unit = "GB/s";
  problem.peak = bench::peak_bandwidth();
  y.judge(problem, expected);

  constexpr int kBlocks = kRows / kThreads;
  bench::measure(
      problem, {"cusparseSpMV", [&] { plain.multiply(); }},
      {{"a thread for each row",
        [&] { lanes_for_each_row<1><<<kBlocks, kThreads>>>(a, x.data(), y.data()); }},
       {"8 lanes for each row",
        [&] { lanes_for_each_row<8><<<8 * kBlocks, kThreads>>>(a, x.data(), y.data()); }},
       {"a warp for each row",
        [&] { lanes_for_each_row<32><<<32 * kBlocks, kThreads>>>(a, x.data(), y.data()); }},
       {"spmv_csr: equal shares", [&] { spmv_csr(a, x.data(), y.data(), scratch.data()); }},
       {"cusparseSpMV, preprocessed", [&] { prepared.multiply(); }}});
}

void sparse_products() {
  const std::vector<int> even(kRows, 16);
  // The i-th longest row has a length in proportion to i^(-2/3). Only their order is random.
  std::vector<int> skewed(kRows);
  for (int i = 0; i < kRows; ++i) {
    skewed[i] = static_cast<int>(5.5 * std::pow(kRows / (i + 1.0), 2.0 / 3));
  }
  const std::string range = std::to_string(skewed.back()) + " to " + std::to_string(skewed.front());
  std::shuffle(skewed.begin(), skewed.end(), std::mt19937(bench::seed()));

  measure("spmv_even", "2^22 sparse rows of 16 entries, in neighbouring columns", even, false);
  measure("spmv_power_law", "2^22 sparse rows of " + range + " entries, in neighbouring columns",
          skewed, false);
  measure("spmv_scattered", "2^22 sparse rows of 16 entries, in random columns", even, true);
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(sparse_products);

}  // namespace
