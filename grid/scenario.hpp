// The .scen format of the Moving AI benchmarks: queries with their published lengths.
#pragma once

#include <filesystem>
#include <ostream>

#include "mazebench/grid/grid.hpp"

namespace mazebench::inline grid {

struct ScenarioRow {
  std::size_t line = 0;
  std::string map;
  int width = 0;
  int height = 0;
  Query query;
  double length = 0;
  // How far a true length can be from `length`, given the digits that the file prints.
  double tolerance = 0;
  std::optional<std::int64_t> bucket{};

  bool states_no_path() const { return length == 0 && query.start != query.goal; }
  bool agrees_with(std::optional<double> found) const;
};

// Both throw InputError.
std::vector<ScenarioRow> parse_scenario(std::string_view bytes);
std::vector<ScenarioRow> read_scenario(const std::filesystem::path& path);

// The map column is no reliable path, so this looks in the map folder, if one is given, and then beside the
// scenario. It prefers a map of the size that the row states.
std::filesystem::path find_map(const std::filesystem::path& scenario, const ScenarioRow& row,
                               const std::filesystem::path& map_folder = {});

void write_scenario(std::ostream& out, const std::vector<ScenarioRow>& rows);

}  // namespace mazebench::inline grid
