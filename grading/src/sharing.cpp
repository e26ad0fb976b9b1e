// The rules that the threads share the work, do none of it twice, and leave no step serial.
#include <cmath>

#include "evidence.hpp"
#include "grading/text.hpp"
#include "session.hpp"

namespace grading {
namespace {

struct Worker {
  const char* name;
  std::uint64_t wbw::ArrayUse::*busiest;
  double most_bytes;  // One worker may take this much, unless there are `enough` already.
  double enough;
  const char* cure;
};

constexpr std::array kWorkers{
    Worker{"thread", &wbw::ArrayUse::busiest_thread, 512, 64,
           "Give each thread elements of its own, chosen by threadIdx and blockIdx, and launch "
           "enough threads for the input."},
    Worker{"block", &wbw::ArrayUse::busiest_block, 128 << 10, 16,
           "A block runs on one multiprocessor, and a GPU has many. Work out the number of "
           "blocks "
           "from the size of the input, and give each block its own part."}};

// For ragged edges, and for a short last launch.
constexpr double kSlack = 0.8;
// Smaller arrays say nothing about how an answer meets large ones.
constexpr std::uint64_t kSmallestJudged = 2048;
// An input this many times larger than the output is being reduced.
constexpr std::uint64_t kReduction = 16;

void note_breach_at(const wbw::SourceLocation& where, Breach breach) {
  if (where.line != 0) breach.where = text(where.file, ":", where.line);
  breach.quotation = wbw::quote(where);
  note_breach(std::move(breach));
}

void judge_array(const ArrayTotal& array) {
  if (array.size() < kSmallestJudged) return;
  for (const Worker& worker : kWorkers) {
    // Threads that all read the same bytes have not shared them out.
    const double workers = static_cast<double>(array.stores ? array.bytes : array.covered) /
                           static_cast<double>(array.*worker.busiest);
    const double needed =
        kSlack * std::min(worker.enough, static_cast<double>(array.size()) / worker.most_bytes);
    if (std::max(workers, 1.0) >= needed) continue;
    const auto few = static_cast<unsigned>(std::max(1.0, std::round(workers)));
    return note_breach_at(array.where,
                          {&wbw::kSharedWork,
                           few == 1 ? text("one ", worker.name, " does the work")
                                    : text(counted(few, worker.name), " do all the work"),
                           text("The busiest ", worker.name, array.stores ? " stores " : " reads ",
                                std::lround(100 / std::max(workers, 1.0)), "% of an array of ",
                                array.size(), " bytes. At this size at least ",
                                counted(std::lround(std::ceil(needed)), worker.name),
                                " must share it.\n", worker.cure)});
  }
}

void judge_arrays(const ArrayTotals& arrays) {
  std::uint64_t output = 0;
  const ArrayTotal* input = nullptr;
  for (const ArrayTotal& array : arrays) {
    if (array.stores) {
      judge_array(array);
      output = std::max(output, array.size());
    } else if (input == nullptr || array.size() > input->size()) {
      input = &array;
    }
  }
  // Where each result is one thread's loop by design, few results need few threads.
  if (input != nullptr && input->size() >= kReduction * output && is_in_force(wbw::kNoSerialStep)) {
    judge_array(*input);
  }
}

std::uint64_t busy_blocks(const ArrayTotals& arrays) {
  std::uint64_t all = 0;
  std::uint64_t busiest = 0;
  for (const ArrayTotal& array : arrays) {
    all += array.bytes;
    busiest += array.busiest_block;
  }
  return busiest == 0 ? 0 : (all + busiest / 2) / busiest;
}

}  // namespace

void judge_sharing(Run& ran, const ArrayTotals& arrays, const std::vector<wbw::Launch>& launches) {
  // Those of kernels that the answer wrote, and not Thrust or CUB.
  ran.counters.emplace_back(
      "own_launches", std::count_if(launches.begin(), launches.end(), [](const auto& launch) {
        return launch.kernel.rfind("cub::", 0) != 0 && launch.kernel.rfind("thrust::", 0) != 0;
      }));
  if (launches.empty()) return;
  judge_arrays(arrays);
  std::uint64_t chain = 0;
  std::uint64_t parallel_chain = 0;
  const wbw::Parallelism* most_serial = &launches.front().work;
  for (const wbw::Launch& launch : launches) {
    const wbw::Parallelism& work = launch.work;
    chain += work.longest_chain;
    parallel_chain += work.parallel_chain;
    if (work.serial_accesses > most_serial->serial_accesses) most_serial = &work;
    if (work.repeated_store.empty()) continue;
    note_breach_at(
        work.repeated_at,
        {&wbw::kNoRepeatedWork, "two threads took the same element",
         work.repeated_store +
             ", with the same value, so that work was done twice.\n"
             "Each thread needs elements of its own. Check that the index uses threadIdx "
             "and blockIdx, that each coordinate has its own guard, and that a loop "
             "strides by all the threads that share it."});
  }
  ran.counters.emplace_back("longest_chain", chain);
  ran.counters.emplace_back("busy_blocks", busy_blocks(arrays));
  if (chain <= 2 * parallel_chain) return;
  note_breach_at(most_serial->serial_step,
                 {&wbw::kNoSerialStep, "this step is serial",
                  text("One thread makes ", most_serial->serial_accesses,
                       " memory accesses in a row here, with hardly any other beside it. Such "
                       "steps are most of "
                       "your longest chain of work, and everything else waits for them.\n"
                       "Share this step among the threads too.")});
}

}  // namespace grading
