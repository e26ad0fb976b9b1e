#include "ptx/syntax.hpp"

#include <algorithm>

namespace wbw::ptx {

Type integer_type(unsigned bytes, bool is_signed) {
  return *type_named((is_signed ? "s" : "u") + std::to_string(8 * bytes));
}

std::uint64_t literal_bits(const Operand& literal, Type type) {
  const Operand::Kind own = type.bytes == 4 ? Operand::Kind::Single : Operand::Kind::Double;
  if (!type.is_float() || type.is_narrow() || literal.kind == own) return literal.bits;
  const double value = literal.kind == Operand::Kind::Double ? bit_cast<double>(literal.bits)
                       : literal.kind == Operand::Kind::Single
                           ? bit_cast<float>(static_cast<std::uint32_t>(literal.bits))
                           : static_cast<double>(static_cast<std::int64_t>(literal.bits));
  return type.bytes == 4 ? bit_cast<std::uint32_t>(static_cast<float>(value))
                         : bit_cast<std::uint64_t>(value);
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

bool Instruction::has(std::string_view modifier) const {
  return std::find(modifiers.begin(), modifiers.end(), modifier) != modifiers.end();
}

std::string Instruction::opcode() const {
  std::string text = mnemonic;
  for (const std::string& modifier : modifiers) text += "." + modifier;
  return text;
}

}  // namespace wbw::ptx
