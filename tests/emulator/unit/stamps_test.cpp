// The race check's table must give back exactly what it was given, however it packs its pages.
#include "checks/stamps.hpp"

#include <gtest/gtest.h>

#include <random>

namespace wbw::checks {
namespace {

constexpr std::uint64_t kManyBytes = 1 << 20;

void put_stamp(StampTable& table, StampTable::Column column, std::uint64_t key, unsigned bytes,
               Stamp stamp) {
  StampTable::Page& page = table.page_for(key, bytes);
  table.set(page, column, key % StampTable::kPageBytes >> page.cell_shift, stamp);
}

std::uint64_t bits_at(StampTable& table, StampTable::Column column, std::uint64_t key) {
  const StampTable::Page& page = table.page_for(key, 4);
  return core::bit_cast<std::uint64_t>(
      page.get(column, key % StampTable::kPageBytes >> page.cell_shift));
}

/// Uses so much other memory that all earlier pages get packed.
void move_on(StampTable& table, std::uint64_t start) {
  for (std::uint32_t word = 0; word < kManyBytes; ++word)
    put_stamp(table, StampTable::kFirstUse, start + std::uint64_t{4} * word, 4, {word, 0, 1});
}

TEST(StampTable, KeepsEveryStampOfPackedPages) {
  std::mt19937_64 random(1);
  StampTable table;
  std::vector<std::tuple<StampTable::Column, std::uint64_t, Stamp>> given;
  for (unsigned page = 0; page < 120; ++page) {
    const unsigned bytes = 1U << page % 3;
    const unsigned period = 1 + page % 5;
    const auto column = static_cast<StampTable::Column>(page / 40);
    for (unsigned cell = 0; cell < StampTable::kPageBytes / bytes; ++cell) {
      if (page % 4 == 1 && random() % 8 == 0) continue;
      const Stamp stamp = page % 4 == 0 ? core::bit_cast<Stamp>(random() | ~0ULL << 63)
                                        : Stamp{~0U - 50 + cell / period, page, 1 + cell % period};
      given.emplace_back(column, page * StampTable::kPageBytes + std::uint64_t{cell} * bytes,
                         stamp);
      put_stamp(table, column, std::get<1>(given.back()), bytes, stamp);
    }
  }
  table.page_for(0, 4).has_atomics = true;
  move_on(table, kManyBytes);
  EXPECT_LT(table.open_bytes(), 2 * kManyBytes);
  for (const auto& [column, key, stamp] : given)
    ASSERT_EQ(bits_at(table, column, key), core::bit_cast<std::uint64_t>(stamp)) << key;
  EXPECT_TRUE(table.page_for(0, 4).has_atomics);
  EXPECT_FALSE(table.page_for(StampTable::kPageBytes, 4).has_atomics);
}

TEST(StampTable, FindsConflictsInPackedPages) {
  StampTable writer;
  StampTable reader;
  put_stamp(writer, StampTable::kWrite, 41, 1, {1, 0, 1});
  put_stamp(reader, StampTable::kFirstUse, 44, 4, {2, 0, 1});
  move_on(writer, kManyBytes);
  move_on(reader, kManyBytes);
  EXPECT_FALSE(writer.conflicts_with(reader, ~0ULL));
  put_stamp(reader, StampTable::kFirstUse, 40, 4, {2, 0, 1});
  EXPECT_TRUE(reader.conflicts_with(writer, ~0ULL));
}

}  // namespace
}  // namespace wbw::checks
