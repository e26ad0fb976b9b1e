#include "compiler/prepare_source.hpp"

#include <algorithm>
#include <cctype>

#include "common/encoding.hpp"
#include "common/text.hpp"

namespace wbw::compiler {
namespace {

constexpr auto kNowhere = std::string::npos;

/// Where the comment, literal, word or sign that starts at `at` ends.
std::size_t end_of_token(const std::string& source, std::size_t at) {
  const auto past = [&](const std::string& closing) {
    const std::size_t found = source.find(closing, at + 2);
    return found == kNowhere ? source.size() : found + closing.size();
  };
  const char first = source[at];
  if (source.compare(at, 2, "//") == 0) return past("\n");
  if (source.compare(at, 2, "/*") == 0) return past("*/");
  if (source.compare(at, 2, "<<") == 0) return at + 2;
  std::size_t end = at + 1;
  if (first == '"' || first == '\'') {
    while (end < source.size() && source[end] != first && source[end] != '\n')
      end += source[end] == '\\' ? 2 : 1;
    return std::min(end + 1, source.size());
  }
  if (!is_word_character(first)) return end;
  // In a number, a quote separates digits.
  const bool is_number = std::isdigit(static_cast<unsigned char>(first)) != 0;
  while (is_word_character(source[end]) || (is_number && source[end] == '\'')) ++end;
  const bool is_raw_string = end - at <= 3 && source.compare(end - 1, 2, "R\"") == 0;
  if (!is_raw_string) return end;
  return past(")" + source.substr(end + 1, source.find('(', end) - end - 1) + "\"");
}

/// Where three of `bracket` end, if they start at `at`; else 0. nvcc allows blanks only before the
/// third.
std::size_t end_of_three(const std::string& source, std::size_t at, char bracket) {
  if (source[at] != bracket || source[at + 1] != bracket) return 0;
  at = source.find_first_not_of(" \t", at + 2);
  return at != kNowhere && source[at] == bracket ? at + 1 : 0;
}

}  // namespace

Tokens tokens_of(const std::string& source) {
  Tokens tokens;
  int line = 1;
  int directive = 0;
  for (std::size_t at = 0, end = 0, line_start = 0; at < source.size(); at = end) {
    const char first = source[at];
    const bool is_blank = std::isspace(static_cast<unsigned char>(first)) != 0;
    end = is_blank ? at + 1 : end_of_token(source, at);
    if (first == '#' && directive == 0) directive = line;
    if (!is_blank && (first != '/' || end == at + 1)) {
      const auto column = static_cast<int>(at - line_start) + 1;
      tokens.push_back({source.substr(at, end - at), at, line, column, directive});
    }
    for (std::size_t i = at; i < end; ++i) {
      if (source[i] != '\n') continue;
      ++line;
      line_start = i + 1;
      if (directive != 0 && tokens.back().text != "\\") directive = 0;
      if (directive != 0) tokens.pop_back();
    }
  }
  return tokens;
}

std::string close_up_launches(std::string source) {
  bool is_in_launch = false;
  bool follows_operator = false;
  for (std::size_t at = 0, end = 0; at < source.size(); at = end) {
    const std::size_t opening = follows_operator ? 0 : end_of_three(source, at, '<');
    const std::size_t closing = is_in_launch ? end_of_three(source, at, '>') : 0;
    // The last three of a run of brackets are the launch's own, and its arguments follow. A
    // template's call looks the same, and is none the worse for being closed up.
    const std::size_t next =
        closing == 0 ? kNowhere : source.find_first_not_of(" \t\r\n\\", closing);
    if (opening != 0 || (next != kNowhere && source[next] == '(')) {
      end = std::max(opening, closing);
      source.replace(at, end - at, std::string(3, source[at]) + std::string(end - at - 3, ' '));
    } else {
      end = end_of_token(source, at);
    }
    const std::string_view token(&source[at], end - at);
    is_in_launch = opening != 0 || (is_in_launch && token != ";");
    const bool is_gap = contains(kWhiteSpace, token) || (token[0] == '/' && token.size() > 1);
    if (!is_gap) follows_operator = token == "operator";
  }
  return source;
}

std::string put_alignas_first(std::string source) {
  if (!contains(source, "alignas")) return source;
  const Tokens tokens = tokens_of(source);
  const Strings specifiers{"__shared__", "__device__", "__constant__", "__managed__",
                           "extern",     "static",     "volatile"};
  for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
    if (tokens[i].text != "alignas") continue;
    std::size_t first = i;
    while (first > 0 && is_among(tokens[first - 1].text, specifiers)) --first;
    std::size_t last = i + 1;
    for (int depth = 1; depth > 0 && last + 1 < tokens.size();) {
      const std::string& sign = tokens[++last].text;
      depth += sign == "(" ? 1 : sign == ")" ? -1 : 0;
    }
    if (tokens[first].line != tokens[last].line ||
        !contains(" \t", source.substr(tokens[last].at + 1, 1)))
      continue;
    char* const text = source.data();
    std::rotate(text + tokens[first].at, text + tokens[i].at,
                text + std::min(tokens[last].at + 2, source.size()));
  }
  return source;
}

