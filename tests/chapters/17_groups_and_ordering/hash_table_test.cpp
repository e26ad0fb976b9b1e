#include "hash_table.hpp"

#include <algorithm>
#include <climits>
#include <grading/grading.hpp>
#include <unordered_map>
#include <unordered_set>
#include <utility>

using namespace grading;

namespace {

std::vector<int> any_keys(int n) { return random_ints(n, 0, INT_MAX); }

std::vector<int> picked_from(const std::vector<int>& choices, int n) {
  std::vector<int> keys = random_ints(n, 0, static_cast<int>(choices.size()) - 1);
  for (int& key : keys) key = choices[key];
  return keys;
}

std::vector<int> empty_table(int capacity) { return std::vector<int>(capacity, kEmpty); }

// The layout depends on which thread came first, so this checks what is true of every right one.
void expect_sound(const std::vector<int>& before, const std::vector<int>& table,
                  const std::vector<int>& keys) {
  const int capacity = static_cast<int>(table.size());
  const std::unordered_set<int> given(keys.begin(), keys.end());
  std::unordered_map<int, int> places;
  for (int slot = 0; slot < capacity; ++slot) {
    const int key = table[slot];
    if (key != before[slot] && (before[slot] != kEmpty || given.count(key) == 0)) {
      fail(text("Slot ", slot, " held ", before[slot], " before the call, and now holds ", key,
                ".\nOnly an empty slot may change, and only to one of the keys."));
    }
    if (key == kEmpty) continue;
    if (const auto [first, is_new] = places.emplace(key, slot); !is_new) {
      fail(text("The table holds key ", key, " twice, in slots ", first->second, " and ", slot,
                ".\nA thread that loses a slot may have lost it to its own key."));
    }
    for (int passed = home_of(key, capacity); passed != slot; passed = (passed + 1) % capacity) {
      if (table[passed] != kEmpty) continue;
      fail(text("Key ", key, " is in slot ", slot, ", but a search from its home, slot ",
                home_of(key, capacity), ", would stop at the empty slot ", passed, "."));
    }
  }
}

// Leaves in `contents` what the table then holds.
Run check_insert(const std::vector<int>& wanted, std::vector<int>& contents) {
  const int n = static_cast<int>(wanted.size());
  const int capacity = static_cast<int>(contents.size());
  const DeviceArray<int> keys(wanted), table(contents);
  const auto slots = DeviceArray<int>::poisoned(n);

  Run ran = run([&] { insert_keys(keys.data(), n, table.data(), capacity, slots.data()); });

  const std::vector<int> before = std::exchange(contents, table.to_host());
  expect_sound(before, contents, wanted);
  const auto holds = [&](int key) { return std::count(contents.begin(), contents.end(), key) > 0; };
  const std::vector<int> found = slots.to_host();
  for (int i = 0; i < n; ++i) {
    const int slot = found[i];
    const bool is_slot = slot >= 0 && slot < capacity;
    if (is_slot ? contents[slot] == wanted[i]
                : slot == kNoRoom && !holds(kEmpty) && !holds(wanted[i])) {
      continue;
    }
    fail(text("keys[", i, "] is ", wanted[i], ", and slots[", i, "] is ", slot, ". But ",
              is_slot           ? text("that slot holds ", contents[slot],
                                       ".\nDid two threads both take that slot?")
              : slot == kNoRoom ? "the table has an empty slot, or holds that key."
                                : "the table has no such slot."));
  }
  expect_kernel_wrote(ran, "slots", slots);
  return ran;
}

void check_new_table(const std::string& what, const std::vector<int>& keys, int capacity) {
  with_case(text(what, ", and ", counted(capacity, "slot")), [&] {
    std::vector<int> table = empty_table(capacity);
    check_insert(keys, table);
  });
}

}  // namespace

GRADED_TEST(InsertsDifferentKeys, 2) {
  for (const int n : {0, 1, 31, 257}) check_new_table(counted(n, "key"), any_keys(n), 512);
  std::vector<int> rivals;
  for (int key = 0; rivals.size() < 5; ++key) {
    if (home_of(key, 8) == 6) rivals.push_back(key);
  }
  check_new_table("5 keys whose home is slot 6", rivals, 8);
}

GRADED_TEST(KeepsOneCopyOfEachKey, 3) {
  check_new_table("the key 0 twice", {0, 0}, 4);
  check_new_table("1000 keys of 50 kinds", picked_from(any_keys(50), 1000), 64);
  with_case("two calls that share some keys", [] {
    const std::vector<int> kinds = any_keys(300);
    std::vector<int> table = empty_table(512);
    check_insert(picked_from(kinds, 200), table);
    check_insert(picked_from(kinds, 1000), table);
  });
}

GRADED_TEST(SaysWhenThereIsNoRoom, 2) {
  check_new_table("3 keys", any_keys(3), 1);
  check_new_table("32 keys", any_keys(32), 32);
  check_new_table("257 keys of 70 kinds", picked_from(any_keys(70), 257), 32);
}

GRADED_TEST(UsesAtomicsOnlyToClaimSlots, 3) {
  require_emulator("count atomics");
  constexpr int kKinds = 2048;
  const std::string advice = "Look at a slot first, and swap only if it is empty.";
  const std::vector<int> keys = picked_from(any_keys(kKinds), 50'000);
  std::vector<int> table = empty_table(2 * kKinds);
  with_case(text(keys.size(), " keys of ", kKinds, " kinds"), [&] {
    const Run ran = check_insert(keys, table);
    expect_at_most(ran, "atomics", 2 * kKinds, advice);
  });
  with_case("1000 keys that are in the table already", [&] {
    expect_at_most(check_insert(picked_from(keys, 1000), table), "atomics", 0, advice);
  });
}
