/// @file
/// Comparing results. NaN never passes.
#pragma once

#include <string>
#include <type_traits>

#include "grading/data.hpp"
#include "grading/device_array.hpp"
#include "grading/test.hpp"
#include "grading/text.hpp"

namespace grading {

/// A value passes within `absolute + relative * |expected|` of the expected one.
struct Tolerance {
  double absolute = 0;
  double relative = 0;
};

/// Expects arrays of numbers to be equal. Otherwise it shows the cells around the first wrong one,
/// and on the emulator who wrote it. `name` is what the task calls the array.
void expect_equal(const std::string& name, const ArrayView& actual, const ArrayView& expected);

/// expect_equal() for a matrix or a volume.
void expect_equal(const std::string& name, const ArrayView& actual, const ArrayView& expected,
                  Shape shape);

/// expect_equal() with a tolerance.
void expect_near(const std::string& name, const ArrayView& actual, const ArrayView& expected,
                 Tolerance tolerance);

/// expect_equal() with a tolerance, for a matrix or a volume.
void expect_near(const std::string& name, const ArrayView& actual, const ArrayView& expected,
                 Shape shape, Tolerance tolerance);

/// expect_near() where each element has a margin of its own, as a sum has, whose error grows with
/// the size of its terms.
void expect_within(const std::string& name, const ArrayView& actual, const ArrayView& expected,
                   const std::vector<double>& margins);

/// expect_within() for a matrix or a volume.
void expect_within(const std::string& name, const ArrayView& actual, const ArrayView& expected,
                   Shape shape, const std::vector<double>& margins);

/// Has a failing comparison show this input too, until the current case ends.
void show_input(const std::string& name, const ArrayView& values);

/// Expects one number, `bool` or `cudaError_t`. `what` opens the sentence: "add(2, 7)".
template <typename T>
void expect_value(const std::string& what, const T& actual, const std::common_type_t<T>& expected) {
  if (actual == expected) return;
  fail(text(what, " should be ", expected, ", but it is ", actual, "."));
}

/// expect_value() with a tolerance.
void expect_value_near(const std::string& what, double actual, double expected,
                       Tolerance tolerance);

}  // namespace grading
