// Returns a shortest path under moves 4 or 8, by breadth-first search over blocks of 8x8 nodes, from both
// ends at once.
//
// Each end is a wave with its own marks (block_map.hpp), so the two share nothing that is written. They run
// in rounds of many levels, and only between rounds do they look whether they have met. Two threads thus need
// one barrier for a round, not one for each level; further threads share a wide frontier by strips
// (strips.hpp).
//
// I. Pohl, "Bi-directional search", Machine Intelligence 6 (1971).
#pragma once

#include "mazebench/algorithms/parallel/engine/strips.hpp"
#include "mazebench/algorithms/support/costs.hpp"

namespace mazebench::inline algorithms {

// The least frontier, in blocks, that is shared among threads.
inline constexpr std::size_t default_frontier_grain = 256;

// The search from one end. The alignment keeps the two ends' counters on different cache lines.
template <class Terrain>
class alignas(128) Wave {
 public:
  Wave(const Terrain& terrain, std::size_t grain) : map_(terrain), grain_(grain) {}

  const BlockMap<Terrain>& map() const { return map_; }
  const WorkList<FrontierBlock>& frontier() const { return frontier_.blocks; }
  std::size_t depth() const { return depth_; }
  std::size_t work() const { return work_; }

  void begin(const std::vector<Point>& sources) {
    centre_ = sources[0];
    depth_ = work_ = reach_ = 0;
    map_.reset();
    spread_ = 0;
    for (const Point source : sources) spread_ = std::max<std::size_t>(spread_, manhattan(source - centre_));
    map_.load_around(centre_, spread_ + 1);
    frontier_.blocks.set_size(0);
    for (const Point source : sources) {
      map_.mark_source(map_.block_of(source));
      frontier_.blocks.push_back(map_.block_of(source));
    }
  }

  // Stops after `levels` levels, or once it has expanded `budget` blocks, which keeps the two ends level.
  void run(std::size_t levels, std::size_t budget, auto& probe) {
    const bool has_spare_threads = thread_count() > 2;
    const std::size_t last_depth = depth_ + levels;
    const std::size_t last_work = work_ + budget;
    while (depth_ < last_depth && work_ < last_work && frontier().size() > 0) {
      if (depth_ + Strips<Terrain>::levels >= reach_) {
        reach_ = depth_ + depth_ / 8 + 2 * Strips<Terrain>::levels;
        const std::size_t loaded = map_.load_around(centre_, reach_ + std::max<std::size_t>(spread_, 1)) / 4;
        probe.add_work(loaded);
        work_ += loaded;
      }
      const std::size_t width = frontier().size();
      const bool is_wide =
          has_spare_threads && width >= grain_ && depth_ + Strips<Terrain>::levels <= last_depth;
      if (is_wide && strips_.advance(map_, frontier_, depth_, probe)) {
        depth_ += Strips<Terrain>::levels;
        work_ += Strips<Terrain>::levels * width;
      } else {
        map_.advance(frontier_, ++depth_, probe);
        work_ += width;
      }
    }
  }

  // The steps from a node at this depth back to a source, and that source.
  std::pair<Trail, Point> trace(Point node, std::size_t depth, auto& probe) const {
    probe.add_work(depth);
    Trail trail(depth);
    for (std::uint8_t& direction : trail) {
      direction = map_.way_back(node, depth--);
      node = node + all_steps[direction];
    }
    return {std::move(trail), node};
  }

 private:
  BlockMap<Terrain> map_;
  std::size_t grain_;
  Frontier frontier_;
  Strips<Terrain> strips_;
  Point centre_;
  std::size_t spread_ = 0;  // no source is further from the centre
  std::size_t depth_ = 0;
  std::size_t work_ = 0;
  std::size_t reach_ = 0;
};

template <class Terrain>
class FrontierSearch {
 public:
  explicit FrontierSearch(const Terrain& terrain, std::size_t grain = default_frontier_grain)
      : waves_{{{terrain, grain}, {terrain, grain}}} {}

  Path search(Query query, auto& probe) {
    if (query.start == query.goal) return {query.start};
    const Terrain& terrain = waves_[0].map().terrain();
    const std::vector<Point> starts = terrain.nodes_at(query.start);
    const std::vector<Point> goals = terrain.nodes_at(query.goal);
    if (starts.empty() || goals.empty()) return {};
    waves_[0].begin(starts);
    waves_[1].begin(goals);
    std::optional<Meeting> meeting;
    while (!(meeting = find_meeting(probe))) {
      if (waves_[0].frontier().size() == 0 || waves_[1].frontier().size() == 0) return {};
      // The ends are further apart than both depths together, so neither can run past the other's source.
      const std::array levels{waves_[1].depth() + 1, waves_[0].depth() + 1};
      // A round is a small share of the work so far, which bounds what the last one wastes.
      const std::size_t budget = std::clamp<std::size_t>(work() / 32, 256, 1 << 16);
      for_each_task("expand", 2, worth_threads(), probe,
                    [&](std::size_t end, auto& own) { waves_[end].run(levels[end], budget, own); });
    }

    const std::array depths{meeting->depth, waves_[1].depth()};
    std::array<std::pair<Trail, Point>, 2> halves;
    for_each_task("write", 2, worth_threads(), probe, [&](std::size_t end, auto& own) {
      halves[end] = waves_[end].trace(meeting->node, depths[end], own);
    });
    Trail& trail = halves[0].first;
    turn_round(trail);
    trail.insert(trail.end(), halves[1].first.begin(), halves[1].first.end());
    return terrain.path_along(query, {halves[0].second, halves[1].second}, trail);
  }

 private:
  // A node on the goal's frontier, and its depth from the start.
  struct Meeting {
    Point node;
    std::size_t depth;
  };

  std::size_t work() const { return waves_[0].work() + waves_[1].work(); }
  bool worth_threads() const { return work() >= 1 << 13; }

  // Once the waves overlap, every shortest path crosses the start's frontier inside the goal's wave. From
  // each such node, the way back to the start leaves that wave at its frontier, where both depths are known.
  // The one that gets nearest to the start is on a shortest path.
  std::optional<Meeting> find_meeting(auto& probe) const {
    const BlockMap<Terrain>& forward = waves_[0].map();
    const BlockMap<Terrain>& backward = waves_[1].map();
    std::optional<Meeting> best;
    probe.add_work(waves_[0].frontier().size());
    for (const FrontierBlock& block : waves_[0].frontier()) {
      forward.for_each_node({backward.visited(block), block.index}, [&](Point node) {
        std::size_t depth = waves_[0].depth();
        for (; depth > 0; --depth) {
          const Point previous = node + all_steps[forward.way_back(node, depth)];
          if (backward.visited(backward.block_of(previous)) == 0) break;
          node = previous;
        }
        probe.add_work(waves_[0].depth() - depth);
        if (!best || depth < best->depth) best = {node, depth};
      });
    }
    return best;
  }

  std::array<Wave<Terrain>, 2> waves_;
};

}  // namespace mazebench::inline algorithms
