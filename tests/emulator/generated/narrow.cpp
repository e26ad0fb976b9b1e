// half, bfloat16 and fp8. Operands and results travel as their bits.
#include <cmath>

#include "kernel.hpp"

namespace generated {
namespace {

struct Format {
  std::string name;  // As in the names of conversions.
  std::string one;
  std::string pair;
  unsigned fraction_bits;
};

class NarrowSuite {
 public:
  NarrowSuite(std::uint64_t seed, Format format, std::vector<Kernel>& kernels)
      : seed_(seed), format_(std::move(format)), kernels_(kernels) {}

  /// In `expression`, @ is the format's name, and T and P are the types of one value and of a pair.
  /// An operand of 16 bits is a T, and is written A, B or C; likewise a pair is AA, BB or CC.
  Kernel& add(const std::string& name, Type result, const std::vector<Type>& operands,
              const std::string& expression) {
    const std::string label = format_.name + "." + replace(name, "@", format_.name);
    Kernel kernel =
        expression_kernel(seed_, label, result, operands, replace(expression, "@", format_.name));
    kernel.source = "using T = " + format_.one + ";\nusing P = " + format_.pair + ";\n" +
                    replace(kernel.source, "  return", "  NARROW_OPERANDS\n  return");
    Random random(seed_, label);
    const std::vector<Bits> edges = edge_patterns();
    for (std::size_t i = 0; i < kernel.inputs.size(); ++i) {
      for (std::size_t j = 0; j < operands.size(); ++j) {
        const std::size_t place = operands.size() == 1 ? i : j == 0 ? i / kPaired : i % kPaired;
        const bool is_edge =
            operands.size() == 1 ? i < edges.size() : i < kPaired * kPaired && j < 2;
        const Bits low = is_edge ? edges[place] : pattern(random);
        if (operands[j] == kU16) kernel.inputs[i][j] = low;
        if (operands[j] == kU32) kernel.inputs[i][j] = low | pattern(random) << 16;
      }
    }
    return kernels_.emplace_back(kernel);
  }

  /// Ties and their neighbours, which random floats never are.
  void add_ties(Kernel& kernel) const {
    Random random(seed_, kernel.name + " ties");
    const Type type = kernel.operands[0];
    const int bias = format_.fraction_bits == 10 ? 15 : 127;
    for (int count = 0; count < 96; ++count) {
      const int exponent = count % 3 == 0 ? 1 - bias : static_cast<int>(random.below(32)) - 15;
      const double odd = 2 * random.below(2U << format_.fraction_bits) + 1;
      const double tie = std::ldexp(odd, exponent - 1 - static_cast<int>(format_.fraction_bits));
      kernel.inputs.push_back({to_bits(type, random.one_in(2) ? tie : -tie) + random.below(3) - 1});
    }
  }

  /// As the operand of the last kernel.
  void try_every_byte() {
    kernels_.back().inputs.resize(256);
    for (Bits bits = 0; bits < 256; ++bits) kernels_.back().inputs[bits] = {bits};
  }

 private:
  static constexpr std::size_t kPaired = 14;

  std::vector<Bits> edge_patterns() const {
    const Bits least_normal = Bits{1} << format_.fraction_bits;
    const Bits infinity = 0x8000 - least_normal;
    const Bits one = 0x4000 - least_normal;
    std::vector<Bits> edges{0x7fff, least_normal};
    for (const Bits size :
         {Bits{0}, one, infinity, infinity - 1, Bits{1}, one + 1, infinity + 1, least_normal - 1,
          one - 1, one - least_normal, one + least_normal / 2}) {
      edges.insert(edges.end(), {size, size | 0x8000});
    }
    return edges;
  }

  Bits pattern(Random& random) const {
    const Bits bits = random.next() & 0xffff;
    if (random.one_in(3)) return bits;
    const unsigned fraction = format_.fraction_bits;
    const Bits exponent = (0x4000U >> fraction) - 6 + random.below(14);
    return (bits & (0x8000 | ((1U << fraction) - 1))) | exponent << fraction;
  }

