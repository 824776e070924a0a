// One search's marks over a terrain, and the step that takes its frontier one level further.
//
// A level has two halves. `scatter` shifts each frontier block's word in all directions, and collects what
// arrives in the blocks around. `claim` keeps of that what is still free, marks it, and lists it as the next
// frontier.
//
// A node stores its depth modulo 3 in two bits. A neighbour's depth differs by at most one, so that is enough
// to tell a predecessor from the others. The labels are those of C. Y. Lee, "An algorithm for path
// connections and its applications", IRE Transactions on Electronic Computers 10 (1961), cut down to two
// bits.
#pragma once

#include <bit>
#include <cassert>

#include "mazebench/algorithms/parallel/engine/terrain.hpp"

namespace mazebench::inline algorithms {

// The nodes of one block that are on a frontier.
struct FrontierBlock {
  std::uint64_t nodes;
  std::uint32_t index;
};

// A list that can be written past its end, so that filling it needs no branch.
template <class T>
class WorkList {
 public:
  std::size_t size() const { return size_; }
  const T* begin() const { return slots_.data(); }
  const T* end() const { return begin() + size_; }

  // Returns the first slot, with room for so many. The items are kept.
  T* make_room(std::size_t count) {
    if (count > slots_.size()) [[unlikely]]
      slots_.resize(2 * count);
    return slots_.data();
  }
  void set_size(std::size_t size) { size_ = size; }
  void push_back(T item) {
    make_room(size_ + 1)[size_] = item;
    ++size_;
  }

 private:
  std::vector<T> slots_;
  std::size_t size_ = 0;
};

struct Frontier {
  WorkList<FrontierBlock> blocks;
  WorkList<std::uint32_t> touched;  // scratch for one level
};

template <class Terrain>
class BlockMap {
 public:
  explicit BlockMap(const Terrain& terrain)
      : terrain_(terrain),
        tiles_{(terrain.size().x + 63) / 64, (terrain.size().y + 7) / 8},
        // One block of padding parts the rows, and makes the stride odd, which spreads columns over the
        // cache.
        stride_(8 * tiles_.x + 1),
        blocks_(std::size_t{stride_} * (tiles_.y + 2) + 2) {}

  const Terrain& terrain() const { return terrain_; }
  FrontierBlock block_of(Point node) const {
    return {std::uint64_t{1} << (node.y % 8 * 8 + node.x % 8), (node.y / 8 + 1) * stride_ + node.x / 8 + 1};
  }
  Point corner_of(std::uint32_t index) const {
    return Point{static_cast<int>((index - 1) % stride_), static_cast<int>((index - 1) / stride_) - 1} * 8;
  }
  void for_each_node(FrontierBlock block, auto visit) const {
    for (std::uint64_t left = block.nodes; left != 0; left &= left - 1) {
      visit(corner_of(block.index) + Point{std::countr_zero(left) % 8, std::countr_zero(left) / 8});
    }
  }

  // Forgets the last search. Blocks are loaded afresh as the next one comes near them, so a short search
  // never pays for the whole area.
  void reset() { first_ = end_ = {0, 0}; }

  // Loads all within `reach` nodes of the centre, which must not change between resets.
  // Returns the number of blocks loaded.
  std::size_t load_around(Point centre, std::size_t reach) {
    const int margin = static_cast<int>(std::min<std::size_t>(reach, Grid::max_side)) + 8;
    const Point first{std::max(0, centre.x - margin) / 64, std::max(0, centre.y - margin) / 8};
    const Point end{std::min(tiles_.x, (centre.x + margin) / 64 + 1),
                    std::min(tiles_.y, (centre.y + margin) / 8 + 1)};
    std::size_t loaded = 0;
    if (first.x >= first_.x && first.y >= first_.y && end.x <= end_.x && end.y <= end_.y) return loaded;
    for (int y = first.y; y < end.y; ++y) {
      for (int x = first.x; x < end.x; ++x) {
        if (is_loaded({x, y})) {
          x = end_.x - 1;
        } else {
          terrain_.load(x, 8 * y, &blocks_[block_of({64 * x, 8 * y}).index]);
          loaded += 8;
        }
      }
    }
    first_ = first;
    end_ = end;
    return loaded;
  }

  // Of the given open nodes, those that the search has reached.
  std::uint64_t visited(FrontierBlock block) const {
    const Point corner = corner_of(block.index);
    if (!is_loaded({corner.x / 64, corner.y / 8})) return 0;
    return block.nodes & ~(blocks_[block.index].low & blocks_[block.index].high);
  }

