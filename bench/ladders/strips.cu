// Chapter 22: what cutting a plate into strips costs. All the strips are on one card, so nothing
// can be gained. The peer leaves the plate whole.
#include <deque>
#include <utility>

#include "halo_exchange.hpp"
#include "on_device.cuh"

namespace {

constexpr int kSide = 8192;
constexpr int kSteps = 10;
constexpr size_t kRowBytes = kSide * sizeof(float);

// A plate in strips of equal height, with the streams and arrays that they need.
class Plate {
 public:
  explicit Plate(int count) : rows_(kSide / count) {
    for (int k = 0; k < count; ++k) {
      Strip strip{0, rows_, nullptr, nullptr, nullptr, nullptr};
      strip.now = arrays_.emplace_back((rows_ + 2) * kSide).data();
      strip.next = arrays_.emplace_back((rows_ + 2) * kSide).data();
      CUDA_CHECK(cudaStreamCreate(&strip.main_stream));
      CUDA_CHECK(cudaStreamCreate(&strip.side_stream));
      strips.push_back(strip);
    }
  }
  Plate(const Plate&) = delete;
  Plate& operator=(const Plate&) = delete;
  ~Plate() {
    for (const Strip& strip : strips) {
      cudaStreamDestroy(strip.main_stream);
      cudaStreamDestroy(strip.side_stream);
    }
  }

  void load(const float* whole) const {
    for (const Strip& strip : strips) {
      for (float* array : {strip.now, strip.next}) {
        CUDA_CHECK(cudaMemcpy(array, whole, (rows_ + 2) * kRowBytes, cudaMemcpyDeviceToDevice));
      }
      whole += rows_ * kSide;
    }
  }

  std::string fault(const float* whole) const {
    for (const Strip& strip : strips) {
      std::string found =
          bench::fault_on_device(strip.now + kSide, whole + kSide, rows_ * kSide, 1e-3);
      if (!found.empty()) return found;
      whole += rows_ * kSide;
    }
    return "";
  }

  std::vector<Strip> strips;

 private:
  int rows_;
  std::deque<bench::CheckedArray<float>> arrays_;
};

__global__ void relax(const float* now, float* next) {
  const int x = blockIdx.y * blockDim.x + threadIdx.x;
  const float* row = now + (1 + blockIdx.x) * kSide;
  next[(1 + blockIdx.x) * kSide + x] =
      (row[x - kSide] + row[x + kSide] + row[max(x - 1, 0)] + row[min(x + 1, kSide - 1)]) / 4;
}

void run_whole(Plate& plate) {
  Strip& whole = plate.strips[0];
  for (int step = 0; step < kSteps; ++step) {
    relax<<<dim3(kSide, kSide / 256), 256>>>(whole.now, whole.next);
    std::swap(whole.now, whole.next);
  }
}

void strips() {
  const bench::CheckedArray<float> start((kSide + 2) * kSide);
  bench::scramble_on_device(start, 0, 99, 1);
  Plate reference(1);
  reference.load(start.data());
  run_whole(reference);
  Plate plates[] = {Plate(1), Plate(2), Plate(8), Plate(32)};
  const Plate* latest = nullptr;

  bench::Problem problem;
  problem.name = "strips";
  problem.description = "10 steps on a plate of 8192 x 8192, with all its strips on one card";
  problem.work = 1.0 * kSteps * kSide * kSide;
  problem.unit = "Gcell/s";
  problem.poison = [&] {
    for (const Plate& plate : plates) plate.load(start.data());
  };
  problem.fault = [&] { return latest->fault(reference.strips[0].now); };
  std::vector<bench::Contender> steps;
  for (Plate& plate : plates) {
    if (plate.strips.size() == 1) continue;
    steps.push_back({"halo_exchange, " + std::to_string(plate.strips.size()) + " strips", [&] {
                       latest = &plate;
                       for (int step = 0; step < kSteps; ++step) {
                         queue_step(plate.strips, kSide);
                         for (Strip& strip : plate.strips) std::swap(strip.now, strip.next);
                       }
                     }});
  }
  const auto whole = [&] {
    latest = &plates[0];
    run_whole(plates[0]);
  };
  bench::measure(problem, {"in one piece", whole}, steps);
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(strips);

}  // namespace