  std::uint64_t seed_;
  Format format_;
  std::vector<Kernel>& kernels_;
};

void add_arithmetic(NarrowSuite& suite) {
  for (const std::string operation : {"add@", "add@_rn", "add@_sat", "sub@", "sub@_sat", "mul@",
                                      "mul@_sat", "@div", "min@", "max@", "min@_nan", "max@_nan"}) {
    const std::string one = "__h" + replace(operation, "@", "");
    const std::string pair = "__h" + replace(operation, "@", "2");
    suite.add(one, kU16, {kU16, kU16}, "raw(" + one + "(A, B))");
    suite.add(pair, kU32, {kU32, kU32}, "raw(" + pair + "(AA, BB))");
  }
  for (const std::string suffix : {"", "_sat", "_relu"}) {
    suite.add("__hfma" + suffix, kU16, {kU16, kU16, kU16}, "raw(__hfma" + suffix + "(A, B, C))");
    suite.add("__hfma2" + suffix, kU32, {kU32, kU32, kU32},
              "raw(__hfma2" + suffix + "(AA, BB, CC))");
  }
  suite.add("__hcmadd", kU32, {kU32, kU32, kU32}, "raw(__hcmadd(AA, BB, CC))");
  suite.add("signs", kU64, {kU16}, "raw(__hneg(A)) | raw(__habs(A)) << 16 | raw(-A) << 32");
  suite.add("signs2", kU64, {kU32}, "raw(__hneg2(AA)) | raw(__habs2(AA)) << 32");
  suite.add("classes", kI32, {kU16}, "__hisinf(A) * 4 + __hisnan(A) * 2 + (bool)A");
  std::string ones = "(A != B)";
  std::string masks = "0ULL";
  for (const std::string test :
       {"eq", "ne", "lt", "le", "gt", "ge", "equ", "neu", "ltu", "leu", "gtu", "geu"}) {
    ones = "(" + ones + ") * 2 + __h" + test + "(A, B)";
    masks =
        replace("(" + masks + ") * 31 + __h@2_mask(AA, BB) + raw(__h@2(AA, BB)) + __hb@2(AA, BB)",
                "@", test);
  }
  suite.add("comparisons", kU32, {kU16, kU16}, ones);
  suite.add("comparisons2", kU64, {kU32, kU32}, masks);
  for (const std::string place : {"shared", "global"}) {
    suite.add("atomicAdd." + place, kU16, {kU16, kU16}, "raw(added_in_" + place + "(A, B))");
    suite.add("atomicAdd2." + place, kU32, {kU32, kU32}, "raw(added_in_" + place + "(AA, BB))");
  }
  suite.add("shuffles", kU64, {kU32, kU32},
            "raw(__shfl_xor_sync(~0U, AA, 5)) << 16 | raw(__shfl_down_sync(~0U, BB.y, 3, 8))");
}

void add_conversions(NarrowSuite& suite) {
  const std::pair<std::string, Type> integers[] = {{"short", kI16}, {"ushort", kU16},
                                                   {"int", kI32},   {"uint", kU32},
                                                   {"ll", kI64},    {"ull", kU64}};
  for (const std::string mode : {"_rn", "_rz", "_rd", "_ru"}) {
    suite.add_ties(suite.add("__float2@" + mode, kU16, {kF32}, "raw(__float2@" + mode + "(a))"));
    for (const auto& [name, type] : integers) {
      const std::string from = "__" + name + "2@" + mode;
      const std::string to = "__@2" + name + mode;
      suite.add(from, kU16, {{Type::Signed, type.width}}, "raw(" + from + "(a))");
      suite.add(to, type, {kU16}, to + "(A)");
    }
  }
  suite.add_ties(suite.add("__double2@", kU16, {kF64}, "raw(__double2@(a))"));
  suite.add("__@2float", kF32, {kU16}, "__@2float(A)");
  for (const Type type : kIntegers) suite.add("cast." + type.name(), type, {kU16}, "A");
  for (const std::string kind : {"__NV_E4M3", "__NV_E5M2"}) {
    for (const std::string limit : {"__NV_NOSAT", "__NV_SATFINITE"}) {
      const std::string name = "fp8." + kind + "." + limit;
      const std::string how = ", " + limit + ", " + kind + ")";
      suite.add(name, kU16, {kU32}, "__nv_cvt_@raw2_to_fp8x2(AA" + how);
      suite.add_ties(suite.add(name + ".f32", kU8, {kF32}, "__nv_cvt_float_to_fp8(a" + how));
      suite.add_ties(suite.add(name + ".f64", kU8, {kF64}, "__nv_cvt_double_to_fp8(a" + how));
    }
  }
  for (const std::string kind : {"e4m3", "e5m2"}) {
    suite.add("from_" + kind, kU16, {kU8}, "raw((T)narrow<__nv_fp8_" + kind + ">(a))");
    suite.try_every_byte();
  }
}

void add_math(NarrowSuite& suite) {
  for (const std::string name : {"ceil", "floor", "rint", "trunc", "cos", "exp", "exp10", "exp2",
                                 "log", "log10", "log2", "rcp", "rsqrt", "sin", "sqrt", "tanh"}) {
    suite.add("h" + name, kF32, {kU16}, "h" + name + "(A)");
    suite.add("h" + name + ".all", kU64, {kI8},
              "digest_of_256<T>(a, [](T value) { return h" + name + "(value); })");
    suite.try_every_byte();
  }
}

}  // namespace

std::vector<Kernel> narrow_kernels(std::uint64_t seed) {
  std::vector<Kernel> kernels;
  for (const Format& format : {Format{"half", "__half", "__half2", 10},
                               Format{"bfloat16", "__nv_bfloat16", "__nv_bfloat162", 7}}) {
    NarrowSuite suite(seed, format, kernels);
    add_arithmetic(suite);
    add_conversions(suite);
    add_math(suite);
  }
  return kernels;
}

}  // namespace generated
