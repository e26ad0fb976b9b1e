#include "aggregated_atomics.hpp"

#include <algorithm>
#include <grading/grading.hpp>
#include <set>

using namespace grading;

namespace {

// Each customer wants one of `choices` desks, which lie `spacing` apart, or sometimes none.
std::vector<int> customers(int n, int choices, int spacing = 1) {
  std::vector<int> desks = random_ints(n, 0, choices - 1);
  for (int i = 0; i < n; ++i)
    desks[i] = i > 0 && random_int(0, 3) == 0 ? kNone : desks[i] * spacing;
  return desks;
}

Run check_tickets(const std::vector<int>& wanted) {
  const int n = static_cast<int>(wanted.size());
  const int last_desk = n == 0 ? 0 : *std::max_element(wanted.begin(), wanted.end());
  const std::vector<int> before = random_ints(last_desk + 1, 1, 99);
  std::vector<int> after = before;
  for (const int desk : wanted) {
    if (desk != kNone) ++after[desk];
  }
  const DeviceArray<int> desks(wanted), counters(before);
  const auto tickets = DeviceArray<int>::poisoned(n);

  Run ran = run([&] { hand_out_tickets(desks.data(), n, counters.data(), tickets.data()); });

  expect_equal("counters", counters, after);
  expect_kernel_wrote(ran, "tickets", tickets);
  const std::vector<int> given = tickets.to_host();
  std::vector<std::vector<int>> holders(before.size());
  for (int i = 0; i < n; ++i) {
    const int desk = wanted[i];
    if (desk == kNone) {
      if (given[i] == kNone) continue;
      fail(text("Customer ", i, " wants no desk, but has ticket ", given[i], ", and not kNone."));
    }
    if (given[i] < before[desk] || given[i] >= after[desk]) {
      fail(text("Customer ", i, " has ticket ", given[i], " for desk ", desk,
                ". Its tickets should run from ", before[desk], " to ", after[desk] - 1, "."));
    }
    holders[desk].resize(after[desk] - before[desk], kNone);
    int& holder = holders[desk][given[i] - before[desk]];
    if (holder != kNone) {
      fail(text("Customers ", holder, " and ", i, " both have ticket ", given[i], " for desk ",
                desk, "."));
    }
    holder = i;
  }
  return ran;
}

void check_atomics(const std::vector<int>& wanted, const std::string& advice) {
  std::set<std::pair<std::size_t, int>> parties;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (wanted[i] != kNone) parties.emplace(i / 32, wanted[i]);
  }
  expect_at_most(check_tickets(wanted), "atomics", parties.size(), advice);
}

}  // namespace

GRADED_TEST(ServesOneDesk, 2) {
  for_each_size(kSizes, [](int n) { check_tickets(customers(n, 1)); });
}

GRADED_TEST(ServesManyDesks, 2) {
  for (const int choices : {3, 500}) {
    with_case(counted(choices, "desk"), [&] {
      for_each_size({31, 257, 1000}, [&](int n) { check_tickets(customers(n, choices)); });
    });
  }
  for_each_size({kLargeSize}, [](int n) { check_tickets(customers(n, 2)); });
}

GRADED_TEST(MakesOneAtomicForAWarpAtOneDesk, 3) {
  require_emulator("count atomics");
  for_each_size({4099}, [](int n) {
    check_atomics(customers(n, 1), "Let one lane take the tickets for all that want one.");
  });
}

GRADED_TEST(MakesOneAtomicForEachDeskInAWarp, 3) {
  require_emulator("count atomics");
  with_case("4099 customers, and 5 desks that are 4096 apart", [] {
    check_atomics(customers(4099, 5, 4096),
                  "Divide the warp by desk. Lanes that want the same one need not be neighbours.");
  });
}
