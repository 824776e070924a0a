// Dijkstra's search over tiles instead of cells, with many tiles at a time.
//
// The labels on the tiles' edges are kept. Solving a tile improves its edges, and each improved edge wakes
// the tile beyond it, with the least improved label as its key. Without costs, the key also
// has the way to the goal over open ground, as in A*. A round solves the waiting tiles whose keys
// are near the least, as delta-stepping does. It takes only one colour of a chessboard, so no two of its
// tiles share an edge. A field keeps the inner labels too. A path keeps them only for recent tiles, and
// solves those along it once more.
//
// W.-K. Jeong and R. T. Whitaker, "A fast iterative method for eikonal equations", SIAM Journal on Scientific
// Computing 30 (2008); U. Meyer and P. Sanders, "Delta-stepping", Journal of Algorithms 49 (2003).
#pragma once

#include <cmath>
#include <optional>

#include "mazebench/algorithms/buffer.hpp"
#include "mazebench/algorithms/parallel/tiles/tile_kernel.hpp"
#include "mazebench/algorithms/solver.hpp"
#include "mazebench/grid/regions.hpp"

namespace mazebench::inline algorithms {

class TileSearch {
 public:
  // It gives up once it is clearly slower than a rival that takes so much of TileResult's work for a cell.
  explicit TileSearch(const GridProblem& problem, double rival_work = HUGE_VAL);

  // Both return nothing if it gave up, or cannot be sure of the answer. The probe may be null.
  std::optional<Path> nearest(Point start, const std::vector<Point>& goals, Probe* probe);
  std::optional<DistanceField> distances(const std::vector<Point>& sources, Probe* probe);

  // Whether the latest search was too slow.
  bool gave_up() const { return credit_ < 0; }

 private:
  using TileNumber = std::uint32_t;

  struct Tile {
    double key;
    std::uint32_t slot;  // its own only if the slot says so too
    std::uint16_t reached;
    std::uint8_t known_edges;
    bool is_waiting;
    bool is_touched;
    bool has_source;
    bool has_goal;
  };

  struct alignas(64) Slot {
    TileMemory memory;
    TileNumber tile = ~TileNumber{0};
    std::uint32_t last_round = 0;
  };

  struct Reached {
    double label = HUGE_VAL;
    Point cell{};
  };

  struct alignas(64) Visit {
    TileNumber tile;
    TileResult result{};
    Reached goal{};
  };

  // Cells, in the order of their tiles.
  class CellsByTile {
   public:
    bool empty() const { return cells_.empty(); }
    void assign(const TileSearch& search, std::vector<Point> cells);
    std::span<const Point> in(const TileSearch& search, TileNumber tile) const;

   private:
    std::vector<Point> cells_;
  };

  TileNumber tile_of(Point cell) const { return cell.y / tile_pitch * tiles_.x + cell.x / tile_pitch; }
  Point place_of(TileNumber tile) const {
    return {static_cast<int>(tile % tiles_.x), static_cast<int>(tile / tiles_.x)};
  }
  Tile& touch(TileNumber tile);
  void wake(TileNumber tile, double key);
  void make_slots(std::size_t count);
  void hand_out_slots();
  TileJob job_for(TileNumber tile);
  double typical_crossing() const;

  // False if it gave up.
  bool spread(const std::vector<Point>& sources, const std::vector<Point>& goals, Probe* probe);
  bool choose_round(int colour);
  void prefetch(TileNumber tile) const;
  void solve(Visit& visit, auto& probe);
  // With costs, a bound on the way to the goals rules out too little, and disturbs the order of the tiles.
  bool is_guided() const { return problem_.costs.empty() && !goals_.empty(); }
  double least_to_goals(Point place, unsigned edge) const;
  void take_in(const Visit& visit);
  double duration_of_round() const;
  std::optional<Path> walk_back(Point start, Probe* probe);

  GridProblem problem_;
  StepUnits units_;
  double rival_work_;
  Point tiles_;
  double delta_;
  Buffer<Tile> states_;
  Buffer<TileEdge> edges_;
  Buffer<std::byte> slot_memory_;
  std::vector<Slot> slots_;
  std::size_t next_slot_ = 0;
  std::uint32_t rounds_ = 0;
  CellsByTile sources_;
  CellsByTile goals_;
  Box goal_box_;
  std::vector<TileNumber> touched_;
  std::array<std::vector<TileNumber>, 2> waiting_;  // by colour
  std::vector<Visit> round_;
  Reached best_;
  double credit_ = 0;
};

}  // namespace mazebench::inline algorithms
