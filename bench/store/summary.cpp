#include "mazebench/bench/store/summary.hpp"

#include <climits>
#include <cmath>
#include <utility>

#include "mazebench/bench/system/machine.hpp"
#include "mazebench/common/hash.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::bench {
namespace {

double median_of(std::vector<double> values) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
  if (values.empty()) return NAN;
  std::sort(values.begin(), values.end());
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

void add_to(StatusCounts& counts, const StatusCounts& more) {
  for (const auto& [status, count] : more) counts[status] += count;
}

}  // namespace

void Summary::add(const CaseTotals& totals) {
  add_to(statuses_, totals.statuses);
  const Row& row = totals.sample;
  const std::string instance = row.base_size.empty() ? row.instance : fmt::to_string(row.seed.value_or(0));
  const Part part{Hash().add(instance).add(row.set.empty() ? row.scenario : "").value(),
                  Hash().add(row.scenario).value()};
  Family& family = families_[{row.family, row.set, row.seed ? "" : instance}];
  const std::string size =
      row.base_size.empty() ? fmt::format("{}x{}", row.width, row.height) : row.base_size;
  const double width = to_real(split(size, 'x').front()).value_or(0);
  const double cells = width * to_real(split(size, 'x').back()).value_or(0);
  // Of two shapes with one area, the report shows the wider.
  if (std::pair(cells, width) > std::pair(family.cells, family.width))
    family = {.cells = cells,
              .width = width,
              .size = size,
              .timing = row.timing,
              .is_weakly_scaled = !row.base_size.empty()};
  if (size != family.size) return;

  if (totals.queries == 0) return;
  family.seed = row.seed;
  Entry& entry = family.entries[{row.solver, static_cast<int>(row.threads)}];
  entry.has_more_threads_than_cores = row.threads > processors_of_kind(row.machine).value_or(INT_MAX);
  const auto queries = static_cast<std::uint32_t>(totals.queries);
  family.queries[part] = std::max(family.queries[part], queries);
  for (const std::int64_t query : totals.unsolved) entry.unsolved.emplace(part, query);
  add_to(entry.failures, totals.failures);
  if (totals.failures.contains("wrong")) entry.wrong.insert(part.first);
  entry.used_extra_cpu = entry.used_extra_cpu || totals.used_extra_cpu;
  const auto figure = [](Row::Number value) { return value.value_or(NAN); };
  Sample& sample = entry.samples.emplace_back(
      Sample{part,
             static_cast<int>(row.repetition),
             queries,
             {totals.total_s, totals.prepare_s, totals.search_s, figure(totals.heap_bytes),
              figure(totals.stack_bytes), figure(totals.memory_bytes), figure(row.build_s),
              figure(row.index_bytes)}});
  if (!totals.is_solved()) sample.figures.fill(HUGE_VAL);
}

void Summary::Family::absorb(const Family& other) {
  timing = other.timing;
  queries.insert(other.queries.begin(), other.queries.end());
  for (const auto& [contestant, more] : other.entries) {
    Entry& entry = entries[contestant];
    entry.samples.insert(entry.samples.end(), more.samples.begin(), more.samples.end());
    entry.unsolved.insert(more.unsolved.begin(), more.unsolved.end());
    entry.wrong.insert(more.wrong.begin(), more.wrong.end());
    add_to(entry.failures, more.failures);
    entry.used_extra_cpu = entry.used_extra_cpu || more.used_extra_cpu;
    entry.has_more_threads_than_cores = more.has_more_threads_than_cores;
  }
}

std::size_t Summary::Family::workloads() const {
  std::size_t count = 0;
  std::optional<Workload> last;
  for (const auto& [part, asked] : queries) count += std::exchange(last, part.first) != part.first ? 1 : 0;
  return count;
}

std::size_t Summary::Family::problems() const {
  std::size_t count = 0;
  for (const auto& [part, asked] : queries) count += asked;
  return count;
}

std::vector<const Summary::Sample*> Summary::Entry::sorted() const {
  std::vector<const Sample*> all;
  all.reserve(samples.size());
  for (const Sample& sample : samples) all.push_back(&sample);
  std::sort(all.begin(), all.end(),
            [](auto* a, auto* b) { return std::pair(a->part, a->queries) < std::pair(b->part, b->queries); });
  return all;
}

std::size_t Summary::Entry::solved() const {
  const std::vector<const Sample*> all = sorted();
  std::size_t asked = 0;
  for (std::size_t i = 0; i < all.size(); ++i)
    asked += i + 1 == all.size() || all[i + 1]->part != all[i]->part ? all[i]->queries : 0;
  return asked - unsolved.size();
}

