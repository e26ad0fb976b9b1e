// What the generator makes: small device functions, each with the inputs to try it on.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace generated {

/// A value of any type, as its bits with zeros above.
using Bits = std::uint64_t;
using Operands = std::array<Bits, 3>;

struct Type {
  enum Kind { Signed, Unsigned, Float } kind;
  unsigned width;

  /// As harness.cuh spells it: i8, u64, f32.
  std::string name() const { return "iuf"[kind] + std::to_string(width); }
  Bits mask() const { return ~Bits{0} >> (64 - width); }
  bool operator==(Type other) const { return kind == other.kind && width == other.width; }
};

constexpr Type kI8{Type::Signed, 8}, kI16{Type::Signed, 16}, kI32{Type::Signed, 32},
    kI64{Type::Signed, 64}, kU8{Type::Unsigned, 8}, kU16{Type::Unsigned, 16},
    kU32{Type::Unsigned, 32}, kU64{Type::Unsigned, 64}, kF32{Type::Float, 32},
    kF64{Type::Float, 64};
inline constexpr std::array kIntegers{kI8, kU8, kI16, kU16, kI32, kU32, kI64, kU64};
inline constexpr std::array kFloats{kF32, kF64};
inline constexpr std::array kTypes{kI8, kU8, kI16, kU16, kI32, kU32, kI64, kU64, kF32, kF64};

/// FNV-1a.
Bits digest(std::string_view text);

/// SplitMix64. The standard library's distributions differ from one library to the next.
class Random {
 public:
  /// Each name has a sequence of its own, so adding a kernel changes no other.
  Random(std::uint64_t seed, std::string_view name) : state_(digest(name) + seed * 1000003) {}
  Bits next();
  unsigned below(std::size_t limit) { return static_cast<unsigned>(next() % limit); }
  bool one_in(unsigned chances) { return below(chances) == 0; }
  template <class List>
  auto pick(const List& list) {
    return list[below(list.size())];
  }

 private:
  std::uint64_t state_;
};

/// How far a result may be from the GPU's. It passes if it is within either.
struct Tolerance {
  double ulps = 0;
  double absolute = 0;
};

struct Kernel {
  std::string name;
  /// What it computes from its operands a, b and c, for messages.
  std::string operation;
  /// Defines `__device__ u64 compute(u64 x, u64 y, u64 z)`.
  std::string source;
  Type result;
  std::vector<Type> operands;
  std::vector<Operands> inputs;
  unsigned block_size = 128;
  /// Of the first two operands and the GPU's result. Without one, results agree bit for bit.
  std::function<Tolerance(double a, double b, double result)> tolerance;
};

/// Limits, powers of two, ties, subnormals, infinities and NaN. The most telling come first.
std::vector<Bits> edge_values(Type type);
Bits random_value(Type type, Random& random);
Bits to_bits(Type floating, double value);
double to_number(Type type, Bits bits);
std::string hex(Bits bits);
/// Such as "1.5 (0x3fc00000)".
std::string describe(Type type, Bits bits);

/// A kernel that returns one expression of a, b and c, with edge values and random ones as inputs.
Kernel expression_kernel(std::uint64_t seed, const std::string& name, Type result,
                         const std::vector<Type>& operands, const std::string& expression);

/// Replaces every `placeholder` in `text`.
std::string replace(std::string text, std::string_view placeholder, std::string_view with);

// The suites.
std::vector<Kernel> operator_kernels(std::uint64_t seed);
std::vector<Kernel> intrinsic_kernels(std::uint64_t seed);
std::vector<Kernel> instruction_kernels(std::uint64_t seed);
std::vector<Kernel> library_kernels(std::uint64_t seed);
std::vector<Kernel> narrow_kernels(std::uint64_t seed);
std::vector<Kernel> program_kernels(std::uint64_t seed);

}  // namespace generated
