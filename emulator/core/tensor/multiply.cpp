// Products of whole matrices: mma and wmma from registers, and wgmma from shared memory.
#include "core/addresses.hpp"
#include "core/execute/executor.hpp"
#include "core/operations/products.hpp"
#include "core/tensor_map.hpp"

namespace wbw::core {
namespace {

constexpr unsigned kMultipliesPerStep = 8;
constexpr unsigned kWarpsInGroup = 4;

/// From the operands that begin at `first`.
Matrix gathered(const Step& step, const Fragment& fragment, std::size_t first) {
  Matrix matrix(std::size_t{fragment.rows} * fragment.columns);
  for (unsigned index = 0; index < fragment.per_lane(); ++index) {
    const Register& held = step.operand(first + index / fragment.per_register());
    const unsigned shift = index % fragment.per_register() * fragment.bits();
    const auto [top, left] = fragment.place(0, index);
    double* const corner = &matrix[top * fragment.columns + left];
    for (unsigned lane = 0; lane < kWarpSize; ++lane) {
      const double value = value_of(fragment.element, held.get<std::uint64_t>(lane) >> shift);
      corner[lane / 4 * fragment.columns + lane % 4 * fragment.run()] =
          fragment.is_negated ? -value : value;
    }
  }
  return matrix;
}

void scatter(const Step& step, const MatrixForm& form, const Matrix& matrix) {
  const Fragment& fragment = form.d;
  for (unsigned index = 0; index < fragment.per_lane(); ++index) {
    Register& held = step.result(index / fragment.per_register());
    const unsigned shift = index % fragment.per_register() * fragment.bits();
    const auto [top, left] = fragment.place(0, index);
    const double* const corner = &matrix[top * fragment.columns + left];
    for (unsigned lane = 0; lane < kWarpSize; ++lane) {
      const double value = corner[lane / 4 * fragment.columns + lane % 4 * 2];
      held.set(lane, (shift == 0 ? 0 : held.low[lane]) |
                         bits_of(fragment.element, value, form.saturates) << shift);
    }
  }
}

/// wgmma's description of a matrix in shared memory.
class Descriptor {
 public:
  explicit Descriptor(std::uint64_t bits)
      : start_(field(bits)),
        leading_(field(bits >> 16)),
        stride_(field(bits >> 32)),
        width_(bits >> 62 == 0 ? 16 : 256 >> (bits >> 62)) {}

  std::uint64_t start() const { return start_; }

  /// Of the 16 bytes from `byte` of a line. Lines are rows, or columns if `is_transposed`.
  std::uint64_t address(unsigned line, unsigned byte, bool is_transposed) const {
    const bool swaps = is_transposed && width_ == 16;
    return swizzled(start_ + line / 8 * (swaps ? leading_ : stride_) + line % 8 * width_ +
                        byte / width_ * (swaps ? stride_ : leading_) + byte % width_,
                    width_);
  }

 private:
  static std::uint64_t field(std::uint64_t bits) { return (bits & 0x3fff) << 4; }

  std::uint64_t start_, leading_, stride_, width_;
};

// A descriptor has no room for the number of a variable, but each has its own low bits.
std::uint64_t window_of(const Block& block, std::uint64_t start) {
  const Region* found = &block.shared.front();
  for (const Region& region : block.shared) {
    if (start - region.address % addresses::kSharedSpan < region.bytes) found = &region;
  }
  return found->address / addresses::kSharedSpan * addresses::kSharedSpan;
}

}  // namespace

// A sample's results are wrong anyway, and its products would take most of its time.
void Executor::multiply_matrices(const Step& step) {
  if (!execution_.sample.empty()) return;
  const MatrixForm& form = step.op.matrix;
  Matrix sums = gathered(step, form.c, form.a.registers() + form.b.registers());
  multiply(form, gathered(step, form.a, 0), gathered(step, form.b, form.a.registers()), sums);
  scatter(step, form, sums);
  steps_ += sums.size() * form.a.columns / kMultipliesPerStep;
}

std::vector<double> Executor::fetch_matrix(const Step& step, const Fragment& fragment,
                                           std::uint64_t bits, unsigned top, Flight& flight) {
  const Descriptor descriptor(bits);
  const std::uint64_t window = window_of(*step.warp.block, descriptor.start());
  const unsigned bytes = fragment.bits() / 8;
  const bool is_transposed = fragment.is_transposed;
  const unsigned lines = is_transposed ? fragment.columns : fragment.rows;
  const unsigned length = is_transposed ? fragment.rows : fragment.columns;
  Matrix matrix(std::size_t{lines} * length);
  for (unsigned line = 0; line < lines; ++line) {
    for (unsigned first = 0; first < length; first += Piece::kBytes / bytes) {
      const std::uint64_t address = is_transposed
                                        ? descriptor.address(line, (top + first) * bytes, true)
                                        : descriptor.address(top + line, first * bytes, false);
      const Piece piece = read_piece(step, 0, window + address, Piece::kBytes);
      if (piece.region != nullptr) flight.pieces.push_back(piece);
      for (unsigned i = 0; i < Piece::kBytes / bytes; ++i) {
        std::uint32_t word = 0;
        std::memcpy(&word, &piece.data[std::size_t{i} * bytes], bytes);
        const double value = value_of(fragment.element, word);
        matrix[is_transposed ? (first + i) * lines + line : line * length + first + i] =
            fragment.is_negated ? -value : value;
      }
    }
  }
  return matrix;
}

// Each warp of the four makes its own 16 rows. The sums are ready at once, and count as in flight.
void Executor::multiply_in_warpgroup(const Step& step) {
  if (!execution_.sample.empty()) return;
  const MatrixForm& form = step.op.matrix;
  const std::size_t b = form.has_a_in_registers ? form.a.registers() : 1;
  const bool adds = step.operand(b + 1).low[0] != 0;
  Flight flight = take_off(step, 0, Channel::Products);
  const Matrix left = form.has_a_in_registers
                          ? gathered(step, form.a, 0)
                          : fetch_matrix(step, form.a, step.operand(0).get<std::uint64_t>(0),
                                         step.warp.index % kWarpsInGroup * form.a.rows, flight);
  const Matrix right = fetch_matrix(step, form.b, step.operand(b).get<std::uint64_t>(0), 0, flight);
  Matrix sums =
      adds ? gathered(step, form.c, b + 2) : Matrix(std::size_t{form.c.rows} * form.c.columns);
  multiply(form, left, right, sums);
  scatter(step, form, sums);
  steps_ += sums.size() * form.a.columns / kMultipliesPerStep;
  step.warp.flights.push_back(std::move(flight));
  hold_back_results(step, adds ? step.op.operands.size() : b + 2);
}

}  // namespace wbw::core