/// Whether an element such as `s.tile[i][j]` starts at `at`, and if `fills_brackets`, ends at a
/// `)`. In a macro, a bare name may stand for one.
bool is_subscripted(const Tokens& tokens, std::size_t at, bool fills_brackets) {
  const bool is_in_macro = tokens[at].directive != 0;
  for (int depth = 0; at < tokens.size(); ++at) {
    const std::string& text = tokens[at].text;
    if (depth == 0 && !is_word_character(text[0]) && !is_among(text, {"[", "(", ".", "-", ">"}))
      break;
    depth += is_among(text, {"[", "("}) ? 1 : is_among(text, {"]", ")"}) ? -1 : 0;
  }
  return (is_in_macro || tokens[at - 1].text == "]") &&
         (!fills_brackets || (at < tokens.size() && tokens[at].text == ")"));
}

// Clang keeps an array's own alignment through a cast such as (float4*)&tile[i], and so would copy
// in small pieces. nvcc goes by the new type. A unary plus makes Clang forget the array. A cast
// to a reference has the same fault, so it is made to go through such a pointer.
std::string hide_arrays_from_casts(std::string source) {
  const Tokens tokens = tokens_of(source);
  for (std::size_t i = tokens.size(); i-- > 5;) {
    const bool is_named = tokens[i - 1].text == "(" && tokens[i - 2].text == ">";
    const std::size_t star = i - (is_named ? 3 : 2);
    const bool is_reference = tokens[star].text == "&";
    if ((tokens[star].text != "*" && !is_reference) || (!is_named && tokens[i - 1].text != ")") ||
        !matches(tokens[star - 1].text,
                 "*int[24] float[24] double2 *char4 *short[24] *long2 *half2 *bfloat162"))
      continue;
    const std::size_t opening = star - (tokens[star - 2].text == "const" ? 3 : 2);
    const bool is_cast = is_named ? opening > 0 && tokens[opening - 1].text == "reinterpret_cast"
                                  : tokens[opening].text == "(" && opening > 0 &&
                                        !is_word_character(tokens[opening - 1].text[0]) &&
                                        !is_among(tokens[opening - 1].text, {")", "]"});
    if (!is_cast || is_among(tokens[i].text, {"nullptr", "NULL"}) ||
        (!is_among(tokens[i].text, {"&", "("}) && std::isalpha(tokens[i].text[0]) == 0))
      continue;
    if (!is_reference) {
      source.insert(tokens[i].at, "+");
    } else if (is_subscripted(tokens, i, is_named)) {
      source.insert(tokens[i].at, concat("*(", tokens[star - 1].text, "*)+&"));
    }
  }
  return source;
}

std::string prepare_source(const std::string& bytes) {
  return hide_arrays_from_casts(put_alignas_first(close_up_launches(to_utf8(bytes))));
}

}  // namespace wbw::compiler
