// This process's memory: mapping it, protecting it and asking about it.
#pragma once

#include <cstdint>
#include <vector>

namespace wbw::os {

enum class Rights { None, Read, ReadWrite };

std::uint64_t page_size();
inline std::uint64_t page_start(std::uint64_t address) { return address - address % page_size(); }
/// Rounds a size or an address up.
inline std::uint64_t whole_pages(std::uint64_t bytes) {
  return page_start(bytes + page_size() - 1);
}

/// Zeros that cost nothing until they are touched. Null if there is no room.
void* map_pages(std::uint64_t bytes, Rights rights = Rights::ReadWrite);
void unmap_pages(void* start, std::uint64_t bytes);
bool protect_pages(void* start, std::uint64_t bytes, Rights rights);
/// Gives the memory back and takes all rights away, but keeps the addresses.
void discard_pages(void* start, std::uint64_t bytes);
void use_huge_pages(void* start, std::uint64_t bytes, bool is_wanted = true);

/// A file of zeros that lives in memory, or -1.
int make_memory_file(std::uint64_t bytes);
/// Opens what another process of this user has open, or gives -1.
int open_file_of(int process, int file);
void close_file(int file);
std::uint64_t size_of_file(int file);
bool write_at(int file, const void* data, std::uint64_t bytes, std::uint64_t offset);
/// Replaces pages by a shared view of a file, or for -1 by zeros.
bool map_file_at(void* start, std::uint64_t bytes, int file, std::uint64_t offset);

/// For each page, an odd number if it has been touched, or if the system cannot tell.
std::vector<unsigned char> touched_pages(void* start, std::uint64_t bytes);
bool is_mapped(std::uint64_t address);

/// Whether `bytes` from `address` surely run out of a local variable of the calling thread.
bool overruns_local_variable(std::uint64_t address, std::uint64_t bytes);

}  // namespace wbw::os
