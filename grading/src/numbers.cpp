#include "numbers.hpp"

#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>

#include "backend.hpp"
#include "grading/test.hpp"
#include "grading/text.hpp"
#include "session.hpp"

namespace grading {

using Kind = ArrayView::Kind;

std::vector<unsigned char> bytes_of(const ArrayView& view) {
  std::vector<unsigned char> bytes(view.count * view.element_size);
  if (view.on_device) {
    copy_to_host(bytes.data(), view.data, bytes.size());
  } else if (!bytes.empty()) {
    std::memcpy(bytes.data(), view.data, bytes.size());
  }
  return bytes;
}

std::string describe_writer(const void* address, bool on_device) {
  const std::vector<Launch> launches = backend::launches();
  if (backend::has_library_work(backend::calls()) && !backend::writer_of(address)) return "";
  if (launches.empty()) return on_device ? "\nNo kernel has been launched." : "";
  if (!on_emulator()) return "";
  if (const std::optional<Writer> writer = backend::writer_of(address)) {
    return text("\nIt was written by ", *writer, ", at ", writer->where, ".");
  }
  return text(
      on_device ? "\nNo thread wrote it." : "\nNo thread wrote it, or it was not copied back.",
      " The last launch had a grid of ", launches.back().grid, " and blocks of ",
      launches.back().block, ".");
}

Numbers::Numbers(const ArrayView& view)
    : bytes_(bytes_of(view)),
      element_size_(view.element_size),
      kind_(view.kind),
      widen_(view.widen) {
  if (kind_ == Kind::Other || element_size_ > sizeof(double)) {
    fail_for_faulty_test("only arrays of plain numbers can be compared");
  }
}

template <typename T>
T Numbers::read(std::size_t index) const {
  T element;
  std::memcpy(&element, &bytes_[index * sizeof(T)], sizeof(T));
  return element;
}

long double Numbers::value(std::size_t index) const {
  if (widen_ != nullptr) return widen_(&bytes_[index * element_size_]);
  if (kind_ == Kind::Floating) {
    return element_size_ == sizeof(float) ? read<float>(index) : read<double>(index);
  }
  const auto whole = [&](auto as_signed) -> long double {
    using Signed = decltype(as_signed);
    if (kind_ == Kind::Signed) return read<Signed>(index);
    return read<std::make_unsigned_t<Signed>>(index);
  };
  switch (element_size_) {
    case 1: return whole(std::int8_t{});
    case 2: return whole(std::int16_t{});
    case 4: return whole(std::int32_t{});
    default: return whole(std::int64_t{});
  }
}

bool Numbers::is_unset(std::size_t index) const {
  std::array<unsigned char, sizeof(double)> poison{};
  fill_with_poison(poison.data(), 1, element_size_);
  return (element_size_ >= sizeof(int) || (widen_ != nullptr && element_size_ > 1)) &&
         std::memcmp(&bytes_[index * element_size_], poison.data(), element_size_) == 0;
}

std::string Numbers::exact_text(std::size_t index) const {
  if (is_unset(index)) return "unset";
  switch (kind_) {
    case Kind::Signed: return to_text(static_cast<long long>(value(index)));
    case Kind::Unsigned: return to_text(static_cast<unsigned long long>(value(index)));
    default:
      return element_size_ <= sizeof(float) ? to_text(static_cast<float>(value(index)))
                                            : to_text(read<double>(index));
  }
}

std::string Numbers::brief_text(std::size_t index) const {
  constexpr std::size_t kLongest = 9;
  std::string exact = exact_text(index);
  if (kind_ != Kind::Floating || exact.size() <= kLongest) return exact;
  std::array<char, 32> digits{};
  std::snprintf(digits.data(), digits.size(), "%.5Lg", value(index));
  return digits.data();
}

}  // namespace grading
