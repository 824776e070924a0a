// Builds one row at a time, and remembers only which rooms of that row are already joined.
#include <numeric>

#include "mazebench/generators/disjoint_sets.hpp"
#include "mazebench/generators/generator.hpp"
#include "mazebench/generators/room_lattice.hpp"

namespace mazebench::generators {
namespace {

// Joins neighbours of different sets at random. The last row joins them all.
void join_across(RoomLattice& rooms, int y, DisjointSets& sets, Random& random) {
  for (int x = 0; x + 1 < rooms.columns(); ++x) {
    if ((y + 1 == rooms.rows() || random.chance(0.5)) && sets.unite(x, x + 1)) rooms.join({x, y}, east);
  }
}

// Takes rooms down at random, and at least one of every set, so that none is cut off.
// Returns for each room of the next row a room of that row that it is joined to, or itself.
std::vector<int> join_down(RoomLattice& rooms, int y, DisjointSets& sets, double chance, Random& random) {
  std::vector<int> partner(rooms.columns());
  std::iota(partner.begin(), partner.end(), 0);
  std::vector<int> order = partner;
  random.shuffle(order);
  std::vector<int> first_down(rooms.columns(), -1);
  const auto go_down = [&](int x) {
    int& first = first_down[sets.find(x)];
    if (first < 0) first = x;
    partner[x] = first;
    rooms.join({x, y}, south);
  };
  for (const int x : order) {
    if (random.chance(chance)) go_down(x);
  }
  for (const int x : order) {
    if (first_down[sets.find(x)] < 0) go_down(x);
  }
  return partner;
}

void carve_eller(Grid& grid, Random& random, const Parameters& parameters) {
  RoomLattice rooms(grid);
  rooms.open({0, 0});
  std::vector<int> partner;
  for (int y = 0; y < rooms.rows(); ++y) {
    DisjointSets sets(rooms.columns());
    for (std::uint32_t x = 0; x < partner.size(); ++x) sets.unite(x, partner[x]);
    join_across(rooms, y, sets, random);
    if (y + 1 < rooms.rows()) partner = join_down(rooms, y, sets, parameters.real("down"), random);
  }
}

}  // namespace

GeneratorInfo eller() {
  return {
      .name = "eller",
      .summary = "row by row, keeping one row in memory",
      .carve = carve_eller,
      .parameters = {{"down", "chance that a room opens downwards by choice", Parameter::Kind::real, 0.15}}};
}

}  // namespace mazebench::generators
