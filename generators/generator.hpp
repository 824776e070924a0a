// What a generator is, the built-in ones, and how to get a maze from one.
#pragma once

#include <functional>

#include "mazebench/grid/grid.hpp"
#include "mazebench/grid/parameters.hpp"
#include "mazebench/grid/random.hpp"

namespace mazebench {

struct GeneratorInfo {
  std::string name;
  std::string summary;
  // Opens cells in a grid that is all wall and at least 3x3, and leaves its border closed.
  std::function<void(Grid&, Random&, const Parameters&)> carve;
  // Whether it joins rooms (the cells at odd x and y) into one maze. It then takes `braid` and `corridor`.
  bool joins_rooms = true;
  // Its working memory, so that a maze that cannot fit is refused at once.
  double bytes_per_cell = 0;
  std::vector<Parameter> parameters{};

  // Its own parameters and the shared ones.
  std::vector<Parameter> all_parameters() const;
};

const std::vector<GeneratorInfo>& builtin_generators();

// The maze that a spec such as "kruskal:braid=0.5", a size and a seed name. Its start and goal are
// marked unless it has no open cell. Throws InputError.
Maze generate(std::string_view spec, int width, int height, std::uint64_t seed,
              const std::vector<GeneratorInfo>& catalog = builtin_generators());

}  // namespace mazebench
