// What the tests of a radix pass and of the whole sort share.
#pragma once

#include <algorithm>
#include <climits>
#include <grading/grading.hpp>
#include <numeric>

using Order = std::function<void(const unsigned* keys, const unsigned* values, unsigned* keys_out,
                                 unsigned* values_out)>;

// Random keys, in which only the bits of `mask` may be set.
inline std::vector<unsigned> random_keys(int n, unsigned mask = UINT_MAX) {
  const std::vector<unsigned char> bytes = grading::random_bytes(4 * n);
  std::vector<unsigned> keys(n);
  for (int i = 0; i < 4 * n; ++i) keys[i / 4] = (keys[i / 4] << 8 | bytes[i]);
  for (unsigned& key : keys) key &= mask;
  return keys;
}

// Says so if the only fault is the order among keys that agree in `bits`. Values rise in the input.
inline void expect_stable(const std::vector<unsigned>& keys, const std::vector<unsigned>& values,
                          const std::vector<unsigned>& expected_values, unsigned bits) {
  std::vector<unsigned> mended = values;
  for (size_t first = 0, end = 0; first < keys.size(); first = end) {
    while (end < keys.size() && (keys[end] & bits) == (keys[first] & bits)) ++end;
    std::sort(mended.begin() + first, mended.begin() + end);
  }
  if (values == expected_values || mended != expected_values) return;
  const size_t place =
      std::mismatch(values.begin(), values.end(), mended.begin()).first - values.begin();
  grading::fail(grading::text(
      "The order is not stable. Place ", place, " has the key from index ", values[place] / 3,
      ", but the one from index ", mended[place] / 3,
      " ties with it and should come first.\nKeys that tie must take their places in order: by "
      "tile, by warp, by row and by lane. Tickets from an atomic come in any order."));
}

// Expects `order` to be a stable sort by `key & bits`.
inline grading::Run check_order(const std::vector<unsigned>& keys, bool has_values, unsigned bits,
                                const Order& order) {
  using namespace grading;
  std::vector<unsigned> indices(keys.size());
  std::iota(indices.begin(), indices.end(), 0);
  std::stable_sort(indices.begin(), indices.end(),
                   [&](unsigned a, unsigned b) { return (keys[a] & bits) < (keys[b] & bits); });
  // A value tells where its key came from, but cannot be made up from the index.
  const std::vector<int> noise = random_ints(keys.size(), 0, 2);
  std::vector<unsigned> values;
  std::vector<unsigned> expected_keys;
  std::vector<unsigned> expected_values;
  for (const unsigned index : indices) {
    expected_keys.push_back(keys[index]);
    if (!has_values) continue;
    values.push_back(3 * values.size() + noise[values.size()]);
    expected_values.push_back(3 * index + noise[index]);
  }
  const DeviceArray<unsigned> device_keys(keys);
  const DeviceArray<unsigned> device_values(values);
  const auto keys_out = DeviceArray<unsigned>::poisoned(keys.size());
  const auto values_out = DeviceArray<unsigned>::poisoned(values.size());
  show_input("keys", keys);

  Run ran = run(
      [&] { order(device_keys.data(), device_values.data(), keys_out.data(), values_out.data()); });

  if (has_values) expect_stable(expected_keys, values_out.to_host(), expected_values, bits);
  expect_equal("keys_out", keys_out, expected_keys);
  expect_equal("values_out", values_out, expected_values);
  expect_kernel_wrote(ran, "keys_out", keys_out);
  expect_equal("keys", device_keys, keys);
  expect_equal("values", device_values, values);
  return ran;
}

// The emulator happens to hand out tickets in the order of the threads, so no result can show that
// an answer relies on that. With few digits, one ticket for each digit of a row stays allowed.
inline void expect_no_tickets(const grading::Run& ran, int keys, int passes) {
  grading::expect_at_most(
      ran, "atomics", 3ULL * keys * passes / 2,
      "Does each key take a ticket with atomicAdd? A GPU may hand those out in any order, and the "
      "result is then not stable. Rank the keys of a row with a match, and let one lane for each "
      "digit move its counter on. The counters end up holding the warp's counts.");
}
