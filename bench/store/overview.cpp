#include "mazebench/bench/store/overview.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <span>

#include "mazebench/common/text.hpp"

namespace mazebench::bench {
namespace {

using Contestant = Overview::Contestant;
using ShownColumns = std::span<const Overview::Column>;
using enum Overview::Figure;

// More families go on in a further block.
constexpr std::size_t families_in_a_line = 4;

struct Standing {
  std::size_t unsolved = 0;
  double log_time = 0;
  Contestant contestant;

  friend auto operator<=>(const Standing&, const Standing&) = default;
};

// A solver that did not solve everything has no rank, and goes last.
std::vector<Standing> standings_in(ShownColumns columns) {
  std::set<Contestant> contestants;
  for (const Overview::Column& column : columns) {
    for (const auto& [contestant, cell] : column.cells) contestants.insert(contestant);
  }
  std::vector<Standing> standings;
  for (const Contestant& contestant : contestants) {
    Standing& standing = standings.emplace_back(Standing{.contestant = contestant});
    for (const Overview::Column& column : columns) {
      const auto cell = column.cells.find(contestant);
      standing.unsolved += column.problems - (cell != column.cells.end() ? cell->second.solved : 0);
      if (cell != column.cells.end() && cell->second.figures[total] > 0)
        standing.log_time += std::log(cell->second.figures[total]);
    }
  }
  std::sort(standings.begin(), standings.end());
  return standings;
}

// The plainest of the usual ones that solved everything, or else the slowest that did.
Contestant baseline_of(const std::vector<Standing>& standings) {
  const auto unranked = std::find_if(standings.begin(), standings.end(),
                                     [](const Standing& each) { return each.unsolved > 0; });
  for (const char* usual : {"bfs", "dijkstra", "astar"}) {
    if (std::any_of(standings.begin(), unranked,
                    [&](const Standing& each) { return each.contestant.first == usual; }))
      return {usual, 1};
  }
  return (unranked == standings.begin() ? standings.front() : unranked[-1]).contestant;
}

std::string shown(const Overview::Cell& cell, Overview::Figure figure) {
  if (!std::isfinite(cell.figures[figure])) return "-";
  const bool is_time = figure == total || figure == prepare || figure == search || figure == build;
  return is_time ? format_seconds(cell.figures[figure]) : format_bytes(cell.figures[figure]);
}

std::string shown_ratio(double ratio) {
  if (!std::isfinite(ratio)) return "-";
  return fmt::format("{:.{}f}x", ratio,
                     std::max(0, 1 - static_cast<int>(std::floor(std::log10(ratio * 1.005)))));
}

std::string notes_on(const Contestant& contestant, ShownColumns columns) {
  Overview::Cell all;
  std::size_t problems = 0;
  for (const Overview::Column& column : columns) {
    problems += column.problems;
    if (!column.cells.contains(contestant)) continue;
    const Overview::Cell& cell = column.cells.at(contestant);
    all.solved += cell.solved;
    for (const auto& [status, count] : cell.failures) all.failures[status] += count;
    all.has_more_threads_than_cores |= cell.has_more_threads_than_cores;
    all.used_extra_cpu |= cell.used_extra_cpu;
  }
  std::vector<std::string> notes;
  if (all.solved < problems) notes.push_back(fmt::format("solved {} of {}", all.solved, problems));
  if (!all.failures.empty()) notes.push_back("rows: " + format_counts(all.failures));
  if (all.has_more_threads_than_cores) notes.emplace_back("more threads than cores");
  if (all.used_extra_cpu) notes.emplace_back("used extra processor time");
  return fmt::format("{}", fmt::join(notes, "; "));
}

std::string method_of(ShownColumns columns) {
  std::set<std::int64_t> seeds;
  for (const Overview::Column& column : columns) {
    if (column.lone_seed) seeds.insert(*column.lone_seed);
  }
  const bool has_many =
      std::any_of(columns.begin(), columns.end(), [](const auto& column) { return column.has_many_queries; });
  return fmt::format("{}medians{}{}{}",
                     seeds.empty() ? "" : fmt::format("only the maze of seed {}; ", fmt::join(seeds, " or ")),
                     columns[0].timing.empty() ? "" : ", timed ", columns[0].timing,
                     has_many ? "; total and search are for each query" : "");
}

class Printer {
 public:
  Printer(std::ostream& out, ShownColumns all)
      : out_(out), standings_(standings_in(all)), baseline_(baseline_of(standings_)) {
    for (const Standing& standing : standings_)
      name_width_ = std::max(name_width_, standing.contestant.first.size());
  }

