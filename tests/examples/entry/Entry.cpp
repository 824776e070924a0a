// An entry that uses all of the interface: an index file, waypoints, and an answer that takes two calls.
#include "Entry.h"

#include <chrono>
#include <cmath>
#include <fstream>
#include <set>
#include <thread>

namespace {

struct State {
  int width;
  int height;
  std::string cells;

  bool is_open(int x, int y) const {
    return x >= 0 && y >= 0 && x < width && y < height && cells[y * width + x] == '.';
  }
};

// For each cell, the next one on a shortest way to the goal, or -1.
std::vector<int> ways_to(const State& map, int goal) {
  std::vector<int> next(map.cells.size(), -1);
  std::vector<double> costs(map.cells.size(), HUGE_VAL);
  costs[goal] = 0;
  for (std::set<std::pair<double, int>> open{{0, goal}}; !open.empty(); open.erase(open.begin())) {
    const int cell = open.begin()->second;
    const int x = cell % map.width;
    const int y = cell / map.width;
    for (int i = 0; i < 9; ++i) {
      const int dx = i % 3 - 1;
      const int dy = i / 3 - 1;
      if (!map.is_open(x + dx, y + dy) || !map.is_open(x + dx, y) || !map.is_open(x, y + dy)) continue;
      const int neighbour = cell + dy * map.width + dx;
      const double cost = costs[cell] + std::hypot(dx, dy);
      if (cost > costs[neighbour] - 1e-7) continue;
      costs[neighbour] = cost;
      next[neighbour] = cell;
      open.emplace(cost, neighbour);
    }
  }
  return next;
}

}  // namespace

void PreprocessMap(const std::vector<bool>& open, int, int, const std::string& index_file) {
  std::ofstream index(index_file);
  for (const bool cell : open) index << (cell ? '.' : '#');
  std::this_thread::sleep_for(std::chrono::milliseconds(5));
}

void* PrepareForSearch(const std::vector<bool>&, int width, int height, const std::string& index_file) {
  auto* state = new State{width, height, ""};
  std::ifstream(index_file) >> state->cells;
  return state;
}

bool GetPath(void* state, GPPC::xyLoc start, GPPC::xyLoc goal, std::vector<GPPC::xyLoc>& path) {
  if (path.empty()) {
    path.push_back(start);
    return false;
  }
  const State& map = *static_cast<State*>(state);
  const std::vector<int> next = ways_to(map, goal.y * map.width + goal.x);
  int cell = start.y * map.width + start.x;
  if (next[cell] < 0) path.clear();
  for (; next[cell] >= 0; cell = next[cell]) {
    const int ahead = next[cell];
    const bool goes_straight_on = next[ahead] >= 0 && next[ahead] - ahead == ahead - cell && map.width > 2;
    if (!goes_straight_on)
      path.push_back(
          {static_cast<std::int16_t>(ahead % map.width), static_cast<std::int16_t>(ahead / map.width)});
  }
  return true;
}

std::string GetName() { return "test entry"; }
