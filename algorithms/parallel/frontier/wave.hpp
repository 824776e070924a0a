// A breadth-first search from one end, a round of steps at a time.
//
// The frontier is what the last round reached, tile by tile. A round has two halves. First each of those
// tiles spreads by itself (windows.hpp), and what it finds is collected in the tiles where it lies. A node is
// within a round's steps of the frontier just if it is of one tile's part, so nothing is lost. Then each tile
// that got something labels it, and joins the next frontier. Threads share both halves if the frontier is
// wide.
#pragma once

#include <tbb/spin_mutex.h>

#include <functional>

#include "mazebench/algorithms/parallel/frontier/windows.hpp"

namespace mazebench::inline algorithms {

// The least frontier, in tiles, that threads share.
inline constexpr std::size_t default_frontier_grain = 32;

// The alignment keeps the counters of two waves on different cache lines.
class alignas(128) Wave {
 public:
  // A tile's part of what one round reached.
  struct Front {
    explicit Front(Point at = {}) : place(at) {}

    TileBits nodes;
    Point place;
  };

  // Sees the places of the tiles that a round has reached, and puts first those that stay. It returns their
  // number. The others are dropped, and never entered again.
  using Choice = std::function<std::size_t(std::span<Point>)>;

  // Threads share a frontier of at least `grain` tiles.
  Wave(const FrontierGraph& graph, std::size_t grain);

  // The sources are round 0.
  void begin(std::span<const Point> sources);
  // AnyProbe is Probe or NoProbe.
  template <class AnyProbe>
  void advance(const Choice& choose, AnyProbe& probe);

  int round() const { return round_; }
  std::int64_t depth() const { return std::int64_t{round_} * round_steps; }
  std::span<const Front> frontier() const { return std::span(history_).subspan(round_starts_.back()); }
  // How often a tile has spread.
  std::size_t visits() const { return visits_; }

  bool has_tile(Point place) const { return entry(place) != nullptr; }
  bool has_tile_around(Point place) const;
  LabelsAround labels_around(Point place) const;

  // Takes back the first round that reached a node of the other wave, and all later ones. Says whether there
  // was one. Only the rounds since the last call are looked at.
  bool retreat_from(const Wave& other);
  // Keeps only the frontier.
  void forget_history();
  std::size_t history_size() const { return history_.size(); }

  // Adds the steps from a node of the last round back to a source, and returns that source.
  Point trace(Point node, Trail& trail) const;

  // If set, it sees each front as it joins the frontier, on any thread.
  std::function<void(const Front&)> on_claim;

 private:
  struct Tile {
    RoundLabels labels;
    TileBits arrived;  // in the first half of a round; empty between rounds
    Point place;
    bool is_listed;
    bool is_locked;
  };

  // Each task lists the tiles that it is the first to reach, on a cache line of its own.
  struct alignas(64) Reached {
    std::vector<Point> places;
  };

  // Places one step outside have an entry too.
  Tile*& entry(Point place) const { return directory_[(place.y + 1) * directory_width_ + place.x + 1]; }
  // Unless another thread has just done so.
  Tile& add_tile(Point place);
  void arrive(Point place, const TileBits& nodes, bool is_shared, std::vector<Point>& reached);
  void spread(const Front& front, bool is_shared, std::vector<Point>& reached);
  void claim(Front& front);
  // A node counts as expanded once a window has reached it, since that has already stepped on from it.
  void report(const Front& front, Probe& probe) const;
  void report(const Front&, NoProbe&) const {}
  std::span<Front> add_round(std::span<const Point> places);

  FrontierGraph graph_;
  std::size_t grain_;
  std::ptrdiff_t directory_width_;
  mutable Buffer<Tile*> directory_;
  // Tiles are handed out in the order in which they are reached, so a short search never pays for the grid.
  std::vector<Buffer<Tile>> blocks_;
  std::size_t block_in_use_ = 0;
  std::size_t used_in_block_ = 0;
  tbb::spin_mutex new_tile_mutex_;

  // A round is an even number of steps, so its last nodes, which alone lead further, have the colours of the
  // sources.
  Colours colours_;
  int round_ = 0;
  std::size_t visits_ = 0;
  // The rounds that can still be taken back, after the one before them.
  std::vector<Front> history_;
  std::vector<std::size_t> round_starts_;
  std::vector<Reached> reached_{1};
};

}  // namespace mazebench::inline algorithms
