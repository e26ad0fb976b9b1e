#include "core/memory.hpp"

#include <gtest/gtest.h>

#include "checks/footprint.hpp"

namespace wbw::core {
namespace {

TEST(Memory, TracesAStrayAddressToItsAllocation) {
  Memory memory;
  Region* first = memory.allocate(Region::Kind::Device, 1000, 0);
  Region* second = memory.allocate(Region::Kind::Device, 1000, 0);
  EXPECT_EQ(first->address % 256, 0U);
  EXPECT_EQ(memory.at(first->address + 999), first);
  EXPECT_EQ(memory.at(first->address + 1000), nullptr);
  EXPECT_EQ(memory.near(first->address + 4000), first);
  EXPECT_EQ(memory.near(second->address - 1), second);
  EXPECT_EQ(memory.near(0), nullptr);
}

TEST(Memory, RemembersWhatWasFreed) {
  Memory memory;
  Region* region = memory.allocate(Region::Kind::Device, 64, 1);
  EXPECT_EQ(memory.bytes_in_use(1, Region::Kind::Device), 64U);
  EXPECT_EQ(memory.bytes_in_use(0, Region::Kind::Device), 0U);
  memory.release(*region);
  EXPECT_NE(memory.allocate(Region::Kind::Device, 64, 0)->address, region->address);
  EXPECT_EQ(memory.at(region->address), nullptr);
  EXPECT_TRUE(memory.near(region->address)->is_freed);
  EXPECT_EQ(memory.bytes_in_use(1, Region::Kind::Device), 0U);
}

TEST(Memory, GivesVariablesAValueAndAllocationsNone) {
  Memory memory;
  EXPECT_EQ(memory.allocate(Region::Kind::Device, 8, 0)->shadow[7], 0);
  const Region* variable = memory.allocate(Region::Kind::Variable, 8, 0);
  EXPECT_EQ(variable->shadow, nullptr);
  EXPECT_EQ(variable->data[7], 0);
}

TEST(Memory, DoesWithoutTheShadowOfAFullRegionUntilItIsNeeded) {
  Memory memory;
  Region& region = *memory.allocate(Region::Kind::Device, 1 << 20, 0);
  shelve_shadow(region);
  EXPECT_EQ(region.shadow, nullptr);
  restore_shadow(region);
  shelve_shadow(region);
  ASSERT_NE(region.shadow, nullptr);
  EXPECT_EQ(region.shadow[0] & region.shadow[region.bytes - 1], 0xff);
}

TEST(Memory, LetsTheHostReachManagedMemoryAtItsAddress) {
  Memory memory;
  const Region* managed = memory.allocate(Region::Kind::Managed, 5000, 0);
  reinterpret_cast<std::uint8_t*>(managed->address)[4999] = 7;
  EXPECT_EQ(managed->data[4999], 7);
}

TEST(Memory, AdoptsHostMemoryOnlyUntilItIsReleased) {
  Memory memory;
  char buffer[100] = {};
  const auto address = reinterpret_cast<std::uint64_t>(buffer);
  Region* region = memory.adopt(Region::Kind::Registered, buffer, sizeof buffer, 0);
  EXPECT_EQ(memory.at(address + 99), region);
  EXPECT_FALSE(memory.is_device_address(address));
  memory.release(*region);
  EXPECT_EQ(memory.near(address), nullptr);
}

TEST(Memory, RefusesMoreThanItsAddressSpace) {
  Memory memory;
  EXPECT_EQ(memory.allocate(Region::Kind::Device, ~std::uint64_t{0}, 0), nullptr);
  EXPECT_EQ(memory.allocate(Region::Kind::Device, std::uint64_t{1} << 50, 0), nullptr);
  EXPECT_TRUE(memory.live().empty());
}

TEST(Memory, ReusesFreedAddressesButNeverLiveOnes) {
  constexpr std::uint64_t kBytes = std::uint64_t{1} << 32;
  Memory memory;
  Region* kept = memory.allocate(Region::Kind::Device, 16, 0);
  std::uint64_t previous = 0;
  bool has_wrapped = false;
  for (int i = 0; i < 5000; ++i) {
    Region* region = memory.allocate(Region::Kind::Device, kBytes, 0);
    ASSERT_NE(region, nullptr);
    has_wrapped = has_wrapped || region->address < previous;
    previous = region->address;
    memory.release(*region);
  }
  EXPECT_TRUE(has_wrapped);
  EXPECT_EQ(memory.at(kept->address), kept);
}

TEST(Region, IsNotFooledByAnOverflow) {
  Region region;
  region.address = 4096;
  region.bytes = 16;
  EXPECT_TRUE(region.contains(4100, 12));
  EXPECT_FALSE(region.contains(4100, 13));
  EXPECT_FALSE(region.contains(4095, 2));
  EXPECT_FALSE(region.contains(4100, ~std::uint64_t{0}));
}

TEST(ByteSet, TellsTouchingFromOverlapping) {
  checks::ByteSet low;
  checks::ByteSet high;
  low.add(4000, 96);
  low.add(9000, 0);
  high.add(4096, 5000);
  EXPECT_EQ(low.end(), 4096U);
  EXPECT_EQ(low.lowest_shared_with(high), std::nullopt);
  low.add(8191, 2);
  EXPECT_EQ(high.lowest_shared_with(low), 8191U);
}

}  // namespace
}  // namespace wbw::core
