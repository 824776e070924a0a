#include "mazebench/bench/plan/roster.hpp"

#include <cmath>

#include "mazebench/algorithms/choice.hpp"
#include "mazebench/bench/measure/channel.hpp"
#include "mazebench/bench/measure/environment.hpp"
#include "mazebench/bench/outside/outside_program.hpp"
#include "mazebench/bench/outside/outside_solver.hpp"
#include "mazebench/bench/plan/spec_lists.hpp"
#include "mazebench/bench/system/build.hpp"
#include "mazebench/bench/system/log.hpp"
#include "mazebench/bench/system/program_image.hpp"
#include "mazebench/common/files.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::bench {
namespace {

Json describe_solver(const std::string& spec, const std::vector<SolverInfo>& catalog) {
  const SolverChoice choice(spec, catalog);
  const SolverInfo& info = choice.info();
  Json moves = Json::array();
  for (const Moves rule : info.moves) moves.push_back(to_string(rule));
  Json tasks = Json::array();
  for (const TaskKind task : info.tasks) tasks.push_back(to_string(task));
  Json bounds = Json::object();
  for (const Moves rule : {Moves::four, Moves::eight, Moves::octile})
    bounds[to_string(rule)] = std::isinf(choice.bound(rule)) ? Json() : Json(choice.bound(rule));
  // A roster puts the bound under its own moves in place of these.
  return {{"shortest", nullptr},
          {"parallel", info.parallel},
          {"bound", bounds},
          {"name", info.name},
          {"canonical", choice.canonical_spec()},
          {"parameters", describe_parameters(info.parameters, spec)},
          {"moves", moves},
          {"needs_no_loops", info.needs_no_loops},
          {"expands", info.expands},
          {"has_index", static_cast<bool>(info.build)},
          {"builtin", is_builtin(info)},
          {"costs", info.costs},
          {"tasks", tasks}};
}

Json ask_for_offer(const ProgramFile& program, std::vector<std::string> specs) {
  specs.insert(specs.begin(), std::string(describe_flag));
  const std::string reply = program.output_for(specs);
  // A program may print something of its own before it reaches the command line.
  Json offer = parse_json(split(trim(reply), '\n').back());
  if (!offer.is_object() || offer["channel"] != Channel::this_version) {
    fail(
        "this is no mazebench program that can work with version {}; "
        "build it against this version (it said {})",
        MAZEBENCH_VERSION, in_quotes(trim(reply)));
  }
  if (offer.contains("error")) fail("{}", offer["error"].get<std::string>());
  return offer;
}

WatchedFiles watch_libraries(const std::vector<std::string>& libraries) {
  WatchedFiles watched;
  for (const std::string& file : libraries) watched.add(file);
  return watched;
}

// Another build's solvers are likely to be like ours, and any others serial.
Json guess_offer(const std::vector<std::string>& specs, const Catalog& catalog) {
  Json offer{{"code", ""}, {"libraries", Json::array()}};
  for (const std::string& spec : specs) {
    try {
      offer["solvers"][spec] = describe_solver(spec, catalog.solvers);
    } catch (const InputError&) {
      offer["solvers"][spec] = describe_solver("unknown", {declare_program("unknown", {})});
      offer["solvers"][spec]["canonical"] = spec;
    }
  }
  return offer;
}

}  // namespace

Json describe_parameters(const std::vector<Parameter>& declared, std::string_view spec) {
  const Parameters given(declared, spec);
  Json values = Json::object();
  for (const Parameter& parameter : declared) {
    values[parameter.name] = parameter.kind == Parameter::Kind::boolean ? Json(given.boolean(parameter.name))
                                                                        : Json(given.real(parameter.name));
    if (!parameter.words.empty()) values[parameter.name] = given.word(parameter.name);
  }
  return values;
}

Json written_parameters(std::string_view label) {
  std::vector<Parameter> written;
  const std::vector<std::string_view> pieces = split(label, ':');
  for (const std::string_view piece : std::span(pieces).subspan(1)) written.push_back(parameter_of(piece));
  return describe_parameters(written, "");
}

Json describe_offer(const std::vector<std::string>& specs, const Catalog& catalog,
                    const ProgramBuild& build) {
  Json offer{{"channel", Channel::this_version},
             {"build", describe_build(build)},
             {"code", loaded_code_hash()},
             {"libraries", own_libraries()},
             {"solvers", Json::object()}};
  try {
    require_standard_allocator();
  } catch (const InputError& error) {
    offer["error"] = error.what();
  }
  for (const std::string& spec : specs) {
    try {
      offer["solvers"][spec] = describe_solver(spec, catalog.solvers);
    } catch (const InputError& error) {
      offer["solvers"][spec] = {{"error", error.what()}};
    }
  }
  return offer;
}

