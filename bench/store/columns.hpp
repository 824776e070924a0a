// The columns of a row. They are declared here alone: the manifest carries the table to every other reader.
#pragma once

#include <set>
#include <span>
#include <variant>

#include "mazebench/bench/store/json.hpp"
#include "mazebench/bench/store/row.hpp"

namespace mazebench::bench {

struct Column {
  using Field = std::variant<std::string Row::*, Status Row::*, std::int64_t Row::*, Row::Whole Row::*,
                             Row::Number Row::*>;
  enum class Needed : std::uint8_t { always, if_ok, never };

  std::string_view name;
  Field field;
  std::string_view unit;
  std::string_view meaning;
  Needed needed = Needed::never;
};

using Columns = std::span<const Column>;

// Whether it is count.NAME, time.NAME or perf.EVENT. Only the rows that have such a column hold it.
bool is_counter(std::string_view name);

Columns all_columns();
// A folder of an earlier release has only the first ones. Throws InputError if it has others.
Columns columns_of(const Json& manifest);
// As the manifest holds them, with the counters' columns last.
Json describe_columns(Columns own, const std::set<std::string>& counters = {});

}  // namespace mazebench::bench
