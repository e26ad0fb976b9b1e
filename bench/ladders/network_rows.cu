// Chapter 26: the kernels that work row by row, each against a copy.
#include <numeric>

#include "cross_entropy.hpp"
#include "layernorm.hpp"
#include "residual_rmsnorm.hpp"
#include "sampled.cuh"
#include "softmax_online.hpp"
#include "softmax_stable.hpp"

namespace {

using Array = bench::CheckedArray<float>;
using Input = bench::HashedArray<float>;
using Row = std::vector<double>;

constexpr int kWidth = 4096;
constexpr int kHeight = 32768;
constexpr size_t kCells = size_t{kWidth} * kHeight;
constexpr float kEpsilon = 1e-5f;

// `trips` counts the matrices that must be read or written.
bench::Problem problem_of(const char* name, const std::string& what, int trips, const Array& out) {
  bench::Problem problem;
  problem.name = name;
  problem.description = what + " of 32768 rows of 4096 floats";
  problem.work = static_cast<double>(trips) * out.bytes();
  problem.poison = [&] { out.poison(); };
  return problem;
}

Row softmax_of(Row row) {
  double sum = 0;
  for (double& element : row) sum += element = std::exp(element);
  for (double& element : row) element /= sum;
  return row;
}

Row scaled_to_unit(Row row, const Row& weights) {
  const double squares = std::inner_product(row.begin(), row.end(), row.begin(), 0.0);
  for (int x = 0; x < kWidth; ++x) row[x] *= weights[x] / std::sqrt(squares / kWidth + kEpsilon);
  return row;
}

void softmaxes(const Input& in, const Array& out) {
  bench::Problem problem = problem_of("softmax", "The softmax", 2, out);
  problem.fault = [&] {
    return bench::sampled_fault(out, kWidth, 1e-8,
                                [&](size_t y) { return softmax_of(in.row(y, kWidth)); });
  };
  bench::measure_against_copy(
      problem,
      {{"softmax_stable", [&] { softmax_stable(in.data(), out.data(), kWidth, kHeight); }},
       {"softmax_online", [&] { softmax_online(in.data(), out.data(), kWidth, kHeight); }}});
}

void layernorms(const Input& in, const Array& out) {
  const Input weight(kWidth, 1);
  const Input bias(kWidth, 2);
  bench::Problem problem = problem_of("layernorm", "The layer normalisation", 2, out);
  problem.fault = [&] {
    return bench::sampled_fault(out, kWidth, 1e-4, [&](size_t y) {
      Row row = in.row(y, kWidth);
      const double mean = std::accumulate(row.begin(), row.end(), 0.0) / kWidth;
      for (double& element : row) element -= mean;
      row = scaled_to_unit(row, weight.row(0, kWidth));
      const Row biases = bias.row(0, kWidth);
      for (int x = 0; x < kWidth; ++x) row[x] += biases[x];
      return row;
    });
  };
  const auto run = [&] {
    layernorm(in.data(), weight.data(), bias.data(), out.data(), kWidth, kHeight, kEpsilon);
  };
  bench::measure_against_copy(problem, {{"layernorm", run}});
}

void rmsnorms(const Input& in, const Array& out) {
  const Input weight(kWidth, 1);
  const Input residual(kCells, 2);
  const auto sums = [&](size_t y) {
    Row row = residual.row(y, kWidth);
    const Row change = in.row(y, kWidth);
    for (int x = 0; x < kWidth; ++x) row[x] += change[x];
    return row;
  };
  bench::Problem problem = problem_of("residual_rmsnorm", "The sum and RMS normalisation", 4, out);
  problem.poison = [&] {
    out.poison();
    residual.refill();
  };
  problem.fault = [&] {
    const auto results = [&](size_t y) { return scaled_to_unit(sums(y), weight.row(0, kWidth)); };
    return bench::sampled_fault(residual, kWidth, 0, sums) +
           bench::sampled_fault(out, kWidth, 1e-4, results);
  };
  const auto run = [&] {
    residual_rmsnorm(in.data(), residual.data(), weight.data(), out.data(), kWidth, kHeight,
                     kEpsilon);
  };
  bench::measure_against_copy(problem, {{"residual_rmsnorm", run}});
}

void cross_entropies(const Input& in, const Array& out) {
  const std::vector<int> wanted = bench::scrambled<int>(kHeight, kWidth, 0);
  const bench::CheckedArray<int> targets(wanted);
  const Array losses(kHeight);
  bench::Problem problem = problem_of("cross_entropy", "The loss and gradient", 2, out);
  problem.poison = [&] {
    out.poison();
    losses.poison();
  };
  problem.fault = [&] {
    const auto loss = [&](size_t y) {
      return Row{-std::log(softmax_of(in.row(y, kWidth))[wanted[y]])};
    };
    const auto gradient = [&](size_t y) {
      Row row = softmax_of(in.row(y, kWidth));
      row[wanted[y]] -= 1;
      for (double& element : row) element /= kHeight;
      return row;
    };
    return bench::sampled_fault(losses, 1, 1e-4, loss) +
           bench::sampled_fault(out, kWidth, 1e-6 / kHeight, gradient);
  };
  const auto run = [&] {
    cross_entropy(in.data(), targets.data(), losses.data(), out.data(), kWidth, kHeight);
  };
  bench::measure_against_copy(problem, {{"cross_entropy", run}});
}

void network_rows() {
  const Input in(kCells, 0);
  const Array out(kCells);
  softmaxes(in, out);
  layernorms(in, out);
  rmsnorms(in, out);
  cross_entropies(in, out);
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(network_rows);

}  // namespace
