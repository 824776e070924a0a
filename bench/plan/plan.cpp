#include "mazebench/bench/plan/plan.hpp"

#include <cmath>
#include <numeric>
#include <set>

#include "mazebench/bench/plan/file_instances.hpp"
#include "mazebench/bench/store/row.hpp"
#include "mazebench/common/hash.hpp"
#include "mazebench/generators/request.hpp"
#include "mazebench/grid/grid_file.hpp"
#include "mazebench/grid/random.hpp"

namespace mazebench::bench {
namespace {

// A file's instance, or all the seeds of one generator at one size.
struct Source {
  std::int64_t cells;
  const Instance* file = nullptr;
  const PlanLists::Generator* generator = nullptr;
  Point size{};
};

// About `threads` times the cells, in the same shape. An odd side stays odd, as mazes want it.
Point grown(Point size, int threads) {
  const auto side = [&](int base) {
    return base + 2 * static_cast<int>(std::lround(base * (std::sqrt(threads) - 1) / 2));
  };
  return {side(size.x), side(size.y)};
}

// A serial solver has one thread, whatever the list says.
std::vector<Point> instance_sizes(const PlanLists& lists) {
  if (!lists.weak_scaling) return lists.sizes;
  std::set<int> counts;
  for (const PlanLists::Solver& solver : lists.solvers)
    solver.parallel ? counts.insert(lists.threads.begin(), lists.threads.end()) : void(counts.insert(1));
  std::vector<Point> sizes;
  for (const Point base : lists.sizes) {
    for (const int threads : counts) {
      if (const Point size = grown(base, threads); std::find(sizes.begin(), sizes.end(), size) == sizes.end())
        sizes.push_back(size);
    }
  }
  return sizes;
}

std::vector<Source> sources_by_size(const PlanLists& lists) {
  const std::vector<Point> sizes = instance_sizes(lists);
  std::vector<Source> sources;
  sources.reserve(lists.files.size() + lists.generators.size() * sizes.size());
  for (const Instance& file : lists.files) sources.push_back({file.cells(), &file});
  for (const PlanLists::Generator& generator : lists.generators) {
    for (const Point size : sizes)
      sources.push_back({std::int64_t{size.x} * size.y, nullptr, &generator, size});
  }
  std::stable_sort(sources.begin(), sources.end(), [](auto& a, auto& b) { return a.cells < b.cells; });
  return sources;
}

void check_limits(const Sweep& sweep, const PlanLists& lists) {
  const auto count = [](const auto& items) { return static_cast<double>(items.size()); };
  const double instances = count(sweep.generators) * count(sweep.sizes) * count(sweep.seeds) +
                           count(sweep.maps) + count(sweep.scenarios);
  double cases = 0;
  for (const PlanLists::Solver& solver : lists.solvers)
    cases += instances * sweep.repetitions * (solver.parallel ? count(sweep.threads) : 1);
  if (instances > max_instances)
    fail("the sweep has {:.0f} instances, past the limit of {}", instances, max_instances);
  if (cases > max_cases) fail("the sweep has {:.0f} cases, past the limit of {}", cases, max_cases);
}

void check_grown_sizes(const PlanLists& lists, const Catalog& catalog) {
  for (const Point size : instance_sizes(lists)) {
    for (const PlanLists::Generator& generator : lists.generators) {
      if (generator.folder.empty())
        generators::check_request(generator.spec, size.x, size.y, catalog.generators);
    }
  }
}

PlanLists::Generator planned_generator(const std::string& spec, const Sweep& sweep, const Catalog& catalog) {
  if (has_named(sweep.stored_generators, spec))
    return {spec, spec, find_named(sweep.stored_generators, spec, "generator").folder};
  return {spec, generators::check_request(spec, 3, 3, catalog.generators).parameters.canonical_spec()};
}

std::string stored_maze(const PlanLists::Generator& generator, Point size, std::uint64_t seed) {
  if (generator.folder.empty()) return "";
  return fmt::format("{}/{}x{}-{}{}", generator.folder, size.x, size.y, seed, grid_file_extension);
}

}  // namespace

std::uint64_t Case::key() const {
  return case_key(instance.name, instance.scenario, contestant.solver, contestant.threads, repetition);
}

Plan::Plan(PlanLists lists) : lists_(std::move(lists)) {
  for (const auto& [solver, parallel] : lists_.solvers) {
    for (const int threads : parallel ? lists_.threads : std::vector{1})
      contestants_.push_back({solver, threads});
  }
}

int Plan::most_threads() const {
  int most = 1;
  for (const Contestant& contestant : contestants_) most = std::max(most, contestant.threads);
  return most;
}

// Dealing in order of size gives each shard a like share of the work. Scenarios of one map stay together.
bool Plan::all_instances(const std::function<bool(const Instance&)>& holds) const {
  std::int64_t dealt = 0;
  const auto is_own = [&] { return dealt++ % lists_.shard.count == lists_.shard.index; };
  std::map<std::string, bool> own_maps;
  for (const auto& [cells, file, generator, size] : sources_by_size(lists_)) {
    if (file != nullptr) {
      if (!own_maps.contains(file->name)) own_maps[file->name] = is_own();
      if (own_maps[file->name] && !holds(*file)) return false;
      continue;
    }
    for (const std::uint64_t seed : lists_.seeds) {
      if (is_own() &&
          !holds({.name = fmt::format("{}/{}x{}/{}", generator->canonical_spec, size.x, size.y, seed),
                  .set = std::string(spec_name(generator->spec)),
                  .family = generator->spec,
                  .size = size,
                  .query_count = std::max<std::size_t>(1, lists_.random_queries),
                  .seed = seed,
                  .file = stored_maze(*generator, size, seed)}))
        return false;
    }
  }
  return true;
}

// The size for one thread from which this one grows, if there is one.
std::optional<Point> Plan::base_of(Point size, int threads) const {
  const auto base = std::find_if(lists_.sizes.begin(), lists_.sizes.end(),
                                 [&](Point some) { return grown(some, threads) == size; });
  return base == lists_.sizes.end() ? std::nullopt : std::optional(*base);
}

bool Plan::all_instances_cases(const std::function<bool(std::span<const Case>)>& holds) const {
  std::vector<std::size_t> order(contestants_.size() * lists_.repetitions);
  std::vector<Case> cases;
  return all_instances([&](const Instance& instance) {
    std::iota(order.begin(), order.end(), 0);
    Random(Hash().add(instance.name).value()).shuffle(order);
    cases.clear();
    for (const std::size_t place : order) {
      Case which{instance, contestants_[place / lists_.repetitions],
                 static_cast<int>(place % lists_.repetitions)};
      if (lists_.weak_scaling) which.base_size = base_of(instance.size, which.contestant.threads);
      if (!lists_.weak_scaling || which.base_size) cases.push_back(which);
    }
    return holds(cases);
  });
}

void Plan::for_each_case(const std::function<void(const Case&)>& visit) const {
  all_instances_cases([&](std::span<const Case> cases) {
    std::for_each(cases.begin(), cases.end(), visit);
    return true;
  });
}

void Plan::require_stored_mazes() const {
  const auto is_stored = [](const PlanLists::Generator& generator) { return !generator.folder.empty(); };
  if (std::none_of(lists_.generators.begin(), lists_.generators.end(), is_stored)) return;
  all_instances([](const Instance& instance) {
    if (instance.seed && !instance.file.empty() && !std::filesystem::exists(instance.file))
      fail(
          "{}: no such maze is stored; for other sizes and seeds, give the generator to mazebench.run in "
          "Python",
          instance.file);
    return true;
  });
}

Plan make_plan(const Sweep& sweep, const Roster& roster, const Catalog& catalog,
               const std::vector<Instance>& stored) {
  PlanLists lists{.sizes = sweep.sizes,
                  .seeds = sweep.seeds,
                  .random_queries = sweep.random_queries,
                  .threads = sweep.threads,
                  .repetitions = sweep.repetitions,
                  .weak_scaling = sweep.weak_scaling,
                  .shard = sweep.shard.value_or(Shard{})};
  for (const std::string& spec : sweep.solvers)
    lists.solvers.push_back({spec, roster.at(spec).info.parallel});
  for (const std::string& spec : sweep.generators)
    lists.generators.push_back(planned_generator(spec, sweep, catalog));
  check_limits(sweep, lists);
  if (sweep.weak_scaling) at_place("--weak-scaling", [&] { check_grown_sizes(lists, catalog); });
  lists.files = file_instances(sweep, stored);
  return Plan(std::move(lists));
}

}  // namespace mazebench::bench
