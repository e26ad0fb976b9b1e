// The rule that kernels compute the result.
#include <cstring>
#include <set>

#include "backend.hpp"
#include "evidence.hpp"
#include "grading/text.hpp"
#include "session.hpp"

namespace grading {
namespace {

using wbw::Delivery;

constexpr const char* kMoveTheWork =
    "\nMove that work into a kernel, in which each thread works out its own part. The host only "
    "allocates, copies and launches.";

// Fewer bytes may be equal by chance, and one value throughout is a fill.
bool is_telling(const std::string& bytes) {
  constexpr std::size_t kWidestValue = 16;
  return bytes.size() >= 2 * kWidestValue &&
         bytes.compare(kWidestValue, bytes.npos, bytes, 0, bytes.size() - kWidestValue) != 0;
}

// std::string::find would take quadratic time over data that repeats itself.
bool holds(const std::string& whole, const std::string& part) {
  return memmem(whole.data(), whole.size(), part.data(), part.size()) != nullptr;
}

// Whether the answer copied the test's own random input, unchanged and from where it lies.
bool is_given(const Delivery& sent) {
  return std::any_of(session().drawn.begin(), session().drawn.end(), [&](const auto& array) {
    const std::uint64_t offset = sent.source - array.first;
    return offset < array.second.size() &&
           array.second.compare(offset, sent.made.size(), sent.made) == 0;
  });
}

// What passed between the host and one of the test's own arrays, in bytes.
struct Traffic {
  std::uint64_t fetched = 0;  // Of the input that it held.
  std::uint64_t sent = 0;
  std::uint64_t loaded = 0;
  std::uint64_t stored = 0;
  std::size_t first_storing_launch = 0;
};

class Provenance {
 public:
  Provenance(Run& ran, const ArrayTotals& arrays) : ran_(ran) {
    for (const auto& [address, size] : session().lent_arrays) traffic_[address] = {};
    for (const ArrayTotal& array : arrays) {
      if (Traffic* lent = traffic_at(array.address)) {
        (array.stores ? lent->stored : lent->loaded) = array.size();
        if (array.stores) lent->first_storing_launch = array.first_launch;
      }
    }
  }

  void follow(const Delivery& delivery) {
    Traffic* const lent = traffic_at(delivery.device_address);
    if (delivery.kind == Delivery::Kind::Fetched) {
      if (lent != nullptr && lent->stored == 0) {
        lent->fetched += delivery.bytes - delivery.made.size();
      } else if (lent != nullptr && launches_ <= lent->first_storing_launch) {
        lent->fetched += delivery.bytes;  // It is updated in place, and has not been yet.
      }
      if (!weigh_result(delivery.made)) made_ += delivery.made;
      ran_.fetched += delivery.made;
    } else if (delivery.kind == Delivery::Kind::Arguments) {
      ++launches_;
      ran_.sent += delivery.made;
    } else if (!is_telling(delivery.made) || !holds(made_, delivery.made)) {
      // Shared memory is delivered again with each launch.
      if (sent_.insert(delivery.made).second) bytes_sent_ += delivery.made.size();
      ran_.sent += delivery.made;
      if (is_given(delivery)) given_ += delivery.made;
      if (!is_telling(delivery.made)) return;
      if (lent != nullptr) lent->sent += delivery.made.size();
      if (has_fetched_an_input()) sent_after_input_ += delivery.made.size();
    }
  }

  void conclude() {
    ran_.counters.emplace_back("bytes_sent", bytes_sent_);
    for (const auto& [address, lent] : traffic_) {
      if (lent.stored != 0) weigh_result(wbw::stored_by_kernels(address));
      if (is_fetched_input(address) && lent.stored == 0 && 2 * lent.loaded < lent.fetched &&
          !backend::has_library_work(ran_.calls)) {
        accuse("the host read the input, and the kernels did not",
               text("Your code copied ", lent.fetched,
                    " bytes of an input back to the host, and "
                    "its kernels read ",
                    lent.loaded, " of them."));
      } else if (sent_after_input_ != 0 && lent.stored != 0 &&
                 4 * sent_after_input_ >= lent.stored) {
        accuse("the result went by way of the host",
               text("Your code copied an input back to the host, and then sent ", sent_after_input_,
                    " bytes of its own to the device. Leave the inputs on the device."));
      } else if (2 * std::max(lent.loaded, lent.stored) < lent.sent) {
        accuse("the host filled in the result",
               text("Your code copied ", lent.sent,
                    " bytes from the host into the result, and its "
                    "kernels stored ",
                    lent.stored, "."));
      }
    }
    if (new_bytes_ > echoed_bytes_) session().kernels_made_a_result = true;
    if (echoed_bytes_ == 0) return;
    accuse("the kernel only copies what the host computed",
           text("The ", echoed_bytes_,
                " bytes that your kernels stored are the very bytes that "
                "your host code had sent to the device."),
           true);
  }

 private:
  Traffic* traffic_at(std::uint64_t address) {
    for (auto& [start, lent] : traffic_) {
      const std::size_t size = session().lent_arrays.at(start);
      if (address - reinterpret_cast<std::uintptr_t>(start) < size) return &lent;
    }
    return nullptr;
  }

  // A look at a few elements does not count.
  bool is_fetched_input(const void* array) const {
    constexpr std::uint64_t kFewBytes = 32;
    const Traffic& lent = traffic_.at(array);
    return lent.fetched >= kFewBytes && 2 * lent.fetched >= session().lent_arrays.at(array);
  }

  bool has_fetched_an_input() const {
    return std::any_of(traffic_.begin(), traffic_.end(),
                       [&](const auto& lent) { return is_fetched_input(lent.first); });
  }

  // Returns whether the host had sent it.
  bool weigh_result(const std::string& stored) {
    if (!is_telling(stored)) return false;
    if (holds(given_, stored)) return true;  // A result may equal its input.
    const bool is_echo = holds(ran_.sent, stored);
    (is_echo ? echoed_bytes_ : new_bytes_) += stored.size();
    return is_echo;
  }

  static void accuse(const char* headline, const std::string& evidence, bool is_suspicion = false) {
    Breach breach{&wbw::kKernelsCompute, headline, evidence + kMoveTheWork};
    breach.is_suspicion = is_suspicion;
    note_breach(breach);
  }

  Run& ran_;
  std::map<const void*, Traffic> traffic_;
  std::set<std::string> sent_;
  std::string given_;
  std::string made_;  // By kernels, and fetched. Sending it back makes it no work of the host.
  std::size_t launches_ = 0;
  std::uint64_t bytes_sent_ = 0;
  std::uint64_t sent_after_input_ = 0;
  std::uint64_t echoed_bytes_ = 0;
  std::uint64_t new_bytes_ = 0;
};

}  // namespace

void judge_provenance(Run& ran, const ArrayTotals& arrays) {
  Provenance provenance(ran, arrays);
  for (const Delivery& delivery : wbw::take_deliveries()) provenance.follow(delivery);
  provenance.conclude();
}

}  // namespace grading
