// Text that may grow too long to keep in memory.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>

namespace wbw::os {

/// All but its end is in a temporary file that has no name, unless the system refuses that.
class Spool {
 public:
  Spool() = default;
  ~Spool();
  Spool(const Spool&) = delete;
  Spool& operator=(const Spool&) = delete;

  void append(const std::string& text);
  bool is_empty() const { return file_bytes_ == 0 && end_.empty(); }
  /// `out` fails if the text cannot be read back.
  void copy_to(std::ostream& out) const;

 private:
  int file_ = -1;
  std::uint64_t file_bytes_ = 0;
  bool is_refused_ = false;
  std::string end_;
};

}  // namespace wbw::os
