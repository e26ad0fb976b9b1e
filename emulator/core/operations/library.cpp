// The math library. Single precision is computed in double and rounded, which is at least as
// accurate as CUDA promises.
#include <cmath>
#include <limits>

#include "core/operations/lanewise.hpp"

namespace wbw::core {
namespace {

constexpr unsigned kStepsPerCall = 4;
constexpr long double kPi = 3.14159265358979323846264338327950288L;
constexpr long double kRootOfTwo = 1.41421356237309504880168872420969808L;

// The functions that C lacks.
namespace extra {

double sinpi(double x) {
  const double turn = std::remainder(x, 2.0);
  if (turn == std::trunc(turn)) return std::copysign(0.0, x);
  const double folded = std::abs(turn) > 0.5 ? std::copysign(1.0, turn) - turn : turn;
  return static_cast<double>(std::sin(kPi * folded));
}
double cospi(double x) {
  return static_cast<double>(std::sin(kPi * (0.5L - std::abs(std::remainder(x, 2.0)))));
}

/// The x in [0, 32] at which `is_past` begins to hold. The bits of positive doubles are in order.
template <class Test>
double bisect(Test is_past) {
  std::uint64_t low = 0;
  auto high = bit_cast<std::uint64_t>(32.0);
  while (low < high) {
    const std::uint64_t middle = low + (high - low) / 2;
    if (is_past(static_cast<long double>(bit_cast<double>(middle)))) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return bit_cast<double>(low);
}

double erfcinv(double y);
double erfinv(double y) {
  const double size = std::abs(y);
  if (!(size <= 0.5)) return std::copysign(erfcinv(1 - size), y);
  return std::copysign(bisect([&](long double x) { return std::erf(x) >= size; }), y);
}
double erfcinv(double y) {
  if (!(y >= 0 && y <= 2)) return std::numeric_limits<double>::quiet_NaN();
  if (y > 1) return -erfcinv(2 - y);
  if (y >= 0.5) return erfinv(1 - y);
  return y == 0 ? HUGE_VAL : bisect([&](long double x) { return std::erfc(x) <= y; });
}
double normcdf(double x) { return static_cast<double>(std::erfc(-x / kRootOfTwo) / 2); }
double normcdfinv(double p) { return static_cast<double>(0 - kRootOfTwo * erfcinv(2 * p)); }
double erfcx(double x) {
  const long double square = static_cast<long double>(x) * x;
  if (!(x > 100)) return static_cast<double>(std::exp(square) * std::erfc(x + 0.0L));
  // Where exp would overflow, the asymptotic series is exact to the last bit.
  const long double t = 1 / (2 * square);
  return static_cast<double>((1 - t * (1 - 3 * t * (1 - 5 * t * (1 - 7 * t)))) /
                             (x * std::sqrt(kPi)));
}
/// The power series, whose terms are all positive.
double bessel_i(int order, double x) {
  long double term = order == 0 ? 1 : x / 2.0L;
  long double sum = 0;
  for (int k = 1; sum + term != sum && std::isfinite(sum); ++k) {
    sum += term;
    term *= x / 2.0L * x / 2 / k / (k + order);
  }
  return static_cast<double>(x == 0 && order == 1 ? x
                                                  : sum);  // An odd function keeps the sign of 0.
}
double cyl_bessel_i0(double x) { return bessel_i(0, x); }
double cyl_bessel_i1(double x) { return bessel_i(1, x); }
double rcbrt(double x) { return static_cast<double>(1 / std::cbrt(static_cast<long double>(x))); }
double rsqrt(double x) { return static_cast<double>(1 / std::sqrt(static_cast<long double>(x))); }
double rhypot(double x, double y) {
  return static_cast<double>(1 / std::hypot(static_cast<long double>(x), y));
}
long double length(std::initializer_list<long double> parts) {
  long double so_far = 0;
  for (const long double part : parts) so_far = std::hypot(so_far, part);
  return so_far;
}

}  // namespace extra

// clang-format off
template <class T, double kFunction(double)> T of_one(T x) { return static_cast<T>(kFunction(x)); }
template <class T, double kFunction(double, double)> T of_two(T x, T y) { return static_cast<T>(kFunction(x, y)); }

// In double precision, the C library's own are not within CUDA's bounds.
#define WBW_IN_LONG_DOUBLE(name) template <> double of_one<double, ::name>(double x) { return static_cast<double>(::name##l(x)); }
WBW_IN_LONG_DOUBLE(cbrt) WBW_IN_LONG_DOUBLE(exp10) WBW_IN_LONG_DOUBLE(tanh)
WBW_IN_LONG_DOUBLE(cosh) WBW_IN_LONG_DOUBLE(sinh) WBW_IN_LONG_DOUBLE(log10)
WBW_IN_LONG_DOUBLE(j0) WBW_IN_LONG_DOUBLE(j1) WBW_IN_LONG_DOUBLE(y0) WBW_IN_LONG_DOUBLE(y1)

template <class T> T norm4d_of(T x, T y, T z, T w) { return static_cast<T>(extra::length({x, y, z, w})); }
template <class T> T rnorm4d_of(T x, T y, T z, T w) { return static_cast<T>(1 / extra::length({x, y, z, w})); }
template <class T> T round_of(T x) { return std::round(x); }
template <class T> auto copysign_of(T x, T y) { return bit_cast<decltype(register_bits(x))>(std::copysign(x, y)); }
template <class T> T nextafter_of(T x, T y) { return std::nextafter(x, y); }
template <class T> T ldexp_of(T x, int exponent) { return std::ldexp(x, exponent); }
template <class T> T jn_of(int order, T x) { return static_cast<T>(::jn(order, x)); }
template <class T> T yn_of(int order, T x) { return static_cast<T>(::yn(order, x)); }
template <class T> int ilogb_of(T x) { return x == 0 || std::isnan(x) ? std::numeric_limits<int>::min() : std::ilogb(x); }
// clang-format on

#define WBW_STANDARD_1(name) scalar<of_one<T, ::name>, kStepsPerCall>("call." #name),
#define WBW_STANDARD_2(name) scalar<of_two<T, ::name>, kStepsPerCall>("call." #name),
#define WBW_EXTRA_1(name) scalar<of_one<T, extra::name>, kStepsPerCall>("call." #name),
#define WBW_EXTRA_2(name) scalar<of_two<T, extra::name>, kStepsPerCall>("call." #name),
template <class T>
constexpr Operation kLibrary[] = {
#include "wbw/cuda/math.def"
    scalar<norm4d_of<T>, kStepsPerCall>("call.norm4d"),
    scalar<rnorm4d_of<T>, kStepsPerCall>("call.rnorm4d"),
    scalar<round_of<T>, kStepsPerCall>("call.round"),
    scalar<copysign_of<T>, kStepsPerCall>("call.copysign"),
    scalar<nextafter_of<T>, kStepsPerCall>("call.nextafter"),
    scalar<ldexp_of<T>, kStepsPerCall>("call.ldexp call.scalbn"),
    scalar<ilogb_of<T>, kStepsPerCall>("call.ilogb"),
    scalar<jn_of<T>, kStepsPerCall>("call.jn"),
    scalar<yn_of<T>, kStepsPerCall>("call.yn"),
};

// Rounded to the nearest, that of the largest float would be 128, and __powf(x, 1) infinite.
float truncated_log2(float x) {
  const double exact = std::log2(double{x});
  const auto nearest = static_cast<float>(exact);
  return std::abs(nearest) > std::abs(exact) ? std::nextafter(nearest, 0.0F) : nearest;
}

constexpr Operation kApproximations[] = {
    scalar<of_one<float, ::sin>, kStepsPerCall>("sin.approx"),
    scalar<of_one<float, ::cos>, kStepsPerCall>("cos.approx"),
    scalar<of_one<float, ::tanh>, kStepsPerCall>("tanh.approx"),
    scalar<of_one<float, ::exp2>, kStepsPerCall>("ex2.approx"),
    scalar<truncated_log2, kStepsPerCall>("lg2.approx"),
};

}  // namespace

void enter_library_functions(OperationTable& table) {
  enter(table, "f32", kApproximations);
  enter(table, "f32", kLibrary<float>);
  enter(table, "f64", kLibrary<double>);
}

}  // namespace wbw::core
