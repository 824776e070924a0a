#include "mazebench/generators/generator.hpp"

#include <algorithm>

#include "mazebench/common/memory_budget.hpp"
#include "mazebench/common/text.hpp"
#include "mazebench/generators/cost_fields.hpp"
#include "mazebench/generators/request.hpp"
#include "mazebench/generators/reshape.hpp"
#include "mazebench/grid/regions.hpp"

namespace mazebench {

using namespace generators;

namespace {

// A user's generator may have had a parameter of this name before it was shared, and keeps it.
bool takes_shared_holes(const GeneratorInfo& info) { return !has_named(info.parameters, "holes"); }

bool takes_shared_terrain(const GeneratorInfo& info) {
  return !has_named(info.parameters, "terrain") && !has_named(info.parameters, "max_cost");
}

CostField cost_field_of(const GeneratorRequest& request) {
  return takes_shared_terrain(*request.info) ? static_cast<CostField>(request.parameters.integer("terrain"))
                                             : CostField::none;
}

Grid carve(const GeneratorRequest& request, int width, int height, Random& random) {
  Grid grid(width, height);
  if (width < 3 || height < 3) return grid;
  request.info->carve(grid, random, request.parameters);
  if (request.info->joins_rooms) braid(grid, request.parameters.real("braid"), random);
  return grid;
}

Grid carve_with_corridors(const GeneratorRequest& request, int width, int height, Random& random) {
  const int corridor = request.info->joins_rooms ? request.parameters.integer("corridor") : 1;
  if (corridor == 1) return carve(request, width, height, random);
  const auto thin_side = [&](int side) { return (side - 1) / (corridor + 1) * 2 + 1; };
  return widen(carve(request, thin_side(width), thin_side(height), random), corridor, width, height);
}

}  // namespace

std::vector<Parameter> GeneratorInfo::all_parameters() const {
  using Kind = Parameter::Kind;
  std::vector<Parameter> all = parameters;
  if (joins_rooms) {
    all.push_back({"braid", "share of the dead ends that are opened into loops", Kind::real, 0});
    all.push_back({"corridor", "width of the passages", Kind::integer, 1, 1, 4096});
  }
  all.push_back({"solvable", "false walls the goal in", Kind::boolean, 1});
  if (takes_shared_holes(*this))
    all.push_back({"holes", "share of the inner wall cells that are opened", Kind::real, 0});
  if (takes_shared_terrain(*this)) {
    all.push_back({.name = "terrain",
                   .summary = "the cells' costs: noise, hills, patches or margins",
                   .kind = Kind::integer,
                   .words = {cost_field_names.begin(), cost_field_names.end()}});
    all.push_back(
        {"max_cost", "the greatest cost of that terrain", Kind::integer, 9, 1, CellCosts::most_whole});
  }
  return all;
}

bool GeneratorRequest::has_costs() const { return cost_field_of(*this) != CostField::none; }

GeneratorRequest generators::check_request(std::string_view spec, int width, int height,
                                           const std::vector<GeneratorInfo>& catalog) {
  const GeneratorInfo& info = find_named(catalog, spec_name(spec), "generator");
  GeneratorRequest request{&info, Parameters(info.all_parameters(), spec)};
  Grid::check_size(width, height);
  const bool braids = info.joins_rooms && request.parameters.real("braid") > 0;
  if (takes_shared_terrain(info) && !request.has_costs() &&
      request.parameters.canonical_spec().find(":max_cost=") != std::string::npos)
    fail("{}: max_cost needs a terrain, as in {}:terrain=hills", in_quotes(spec), spec);
  const double working = std::max({info.bytes_per_cell, braids ? 1.5 : 0.125, request.has_costs() ? 2.5 : 0});
  require_memory((0.25 + working) * width * height, fmt::format("a {}x{} {} maze", width, height, info.name));
  return request;
}

Maze generate(std::string_view spec, int width, int height, std::uint64_t seed,
              const std::vector<GeneratorInfo>& catalog) {
  const GeneratorRequest request = check_request(spec, width, height, catalog);
  Random random(seed);
  Maze maze{carve_with_corridors(request, width, height, random)};
  if (takes_shared_holes(*request.info)) open_holes(maze.grid, request.parameters.real("holes"), random);
  const std::optional<Query> ends = find_regions(maze.grid, Moves::four).largest;
  if (!ends) return maze;
  maze.starts = {ends->start};
  maze.goals = {ends->goal};
  if (!request.parameters.boolean("solvable")) {
    at_place(fmt::format("{} at {}x{}", in_quotes(spec), width, height),
             [&] { wall_in_goal(maze.grid, *ends); });
  }
  if (request.has_costs())
    maze.costs =
        make_costs(cost_field_of(request), maze.grid, request.parameters.integer("max_cost"), random);
  return maze;
}

}  // namespace mazebench
