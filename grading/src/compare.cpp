#include "grading/compare.hpp"

#include <algorithm>
#include <cmath>

#include "numbers.hpp"
#include "session.hpp"
#include "table.hpp"

namespace grading {
namespace {

constexpr std::size_t kElementsShown = 8;
constexpr std::size_t kColumnsShown = 4;
constexpr std::size_t kRowsShown = 4;

// Every comparison with NaN is false, so this asks whether a value is right, never if it is wrong.
bool is_close(long double actual, long double expected, Tolerance tolerance) {
  if (actual == expected) return true;
  return std::isfinite(expected) &&
         std::abs(actual - expected) <=
             tolerance.absolute + tolerance.relative * std::abs(expected);
}

std::string allowance(long double expected, Tolerance tolerance) {
  const auto margin =
      static_cast<float>(tolerance.absolute + tolerance.relative * std::abs(expected));
  return margin > 0 ? text(" (give or take ", margin, ")") : "";
}

struct Range {
  std::size_t begin;
  std::size_t end;
};

// At most `length` of `size` places, with a little before `focus`, to show where things go wrong.
Range window(std::size_t focus, std::size_t length, std::size_t size) {
  length = std::min(length, size);
  const std::size_t begin = std::min(focus - std::min(focus, length / 3), size - length);
  return {begin, begin + length};
}

class Comparison {
 public:
  Comparison(const ArrayView& actual, const ArrayView& expected, Tolerance tolerance,
             const std::vector<double>& margins)
      : actual_(actual), expected_(expected), tolerance_(tolerance), margins_(margins) {
    for (std::size_t i = 0; i < expected_.size(); ++i) {
      if (is_wrong(i) && wrong_count_++ == 0) first_ = i;
    }
  }

  bool passed() const { return wrong_count_ == 0; }
  std::size_t first_wrong() const { return first_; }

  // `shape` is null for a plain array.
  std::string summary(const std::string& name, const Shape* shape) const {
    const std::size_t size = expected_.size();
    return text(name, " is wrong in ", wrong_count_, " of ", counted(size, "element"), ".\n",
                wrong_count_ > 1 ? "The first, " : "That one, ", place(shape), ", should be ",
                expected_.exact_text(first_),
                allowance(expected_.value(first_), tolerance_at(first_)), ", but it is ",
                actual_.exact_text(first_), ".");
  }

  std::string excerpt(const Shape* shape) const {
    return indented(other_inputs()) + indented(shape != nullptr ? grids(*shape) : rows()) +
           "\n  (* marks a wrong value)";
  }

 private:
  Tolerance tolerance_at(std::size_t i) const {
    return margins_.empty() ? tolerance_ : Tolerance{margins_.at(i)};
  }

  bool is_wrong(std::size_t i) const {
    return !is_close(actual_.value(i), expected_.value(i), tolerance_at(i));
  }

  bool lines_up(const Input& input) const { return input.values.size() == expected_.size(); }

  std::string cell(const Numbers& values, std::size_t i) const {
    return values.brief_text(i) + (&values == &actual_ && is_wrong(i) ? "*" : " ");
  }

  std::string place(const Shape* shape) const {
    if (shape == nullptr) return text("element ", first_);
    const std::size_t row = first_ / shape->width;
    return text("element ", first_, " (",
                shape->depth > 1 ? text("layer ", row / shape->height, ", ") : "", "row ",
                row % shape->height, ", column ", first_ % shape->width, ")");
  }

  Lines other_inputs() const {
    Lines lines;
    for (const Input& input : session().inputs) {
      if (lines_up(input)) continue;
      const std::size_t size = input.values.size();
      std::string& line = lines.emplace_back(input.name + ":");
      for (std::size_t i = 0; i < std::min(size, kElementsShown); ++i) {
        line += " " + input.values.brief_text(i);
      }
      if (size > kElementsShown) line += text(" ... (", size, " in all)");
    }
    return lines;
  }

