#include "mazebench/bench/store/record.hpp"

#include <algorithm>
#include <fstream>
#include <utility>

#include "mazebench/bench/store/columns.hpp"
#include "mazebench/bench/store/row_text.hpp"
#include "mazebench/common/hash.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::bench {

Record::Record(const std::filesystem::path& folder, Columns columns)
    : file_(folder / record_name), columns_(columns) {
  read_lines([&](std::string_view line, std::uintmax_t, std::uintmax_t end) {
    whole_bytes_ = end;
    if (trim(line).empty()) return;
    const Noted noted = note(parse_row(line, columns_));
    if (noted == Noted::repeated) fail("the row repeats an earlier one");
    if (noted == Noted::last) whole_attempts_bytes_ = end;
  });
}

void Record::read_lines(
    const std::function<void(std::string_view, std::uintmax_t, std::uintmax_t)>& visit) const {
  std::ifstream in(file_, std::ios::binary);
  if (!in && std::filesystem::exists(file_)) fail("{}: cannot read it", file_.string());
  std::uintmax_t bytes = 0;
  std::string line;
  for (std::size_t number = 1; std::getline(in, line); ++number) {
    if (in.eof() && parse_json(line).is_discarded()) break;
    const std::uintmax_t begin = std::exchange(bytes, bytes + line.size() + (in.eof() ? 0 : 1));
    try {
      visit(line, begin, bytes);
    } catch (const InputError& error) {
      fail("{}: line {}: {}", file_.string(), number, error.what());
    }
  }
  if (in.bad()) throw std::runtime_error(file_.string() + ": cannot read it");
}

Record::Noted Record::note(const Row& row) {
  const std::uint64_t key = row.key_of_case();
  const std::uint64_t attempt_key = Hash().add(key).add(row.attempt).value();
  if (!rows_.insert(Hash().add(attempt_key).add(row.query).value()).second) return Noted::repeated;
  for (const auto& [name, count] : row.counters) counters_.insert(name);
  Attempts& attempts = cases_[key];
  attempts.highest = std::max(attempts.highest, row.attempt);
  Stored& begun = unfinished_[attempt_key];
  const Stored before = row.is_of_an_attempt() ? begun : attempts.counting;
  const Stored so_far = begun = {row.attempt,
                                 before.rows + 1,
                                 before.troubles | row.troubles(),
                                 machine_hash(row.machine),
                                 row.measured_at.value_or(0),
                                 row.is_of_an_attempt()};
  if (row.is_of_an_attempt() && std::cmp_not_equal(so_far.rows, row.case_rows)) return Noted::part;
  unfinished_.erase(attempt_key);
  if (so_far.has_fault()) faults_.emplace(key, so_far.measured_at);
  if (row.attempt >= attempts.counting.attempt)
    row_count_ += so_far.rows - std::exchange(attempts.counting, so_far).rows;
  return Noted::last;
}

const Record::Stored* Record::find(std::uint64_t case_key) const {
  const auto attempts = cases_.find(case_key);
  return attempts != cases_.end() && attempts->second.counting.attempt >= 0 ? &attempts->second.counting
                                                                            : nullptr;
}

bool Record::has_replaced(std::uint64_t case_key, const Stored& faulty) const {
  return faults_.contains({case_key, faulty.measured_at}) &&
         find(case_key)->measured_at != faulty.measured_at;
}

bool Record::Stored::is_chosen_by(Troubles retry) const {
  if ((troubles & trouble_of(Status::wrong) & ~retry).any()) return false;
  if ((troubles & trouble_of(Status::crashed)).any()) retry.reset(disturbed_trouble);
  return (troubles & retry).any();
}

std::size_t Record::cases_chosen_by(Troubles retry) const {
  return std::count_if(cases_.begin(), cases_.end(),
                       [&](const auto& entry) { return entry.second.counting.is_chosen_by(retry); });
}

void Record::admit(const CaseRows& rows, const std::function<void(const Row&)>& append) {
  std::int64_t attempt = 0;
  for (std::size_t place = 0; place < rows.count; ++place) {
    Row row = rows.make(place);
    if (place == 0 && row.is_of_an_attempt())
      attempt = std::max(row.attempt, cases_[row.key_of_case()].highest + 1);
    row.attempt = attempt;
    if (note(row) != Noted::repeated) append(row);
  }
}

void Record::for_each_case(const CaseVisitor& visit,
                           const std::function<bool(const Stored&)>& is_wanted) const {
  if (std::none_of(cases_.begin(), cases_.end(),
                   [&](const auto& entry) { return is_wanted(entry.second.counting); }))
    return;
  std::ifstream again(file_, std::ios::binary);
  std::uintmax_t next_byte = 0;
  const auto row_at = [&](std::uintmax_t begin) {
    // Seeking empties the buffer, and rows nearly always follow each other.
    if (begin != next_byte) again.seekg(static_cast<std::streamoff>(begin));
    std::string line;
    if (!std::getline(again, line)) throw std::runtime_error(file_.string() + ": cannot read it");
    next_byte = begin + line.size() + 1;
    return parse_row(line, columns_);
  };
  // Where the rows of each unfinished case begin.
  std::unordered_map<std::uint64_t, std::vector<std::uintmax_t>> begun;
  read_lines([&](std::string_view line, std::uintmax_t begin, std::uintmax_t) {
    if (trim(line).empty()) return;
    const Row row = parse_row(line, columns_);
    const std::uint64_t key = row.key_of_case();
    // A run may be appending to a folder that is being merged.
    const Stored* stored = find(key);
    if (stored == nullptr || row.attempt != stored->attempt || !is_wanted(*stored)) return;
    std::vector<std::uintmax_t>& begins = begun[key];
    begins.push_back(begin);
    if (begins.size() < stored->rows) return;
    visit(key, {begins.size(), [&](std::size_t place) { return row_at(begins[place]); }});
    begun.erase(key);
  });
}

}  // namespace mazebench::bench
