// The progress of long launches, and how much memory the machine has left.
#include <fcntl.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <sstream>

#include "common/files.hpp"
#include "os/pages.hpp"
#include "os/room.hpp"
#include "os/spool.hpp"
#include "report/progress.hpp"

namespace wbw {
namespace {

/// What arrives at `reader` from a launch that takes its time.
std::string progress_shown(int writer, int reader) {
  std::FILE* stream = fdopen(writer, "w");
  {
    report::Progress progress(stream, "multiply", 1000);
    progress.show(2.9, 0);
    progress.show(3, 0);
    progress.show(3.5, 1);
    progress.show(10, 250);
    progress.show(600, 500);
  }
  std::fputs("$", stream);
  std::fflush(stream);
  std::string shown;
  for (char byte = 0; read(reader, &byte, 1) == 1 && byte != '$';) shown += byte;
  std::fclose(stream);
  close(reader);
  return shown;
}

TEST(Progress, IsOneLineOnATerminalAndIsRubbedOutAtTheEnd) {
  const int reader = posix_openpt(O_RDWR | O_NOCTTY);
  ASSERT_TRUE(reader >= 0 && grantpt(reader) == 0 && unlockpt(reader) == 0);
  const int writer = open(ptsname(reader), O_WRONLY | O_NOCTTY);
  ASSERT_GE(writer, 0);
  std::string expected = "\r\r";
  for (const std::string line : {"Emulating multiply: still in its first block after 3 s",
                                 "Emulating multiply: 25% of 1000 blocks, about 30 s left",
                                 "Emulating multiply: 50% of 1000 blocks, about 10 min left"}) {
    expected += line + "\r" + std::string(line.size(), ' ') + "\r";
  }
  EXPECT_EQ(progress_shown(writer, reader), expected);
}

TEST(Progress, IsNotWrittenToAPipe) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  EXPECT_EQ(progress_shown(ends[1], ends[0]), "");
}

TEST(Spool, GivesBackAllItsTextWithoutHoldingIt) {
  os::Spool spool;
  std::string expected;
  for (int i = 0; i < 100'000; ++i) {
    expected += std::to_string(i);
    spool.append(std::to_string(i));
  }
  std::ostringstream text;
  spool.copy_to(text);
  EXPECT_TRUE(text.str() == expected);
  const std::uint64_t before = os::resident_bytes();
  const std::string piece(1 << 16, 'x');
  for (int i = 0; i < 512; ++i) spool.append(piece);
  EXPECT_LT(os::resident_bytes(), before + (8 << 20));
}

TEST(AvailableMemory, IsTheLeastThatTheSystemAndAnyControlGroupAllow) {
  const TemporaryFolder root(fs::temp_directory_path());
  const auto put = [&](const std::string& path, const char* content) {
    fs::create_directories((root.path() / path).parent_path());
    write_file(root.path() / path, content);
  };
  EXPECT_GT(os::available_bytes(root.path()), std::uint64_t{1} << 50);
  put("proc/meminfo", "MemTotal: 900 kB\nMemAvailable: 70 kB\nSwapFree: 30 kB\n");
  put("proc/self/cgroup", "4:memory:/job\n0::/outer/inner\n");
  put("sys/fs/cgroup/outer/inner/memory.max", "max\n");
  EXPECT_EQ(os::available_bytes(root.path()), 102400U);
  put("sys/fs/cgroup/outer/memory.max", "9000\n");
  put("sys/fs/cgroup/outer/memory.current", "5000\n");
  put("sys/fs/cgroup/outer/memory.stat", "anon 4000\ninactive_file 700\nactive_file 300\n");
  EXPECT_EQ(os::available_bytes(root.path()), 5000U);
  put("sys/fs/cgroup/memory/memory.limit_in_bytes", "3000\n");
  put("sys/fs/cgroup/memory/memory.usage_in_bytes", "1000\n");
  EXPECT_EQ(os::available_bytes(root.path()), 2000U);
}

TEST(TouchedBytes, CountsWholePages) {
  const std::uint64_t bytes = 8 * os::page_size();
  auto* pages = static_cast<char*>(os::map_pages(bytes));
  os::use_huge_pages(pages, bytes, false);
  pages[1] = pages[bytes - 1] = 1;
  EXPECT_EQ(os::touched_bytes(pages + 1, bytes - 1), 2 * os::page_size());
  os::unmap_pages(pages, bytes);
}

}  // namespace
}  // namespace wbw