  Lines rows() const {
    const Range shown = window(first_, kElementsShown, expected_.size());
    Table table = {{"element"}};
    for (std::size_t i = shown.begin; i < shown.end; ++i) table[0].push_back(text(i, " "));
    const auto add_row = [&](const std::string& title, const Numbers& values) {
      auto& row = table.emplace_back(1, title);
      for (std::size_t i = shown.begin; i < shown.end; ++i) row.push_back(cell(values, i));
    };
    for (const Input& input : session().inputs) {
      if (lines_up(input)) add_row(input.name, input.values);
    }
    add_row("expected", expected_);
    add_row("yours", actual_);
    return lay_out(table);
  }

  // The cells around the first wrong one, within its layer.
  Lines grid(const std::string& title, const Numbers& values, Shape shape) const {
    const std::size_t width = shape.width;
    const std::size_t within_layer = first_ % (width * shape.height);
    const Range columns = window(within_layer % width, kColumnsShown, width);
    const Range rows = window(within_layer / width, kRowsShown, shape.height);

    Table table = {{"column"}};
    for (std::size_t x = columns.begin; x < columns.end; ++x) table[0].push_back(text(x, " "));
    for (std::size_t y = rows.begin; y < rows.end; ++y) {
      auto& row = table.emplace_back(1, text("row ", y));
      for (std::size_t x = columns.begin; x < columns.end; ++x) {
        row.push_back(cell(values, first_ - within_layer + y * width + x));
      }
    }
    Lines lines = lay_out(table);
    lines.insert(lines.begin(), title);
    return lines;
  }

  Lines grids(Shape shape) const {
    std::vector<Lines> inputs;
    for (const Input& input : session().inputs) {
      if (lines_up(input)) inputs.push_back(grid(input.name, input.values, shape));
    }
    Lines lines = side_by_side(inputs);
    if (!lines.empty()) lines.emplace_back();
    const Lines results =
        side_by_side({grid("expected", expected_, shape), grid("yours", actual_, shape)});
    lines.insert(lines.end(), results.begin(), results.end());
    return lines;
  }

  Numbers actual_;
  Numbers expected_;
  Tolerance tolerance_;
  const std::vector<double>& margins_;
  std::size_t wrong_count_ = 0;
  std::size_t first_ = 0;
};

void compare(const std::string& name, const ArrayView& actual, const ArrayView& expected,
             const Shape* shape, Tolerance tolerance, const std::vector<double>& margins = {}) {
  if (shape != nullptr && shape->count() != expected.count) {
    fail_for_faulty_test("the expected values of " + name + " do not fill its shape");
  }
  expect(actual.count == expected.count,
         text(name, " should have ", counted(expected.count, "element"), ", but it has ",
              actual.count, "."));

  const Comparison comparison(actual, expected, tolerance, margins);
  if (comparison.passed()) return;
  fail(comparison.summary(name, shape) +
       describe_writer(actual.address_of(comparison.first_wrong()), actual.on_device) + "\n" +
       comparison.excerpt(shape));
}

}  // namespace

void expect_equal(const std::string& name, const ArrayView& actual, const ArrayView& expected) {
  compare(name, actual, expected, nullptr, {});
}

void expect_equal(const std::string& name, const ArrayView& actual, const ArrayView& expected,
                  Shape shape) {
  compare(name, actual, expected, &shape, {});
}

void expect_near(const std::string& name, const ArrayView& actual, const ArrayView& expected,
                 Tolerance tolerance) {
  compare(name, actual, expected, nullptr, tolerance);
}

void expect_near(const std::string& name, const ArrayView& actual, const ArrayView& expected,
                 Shape shape, Tolerance tolerance) {
  compare(name, actual, expected, &shape, tolerance);
}

void expect_within(const std::string& name, const ArrayView& actual, const ArrayView& expected,
                   const std::vector<double>& margins) {
  compare(name, actual, expected, nullptr, {}, margins);
}

void expect_within(const std::string& name, const ArrayView& actual, const ArrayView& expected,
                   Shape shape, const std::vector<double>& margins) {
  compare(name, actual, expected, &shape, {}, margins);
}

void show_input(const std::string& name, const ArrayView& values) {
  session().inputs.push_back({name, Numbers(values)});
}

void expect_value_near(const std::string& what, double actual, double expected,
                       Tolerance tolerance) {
  if (is_close(actual, expected, tolerance)) return;
  fail(text(what, " should be ", expected, allowance(expected, tolerance), ", but it is ", actual,
            "."));
}

}  // namespace grading
