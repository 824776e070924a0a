// The search by tiles, with a serial solver behind it for what that leaves unanswered.
#pragma once

#include "mazebench/algorithms/parallel/tiles/tile_search.hpp"
#include "mazebench/algorithms/support/lazy_solver.hpp"

namespace mazebench::inline algorithms {

class TilesFirst {
 public:
  // `rival_work` is that of TileSearch. Tiles that have lost once are not tried again.
  TilesFirst(const Setup& setup, std::string_view serial, double rival_work)
      : problem_(setup.problem()), rival_work_(rival_work), serial_(serial, problem_) {}

  Path search(Query query, auto& probe) {
    const auto timer = probe.phase("serial");
    std::optional<Path> path = try_path(query, probe);
    return path ? std::move(*path) : serial_.search(query, probe);
  }

  // Without the serial solver.
  std::optional<Path> try_path(Query query, auto& probe) {
    return try_tiles([&] { return tiles_->nearest(query.start, {query.goal}, pointer_to(probe)); });
  }

  Path nearest(Point start, const std::vector<Point>& goals, auto& probe) {
    const auto timer = probe.phase("serial");
    std::optional<Path> path = try_tiles([&] { return tiles_->nearest(start, goals, pointer_to(probe)); });
    return path ? std::move(*path) : serial_.nearest(start, goals, probe);
  }

  DistanceField distances(const std::vector<Point>& sources, auto& probe) {
    const auto timer = probe.phase("serial");
    std::optional<DistanceField> field =
        try_tiles([&] { return tiles_->distances(sources, pointer_to(probe)); });
    return field ? std::move(*field) : serial_.distances(sources, probe);
  }

  bool has_begun() const { return tiles_ != nullptr || have_lost_; }

 private:
  template <class Search>
  std::invoke_result_t<Search> try_tiles(Search search) {
    if (have_lost_) return std::nullopt;
    if (!tiles_) tiles_ = std::make_unique<TileSearch>(problem_, rival_work_);
    auto answer = search();
    have_lost_ = tiles_->gave_up();
    if (have_lost_) tiles_.reset();
    return answer;
  }

  GridProblem problem_;
  double rival_work_;
  std::unique_ptr<TileSearch> tiles_;
  bool have_lost_ = false;
  LazySolver serial_;
};

}  // namespace mazebench::inline algorithms
