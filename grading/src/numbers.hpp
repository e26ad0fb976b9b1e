// A host copy of an array of numbers of any type.
#pragma once

#include <string>
#include <vector>

#include "grading/device_array.hpp"

namespace grading {

std::vector<unsigned char> bytes_of(const ArrayView& view);

// Who wrote the byte at `address`, as a sentence after a newline. Nothing where that is not known.
std::string describe_writer(const void* address, bool on_device);

class Numbers {
 public:
  Numbers() = default;
  explicit Numbers(const ArrayView& view);

  std::size_t size() const { return bytes_.size() / element_size_; }
  // A long double holds every 64-bit integer exactly.
  long double value(std::size_t index) const;
  // Whether the element still holds poison. Never for types so narrow that it could be a result.
  bool is_unset(std::size_t index) const;
  std::string exact_text(std::size_t index) const;
  // Short enough for a table.
  std::string brief_text(std::size_t index) const;

 private:
  template <typename T>
  T read(std::size_t index) const;

  std::vector<unsigned char> bytes_;
  std::size_t element_size_ = 1;
  ArrayView::Kind kind_ = ArrayView::Kind::Unsigned;
  float (*widen_)(const void*) = nullptr;
};

}  // namespace grading
