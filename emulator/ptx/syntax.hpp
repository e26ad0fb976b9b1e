// A PTX module as it is written. Nothing here knows what an instruction does.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "ptx/types.hpp"

namespace wbw::ptx {

enum class Space { Global, Constant, Shared, Local, Parameter, Register };

struct Operand {
  enum class Kind {
    Name,     ///< A register, variable, function or label, plus `bits` as an offset.
    Integer,  ///< `bits`
    Single,   ///< `bits` holds a float.
    Double,   ///< `bits` holds a double.
    Address,  ///< [items]
    List,     ///< {items}, (items) or a|b
    Text,     ///< "name"
  };
  Kind kind = Kind::Name;
  std::string name;
  std::uint64_t bits = 0;
  bool negated = false;
  std::vector<Operand> items;
};

/// The bits of a numeric operand when it is read as `type`.
std::uint64_t literal_bits(const Operand& literal, Type type);

/// A place in an initialiser that holds the address of a symbol.
struct Relocation {
  std::uint64_t offset = 0;
  std::string symbol;
  std::uint64_t addend = 0;
  unsigned first_byte = 0;  ///< Packed structs take an address one byte at a time.
  unsigned bytes = 8;
};

struct Variable {
  std::string name;
  Space space = Space::Global;
  Type type;
  std::uint64_t bytes = 0;
  std::uint64_t alignment = 1;
  bool is_array = false;
  bool is_external = false;
  bool is_visible = false;
  bool is_managed = false;
  /// For `.reg %r<8>`: how many numbered registers share the name.
  std::optional<std::uint64_t> register_count;
  std::vector<std::uint8_t> initial_bytes;
  std::vector<Relocation> relocations;

  /// The first place from `offset` on at which it may lie.
  std::uint64_t aligned(std::uint64_t offset) const {
    return (offset + alignment - 1) / alignment * alignment;
  }
};

struct Instruction {
  std::optional<Operand> guard;
  std::string mnemonic;
  std::vector<std::string> modifiers;
  std::vector<Operand> operands;
  int source_file = 0;  ///< A key of Module::files, or 0 without line information.
  int source_line = 0;
  int source_column = 0;  ///< 0 in code that the compiler added or merged.
  int ptx_line = 0;
  bool is_from_asm = false;

  /// Such as "ld.global.u32".
  std::string opcode() const;
  bool has(std::string_view modifier) const;
};

/// For mnemonics and the like. Unlike is_among(), it allocates nothing.
bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words);

struct Label {
  std::string name;
};
struct OpenScope {};
struct CloseScope {};
using Statement = std::variant<Instruction, Variable, Label, OpenScope, CloseScope>;

struct Function {
  std::string name;
  bool is_kernel = false;
  bool is_visible = false;
  std::vector<Variable> results;
  std::vector<Variable> parameters;
  std::optional<std::uint64_t> max_threads;        ///< From __launch_bounds__.
  std::optional<std::uint64_t> min_blocks;         ///< Its second argument.
  std::optional<std::array<unsigned, 3>> cluster;  ///< From __cluster_dims__.
  std::vector<Statement> body;
};

struct Module {
  std::vector<Variable> variables;
  std::vector<Function> functions;  ///< Definitions only.
  std::map<int, std::string> files;
};

}  // namespace wbw::ptx