std::map<Summary::Workload, double> Summary::Family::medians(const Entry& entry, Figure figure) const {
  const std::vector<const Sample*> sorted = entry.sorted();
  std::map<Workload, double> medians;
  for (const auto& [part, asked] : queries) medians[part.first] = HUGE_VAL;
  for (auto next = sorted.begin(); next != sorted.end();) {
    const Workload workload = (*next)->part.first;
    std::map<int, std::pair<double, std::size_t>> repetitions;  // each a sum over so many queries
    for (; next != sorted.end() && (*next)->part.first == workload; ++next) {
      auto& [sum, asked] = repetitions[(*next)->repetition];
      sum += (*next)->queries * (entry.wrong.contains(workload) ? HUGE_VAL : (*next)->figures[figure]);
      asked += (*next)->queries;
    }
    std::size_t all = 0;
    for (auto part = queries.lower_bound({workload, 0});
         part != queries.end() && part->first.first == workload; ++part)
      all += part->second;
    std::vector<double> values;
    for (const auto& [repetition, found] : repetitions) {
      if (found.second == all) values.push_back(found.first / static_cast<double>(all));
    }
    if (!values.empty()) medians[workload] = median_of(values);
  }
  return medians;
}

double Summary::Family::median(const Entry& entry, Figure figure) const {
  std::vector<double> values;
  for (const auto& [workload, value] : medians(entry, figure)) values.push_back(value);
  return median_of(std::move(values));
}

double Summary::Family::times_faster(const Entry& entry, const Entry& baseline) const {
  if (entry.solved() < problems() || baseline.solved() < problems()) return NAN;
  const std::map<Workload, double> theirs = medians(baseline, total);
  double sum = 0;
  for (const auto& [workload, own] : medians(entry, total)) sum += std::log(theirs.at(workload) / own);
  return std::exp(sum / static_cast<double>(theirs.size()));
}

Overview::Column Summary::Family::column(const std::string& title) const {
  Overview::Column made{
      .title = fmt::format("{}, {}{}", title, size, is_weakly_scaled ? " for each thread" : ""),
      .timing = timing,
      .lone_seed = workloads() == 1 ? seed : std::nullopt,
      .problems = problems(),
      .has_many_queries = problems() > workloads()};
  for (const auto& [contestant, entry] : entries) {
    Overview::Cell& cell = made.cells[contestant];
    for (int figure = 0; figure < figure_count; ++figure)
      cell.figures[figure] = median(entry, static_cast<Figure>(figure));
    cell.solved = entry.solved();
    cell.failures = entry.failures;
    cell.has_more_threads_than_cores = entry.has_more_threads_than_cores;
    cell.used_extra_cpu = entry.used_extra_cpu;
  }
  made.times_faster = [this](const Overview::Contestant& one, const Overview::Contestant& than) {
    return entries.contains(one) && entries.contains(than) ? times_faster(entries.at(one), entries.at(than))
                                                           : NAN;
  };
  return made;
}

std::string Summary::title_of(const FamilyKey& key) const {
  const auto& [family, set, instance] = key;
  const auto shares = [&](std::ptrdiff_t parts) {
    return std::count_if(families_.lower_bound({key[0], "", ""}),
                         families_.lower_bound({key[0] + '\0', "", ""}), [&](const auto& other) {
                           return std::equal(key.begin(), key.begin() + parts, other.first.begin());
                         }) > 1;
  };
  if (!shares(1)) return family;
  return (set.empty() ? "" : set + "/") + (shares(2) && !instance.empty() ? instance : family);
}

void Summary::print(std::ostream& out) const {
  const auto set_of = [](const FamilyKey& key) { return key[2].empty() ? "" : key[1]; };
  std::map<std::string, Family> sets;
  for (const auto& [key, family] : families_) {
    if (!set_of(key).empty()) sets[set_of(key)].absorb(family);
  }
  std::erase_if(sets, [](const auto& set) { return set.second.workloads() < 2; });
  Overview overview;
  for (const auto& [key, family] : families_) {
    if (!family.entries.empty() && !sets.contains(set_of(key)))
      overview.columns.push_back(family.column(title_of(key)));
  }
  for (auto& [name, set] : sets) {
    set.size = fmt::format("{} maps", set.workloads());
    overview.columns.push_back(set.column(name));
  }
  overview.print(out);
  out << "rows: " << (statuses_.empty() ? "none" : format_counts(statuses_)) << '\n';
}

}  // namespace mazebench::bench