  void mark_source(FrontierBlock block) { mark(blocks_[block.index], block.nodes, 0); }

  // The direction in which a visited node at this depth has a predecessor.
  std::uint8_t way_back(Point node, std::size_t depth) const {
    const std::size_t phase = (depth + 2) % 3;
    unsigned ways = 0;
    for (unsigned direction = 0; direction < Terrain::directions; ++direction) {
      // Shifts round down, so a neighbour outside the terrain falls into the padding.
      const Point next = node + all_steps[direction];
      const auto& block = blocks_[((next.y >> 3) + 1) * stride_ + (next.x >> 3) + 1];
      const int bit = (next.y & 7) * 8 + (next.x & 7);
      const bool matches = ((block.low >> bit & 1) | (block.high >> bit & 1) << 1) == phase;
      ways |= (unsigned{matches} & unsigned{terrain_.can_step(node, direction)}) << direction;
    }
    assert(ways != 0);
    return static_cast<std::uint8_t>(std::countr_zero(ways));
  }

  // Replaces the frontier by the free nodes next to it, and marks those with `depth`.
  // It touches only the frontier's blocks and the eight around each.
  template <class AnyProbe>
  void advance(Frontier& frontier, std::size_t depth, AnyProbe& probe) {
    probe.add_work(frontier.blocks.size());
    if constexpr (AnyProbe::counts) report(frontier, probe);
    claim(frontier, scatter(frontier), depth % 3);
  }

 private:
  void report(const Frontier& frontier, Probe& probe) const {
    if (terrain_.needs_each_node(probe)) {
      for (const FrontierBlock& block : frontier.blocks)
        for_each_node(block, [&](Point node) { terrain_.report(node, probe); });
      return;
    }
    std::uint64_t cells = 0;
    for (const FrontierBlock& block : frontier.blocks)
      cells += terrain_.cells_of(blocks_[block.index], block.nodes);
    probe.count("expanded", cells);
  }

  bool is_loaded(Point tile) const {
    return tile.x >= first_.x && tile.x < end_.x && tile.y >= first_.y && tile.y < end_.y;
  }

  // Free nodes have both bits set, so marking only clears. A bit of the phase, less 1, is all ones where it
  // is 0.
  static void mark(BlockMarks& block, std::uint64_t nodes, std::size_t phase) {
    block.low &= ~(nodes & ((phase & 1) - 1));
    block.high &= ~(nodes & ((phase >> 1) - 1));
  }

  // Collects in each block's `arrived` what the frontier reaches, and lists each such block once.
  std::span<const std::uint32_t> scatter(Frontier& frontier) {
    std::uint32_t* const touched =
        frontier.touched.make_room((Terrain::directions + 1) * frontier.blocks.size() + 1);
    std::uint32_t* next = touched;
    auto* const blocks = blocks_.data();
    const std::ptrdiff_t stride = stride_;
    for (const FrontierBlock from : frontier.blocks) {
      Terrain::spread(blocks + from.index, stride, from.nodes,
                      [&](std::ptrdiff_t offset, std::uint64_t nodes) {
                        const std::ptrdiff_t index = from.index + offset;
                        const std::uint64_t before = blocks[index].arrived;
                        blocks[index].arrived = before | nodes;
                        // Always written, and kept only by the first arrival, which needs no branch.
                        *next = static_cast<std::uint32_t>(index);
                        next += unsigned{before == 0} & unsigned{nodes != 0};
                      });
    }
    return {touched, next};
  }

  void claim(Frontier& frontier, std::span<const std::uint32_t> touched, std::size_t phase) {
    FrontierBlock* const claimed = frontier.blocks.make_room(touched.size());
    std::size_t count = 0;
    auto* const blocks = blocks_.data();
    for (const std::uint32_t index : touched) {
      BlockMarks& block = blocks[index];
      const std::uint64_t fresh = block.arrived & block.low & block.high;
      block.arrived = 0;
      mark(block, fresh, phase);
      claimed[count] = {fresh, index};
      count += fresh != 0 ? 1 : 0;
    }
    frontier.blocks.set_size(count);
  }

  Terrain terrain_;
  Point tiles_;  // a tile is eight blocks side by side, the unit of loading
  std::uint32_t stride_;
  Buffer<typename Terrain::Block> blocks_;
  // The loaded tiles.
  Point first_;
  Point end_;
};

}  // namespace mazebench::inline algorithms