Roster::Roster(Sweep& sweep, const Catalog& catalog, bool may_start)
    : may_start_(may_start), moves_(sweep.moves) {
  for (const Command& command : sweep.programs) add_outside(command, sweep.limits);
  std::vector<std::string> own_specs;
  for (const std::string& solver : sweep.solvers) {
    if (entries_.contains(solver) || !split_label(solver, sweep.builds).label.empty()) continue;
    own_specs.push_back(solver);
    add(solver, "", nullptr, describe_solver(solver, catalog.solvers)).code =
        watch_libraries(own_libraries());
  }
  for (const OtherBuild& build : sweep.builds)
    at_place(fmt::format("--build {}={}", build.label, build.program),
             [&] { add_build(build, own_specs, sweep, catalog); });
}

void Roster::add_outside(const Command& command, const Limits& limits) {
  const std::string& name = command.name;
  outside_programs_[name] = at_place("--program " + name, [&] { return describe_command(command); });
  if (!may_start_)
    log_info(fmt::format("{} is not started now, and is taken to be serial: {}", name, command.line()));
  CodeFiles code;
  const SolverInfo declared = may_start_ ? ask_program(command, limits, &code) : declare_program(name, {});
  for (const auto& [word, file] : command.files()) code.insert(full_path(file));
  add_code(outside_programs_[name], code);
  outside_programs_[name]["code_at_start"] = outside_programs_[name]["code"].size();
  Entry& entry = add(name, "", nullptr, describe_solver(declared.name, {declared}));
  entry.described["canonical"] = name;
  entry.described["parameters"].update(written_parameters(name));
  entry.described["builtin"] = false;
  entry.subject = std::make_unique<OutsideProgram>(command);
  entry.code = watch_code(command);
}

std::string Roster::code_hash(const Entry& entry) const {
  return entry.program == nullptr ? loaded_code_hash() : code_hashes_.at(entry.program);
}

Roster::Entry& Roster::add(const std::string& spec, const std::string& label, const ProgramFile* program,
                           Json described) {
  const std::string suffix = label.empty() ? "" : fmt::format("@{}", label);
  described["name"] = described["name"].get<std::string>() + suffix;
  described["canonical"] = described["canonical"].get<std::string>() + suffix;
  described["bound"] = Json(described["bound"][to_string(moves_)]);
  described["shortest"] = described["bound"] == 1;
  for (const auto& [other, entry] : entries_) {
    if (program != nullptr && entry.described["canonical"] == described["canonical"])
      fail_same_specs(other, spec + suffix);
  }
  SolverInfo info{.name = described["name"],
                  .summary = {},
                  .prepare = {},
                  .parallel = described["parallel"],
                  .moves = {},
                  .needs_no_loops = described["needs_no_loops"],
                  .costs = described["costs"],
                  .tasks = {}};
  for (const Json& task : described["tasks"]) info.tasks.push_back(parse_task(task.get<std::string>()));
  for (const Json& rule : described["moves"]) info.moves.push_back(parse_moves(rule.get<std::string>()));
  const double bound = described["bound"].is_null() ? HUGE_VAL : described["bound"].get<double>();
  return entries_
      .emplace(spec + suffix, Entry{std::make_unique<CatalogSolver>(spec, program), program, std::move(info),
                                    bound, std::move(described)})
      .first->second;
}

void Roster::add_build(const OtherBuild& build, const std::vector<std::string>& own_specs, Sweep& sweep,
                       const Catalog& catalog) {
  std::vector<std::string> specs;
  for (const std::string& solver : sweep.solvers) {
    if (auto [spec, label] = split_label(solver, sweep.builds); label == build.label) specs.push_back(spec);
  }
  const bool are_named = !specs.empty();
  if (!are_named) specs = own_specs;
  const ProgramFile& program = programs_.try_emplace(build.label, build.program).first->second;
  log_info(fmt::format("the solvers @{} are run by {}", build.label, build.program));
  Json offer = may_start_ ? ask_for_offer(program, specs) : guess_offer(specs, catalog);
  if (may_start_) builds_[build.label] = offer["build"];
  code_hashes_[&program] = offer["code"];
  const std::size_t before = entries_.size();
  for (const std::string& spec : specs) {
    const Json& described = offer["solvers"][spec];
    if (described.contains("error") && are_named) fail("{}", described["error"].get<std::string>());
    if (described.contains("error")) {
      log_info(
          fmt::format("{}@{} is left out: {}", spec, build.label, described["error"].get<std::string>()));
      continue;
    }
    add(spec, build.label, &program, described).code = watch_libraries(offer["libraries"]);
    if (!are_named) sweep.solvers.push_back(spec + "@" + build.label);
  }
  if (entries_.size() == before) fail("it has none of the solvers; name its own as NAME@{}", build.label);
}

}  // namespace mazebench::bench
