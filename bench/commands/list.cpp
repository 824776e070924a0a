#include <iostream>

#include "mazebench/algorithms/choice.hpp"
#include "mazebench/bench/commands/commands.hpp"
#include "mazebench/bench/store/manifest.hpp"

namespace mazebench::bench {
namespace {

Json describe(const std::vector<Parameter>& parameters) {
  Json list = Json::array();
  for (const Parameter& parameter : parameters) {
    list.push_back({{"name", parameter.name},
                    {"default", parameter.words.empty() ? Json::parse(parameter.value_text())
                                                        : Json(parameter.value_text())},
                    {"summary", parameter.summary}});
  }
  return list;
}

// With its default parameters.
double default_bound(const SolverInfo& solver) {
  return SolverChoice(solver.name, {solver}).bound(Moves::four);
}

std::string promise_text(const SolverInfo& solver) {
  const double bound = default_bound(solver);
  if (bound == 1) return "shortest";
  return std::isinf(bound) ? "any" : fmt::format("{:.4g}x", bound);
}

std::vector<std::string_view> names_of(const auto& choices) {
  std::vector<std::string_view> names;
  names.reserve(choices.size());
  for (const auto choice : choices) names.push_back(to_string(choice));
  return names;
}

Json describe(const SolverInfo& solver) {
  return {{"name", solver.name},
          {"kind", "solver"},
          {"summary", solver.summary},
          {"shortest", default_bound(solver) == 1},
          {"parallel", solver.parallel},
          {"moves", names_of(solver.moves)},
          {"needs_no_loops", solver.needs_no_loops},
          {"parameters", describe(solver.parameters)},
          {"bound", default_bound(solver)},
          {"expands", solver.expands},
          {"costs", solver.costs},
          {"tasks", names_of(solver.tasks)}};
}

Json describe(const GeneratorInfo& generator) {
  return {{"name", generator.name},
          {"kind", "generator"},
          {"summary", generator.summary},
          {"parameters", describe(generator.all_parameters())}};
}

void print_solvers(const std::vector<SolverInfo>& solvers) {
  const auto line = [](const auto&... cells) {
    std::cout << fmt::format("{:<19} {:<8} {:<8} {:<10} {}\n", cells...);
  };
  line("SOLVER", "PATH", "THREADS", "MOVES", "");
  for (const SolverInfo& solver : solvers) {
    std::vector<std::string_view> extras = names_of(solver.tasks);
    std::erase(extras, to_string(TaskKind::path));
    if (solver.costs) extras.insert(extras.begin(), "costs");
    line(solver.name, promise_text(solver), solver.parallel ? "many" : "one",
         fmt::format("{}", fmt::join(names_of(solver.moves), ",")),
         solver.summary + (solver.needs_no_loops ? "; needs a maze without loops" : "") +
             (solver.can_be_quadratic ? "; runs only when it is named" : "") +
             (extras.empty() ? "" : fmt::format("; takes {}", fmt::join(extras, ", "))));
    for (const Parameter& parameter : solver.parameters)
      line("", "", "", "",
           fmt::format("  {}={}: {}", parameter.name, parameter.value_text(), parameter.summary));
  }
}

void print_generators(const std::vector<GeneratorInfo>& generators) {
  const auto line = [](const auto&... cells) { std::cout << fmt::format("{:<19} {:<49} {}\n", cells...); };
  std::map<std::string, std::string> meanings;
  line("GENERATOR", "", "PARAMETERS, WITH THEIR DEFAULTS");
  for (const GeneratorInfo& generator : generators) {
    std::vector<std::string> defaults;
    for (const Parameter& parameter : generator.all_parameters()) {
      defaults.push_back(parameter.name + "=" + parameter.value_text());
      meanings.emplace(parameter.name, parameter.summary);
    }
    line(generator.name, generator.summary, fmt::format("{}", fmt::join(defaults, " ")));
  }
  std::cout << '\n';
  for (const auto& [name, meaning] : meanings) std::cout << fmt::format("  {:<17} {}\n", name, meaning);
}

}  // namespace

int list_command(const Program& program, std::string_view what, bool as_json) {
  const bool solvers = what.empty() || what == "solvers";
  const bool generators = what.empty() || what == "generators";
  if (!solvers && !generators) fail_unknown("list", what, {"solvers", "generators"});
  if (as_json) {
    Json list = Json::array();
    const auto add = [&](const auto& entries) {
      for (const auto& entry : entries) list.push_back(describe(entry));
    };
    if (solvers) add(program.catalog.solvers);
    if (generators) add(program.catalog.generators);
    std::cout << to_text(list, 2) << '\n';
    return 0;
  }
  if (solvers) print_solvers(program.catalog.solvers);
  if (solvers && generators) std::cout << '\n';
  if (generators) print_generators(program.catalog.generators);
  return 0;
}

}  // namespace mazebench::bench
