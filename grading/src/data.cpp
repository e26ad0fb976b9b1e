#include "grading/data.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <random>

#include "grading/test.hpp"
#include "grading/text.hpp"
#include "session.hpp"

namespace grading {
namespace {

// The standard fixes this engine's output but not that of its distributions, which are therefore
// not used: a grade must not depend on the C++ library.
std::mt19937_64 engine;

template <typename T, typename Draw>
std::vector<T> draw_values(std::size_t count, Draw draw) {
  std::vector<T> values(count);
  for (T& value : values) value = static_cast<T>(draw());
  session().drawn[reinterpret_cast<std::uintptr_t>(values.data())].assign(
      reinterpret_cast<const char*>(values.data()), count * sizeof(T));
  return values;
}

}  // namespace

void seed_data(std::uint64_t seed) { engine.seed(seed); }

void for_each_size(std::vector<int> sizes, const std::function<void(int)>& body) {
  if (sizes.empty()) fail_for_faulty_test("it has no sizes to try");
  std::sort(sizes.begin(), sizes.end());
  for (const int n : sizes) with_case(text("n = ", n), [&] { body(n); });
}

void for_each_shape(std::vector<Shape> shapes, const std::function<void(Shape)>& body) {
  if (shapes.empty()) fail_for_faulty_test("it has no shapes to try");
  std::stable_sort(shapes.begin(), shapes.end(),
                   [](Shape left, Shape right) { return left.count() < right.count(); });
  const bool volumes =
      std::any_of(shapes.begin(), shapes.end(), [](Shape shape) { return shape.depth != 1; });
  for (const Shape shape : shapes) {
    with_case(text("width = ", shape.width, ", height = ", shape.height,
                   volumes ? text(", depth = ", shape.depth) : ""),
              [&] { body(shape); });
  }
}

int random_int(int low, int high) {
  if (low > high) fail_for_faulty_test(text("no number lies from ", low, " to ", high));
  const auto choices = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
  return static_cast<int>(low + static_cast<std::int64_t>(engine() % choices));
}

std::vector<int> random_ints(std::size_t count, int low, int high) {
  return draw_values<int>(count, [&] { return random_int(low, high); });
}

std::vector<unsigned char> random_bytes(std::size_t count) {
  return draw_values<unsigned char>(count, [] { return random_int(0, 255); });
}

std::vector<float> random_floats(std::size_t count, float low, float high) {
  constexpr int kSteps = 1 << 24;
  return draw_values<float>(
      count, [&] { return low + (double{high} - low) * random_int(0, kSteps) / kSteps; });
}

std::vector<float> random_exact_floats(std::size_t count) {
  return draw_values<float>(count, [] { return random_int(-99 * 4, 99 * 4) / 4.0; });
}

void fill_with_poison(void* elements, std::size_t count, std::size_t element_size) {
  constexpr std::array<unsigned char, 4> kPattern = {0xA5, 0xA5, 0xFD, 0x7F};
  auto* bytes = static_cast<unsigned char*>(elements);
  // The upper two bytes are NaN in both formats of 16 bits.
  const std::size_t skipped = element_size == 2 ? 2 : 0;
  for (std::size_t i = 0; i < count * element_size; ++i) {
    bytes[i] = kPattern[skipped + i % element_size % kPattern.size()];
  }
}

}  // namespace grading
