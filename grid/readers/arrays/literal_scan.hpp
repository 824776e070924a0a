// The lists and the named values in JSON, or in the source of a program. Nothing is evaluated, and whatever
// is no literal is passed over.
#pragma once

#include <map>
#include <optional>

#include "mazebench/common/lines.hpp"

namespace mazebench::readers {

inline constexpr std::size_t max_nesting = 16;

struct Literals {
  enum class Kind : std::uint8_t {
    word,
    text,   // a string, without its quotes
    list,   // with no list inside it, without its brackets
    texts,  // a list of strings; `rows` has them
    lists,  // a list of lists; `rows` has them
  };

  struct Value {
    Kind kind;
    // Its own, or else that of the brackets round it.
    std::string_view name;
    Line source;
    // Those round it, as an index into `scopes`.
    std::size_t scope;
    Lines rows{};
    bool is_computed = false;  // as in "#" * 9
  };

  struct Scope {
    std::string_view name;
    std::size_t outer;
  };

  // The value of the first of these names that is in that scope. A name may have any case, and underscores.
  const Value* find(std::size_t scope, std::initializer_list<std::string_view> names) const;
  // The same, or else in the nearest scope round it.
  std::optional<std::int64_t> find_number(std::size_t scope,
                                          std::initializer_list<std::string_view> names) const;

  std::vector<Value> values;
  // The first value of each scope and plain name.
  std::map<std::pair<std::size_t, std::string>, std::size_t> places;
  // The first is the whole file.
  std::vector<Scope> scopes;
  bool is_cut_off = false;
  // More digits stand in brackets than walls and floor do outside them.
  bool is_mainly_brackets = false;
};

// Throws InputError past the limits on nesting and on the number of values.
Literals scan_literals(std::string_view text);

// In lower case and without underscores, hyphens or blanks.
std::string plain_name(std::string_view name);
std::string unescaped(std::string_view text);

}  // namespace mazebench::readers
