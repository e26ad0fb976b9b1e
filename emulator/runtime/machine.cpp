// toml++ comes first, because CUDA's headers make a macro of `__noinline__`, which it uses.
// clang-format off
#include <toml++/toml.h>
#include "runtime/machine.hpp"
// clang-format on

#include <cstring>
#include <limits>
#include <stdexcept>
#include <string_view>
#include <tuple>

#include "common/text.hpp"

namespace wbw::runtime {
namespace {

// Before TOML, a machine's .txt file had a card on each line, and a card's had `key = value`.
toml::table from_text_format(const std::string& text, bool is_card) {
  toml::table table{{"format", 1}};
  toml::array cards;
  for (const std::string& written : split_lines(text)) {
    const std::string line = trim(written);
    if (line.empty() || line[0] == '#') continue;
    const std::string key = trim(line.substr(0, line.find('=')));
    const std::string value = trim(line.substr(line.find('=') + 1));
    if (!is_card) {
      cards.push_back(line);
    } else if (key != "name" && value.find_first_of("0123456789") == 0) {
      table.insert_or_assign(key, std::int64_t{std::strtoll(value.c_str(), nullptr, 10)});
    } else {
      table.insert_or_assign(key, value);
    }
  }
  if (!is_card) {
    table.insert("compiled_for", 700);
    table.insert("cards", std::move(cards));
  }
  return table;
}

/// One file of a machine or of a card. Its complaints name it.
class File {
 public:
  File(const MachineFiles& files, const std::string& stem) : path_(stem + ".toml") {
    if (files.count(path_) == 0) path_ = stem + ".txt";
    try {
      table_ = ends_with(path_, ".txt")
                   ? from_text_format(files.at(path_), starts_with(stem, "cards/"))
                   : toml::parse(files.at(path_));
    } catch (const toml::parse_error& error) {
      refuse(concat("line ", error.source().begin.line, ": ", error.description()));
    }
    if (table_["format"].value_or(0) != 1) refuse("it needs `format = 1`");
    table_.erase("format");
  }

  const toml::table& table() const { return table_; }

  [[noreturn]] void refuse(const std::string& reason) const {
    throw std::invalid_argument("emulator/machines/" + path_ + ": " + reason);
  }

  template <class Number>
  void read(const std::string& key, const toml::node* value, Number& into) const {
    constexpr std::uint64_t kMost = std::numeric_limits<Number>::max();
    const std::int64_t number =
        value != nullptr && value->is_integer() ? **value->as_integer() : -1;
    if (number < 0 || static_cast<std::uint64_t>(number) > kMost) {
      refuse(concat("`", key, "` must be a whole number from 0 to ", kMost));
    }
    into = static_cast<Number>(number);
  }

