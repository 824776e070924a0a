// One maze with the queries of one source. An instance holds names; the maze is made when it is needed.
#pragma once

#include "mazebench/bench/plan/sweep.hpp"
#include "mazebench/grid/scenario.hpp"

namespace mazebench::bench {

struct PlannedQuery {
  std::int64_t number = 0;
  std::optional<Query> ends{};  // known once the maze is loaded
  std::shared_ptr<const ScenarioRow> published{};
  std::string fault{};  // why it cannot be asked
};

std::vector<PlannedQuery> planned_queries(const std::vector<Query>& queries);

struct Instance {
  std::string name;
  std::string set;
  std::string family;
  Point size;
  std::size_t query_count = 1;
  std::optional<std::uint64_t> seed{};  // if generated
  std::string file{};                   // if not, or if its generator is a stored one
  std::string scenario{};
  std::size_t scenario_rows = 0;  // that the file has for this map, sampled or not
  // For a file. A generated maze gets its queries when it is made.
  std::vector<PlannedQuery> queries{};
  std::string notes{};   // what the reader of its file guessed
  std::string source{};  // the full path of the file that the sweep names: the scenario, or else the map

  std::vector<Point> goals{};  // of a file, for the task `nearest`

  std::int64_t cells() const { return std::int64_t{size.x} * size.y; }
  std::string full_name() const { return scenario.empty() ? name : name + "/" + scenario; }
};

struct LoadedInstance {
  Grid grid;
  std::vector<PlannedQuery> queries;
  CellCosts costs{};
  std::vector<Point> goals{};
};

LoadedInstance load_instance(const Instance& instance, const Sweep& sweep, const Catalog& catalog);

}  // namespace mazebench::bench
