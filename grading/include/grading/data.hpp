/// @file
/// Inputs for tests: sizes, seeded values and poison.
#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <vector>

namespace grading {

/// The sides of a row-major array, in the order of `dim3`: `width` varies fastest.
struct Shape {
  int width = 0;   ///< Columns.
  int height = 1;  ///< Rows.
  int depth = 1;   ///< Layers.

  /// The number of elements.
  std::size_t count() const { return static_cast<std::size_t>(width) * height * depth; }
};

/// Nothing, one element, either side of a warp, just over a block, and several ragged blocks.
inline constexpr std::initializer_list<int> kSizes = {0, 1, 31, 33, 257, 1000};

/// kSizes without 0, for a task that promises at least one element or tests 0 by itself.
inline constexpr std::initializer_list<int> kPositiveSizes = {1, 31, 33, 257, 1000};

/// Enough floats for the rules to tell a grid that grows with the input from four blocks.
inline constexpr int kLargeSize = 200'003;

/// One cell, then wide and tall matrices that no usual block divides.
inline constexpr std::initializer_list<Shape> kMatrixShapes = {{1, 1},  {3, 2},   {2, 5},  {33, 7},
                                                               {5, 35}, {257, 3}, {45, 67}};

/// Large enough for the rules to tell a grid that grows with the input from four blocks.
inline constexpr Shape kLargeMatrix = {501, 399};

/// Runs `body` for each size, smallest first. The first failure ends the test and names `n`.
void for_each_size(std::vector<int> sizes, const std::function<void(int n)>& body);

/// Runs `body` for each shape, smallest first. The first failure ends the test and names the sides.
void for_each_shape(std::vector<Shape> shapes, const std::function<void(Shape shape)>& body);

/// @name Seeded values
/// Each call gives new values. They depend only on `COURSE_SEED` and on the calls that the test
/// has made so far. Both ends of a range may occur.
/// @{
int random_int(int low, int high);
std::vector<int> random_ints(std::size_t count, int low = -99, int high = 99);
std::vector<unsigned char> random_bytes(std::size_t count);
std::vector<float> random_floats(std::size_t count, float low = -1, float high = 1);

/// Quarters from -99 to 99. They are short to print, and `a * b + c` of them is exact however it is
/// computed, so results need no tolerance.
std::vector<float> random_exact_floats(std::size_t count);
/// @}

/// Fills elements with a pattern that is NaN as a float of 16 bits or more, and huge as an `int`.
void fill_with_poison(void* elements, std::size_t count, std::size_t element_size);

/// A host array for an answer to fill. Comparisons show the elements that it left alone as `unset`.
template <typename T>
std::vector<T> poisoned(std::size_t count) {
  std::vector<T> values(count);
  fill_with_poison(values.data(), count, sizeof(T));
  return values;
}

}  // namespace grading