 private:
  std::string path_;
  toml::table table_;
};

bool has_file(const MachineFiles& files, const std::string& stem) {
  return files.count(stem + ".toml") + files.count(stem + ".txt") != 0;
}

void set_member(Card& card, const File& file, const std::string& key, const toml::node& value) {
  if (const toml::array* elements = value.as_array()) {
    for (std::size_t i = 0; i < elements->size(); ++i) {
      set_member(card, file, concat(key, '[', i, ']'), (*elements)[i]);
    }
    return;
  }
  if (key == "name") {
    if (!value.is_string()) file.refuse("`name` must be text");
    std::memset(card.name, 0, sizeof card.name);  // Its base may have a longer one.
    value.as_string()->get().copy(card.name, sizeof card.name - 1);
    return;
  }
#define WBW_ATTRIBUTE(name, driver_name, code, member) \
  if (key == #member) return file.read(key, &value, card.member);
  WBW_ATTRIBUTE(, , , totalGlobalMem)
#include "wbw/cuda/attributes.def"
#undef WBW_ATTRIBUTE
  file.refuse("a card has no property `" + key + "`");
}

void set_speeds(estimate::Speeds& speeds, const File& file, const toml::node& table) {
  if (!table.is_table()) file.refuse("`speeds` must be a table");
#define WBW_ENTRY(name) {#name, &speeds.name},
  const std::map<std::string_view, double*> members{WBW_SPEEDS(WBW_ENTRY)};
#undef WBW_ENTRY
  for (const auto& [key, value] : *table.as_table()) {
    if (members.count(key.str()) == 0) file.refuse(concat("there is no speed `", key.str(), '`'));
    *members.at(key.str()) = value.value_or(0.0);
  }
  for (const auto& [name, value] : members) {
    if (!(*value > 0)) file.refuse(concat("the speed `", name, "` must be a number above 0"));
  }
}

void set_members(Card& card, const File& file) {
  for (const auto& [key, value] : file.table()) {
    if (key == "speeds") {
      set_speeds(card.speeds, file, value);
    } else if (key != "based_on") {
      set_member(card, file, std::string(key.str()), value);
    }
  }
}

File card_named(const toml::node& name, const File& named_in, const MachineFiles& files) {
  const std::string stem = "cards/" + name.value_or(std::string());
  if (!has_file(files, stem)) named_in.refuse("there is no file " + stem + ".toml");
  return {files, stem};
}

}  // namespace

MachineFiles built_in_machine_files() {
  return {
#include "machines.def"
  };
}

Machine load_machine(const std::string& name, const MachineFiles& files) {
  if (contains(name, "/") || !has_file(files, name)) {
    Strings names;
    for (const auto& [path, text] : files) {
      if (!contains(path, "/")) names.push_back(path.substr(0, path.rfind('.')));
    }
    throw std::invalid_argument("there is no emulated machine called '" + name + "'; choose from " +
                                join(names, ", "));
  }
  const File file(files, name);
  Machine machine;
  file.read("compiled_for", file.table().get("compiled_for"), machine.compiled_for);
  const toml::array* cards = file.table()["cards"].as_array();
  if (cards == nullptr) file.refuse("`cards` must be a list of names");
  if (file.table().size() != 2)
    file.refuse("a machine has only `format`, `compiled_for` and `cards`");
  for (const toml::node& card_name : *cards) {
    Card& card = machine.cards.emplace_back();
    card.pciBusID = static_cast<int>(machine.cards.size());
    card.deviceNumaId = -1;
    const File own = card_named(card_name, file, files);
    if (const toml::node* base = own.table().get("based_on")) {
      const File first = card_named(*base, own, files);
      if (first.table().contains("based_on")) own.refuse("its base is itself based on a card");
      set_members(card, first);
    }
    set_members(card, own);
  }
  return machine;
}

std::optional<int> attribute_of(const Card& card, int attribute) {
  switch (attribute) {
#define WBW_ATTRIBUTE(name, driver_name, code, member) \
  case code:                                           \
    return static_cast<int>(card.member);
#include "wbw/cuda/attributes.def"
#undef WBW_ATTRIBUTE
    default: return std::nullopt;
  }
}

int count_wishes_met(const Card& card, const cudaDeviceProp& wishes) {
  Card wanted{};
  static_cast<cudaDeviceProp&>(wanted) = wishes;
  int met = 0;
  const auto count = [&](bool is_met) { met += is_met ? 1 : 0; };
  count(wanted.name[0] != '\0' && std::strncmp(card.name, wanted.name, sizeof card.name) == 0);
  count(wanted.major > 0 &&
        std::tie(card.major, card.minor) >= std::tie(wanted.major, wanted.minor));
#define WBW_ATTRIBUTE(name, driver_name, code, member)                                  \
  count(std::string_view(#member) != "minor" && std::string_view(#member) != "major" && \
        wanted.member > 0 && card.member >= wanted.member);
  WBW_ATTRIBUTE(, , , totalGlobalMem)
#include "wbw/cuda/attributes.def"
#undef WBW_ATTRIBUTE
  return met;
}

}  // namespace wbw::runtime
