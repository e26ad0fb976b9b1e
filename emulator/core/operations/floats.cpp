// Floating-point instructions. Those with a rounding mode follow the processor's current one.
#include <cmath>

#include "core/operations/lanewise.hpp"

namespace wbw::core {
namespace {

template <class T>
using Bits = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;
template <class T>
constexpr Bits<T> kSignBit = Bits<T>{1} << (8 * sizeof(T) - 1);

template <class T>
T fused(T a, T b, T c) {
#if defined(__aarch64__)
  // ARM would drop this NaN for one of its own, after a product of zero and infinity.
  if (std::isnan(c)) return c + c;
#endif
  return std::fma(a, b, c);
}

// clang-format off
template <class T> T divide(T a, T b) { return a / b; }
template <class T> T reciprocal(T a) { return 1 / a; }
template <class T> T root(T a) { return std::sqrt(a); }
template <class T> T reciprocal_root(T a) { return T(1 / std::sqrt(static_cast<long double>(a))); }
// To the hardware these two are arithmetic, which never changes the sign of a NaN. Floats have only one.
template <class T> T float_negate(T a) { return sizeof a == 8 && std::isnan(a) ? a : -a; }
template <class T> T float_magnitude(T a) { return sizeof a == 8 && std::isnan(a) ? a : std::abs(a); }
template <class T> Bits<T> with_sign_of_first(Bits<T> a, Bits<T> b) { return (a & kSignBit<T>) | (b & ~kSignBit<T>); }
template <class T> T float_smaller(T a, T b) { return std::isnan(b) || a < b || (a == b && std::signbit(a)) ? a : b; }
template <class T> T float_larger(T a, T b) { return std::isnan(b) || a > b || (a == b && !std::signbit(a)) ? a : b; }
template <class T, T kChoose(T, T)> T unless_nan(T a, T b) { return std::isunordered(a, b) ? a + b : kChoose(a, b); }
template <class T> T nearest(T a) { return std::nearbyint(a); }
template <class T> T towards_zero(T a) { return std::trunc(a); }
template <class T> T down(T a) { return std::floor(a); }
template <class T> T up(T a) { return std::ceil(a); }
template <class T> T within_unit(T a) { return a > 1 ? 1 : a > 0 ? a : 0; }
template <class T> Truth different(T a, T b) { return std::islessgreater(a, b); }
template <class T> Truth ordered(T a, T b) { return !std::isunordered(a, b); }
template <class T, Truth kTest(T, T)> Truth fails(T a, T b) { return kTest(a, b) ^ 1; }
template <class T> Truth is_finite(T a) { return std::isfinite(a); }
template <class T> Truth is_infinite(T a) { return std::isinf(a); }
template <class T> Truth is_nan(T a) { return std::isnan(a); }
float quick_quotient(float a, float b) { return std::abs(b) > 0x1p126F ? a * std::copysign(0.0F, b) : a / b; }
float flushed(float a) { return std::fpclassify(a) == FP_SUBNORMAL ? std::copysign(0.0F, a) : a; }
Bits<float> flushed_bits(Bits<float> a) { return (a & 0x7f800000) == 0 ? a & kSignBit<float> : a; }
// clang-format on

// An approximation may as well be exact. "call.NAME" is a function of the C library.
template <class T>
constexpr Operation kOnAnyFloat[] = {
    vectorised<add<T>>("add"),
    vectorised<subtract<T>>("sub"),
    vectorised<multiply<T>>("mul"),
    vectorised<fused<T>>("fma mad call.fma"),
    vectorised<divide<T>>("div div.full"),
    scalar<reciprocal<T>>("rcp rcp.approx"),
    scalar<root<T>>("sqrt sqrt.approx call.sqrt"),
    scalar<reciprocal_root<T>>("rsqrt.approx"),
    // Hardware folds a change of sign into the instruction that uses it.
    vectorised<float_negate<T>>("neg", Algebra::Field),
    vectorised<float_magnitude<T>>("abs", Algebra::Field),
    vectorised<float_magnitude<T>>("call.fabs"),
    scalar<float_smaller<T>>("min call.fmin"),
    scalar<float_larger<T>>("max call.fmax"),
    scalar<unless_nan<T, float_smaller<T>>>("min.NaN"),
    scalar<unless_nan<T, float_larger<T>>>("max.NaN"),
    scalar<with_sign_of_first<T>>("copysign"),
    vectorised<select<Bits<T>>>("selp", Algebra::Conveyor),
    scalar<nearest<T>>("cvt.rni call.rint call.nearbyint"),
    scalar<towards_zero<T>>("cvt.rzi call.trunc"),
    scalar<down<T>>("cvt.rmi call.floor"),
    scalar<up<T>>("cvt.rpi call.ceil"),
    scalar<within_unit<T>>("cvt.sat"),
    vectorised<less<T>>("setp.lt"),
    vectorised<less_or_equal<T>>("setp.le"),
    vectorised<greater<T>>("setp.gt"),
    vectorised<greater_or_equal<T>>("setp.ge"),
    scalar<equal<T>>("setp.eq"),
    scalar<different<T>>("setp.ne"),
    scalar<ordered<T>>("setp.num"),
    // The unordered tests are true for NaN: each is the failure of the opposite ordered test.
    vectorised<fails<T, greater_or_equal<T>>>("setp.ltu"),
    vectorised<fails<T, greater<T>>>("setp.leu"),
    vectorised<fails<T, less_or_equal<T>>>("setp.gtu"),
    vectorised<fails<T, less<T>>>("setp.geu"),
    scalar<fails<T, different<T>>>("setp.equ"),
    scalar<fails<T, equal<T>>>("setp.neu"),
    scalar<fails<T, ordered<T>>>("setp.nan"),
    scalar<is_finite<T>>("testp.finite"),
    scalar<is_infinite<T>>("testp.infinite"),
    scalar<is_nan<T>>("testp.notanumber"),
    scalar<add<T>>("atom.add", Algebra::Sum),
};

constexpr Operation kOnlySingle[] = {
    scalar<quick_quotient>("div.approx"),
    scalar<flushed>("cvt.ftz", Algebra::Field),
    scalar<flushed_bits>("cvt.ftz.keeping_nan", Algebra::Field),
};

}  // namespace

void enter_float_operations(OperationTable& table) {
  enter(table, "f32", kOnAnyFloat<float>);
  enter(table, "f32", kOnlySingle);
  enter(table, "f64", kOnAnyFloat<double>);
}

}  // namespace wbw::core
