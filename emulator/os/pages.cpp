#include "os/pages.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <string>

namespace wbw::os {
namespace {

constexpr int kPrivateZeros = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;

int protection(Rights rights) {
  if (rights == Rights::None) return PROT_NONE;
  return rights == Rights::Read ? PROT_READ : PROT_READ | PROT_WRITE;
}

}  // namespace

std::uint64_t page_size() {
  static const auto size = static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  return size;
}

void* map_pages(std::uint64_t bytes, Rights rights) {
  void* pages = mmap(nullptr, bytes, protection(rights), kPrivateZeros, -1, 0);
  return pages == MAP_FAILED ? nullptr : pages;
}

void unmap_pages(void* start, std::uint64_t bytes) { munmap(start, bytes); }

bool protect_pages(void* start, std::uint64_t bytes, Rights rights) {
  return mprotect(start, bytes, protection(rights)) == 0;
}

void discard_pages(void* start, std::uint64_t bytes) {
  static_cast<void>(mmap(start, bytes, PROT_NONE, kPrivateZeros | MAP_FIXED, -1, 0));
}

int make_memory_file(std::uint64_t bytes) {
  const int file = memfd_create("device memory", MFD_CLOEXEC);
  return file >= 0 && ftruncate(file, static_cast<off_t>(bytes)) == 0 ? file : -1;
}

int open_file_of(int process, int file) {
  const std::string path = "/proc/" + std::to_string(process) + "/fd/" + std::to_string(file);
  return open(path.c_str(), O_RDWR | O_CLOEXEC);
}

void close_file(int file) { close(file); }

std::uint64_t size_of_file(int file) { return lseek(file, 0, SEEK_END); }

bool write_at(int file, const void* data, std::uint64_t bytes, std::uint64_t offset) {
  for (std::uint64_t done = 0; done < bytes;) {
    const ssize_t written = pwrite(file, static_cast<const char*>(data) + done, bytes - done,
                                   static_cast<off_t>(offset + done));
    if (written <= 0) return false;
    done += written;
  }
  return true;
}

bool map_file_at(void* start, std::uint64_t bytes, int file, std::uint64_t offset) {
  const int kind = (file >= 0 ? MAP_SHARED : kPrivateZeros) | MAP_FIXED;
  return mmap(start, bytes, PROT_READ | PROT_WRITE, kind, file, static_cast<off_t>(offset)) !=
         MAP_FAILED;
}

void use_huge_pages(void* start, std::uint64_t bytes, bool is_wanted) {
  madvise(start, bytes, is_wanted ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
}

std::vector<unsigned char> touched_pages(void* start, std::uint64_t bytes) {
  std::vector<unsigned char> pages(whole_pages(bytes) / page_size(), 1);
  mincore(start, bytes, pages.data());
  return pages;
}

bool is_mapped(std::uint64_t address) {
  return msync(reinterpret_cast<void*>(page_start(address)), 1, MS_ASYNC) == 0;
}

}  // namespace wbw::os