  void print_one(const Overview::Column& column) const {
    std::vector<std::pair<Overview::Figure, std::string>> figures{{total, "total"},   {prepare, "prepare"},
                                                                  {search, "search"}, {heap, "heap"},
                                                                  {stack, "stack"},   {memory, "memory"}};
    if (std::any_of(column.cells.begin(), column.cells.end(),
                    [](const auto& cell) { return std::isfinite(cell.second.figures[build]); }))
      figures.insert(figures.end(), {{build, "build"}, {Overview::index, "index"}});
    out_ << fmt::format("{} ({}; speed is against {})\n", column.title, method_of({&column, 1}),
                        baseline_name());
    std::string text;
    for (const auto& [figure, name] : figures) text += fmt::format(" {:>9}", name);
    line("solver", "threads", fmt::format("{} {:>7}", text, "speed"));
    for (const Standing& standing : standings_) {
      const Contestant& who = standing.contestant;
      text.clear();
      for (const auto& [figure, name] : figures)
        text += fmt::format(" {:>9}", shown(column.cells.at(who), figure));
      line(who.first, who.second,
           fmt::format("{} {:>7}  {}", text, shown_ratio(column.times_faster(who, baseline_)),
                       notes_on(who, {&column, 1})));
    }
    out_ << '\n';
  }

  void print_several(ShownColumns columns) const {
    out_ << fmt::format("Total time, peak memory, and speed against {} ({})\n", baseline_name(),
                        method_of(columns));
    for (; !columns.empty(); columns = columns.subspan(std::min(families_in_a_line, columns.size())))
      print_block(columns.first(std::min(families_in_a_line, columns.size())));
  }

 private:
  std::string baseline_name() const {
    return baseline_.first + (baseline_.second > 1 ? fmt::format(" on {} threads", baseline_.second) : "");
  }

  void line(const std::string& solver, const auto& threads, const std::string& rest) const {
    out_ << trim_right(fmt::format("  {:<{}} {:>7}{}", solver, name_width_, threads, rest)) << '\n';
  }

  void print_block(ShownColumns columns) const {
    const auto across = [&](const auto& text_of) {
      constexpr std::size_t least_width = 23;
      std::string text;
      for (const Overview::Column& column : columns)
        text += fmt::format("  {:>{}}", text_of(column), std::max(least_width, column.title.size()));
      return text;
    };
    line("solver", "threads", across([](const Overview::Column& column) { return column.title; }));
    for (const Standing& standing : standings_) {
      const Contestant& who = standing.contestant;
      const std::string cells = across([&](const Overview::Column& column) {
        const auto cell = column.cells.find(who);
        if (cell == column.cells.end()) return std::string("-");
        return fmt::format("{} {:>8} {:>6}", shown(cell->second, total), shown(cell->second, memory),
                           shown_ratio(column.times_faster(who, baseline_)));
      });
      line(who.first, who.second, cells + "  " + notes_on(who, columns));
    }
    out_ << '\n';
  }

  std::ostream& out_;
  std::vector<Standing> standings_;
  Contestant baseline_;
  std::size_t name_width_ = std::string_view("solver").size();
};

}  // namespace

std::string format_counts(const StatusCounts& counts) {
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [status, count] : counts) parts.push_back(fmt::format("{} {}", count, status));
  return fmt::format("{}", fmt::join(parts, ", "));
}

void Overview::print(std::ostream& out) const {
  if (columns.empty()) return;
  const Printer printer(out, columns);
  columns.size() == 1 ? printer.print_one(columns[0]) : printer.print_several(columns);
}

}  // namespace mazebench::bench
