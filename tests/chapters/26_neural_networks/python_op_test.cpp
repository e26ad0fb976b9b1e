#include "python_op.hpp"

#include <cfloat>
#include <cmath>
#include <grading/grading.hpp>

using namespace grading;

namespace {

// A view, with its first element as an index into the storage.
struct Layout {
  long long first;
  long long row_stride;
  long long column_stride;

  long long index(int x, int y) const { return first + y * row_stride + x * column_stride; }
};

// Both views lie in one array, of twice as many floats as the result.
Run check_views(Shape shape, Layout gate, Layout up, cudaStream_t stream = nullptr) {
  const std::vector<float> values = random_floats(2 * shape.count(), -8, 8);
  std::vector<double> expected;
  for (int y = 0; y < shape.height; ++y) {
    for (int x = 0; x < shape.width; ++x) {
      const double g = values[gate.index(x, y)];
      expected.push_back(g / (1 + std::exp(-g)) * values[up.index(x, y)]);
    }
  }
  const DeviceArray<float> storage(values);
  const auto out = DeviceArray<float>::poisoned(shape.count());
  const auto view = [&](Layout layout) {
    return View{storage.data() + layout.first, layout.row_stride, layout.column_stride};
  };

  cudaError_t status = cudaErrorUnknown;
  Run ran = run([&] {
    status = python_op(view(gate), view(up), out.data(), shape.width, shape.height, stream);
  });

  // An exponent of up to 8 magnifies its own rounding, and there are four more operations.
  expect_near("out", out, expected, shape, {0, 32 * FLT_EPSILON});
  expect_kernel_wrote(ran, "out", out);
  expect_value("The function's result", status, cudaSuccess);
  return ran;
}

Run check_halves(Shape shape, cudaStream_t stream = nullptr) {
  return check_views(shape, {0, 2LL * shape.width, 1}, {shape.width, 2LL * shape.width, 1}, stream);
}

}  // namespace

GRADED_TEST(TakesTheTwoHalvesOfEachRow, 2) {
  for_each_shape(kMatrixShapes, [](Shape shape) { check_halves(shape); });
  for_each_shape({{1, 70'000}}, [](Shape shape) { check_halves(shape); });
}

GRADED_TEST(FollowsAnyStrides, 3) {
  for_each_shape({{3, 2}, {45, 67}}, [](Shape shape) {
    const long long width = shape.width;
    const long long last = 2 * width * shape.height - 1;
    with_case("gate transposed, and up at every second element", [&] {
      check_views(shape, {0, 1, shape.height}, {1, 2 * width, 2});
    });
    with_case("gate backwards, and one row of up repeated", [&] {
      check_views(shape, {last, -width, -1}, {0, 0, 1});
    });
  });
}

GRADED_TEST(OnlyQueuesOneKernelInTheGivenStream, 3) {
  cudaStream_t stream = nullptr;
  expect_value("cudaStreamCreate", cudaStreamCreate(&stream), cudaSuccess);
  const Run ran = check_halves({45, 67}, stream);
  cudaStreamDestroy(stream);
  for (const Call& call : ran.calls) {
    for (const char* part : {"Malloc", "Memcpy", "Synchronize"}) {
      expect(!contains(call.name, part),
             text("The result is right, but your code calls ", call.name,
                  ". Launch one kernel that reads the views where they are, and return."));
    }
    expect(!contains(call.name, "Launch") || call.stream == stream,
           "The result is right, but the kernel is not in the caller's stream. It could run before "
           "the work that makes its input. The stream is the fourth value in <<<...>>>.");
  }
  only_launch(ran);
}

GRADED_TEST(HandlesEmptyTensors, 1) {
  for_each_shape({{0, 3}, {3, 0}, {1, 1}}, [](Shape shape) {
    check_views(shape, {0, shape.width, 1}, {0, shape.width, 1});
  });
}

GRADED_TEST(IsCoalescedAndReturnsErrors, 1) {
  for_each_shape({{256, 32}}, [](Shape shape) { expect_coalesced(check_halves(shape)); });

  const DeviceArray<float> in(random_floats(1));
  const auto out = DeviceArray<float>::poisoned(1);
  const View view{in.data(), 1, 1};
  const auto refuse_launches = [](const std::string& call) {
    return contains(call, "Launch") ? cudaErrorLaunchOutOfResources : cudaSuccess;
  };
  cudaError_t status = cudaSuccess;
  std::optional<int> ending;
  run_with_failures(refuse_launches, [&] {
    ending = capture_exit([&] { status = python_op(view, view, out.data(), 1, 1, nullptr); });
  });
  expect(!ending, "When the launch failed, your code ended the program, and Python with it.");
  expect_value("When the launch fails, the result", status, cudaErrorLaunchOutOfResources);
}
