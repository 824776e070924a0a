// An index of runs.jsonl: which attempt counts for each case.
//
// The file is only appended to. A kill can leave an attempt without its last rows; such rows stay, and never
// count.
#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "mazebench/bench/store/columns.hpp"

namespace mazebench::bench {

inline constexpr const char* record_name = "runs.jsonl";

using CaseVisitor = std::function<void(std::uint64_t case_key, const CaseRows&)>;

class Record {
 public:
  // Of a case's attempt that counts.
  struct Stored {
    // A wrong answer is never the machine's doing, and load is when a race shows. So a case with a fault is
    // measured again only if that fault is named.
    bool is_chosen_by(Troubles retry) const;
    bool has(Status status) const { return troubles[static_cast<std::size_t>(status)]; }
    bool has_fault() const { return has(Status::wrong) || has(Status::crashed); }

    std::int64_t attempt = -1;
    std::size_t rows = 0;
    Troubles troubles{};
    std::uint64_t machine = 0;
    double measured_at = 0;  // tells two measurements of a case apart; 0 if the rows lack it
    bool is_an_attempt = true;
  };

  Record() = default;
  // Reads the folder's rows. A torn last line is left out. Throws InputError, with the line, for any other
  // damage.
  Record(const std::filesystem::path& folder, Columns columns);

  // How much of the file its whole lines filled when it was read, and how much of that its whole attempts.
  std::uintmax_t whole_bytes() const { return whole_bytes_; }
  std::uintmax_t whole_attempts_bytes() const { return whole_attempts_bytes_; }
  Columns columns() const { return columns_; }
  // Of the attempts that count.
  std::size_t row_count() const { return row_count_; }
  // Null if the case is missing.
  const Stored* find(std::uint64_t case_key) const;
  // Whether this record holds that very attempt, which has a fault, and a later one in its place.
  bool has_replaced(std::uint64_t case_key, const Stored& faulty) const;
  std::size_t cases_chosen_by(Troubles retry) const;
  // The columns of all the solvers' own counters.
  const std::set<std::string>& counters() const { return counters_; }

  // Takes note of a case, and has its rows appended as the attempt that counts. Rows that are of no
  // attempt are passed over if the record has them.
  void admit(const CaseRows& rows, const std::function<void(const Row&)>& append);

  // Reads the file again, and shows the counting attempt of each case that is wanted.
  void for_each_case(
      const CaseVisitor& visit,
      const std::function<bool(const Stored&)>& is_wanted = [](const Stored&) { return true; }) const;

 private:
  struct Attempts {
    Stored counting;
    std::int64_t highest = -1;
  };

  // Shows each line with the places where it begins and ends.
  void read_lines(const std::function<void(std::string_view, std::uintmax_t, std::uintmax_t)>& visit) const;
  enum class Noted : std::uint8_t { repeated, part, last };
  Noted note(const Row& row);

  std::filesystem::path file_;
  Columns columns_;
  std::uintmax_t whole_bytes_ = 0;
  std::uintmax_t whole_attempts_bytes_ = 0;
  std::size_t row_count_ = 0;
  std::unordered_map<std::uint64_t, Attempts> cases_;
  std::unordered_map<std::uint64_t, Stored> unfinished_;  // by case and attempt
  std::unordered_set<std::uint64_t> rows_;
  std::set<std::pair<std::uint64_t, double>> faults_;  // each attempt's case and time
  std::set<std::string> counters_;
};

}  // namespace mazebench::bench
