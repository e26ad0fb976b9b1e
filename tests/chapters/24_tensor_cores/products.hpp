// What the tests of this chapter's four matrix products share.
#pragma once

#include <cmath>
#include <grading/grading.hpp>

template <typename T>
using Multiply = void (*)(const T*, const T*, T*, int width, int height, int depth);

template <typename T>
grading::Run check_product(Multiply<T> multiply, grading::Shape shape) {
  using namespace grading;
  const auto random_matrix = [](int count) {
    const std::vector<float> values = random_floats(count);
    return std::vector<T>(values.begin(), values.end());
  };
  const std::vector<T> a = random_matrix(shape.height * shape.depth);
  const std::vector<T> b = random_matrix(shape.depth * shape.width);
  const std::vector<float> wide_a(a.begin(), a.end());
  const std::vector<float> wide_b(b.begin(), b.end());
  const Shape result{shape.width, shape.height};
  std::vector<double> expected;
  std::vector<double> margins;
  for (int y = 0; y < shape.height; ++y) {
    for (int x = 0; x < shape.width; ++x) {
      const float* const row = &wide_a[y * shape.depth];
      const float* const column = &wide_b[x];
      double sum = 0;
      double size = 0;
      for (int k = 0; k < shape.depth; ++k) {
        const double term = double{row[k]} * column[k * shape.width];
        sum += term;
        size += term < 0 ? -term : term;
      }
      // Each addition may drop a float's last bit. A half is then rounded once, or is subnormal.
      const double drift = shape.depth * 0x1p-23 * size;
      const double rounding = sizeof(T) == 2 ? 0x1p-11 * (std::abs(sum) + drift) + 0x1p-25 : 0;
      expected.push_back(sum);
      margins.push_back(drift + rounding);
    }
  }
  const DeviceArray<T> device_a(a);
  const DeviceArray<T> device_b(b);
  const auto c = DeviceArray<T>::poisoned(result.count());

  Run ran = run([&] {
    multiply(device_a.data(), device_b.data(), c.data(), shape.width, shape.height, shape.depth);
  });

  expect_within("c", c, expected, result, margins);
  expect_kernel_wrote(ran, "c", c);
  return ran;
}

template <typename T>
void check_products(Multiply<T> multiply, const std::vector<grading::Shape>& shapes) {
  grading::for_each_shape(shapes, [&](grading::Shape shape) { check_product(multiply, shape); });
}

// Each side is both shorter and longer than any usual tile or strip.
template <typename T>
void check_ragged_products(Multiply<T> multiply) {
  constexpr int kUnit = 16 / sizeof(T);
  check_products(multiply, {{kUnit, 1, kUnit},
                            {3 * kUnit, 67, 17 * kUnit},
                            {256 + kUnit, 3, kUnit},
                            {kUnit, 259, 3 * kUnit}});
}

// What a block must load if its tile of c has this side.
template <typename T>
void expect_tiles_of(int side, const grading::Run& ran, grading::Shape shape) {
  grading::expect_at_most(
      ran, "global_load_bytes", 2 * sizeof(T) * shape.count() / side,
      grading::text("A block should load each strip once, into shared memory, and compute a tile "
                    "of at least ",
                    side, " x ", side, " cells from it."));
}

// Sums in local memory would cost a request for each instruction that adds to them.
inline void expect_sums_in_registers(const grading::Run& ran, unsigned long long instructions) {
  for (const char* counter : {"local_load_requests", "local_store_requests"}) {
    grading::expect_at_most(
        ran, counter, instructions / 4,
        "Your sums are in local memory. Put #pragma unroll before each loop over them, and give a "
        "thread no more than 128.");
  }
}

template <typename T>
void check_a_growing_grid(Multiply<T> multiply) {
  constexpr int kUnit = 16 / sizeof(T);
  grading::for_each_shape({{kUnit, 768, kUnit}}, [&](grading::Shape shape) {
    grading::expect_blocks(check_product(multiply, shape), 3);
  });
}

inline void expect_tensor_cores(const grading::Run& ran, grading::Shape shape) {
  const auto made = ran.counter("matrix_multiply_adds");
  grading::expect(made >= shape.count(),
                  grading::text("The result is right, but tensor cores made only ", made,
                                " of its ", shape.count(), " multiply-adds."));
}

inline void expect_asynchronous_copies(const grading::Run& ran) {
  const auto copied = ran.counter("async_copy_bytes");
  const auto loaded = ran.counter("global_load_bytes");
  grading::expect(copied >= loaded,
                  grading::text("The result is right, but asynchronous copies brought only ",
                                copied, " of the ", loaded,
                                " bytes that were loaded.\nFetch both strips with copy_async."));
}

inline void expect_a_pipeline(const grading::Run& ran) {
  expect_asynchronous_copies(ran);
  const auto overlapped = ran.counter("overlapped_copy_bytes");
  const auto copied = ran.counter("async_copy_bytes");
  grading::expect(
      2 * overlapped >= copied,
      grading::text("The result is right, but only ", overlapped, " of the ", copied,
                    " copied bytes travelled while the block worked on other strips.\nStart a "
                    "later round's copies before this round's arithmetic, and wait for them only "
                    "when their own round comes."));
}
