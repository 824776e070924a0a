// An index of runs.jsonl: which attempt counts for each case.
//
// The file is only appended to. A kill can leave an attempt without its last rows; such rows stay, and never
// count. Format 1 has no attempts and stored rows one by one, so there a case is whatever rows it has.
#pragma once

#include <functional>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "mazebench/bench/store/row.hpp"

namespace mazebench {

inline constexpr const char* record_name = "runs.jsonl";

using RowVisitor = std::function<void(const Json&)>;
using CaseVisitor = std::function<void(const CaseRows&)>;

class Record {
 public:
  Record() = default;
  // Reads the folder's rows, and shows each to `visit`. A torn last line is left out. Throws InputError, with
  // the line, for any other damage.
  Record(const std::filesystem::path& folder, int format, const RowVisitor& visit = {});

  // How much of the file its whole lines filled when it was read.
  std::uintmax_t whole_bytes() const { return whole_bytes_; }
  // Of the attempts that count.
  std::size_t row_count() const { return row_count_; }
  bool has(std::uint64_t case_key) const;
  // The columns of all the solvers' own counters.
  const std::set<std::string>& counters() const { return counters_; }

  // Takes note of a case that is about to be appended, and returns what to append: nothing if the record has
  // it, and else the rows under an attempt number that is free.
  CaseRows admit(CaseRows rows);

  // Reads the file again, and shows each case's counting attempt.
  void for_each_case(const CaseVisitor& visit) const;

 private:
  struct Attempts {
    std::int64_t counting = -1;
    std::int64_t highest = -1;
    std::size_t rows = 0;  // of the counting one
  };

  std::uintmax_t read_rows(const RowVisitor& visit) const;
  std::int64_t attempt_of(const Json& row) const {
    return format_ == 1 ? 0 : row["attempt"].get<std::int64_t>();
  }
  // False if the row is there already.
  bool note(const Json& row);

  std::filesystem::path file_;
  int format_ = format_version;
  std::uintmax_t whole_bytes_ = 0;
  std::size_t row_count_ = 0;
  std::unordered_map<std::uint64_t, Attempts> cases_;
  std::unordered_map<std::uint64_t, std::size_t> unfinished_;  // rows so far, by case and attempt
  std::unordered_set<std::uint64_t> rows_;
  std::set<std::string> counters_;
};

}  // namespace mazebench
