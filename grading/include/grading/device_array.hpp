/// @file
/// Device memory that a test owns and lends to an answer.
#pragma once

#include <cstddef>
#include <type_traits>
#include <vector>

#include "grading/data.hpp"

namespace grading {

/// The untyped part of DeviceArray.
class DeviceBytes {
 public:
  /// Allocates `size` bytes and, unless `contents` is null, copies them from there.
  DeviceBytes(const void* contents, std::size_t size);
  ~DeviceBytes();
  DeviceBytes(const DeviceBytes&) = delete;
  DeviceBytes& operator=(const DeviceBytes&) = delete;

  void* data() const { return data_; }
  std::size_t size() const { return size_; }

 private:
  void* data_ = nullptr;
  std::size_t size_;
  int resets_before_;  // A later device reset has freed the memory already.
};

/// Copies from the device to the host, and fails the test if it cannot.
void copy_to_host(void* host, const void* device, std::size_t size);

/// An array in device memory. On the emulator it has exactly its size, so any overrun is a finding.
/// On a GPU it lies between guard zones, and a write to them fails the test.
template <typename T>
class DeviceArray {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  /// A copy of `values`.
  explicit DeviceArray(const std::vector<T>& values) : DeviceArray(values.data(), values.size()) {}

  /// An output, filled with poison. To the emulator it is initialised: reading it is no finding.
  static DeviceArray poisoned(std::size_t count) {
    return DeviceArray(grading::poisoned<T>(count));
  }

  /// As `cudaMalloc` leaves it, so that reading before writing is a finding. On a GPU, poisoned.
  static DeviceArray uninitialized(std::size_t count) { return DeviceArray(nullptr, count); }

  /// The device pointer; null if the array is empty.
  T* data() const { return static_cast<T*>(bytes_.data()); }
  std::size_t size() const { return bytes_.size() / sizeof(T); }

  /// What the array holds now.
  std::vector<T> to_host() const {
    std::vector<T> values(size());
    copy_to_host(values.data(), data(), bytes_.size());
    return values;
  }

 private:
  DeviceArray(const T* values, std::size_t count) : bytes_(values, count * sizeof(T)) {}

  DeviceBytes bytes_;
};

/// Any array, on either side, as checks receive it. It is made implicitly and owns nothing.
struct ArrayView {
  enum class Kind { Signed, Unsigned, Floating, Other };

  template <typename T>
  ArrayView(const T* elements, std::size_t element_count, bool in_device_memory = false)
      : data(elements),
        count(element_count),
        element_size(sizeof(T)),
        kind(std::is_floating_point_v<T> ? Kind::Floating
             : std::is_signed_v<T>       ? Kind::Signed
             : std::is_unsigned_v<T>     ? Kind::Unsigned
                                         : Kind::Other),
        on_device(in_device_memory) {
    if constexpr (std::is_class_v<T> && std::is_constructible_v<float, T>) {
      kind = Kind::Floating;
      widen = [](const void* element) {
        return static_cast<float>(*static_cast<const T*>(element));
      };
    }
  }

  template <typename T>
  ArrayView(const std::vector<T>& values) : ArrayView(values.data(), values.size()) {}

  template <typename T>
  ArrayView(const DeviceArray<T>& values) : ArrayView(values.data(), values.size(), true) {}

  /// Where element `index` begins.
  const void* address_of(std::size_t index) const {
    return static_cast<const char*>(data) + index * element_size;
  }

  const void* data;
  std::size_t count;
  std::size_t element_size;
  Kind kind;
  bool on_device;
  float (*widen)(const void* element) = nullptr;  ///< For `half` and the other narrow floats.
};

}  // namespace grading
