#include "cublas_row_major.hpp"

#include <algorithm>
#include <grading/grading.hpp>

using namespace grading;

namespace {

struct Product {
  const char* name;
  cublasStatus_t (*function)(cublasHandle_t, Matrix, Matrix, Matrix);
  bool turns_a;  // It also adds to c.
  bool turns_b;
};

constexpr Product kPlain = {"multiply", multiply, false, false};
constexpr Product kByTranspose = {"multiply_by_transpose", multiply_by_transpose, false, true};
constexpr Product kAdded = {"add_transpose_times", add_transpose_times, true, false};

// Small whole numbers, whose sums of products are exact in any order.
struct Operand {
  Operand(int rows, int columns, int gap, bool is_turned = false)
      : shape{nullptr, is_turned ? columns : rows, is_turned ? rows : columns, 0},
        turned(is_turned) {
    shape.stride = shape.columns + gap;
    for (const int value : random_ints(shape.rows * shape.stride, -9, 9)) values.push_back(value);
  }

  float& at(int r, int c) { return values[turned ? c * shape.stride + r : r * shape.stride + c]; }
  Matrix in(const DeviceArray<float>& memory) const {
    return {memory.data(), shape.rows, shape.columns, shape.stride};
  }
  std::string describe() const {
    return text(counted(shape.rows, "row"), " of ", shape.columns,
                shape.stride == shape.columns ? "" : text(" and a stride of ", shape.stride));
  }

  Matrix shape;
  bool turned;
  std::vector<float> values;
};

class Handle {
 public:
  Handle() { expect(cublasCreate(&handle_) == CUBLAS_STATUS_SUCCESS, "cuBLAS did not start."); }
  ~Handle() { cublasDestroy(handle_); }
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;

  cublasHandle_t get() const { return handle_; }

 private:
  cublasHandle_t handle_ = nullptr;
};

// On a GPU, cuBLAS has a runtime of its own, so neither its calls nor its launches are recorded.
void expect_one_call(const Run& ran) {
  expect(ran.launches.empty(), "Your code launched a kernel. Here cuBLAS is to do all the work.");
  expect(ran.count_calls("cudaMalloc") + ran.count_calls("cudaMallocAsync") +
                 ran.count_calls("cudaMallocManaged") ==
             0,
         "Your code allocated memory. cuBLAS can use the matrices where they are.");
  const auto calls = std::count_if(ran.calls.begin(), ran.calls.end(),
                                   [](const Call& call) { return contains(call.name, "cublas"); });
  expect(!on_emulator() || calls == 1,
         text("The result is right, but your code made ", calls,
              " calls of cuBLAS. One can do it all, and transposes as it goes."));
}

void check_product(const Handle& handle, const Product& product, int rows, int columns, int terms,
                   int gap) {
  Operand a(rows, terms, gap, product.turns_a);
  Operand b(terms, columns, 2 * gap, product.turns_b);
  Operand c(rows, columns, 3 * gap);
  std::vector<double> expected(c.values.begin(), c.values.end());
  for (int r = 0; r < rows; ++r) {
    for (int column = 0; column < columns; ++column) {
      double& cell = expected[r * c.shape.stride + column];
      if (!product.turns_a) {
        cell = 0;
        c.at(r, column) = poisoned<float>(1)[0];
      }
      for (int k = 0; k < terms; ++k) cell += a.at(r, k) * b.at(k, column);
    }
  }
  with_case(text(product.name, ", where a has ", a.describe(), ", and b has ", b.describe()), [&] {
    const DeviceArray<float> device_a(a.values);
    const DeviceArray<float> device_b(b.values);
    const DeviceArray<float> device_c(c.values);
    cublasStatus_t status = CUBLAS_STATUS_SUCCESS;

    const Run ran = run([&] {
      status = product.function(handle.get(), a.in(device_a), b.in(device_b), c.in(device_c));
    });

    expect(status == CUBLAS_STATUS_SUCCESS,
           text("Your code returned ", cublasGetStatusName(status), "."));
    expect_equal("c", device_c.to_host(), expected, {c.shape.stride, rows});
    expect_one_call(ran);
  });
}

void check_shapes(const Product& product) {
  const Handle handle;
  check_product(handle, product, 2, 2, 2, 0);
  check_product(handle, product, 2, 4, 3, 0);
  check_product(handle, product, 1, 5, 7, 0);
  check_product(handle, product, 67, 33, 45, 0);
}

}  // namespace

GRADED_TEST(Multiplies, 2) { check_shapes(kPlain); }

GRADED_TEST(MultipliesByATranspose, 3) { check_shapes(kByTranspose); }

GRADED_TEST(AddsATransposeTimesAMatrix, 3) { check_shapes(kAdded); }

GRADED_TEST(WorksOnPartsOfWiderMatrices, 2) {
  const Handle handle;
  for (const Product& product : {kPlain, kByTranspose, kAdded}) {
    check_product(handle, product, 3, 2, 4, 1);
    check_product(handle, product, 31, 45, 33, 3);
  }
}
