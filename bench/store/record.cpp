#include "mazebench/bench/store/record.hpp"

#include <fstream>

#include "mazebench/bench/store/columns.hpp"
#include "mazebench/common/hash.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench {

Record::Record(const std::filesystem::path& folder, int format, const RowVisitor& visit)
    : file_(folder / record_name), format_(format) {
  whole_bytes_ = read_rows([&](const Json& row) {
    if (!note(row)) fail("the row repeats an earlier one");
    if (visit) visit(row);
  });
}

std::uintmax_t Record::read_rows(const RowVisitor& visit) const {
  std::ifstream in(file_, std::ios::binary);
  if (!in && std::filesystem::exists(file_)) fail("{}: cannot read it", file_.string());
  std::uintmax_t bytes = 0;
  std::string line;
  for (std::size_t number = 1; std::getline(in, line); ++number) {
    if (in.eof() && parse_json(line).is_discarded()) break;
    bytes += line.size() + (in.eof() ? 0 : 1);
    if (!trim(line).empty())
      at_place(fmt::format("{}: line {}", file_.string(), number), [&] { visit(parse_row(line, format_)); });
  }
  if (in.bad()) throw std::runtime_error(file_.string() + ": cannot read it");
  return bytes;
}

bool Record::note(const Json& row) {
  const std::uint64_t key = case_key(row);
  const std::int64_t attempt = attempt_of(row);
  const std::uint64_t attempt_key = Hash().add(key).add(attempt).value();
  if (!rows_.insert(Hash().add(attempt_key).add(row["query"].get<std::uint64_t>()).value()).second)
    return false;

  for (const auto& [name, value] : row.get_ref<const Json::object_t&>()) {
    if (name.starts_with(counter_prefix)) counters_.insert(name);
  }
  Attempts& attempts = cases_[key];
  attempts.highest = std::max(attempts.highest, attempt);
  const std::size_t rows = format_ == 1 ? attempts.rows + 1 : ++unfinished_[attempt_key];
  if (format_ > 1 && rows != row["case_rows"]) return true;
  unfinished_.erase(attempt_key);
  if (attempt < attempts.counting) return true;
  row_count_ += rows - attempts.rows;
  attempts.counting = attempt;
  attempts.rows = rows;
  return true;
}

bool Record::has(std::uint64_t case_key) const {
  const auto attempts = cases_.find(case_key);
  return attempts != cases_.end() && attempts->second.counting >= 0;
}

CaseRows Record::admit(CaseRows rows) {
  if (format_ > 1) {
    const Attempts attempts = cases_[case_key(rows.at(0))];
    if (attempts.counting >= attempt_of(rows[0])) return {};
    const std::int64_t attempt = std::max(attempt_of(rows[0]), attempts.highest + 1);
    for (Json& row : rows) row["attempt"] = attempt;
  }
  std::erase_if(rows, [&](const Json& row) { return !note(row); });
  return rows;
}

void Record::for_each_case(const CaseVisitor& visit) const {
  std::unordered_map<std::uint64_t, CaseRows> begun;
  read_rows([&](const Json& row) {
    const std::uint64_t key = case_key(row);
    // A run may be appending to a folder that is being merged.
    const auto attempts = cases_.find(key);
    if (attempts == cases_.end() || attempt_of(row) != attempts->second.counting) return;
    CaseRows& rows = begun[key];
    rows.push_back(row);
    if (rows.size() < attempts->second.rows) return;
    visit(rows);
    begun.erase(key);
  });
}

}  // namespace mazebench
