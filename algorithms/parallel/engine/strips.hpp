// Advances one wide frontier by many levels on many threads, with two barriers in all.
//
// The rows are cut into strips. What happens at a node depends only on nodes two rows away one level before,
// so a strip can go on alone if it gives up two rows at each edge per level. The frontier nodes in the rows
// given up wait, sorted by level. Then each seam between two strips catches up, also alone.
#pragma once

#include "mazebench/algorithms/parallel/engine/block_map.hpp"
#include "mazebench/algorithms/support/tasks.hpp"

namespace mazebench::inline algorithms {

template <class Terrain>
class Strips {
 public:
  static constexpr std::size_t levels = 24;

  // Returns false, having done nothing, if the frontier spans too few rows.
  bool advance(BlockMap<Terrain>& map, Frontier& frontier, std::size_t depth, auto& probe) {
    if (!cut(map, frontier)) return false;
    probe.add_work(frontier.blocks.size());
    for_each_task("expand", count_, true, probe,
                  [&](std::size_t i, auto& own) { run_strip(map, i, depth, own); });
    for_each_task("expand", count_ - 1, true, probe,
                  [&](std::size_t i, auto& own) { run_seam(map, i, depth, own); });
    frontier.blocks.set_size(0);
    for (std::size_t i = 0; i < count_; ++i) {
      move_all(strips_[i].inside.blocks, frontier.blocks);
      move_all(strips_[i].seam_below.blocks, frontier.blocks);
    }
    return true;
  }

 private:
  using Blocks = WorkList<FrontierBlock>;

  struct Strip {
    Frontier inside;
    Frontier seam_below;
    std::array<Blocks, levels> waiting_at_top;
    std::array<Blocks, levels> waiting_at_bottom;
  };

  // A step touches the blocks around a node's own, so even at first a strip keeps one block from its edges.
  static constexpr int given_up(std::size_t level) { return 8 + 2 * static_cast<int>(level); }
  // Two seams must not touch the same block.
  static constexpr int least_height = 2 * (8 + 2 * levels + 16);
  static_assert(least_height % 8 == 0);

  // The nodes of a block that lie above row y.
  static std::uint64_t rows_above(int y, int block_top) {
    const int rows = y - block_top;
    return rows >= 8 ? ~std::uint64_t{0} : (std::uint64_t{1} << 8 * std::max(rows, 0)) - 1;
  }

  static void move_all(Blocks& from, Blocks& to) {
    for (const FrontierBlock& block : from) to.push_back(block);
    from.set_size(0);
  }

  bool cut(const BlockMap<Terrain>& map, const Frontier& frontier) {
    const auto [first, last] = std::minmax_element(frontier.blocks.begin(), frontier.blocks.end(),
                                                   [](auto& a, auto& b) { return a.index < b.index; });
    top_ = map.corner_of(first->index).y;
    const int rows = map.corner_of(last->index).y + 8 - top_;
    height_ = std::max(least_height, rows / (2 * thread_count()) / 8 * 8);
    count_ = (rows + height_ - 1) / height_;
    if (count_ < 2) return false;
    if (strips_.size() < count_) strips_.resize(count_);
    for (const FrontierBlock& block : frontier.blocks) {
      strips_[(map.corner_of(block.index).y - top_) / height_].inside.blocks.push_back(block);
    }
    return true;
  }

  void run_strip(BlockMap<Terrain>& map, std::size_t i, std::size_t depth, auto& probe) {
    Strip& strip = strips_[i];
    const int top = top_ + static_cast<int>(i) * height_;
    for (std::size_t level = 0; level < levels; ++level) {
      FrontierBlock* const blocks = strip.inside.blocks.make_room(0);
      std::size_t kept = 0;
      for (const FrontierBlock block : strip.inside.blocks) {
        const int y = map.corner_of(block.index).y;
        const std::uint64_t at_top = i == 0 ? 0 : block.nodes & rows_above(top + given_up(level), y);
        const std::uint64_t at_bottom =
            i + 1 == count_ ? 0 : block.nodes & ~rows_above(top + height_ - given_up(level), y);
        if (at_top != 0) strip.waiting_at_top[level].push_back({at_top, block.index});
        if (at_bottom != 0) strip.waiting_at_bottom[level].push_back({at_bottom, block.index});
        if (const std::uint64_t rest = block.nodes & ~at_top & ~at_bottom; rest != 0)
          blocks[kept++] = {rest, block.index};
      }
      strip.inside.blocks.set_size(kept);
      map.advance(strip.inside, depth + level + 1, probe);
    }
  }

  void run_seam(BlockMap<Terrain>& map, std::size_t i, std::size_t depth, auto& probe) {
    Frontier& seam = strips_[i].seam_below;
    for (std::size_t level = 0; level < levels; ++level) {
      move_all(strips_[i].waiting_at_bottom[level], seam.blocks);
      move_all(strips_[i + 1].waiting_at_top[level], seam.blocks);
      map.advance(seam, depth + level + 1, probe);
    }
  }

  std::vector<Strip> strips_;
  std::size_t count_ = 0;
  int top_ = 0;
  int height_ = 0;
};

}  // namespace mazebench::inline algorithms
