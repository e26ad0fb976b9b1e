// Integer and predicate instructions. Arithmetic is done on unsigned types, so overflow wraps.
#include <algorithm>

#include "core/operations/lanewise.hpp"

namespace wbw::core {
namespace {

using std::uint32_t;
using std::uint64_t;

template <class T>
constexpr uint32_t kBits = 8 * sizeof(T);
// What holds a T in arithmetic, free of C++'s promotion to signed int.
template <class T>
using Word = std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>;
template <class T>
using Wide = std::conditional_t<sizeof(T) == 2, uint32_t, uint64_t>;
template <class T>
using Twice = std::conditional_t<sizeof(T) == 8,
                                 std::conditional_t<std::is_signed_v<T>, __int128_t, __uint128_t>,
                                 std::conditional_t<std::is_signed_v<T>, std::int64_t, uint64_t>>;

// clang-format off
template <class W> W negate(W a) { return 0 - a; }
template <class W> W multiply_add(W a, W b, W c) { return a * b + c; }
template <class W> W bit_and(W a, W b) { return a & b; }
template <class W> W bit_or(W a, W b) { return a | b; }
template <class W> W bit_xor(W a, W b) { return a ^ b; }
template <class W> W bit_not(W a) { return ~a; }
template <class W> W shift_left(W a, uint32_t by) { return by >= kBits<W> ? 0 : a << (by & (kBits<W> - 1)); }
template <class T> T smaller(T a, T b) { return a < b ? a : b; }
template <class T> T larger(T a, T b) { return a < b ? b : a; }
template <class T> Truth unequal(T a, T b) { return a != b; }
template <class T> Word<T> magnitude(T a) { return a > 0 ? Word<T>(a) : 0 - Word<T>(a); }
template <class T> T high_product(T a, T b) { return T(Twice<T>(a) * b >> kBits<T>); }
template <class T> Word<T> high_product_add(T a, T b, T c) { return Word<T>(high_product(a, b)) + c; }
template <class T> Wide<T> wide_product(T a, T b) { return Wide<T>(Twice<T>(a) * b); }
template <class T> Wide<T> wide_product_add(T a, T b, Wide<T> c) { return wide_product(a, b) + c; }
template <class T> Word<T> add_distance(T a, T b, T c) { return Word<T>(larger(a, b)) - smaller(a, b) + c; }
template <class W> uint32_t count_ones(W a) { return __builtin_popcountll(a); }
template <class W> uint32_t leading_zeros(W a) { return a == 0 ? kBits<W> : __builtin_clzll(a) - (64 - kBits<W>); }
template <class W> W count_up(W old, W last) { return old >= last ? 0 : old + 1; }
template <class W> W count_down(W old, W last) { return old == 0 || old > last ? last : old - 1; }
template <class W> W replace(W /*old*/, W value) { return value; }
template <class U> U replace_if_equal(U old, U expected, U value) { return old == expected ? value : old; }
Truth both(Truth a, Truth b) { return Truth(a != 0) & Truth(b != 0); }
Truth either(Truth a, Truth b) { return (a | b) != 0; }
Truth just_one(Truth a, Truth b) { return (a != 0) != (b != 0); }
Truth opposite(Truth a) { return a == 0; }
// clang-format on

template <class T>
T shift_right(T a, uint32_t by) {
  const auto shifted = static_cast<T>(a >> std::min(by, kBits<T> - 1));
  return std::is_signed_v<T> || by < kBits<T> ? shifted : 0;
}

// Division by zero does not trap on a GPU. It gives all ones.
template <class T>
T quotient(T a, T b) {
  if (b == 0) return static_cast<T>(-1);
  return std::is_signed_v<T> && b == static_cast<T>(-1) ? static_cast<T>(0 - Word<T>(a)) : a / b;
}
template <class T>
T leftover(T a, T b) {
  if (b == 0) return static_cast<T>(-1);
  return std::is_signed_v<T> && b == static_cast<T>(-1) ? 0 : a % b;
}

template <class T>
uint32_t product_of_24_bits(T a, T b) {
  const auto low_24 = [](T value) {
    return static_cast<T>(static_cast<uint32_t>(value) << 8) >> 8;
  };
  return static_cast<uint32_t>(low_24(a)) * static_cast<uint32_t>(low_24(b));
}

template <class W>
W reverse_bits(W a) {
  W result = 0;
  for (uint32_t bit = 0; bit < kBits<W>; ++bit) result |= (a >> bit & 1) << (kBits<W> - 1 - bit);
  return result;
}

template <class T>
uint32_t top_significant_bit(T a) {
  const auto bits = static_cast<Word<T>>(std::is_signed_v<T> && a <= static_cast<T>(-1) ? ~a : a);
  return kBits<Word<T>> - 1 - leading_zeros(bits);
}

template <class W>
W low_ones(uint32_t count) {
  return ~shift_left<W>(~W{0}, count);
}

template <class T>
T extract_bits(T a, uint32_t start, uint32_t length) {
  length = std::min(length & 0xff, kBits<T>);
  if (length == 0) return 0;
  const auto raised = static_cast<T>(Word<T>(shift_right(a, start & 0xff)) << (kBits<T> - length));
  return shift_right(raised, kBits<T> - length);
}

template <class W>
W insert_bits(W field, W into, uint32_t start, uint32_t length) {
  const W place = shift_left(low_ones<W>(length & 0xff), start & 0xff);
  return (into & ~place) | (shift_left(field, start & 0xff) & place);
}

uint32_t permute_bytes(uint32_t low, uint32_t high, uint32_t selectors) {
  const uint64_t bytes = uint64_t{high} << 32 | low;
  uint32_t result = 0;
  for (unsigned place = 0; place < 4; ++place) {
    const uint32_t selector = selectors >> (4 * place);
    uint32_t byte = bytes >> (8 * (selector & 7)) & 0xff;
    if ((selector & 8) != 0) byte = byte >= 0x80 ? 0xff : 0;
    result |= byte << (8 * place);
  }
  return result;
}

template <bool kClamps>
uint32_t bit_mask(uint32_t first, uint32_t count) {
  const auto limited = [](uint32_t bits) { return kClamps ? std::min(bits, 32U) : bits % 32; };
  return static_cast<uint32_t>(((uint64_t{1} << limited(count)) - 1) << limited(first));
}

uint32_t look_up_bits(uint32_t a, uint32_t b, uint32_t c, uint32_t table) {
  uint32_t result = 0;
  for (unsigned row = 0; row < 8; ++row) {
    if (table >> row & 1) result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
  }
  return result;
}

template <bool kLeft, bool kClamp>
uint32_t funnel_shift(uint32_t low, uint32_t high, uint32_t by) {
  by = kClamp ? std::min(by, 32U) : by & 31;
  const uint64_t pair = uint64_t{high} << 32 | low;
  return static_cast<uint32_t>(kLeft ? pair << by >> 32 : pair >> by);
}

// The 64-bit arithmetic of every array index, on halves.
Halves add_halves(Halves a, Halves b) {
  const uint32_t low = a.low + b.low;
  return {low, a.high + b.high + (low < a.low ? 1 : 0)};
}

Halves shift_halves_left(Halves a, uint32_t by) {
  const uint32_t low = a.low << (by & 31);
  const uint32_t high = a.high << (by & 31) | a.low >> 1 >> (~by & 31);
  return {by < 32 ? low : 0, by < 32 ? high : by < 64 ? low : 0};
}

Truth less_in_halves(Halves a, Halves b) {
  return a.high == b.high ? less(a.low, b.low) : less(a.high, b.high);
}

template <bool kIsFirst, auto kFirst, auto kSecond>
constexpr auto kChoice = std::get<kIsFirst ? 0 : 1>(std::pair(kFirst, kSecond));

// Sixteen-bit arithmetic is too rare to be worth its compile time as vector code.
template <class T, auto kFunction>
constexpr Operation common(std::string_view opcodes) {
  if constexpr (sizeof(T) >= 4) {
    return vectorised<kFunction>(opcodes);
  } else {
    return scalar<kFunction>(opcodes);
  }
}

template <class T, class W = Word<T>, class U = std::make_unsigned_t<T>>
constexpr Operation kFrom16Bits[] = {
    vectorised<kChoice<sizeof(T) == 8, add_halves, add<W>>>(
        "add", sizeof(T) == 8 ? Algebra::Add : Algebra::Opaque),
    vectorised<subtract<W>>("sub"),
    scalar<negate<W>>("neg"),
    vectorised<multiply<W>>("mul.lo"),
    scalar<high_product<T>>("mul.hi"),
    scalar<wide_product<T>>("mul.wide"),
    vectorised<multiply_add<W>>("mad.lo"),
    scalar<high_product_add<T>>("mad.hi"),
    scalar<wide_product_add<T>>("mad.wide"),
    scalar<quotient<T>>("div"),
    scalar<leftover<T>>("rem"),
    scalar<magnitude<T>>("abs"),
    scalar<smaller<T>>("min atom.min"),
    scalar<larger<T>>("max atom.max"),
    scalar<add_distance<T>>("sad"),
    vectorised<bit_and<W>>("and", Algebra::And),
    vectorised<bit_or<W>>("or", sizeof(T) == 8 ? Algebra::Or : Algebra::Opaque),
    vectorised<bit_xor<W>>("xor"),
    scalar<bit_not<W>>("not"),
    vectorised<kChoice<sizeof(T) == 8, shift_halves_left, shift_left<W>>>("shl", Algebra::Conveyor),
    common<T, shift_right<T>>("shr"),
    vectorised<select<W>>("selp", Algebra::Conveyor),
    common<T, equal<U>>("setp.eq"),
    common<T, unequal<U>>("setp.ne"),
    common<T, kChoice<std::is_same_v<T, uint64_t>, less_in_halves, less<T>>>("setp.lt setp.lo"),
    common<T, less_or_equal<T>>("setp.le setp.ls"),
    common<T, greater<T>>("setp.gt setp.hi"),
    common<T, greater_or_equal<T>>("setp.ge setp.hs"),
    scalar<add<W>>("atom.add", Algebra::Sum),
    scalar<bit_and<W>>("atom.and", Algebra::Flag),
    scalar<bit_or<W>>("atom.or", Algebra::Flag),
    scalar<bit_xor<W>>("atom.xor", Algebra::Flag),
    scalar<replace<W>>("atom.exch", Algebra::Exchange),
    scalar<replace_if_equal<U>>("atom.cas", Algebra::Flag),
};

template <class T, class W = Word<T>>
constexpr Operation kFrom32Bits[] = {
    scalar<count_ones<W>>("popc"),   scalar<leading_zeros<W>>("clz"),
    scalar<reverse_bits<W>>("brev"), scalar<top_significant_bit<T>>("bfind"),
    scalar<extract_bits<T>>("bfe"),  scalar<insert_bits<W>>("bfi"),
    scalar<count_up<W>>("atom.inc"), scalar<count_down<W>>("atom.dec"),
};

template <class T>
constexpr Operation kOnly32Bits[] = {
    scalar<product_of_24_bits<T>>("mul24.lo"),
    scalar<bit_mask<true>>("bmsk.clamp"),
    scalar<bit_mask<false>>("bmsk.wrap"),
    scalar<permute_bytes>("prmt"),
    scalar<look_up_bits>("lop3"),
    scalar<funnel_shift<true, false>>("shf.l.wrap"),
    scalar<funnel_shift<true, true>>("shf.l.clamp"),
    scalar<funnel_shift<false, false>>("shf.r.wrap"),
    scalar<funnel_shift<false, true>>("shf.r.clamp"),
};

constexpr Operation kOnPredicates[] = {vectorised<both>("and"), vectorised<either>("or"),
                                       vectorised<just_one>("xor"), vectorised<opposite>("not")};

template <class T>
void enter_for(OperationTable& table, std::string_view type) {
  if constexpr (std::is_same_v<T, bool>) enter(table, type, kOnPredicates);
  if constexpr (std::is_integral_v<T> && sizeof(T) >= 2) enter(table, type, kFrom16Bits<T>);
  if constexpr (std::is_integral_v<T> && sizeof(T) >= 4) enter(table, type, kFrom32Bits<T>);
  if constexpr (std::is_integral_v<T> && sizeof(T) == 4) enter(table, type, kOnly32Bits<T>);
}

}  // namespace

void enter_integer_operations(OperationTable& table) {
#define WBW_ADD(name, kind, bytes, T) enter_for<T>(table, #name);
  WBW_SCALAR_TYPES(WBW_ADD)
#undef WBW_ADD
}

}  // namespace wbw::core
