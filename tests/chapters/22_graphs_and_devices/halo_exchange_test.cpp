#include "halo_exchange.hpp"

#include <algorithm>
#include <deque>

#include "queues.hpp"

using namespace grading;

namespace {

struct Part {
  Part(int device, const std::vector<float>& first, const std::vector<float>& second)
      : main(device), side(device), arrays{DeviceArray<float>(first), DeviceArray<float>(second)} {}

  queues::Stream main;
  queues::Stream side;
  DeviceArray<float> arrays[2];
};

// The plate includes its two rows of border. It starts as quarters, so a float holds three steps
// exactly.
std::vector<double> relaxed(const std::vector<double>& plate, int width) {
  std::vector<double> next = plate;
  for (size_t i = width; i + width < plate.size(); ++i) {
    const int x = static_cast<int>(i % width);
    next[i] = (plate[i - width] + plate[i + width] + plate[x > 0 ? i - 1 : i] +
               plate[x + 1 < width ? i + 1 : i]) /
              4;
  }
  return next;
}

using Judge = std::function<void(const Run&, const std::vector<Strip>&)>;

// Strip k has `rows + k` rows.
void check_plate(const std::vector<int>& devices, int rows, int width, int steps,
                 const Judge& judge = nullptr) {
  const int count = static_cast<int>(devices.size());
  const auto start_of = [&](int k) { return (k * rows + k * (k - 1) / 2) * width; };
  const std::vector<float> plate = random_exact_floats(start_of(count) + 2 * width);
  std::vector<double> expected(plate.begin(), plate.end());
  for (int step = 0; step < steps; ++step) expected = relaxed(expected, width);

  std::deque<Part> parts;
  std::vector<Strip> strips;
  for (int k = 0; k < count; ++k) {
    const int own = (rows + k) * width;
    std::vector<float> second = poisoned<float>(own + 2 * width);
    if (k == 0) std::copy_n(plate.begin(), width, second.begin());
    if (k == count - 1) std::copy_n(plate.end() - width, width, second.end() - width);
    std::vector<float> first = second;
    std::copy_n(plate.begin() + start_of(k) + width, own, first.begin() + width);
    const Part& part = parts.emplace_back(devices[k], first, second);
    strips.push_back({devices[k], rows + k, part.arrays[0].data(), part.arrays[1].data(),
                      part.main.handle, part.side.handle});
  }

  const std::string description =
      text(counted(steps, "step"), " of width ", width, " on ", queues::devices_text(devices),
           ", where strip k has k + ", rows, " rows");
  with_case(description, [&] {
    const Run ran = queues::run_on(devices, [&] {
      for (int step = 0; step < steps; ++step) {
        queue_step(strips, width);
        for (Strip& strip : strips) std::swap(strip.now, strip.next);
      }
    });
    for (int k = 0; k < count; ++k) {
      const size_t own = static_cast<size_t>(strips[k].rows) * width;
      const ArrayView result(strips[k].now + width, own, true);
      const std::string name = text("strip ", k, " without its halos");
      expect_equal(name, result, {&expected[start_of(k) + width], own}, {width, strips[k].rows});
      expect_kernel_wrote(ran, name, result);
    }
    queues::expect_only_queues(ran);
    queues::expect_events_destroyed(ran);
    if (judge) judge(ran, strips);
  });
}

// Of the launches in a strip's streams, the position of the one with the most threads.
size_t largest_launch(const Run& ran, const Strip& strip) {
  size_t largest = 0;
  size_t number = 0;
  unsigned long long most = 0;
  for (size_t i = 0; i < ran.calls.size(); ++i) {
    const Call& call = ran.calls[i];
    if (!queues::is_launch(call)) continue;
    const Launch& launch = ran.launches.at(number++);
    const unsigned long long threads = launch.blocks() * launch.threads_per_block();
    if (threads <= most || (call.stream != strip.main_stream && call.stream != strip.side_stream)) {
      continue;
    }
    largest = i;
    most = threads;
  }
  expect(most > 0, "Launch each strip's kernels in that strip's own streams.");
  return largest;
}

void expect_overlap(const Run& ran, const std::vector<Strip>& strips) {
  const queues::Order before = queues::order_of(ran);
  for (size_t k = 0; k < strips.size(); ++k) {
    const size_t interior = largest_launch(ran, strips[k]);
    for (const auto& [i, earlier] : before) {
      if (!queues::is_copy(ran.calls[i])) continue;
      expect(before.at(interior).count(i) == 0,
             text("The result is right, but the largest launch of strip ", k,
                  " waits for a copy.\nMost rows need no halo. Give them a launch of their own."));
      expect(earlier.count(interior) == 0,
             text("The result is right, but a copy waits for the largest launch of strip ", k,
                  ".\nThey need different streams. And an event stands for all that was in its "
                  "stream when you recorded it: is that more than the copy needs?"));
    }
  }
}

}  // namespace

GRADED_TEST(ExchangesHalosOnOneCard, 3) {
  for (const int steps : {1, 3}) check_plate({0, 0}, 2, 3, steps);
  check_plate({0}, 4, 1, 2);
  check_plate({0, 0, 0}, 5, 257, 3);
}

GRADED_TEST(WorksAcrossSeveralCards, 3) {
  use_machine("two_cards");
  check_plate({0, 1}, 3, 5, 3);
  check_plate({1, 0, 0, 1}, 2, 33, 3);
}

GRADED_TEST(TheInteriorOverlapsTheCopies, 3) { check_plate({0, 0, 0}, 40, 64, 1, expect_overlap); }

GRADED_TEST(CopiesOnlyHalosAndComputesEachCellOnce, 1) {
  constexpr int kRows = 60;
  constexpr int kWidth = 256;
  check_plate({0, 0}, kRows, kWidth, 1, [](const Run& ran, const std::vector<Strip>& /*strips*/) {
    expect_at_most(ran, "bytes_copied_on_device", 2 * kWidth * sizeof(float),
                   "Two strips need one row from each other, and no more.");
    expect_at_most(ran, "global_store_bytes", (2 * kRows + 1) * kWidth * sizeof(float),
                   "Leave the first and last rows out of the interior's launch.");
    expect_blocks(ran, 4);
  });
}
