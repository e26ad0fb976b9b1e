#include "os/spool.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <ostream>

#include "os/pages.hpp"

namespace wbw::os {
namespace {

constexpr std::uint64_t kSpoolPiece = 1 << 18;

int make_nameless_file() {
  const char* folder = std::getenv("TMPDIR");
  std::string path = std::string(folder != nullptr ? folder : "/tmp") + "/wbw-XXXXXX";
  const int file = mkostemp(path.data(), O_CLOEXEC);
  if (file >= 0) unlink(path.c_str());
  return file;
}

}  // namespace

Spool::~Spool() {
  if (file_ >= 0) close(file_);
}

void Spool::append(const std::string& text) {
  end_ += text;
  if (end_.size() < kSpoolPiece || is_refused_) return;
  if (file_ < 0) file_ = make_nameless_file();
  is_refused_ = !write_at(file_, end_.data(), end_.size(), file_bytes_);
  if (is_refused_) return;
  file_bytes_ += end_.size();
  end_.clear();
}

void Spool::copy_to(std::ostream& out) const {
  std::string piece(std::min(kSpoolPiece, file_bytes_), '\0');
  for (std::uint64_t done = 0; done < file_bytes_;) {
    const ssize_t bytes = pread(file_, piece.data(), std::min(kSpoolPiece, file_bytes_ - done),
                                static_cast<off_t>(done));
    if (bytes <= 0) return out.setstate(std::ios::badbit);
    out.write(piece.data(), bytes);
    done += bytes;
  }
  out << end_;
}

}  // namespace wbw::os
