#include "ring_allreduce.hpp"

#include <algorithm>
#include <cstdint>
#include <deque>

#include "queues.hpp"

using namespace grading;

namespace {

struct Part {
  Part(int device, const std::vector<float>& own)
      : stream(device),
        input(own),
        values(DeviceArray<float>::poisoned(own.size())),
        inbox(DeviceArray<float>::poisoned(own.size())),
        output(DeviceArray<float>::poisoned(own.size())) {}

  void queue_copy(const DeviceArray<float>& to, const DeviceArray<float>& from) const {
    cudaMemcpyAsync(to.data(), from.data(), from.size() * sizeof(float), cudaMemcpyDeviceToDevice,
                    stream.handle);
  }

  queues::Stream stream;
  DeviceArray<float> input;
  DeviceArray<float> values;
  DeviceArray<float> inbox;
  DeviceArray<float> output;
};

size_t owner_of(const void* address, const std::vector<Member>& ring, int n) {
  const auto is_in = [&](const float* array) {
    return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(array) <
           n * sizeof(float);
  };
  for (size_t k = 0; k < ring.size(); ++k) {
    if (is_in(ring[k].values) || is_in(ring[k].inbox)) return k;
  }
  fail("A copy uses memory that is no member's values or inbox.");
}

// In bytes.
struct Traffic {
  size_t busiest_member = 0;
  size_t longest_chain = 0;
};

Traffic traffic_of(const Run& ran, const std::vector<Member>& ring, int n) {
  Traffic traffic;
  std::vector<size_t> sent(ring.size());
  std::vector<size_t> chain(ran.calls.size());
  for (const auto& [i, earlier] : queues::order_of(ran)) {
    const Call& call = ran.calls[i];
    if (!queues::is_copy(call) || call.bytes == 0) continue;
    const size_t from = owner_of(call.from, ring, n);
    const size_t to = owner_of(call.to, ring, n);
    if (from == to) continue;
    expect(to == (from + 1) % ring.size(),
           text("Member ", from, " sends to member ", to, ", which is not the next in the ring."));
    traffic.busiest_member = std::max(traffic.busiest_member, sent[from] += call.bytes);
    for (const size_t other : earlier) chain[i] = std::max(chain[i], chain[other]);
    traffic.longest_chain = std::max(traffic.longest_chain, chain[i] += call.bytes);
  }
  return traffic;
}

Traffic check_sums(const std::vector<int>& devices, int n) {
  std::deque<Part> parts;
  std::vector<Member> ring;
  std::vector<double> expected(n);
  for (const int device : devices) {
    // Quarters, whose sums are exact in any order.
    const std::vector<float> own = random_exact_floats(n);
    for (int i = 0; i < n; ++i) expected[i] += own[i];
    const Part& part = parts.emplace_back(device, own);
    ring.push_back({device, part.values.data(), part.inbox.data(), part.stream.handle});
  }

  Traffic traffic;
  with_case(text("n = ", n, " on ", queues::devices_text(devices)), [&] {
    // Each stream has work before the answer's and after it, with which a missing wait races.
    for (const Part& part : parts) part.queue_copy(part.values, part.input);
    Run ran = queues::run_on(devices, [&] {
      queue_allreduce(ring, n);
      for (const Part& part : parts) {
        part.queue_copy(part.output, part.values);
        part.queue_copy(part.values, part.input);
      }
    });
    ran.calls.resize(ran.calls.size() - 2 * parts.size());

    for (size_t k = 0; k < parts.size(); ++k) {
      const std::string name = text("values of member ", k);
      expect_equal(name, parts[k].output, expected);
      if (parts.size() > 1) expect_kernel_wrote(ran, name, parts[k].output);
    }
    queues::expect_only_queues(ran);
    queues::expect_events_destroyed(ran);
    traffic = traffic_of(ran, ring, n);
    if (on_emulator() && n > 16384) expect_blocks(ran, 4);
  });
  return traffic;
}

constexpr int kLength = 1000;

void for_each_ring(const std::function<void(const Traffic&, size_t limit)>& judge) {
  for (const size_t p : {3, 4}) {
    const Traffic traffic = check_sums(std::vector<int>(p, 0), kLength);
    with_case(text(p, " members and n = ", kLength),
              [&] { judge(traffic, 2 * (p - 1) * ((kLength + p - 1) / p) * sizeof(float)); });
  }
}

}  // namespace

GRADED_TEST(SumsOnOneCard, 3) {
  for (const int n : {4, 5, 1}) check_sums({0, 0}, n);
  for (const int n : {6, 2, 1000}) check_sums({0, 0, 0}, n);
  for (const int n : {6, 33}) check_sums({0, 0, 0, 0, 0}, n);
  check_sums({0}, 3);
  check_sums({0, 0}, 16411);
}

GRADED_TEST(WorksAcrossSeveralCards, 2) {
  use_machine("two_cards");
  check_sums({0, 1}, 33);
  check_sums({1, 0, 0, 1}, 257);
}

GRADED_TEST(NoMemberSendsMoreThanItsShare, 3) {
  for_each_ring([](const Traffic& traffic, size_t limit) {
    expect(traffic.busiest_member <= limit,
           text("The sums are right, but one member sends ", traffic.busiest_member,
                " bytes, and full marks need at most ", limit,
                ".\nCut the array into chunks, and let each start at a different member."));
  });
}

GRADED_TEST(AllMembersSendAtOnce, 2) {
  for_each_ring([](const Traffic& traffic, size_t limit) {
    expect(traffic.longest_chain <= limit,
           text("The sums are right, but copies of ", traffic.longest_chain,
                " bytes in all must happen one after another, and full marks need at most ", limit,
                ".\nIn each round, queue every member's copy before you make any member wait."));
  });
}
