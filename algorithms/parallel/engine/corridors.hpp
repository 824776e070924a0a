// What filling left of a lattice, as junctions and the corridors between them, and walks along those
// corridors.
//
// Each node has four bits, one for each living edge, packed so that one load shows them all. A walker takes
// away the edge by which it came. If one is left it goes on, if none is it has met a dead end, and if more
// are, a junction.
#pragma once

#include <atomic>
#include <bit>
#include <numeric>

#include "mazebench/algorithms/parallel/engine/dead_end_filling.hpp"
#include "mazebench/algorithms/support/tasks.hpp"
#include "mazebench/common/pages.hpp"

namespace mazebench::inline algorithms {

// A set of directions, as bit 8d for direction d. Turning it by 16 bits gives the opposite directions.
using Exits = std::uint32_t;
inline constexpr Exits all_exits = 0x0101'0101;

// Where a walk along a corridor begins or has ended.
struct Walk {
  std::size_t position;
  unsigned direction;  // of its first step, or of its last
  std::size_t job;     // for the caller
  std::uint32_t steps = 0;
};

// A junction is a fork, a pinned node, or a node on one of a few diagonals, which cut long corridors into
// pieces that threads can share. Junctions are numbered in reading order.
class Corridors {
 public:
  struct Junction {
    Point node;
    Exits exits;
  };

  explicit Corridors(const Lattice& lattice)
      : width_(64 * lattice.east.stride()),
        exits_(width_ / 8 * lattice.rows()),
        first_in_row_(lattice.rows() + 1) {}

  // Clearing a huge page holds up every thread that needs it, so the first is best faulted in early.
  void touch_first_page() { *static_cast<volatile std::uint32_t*>(exits_.data()) = 0; }

  // Returns false if junctions are so many that contracting gains little.
  template <class AnyProbe>
  bool find_junctions(const Lattice& lattice, const PinnedRows& pinned, AnyProbe& probe) {
    constexpr std::size_t nodes_per_junction = 24;
    constexpr int band_rows = 32;
    std::vector<std::vector<Junction>> bands((lattice.rows() + band_rows - 1) / band_rows);
    std::atomic<std::size_t> found = 0;
    const std::size_t most = lattice.nodes() / nodes_per_junction + 64;
    for_each_piece(
        "contract", lattice.rows(), band_rows, lattice.worth_threads(), probe,
        [&](int begin, int end, auto& own) {
          if (found > most) return;
          std::vector<Junction> band = scan(lattice, pinned, begin, end);
          own.add_work(lattice.alive.stride() * (end - begin) / BitPlane::vector_words + band.size());
          found += band.size();
          bands[begin / band_rows] = std::move(band);
        });
    if (found > most) return false;
    junctions_.reserve(found);
    for (const std::vector<Junction>& band : bands)
      junctions_.insert(junctions_.end(), band.begin(), band.end());
    std::partial_sum(first_in_row_.begin(), first_in_row_.end(), first_in_row_.begin());
    return true;
  }

  std::uint32_t count() const { return first_in_row_.back(); }
  std::uint32_t first_in_row(int y) const { return first_in_row_[y]; }
  const Junction& junction(std::uint32_t number) const { return junctions_[number]; }

  std::size_t position(Point node) const { return node.y * width_ + node.x; }
  Point node(std::size_t position) const {
    return {static_cast<int>(position % width_), static_cast<int>(position / width_)};
  }
  bool is_junction(Point node) const {
    return (exits_[position(node) / 8] >> node.x % 8 & all_exits) == all_exits;
  }
  // The node must be a junction.
  std::uint32_t junction_at(Point node) const;

  // Walks corridors until start(walk) returns false. Calls step(job + Stride * steps before, position,
  // direction) for each step, and finish(walk, at_junction) where a corridor ends.
  template <int Stride>
  void walk(auto start, auto step, auto finish) const {
    // A step must wait for the one before it, so several walks take turns, and the processor overlaps them.
    std::array<Walk, 4> walks{};
    std::size_t active = 0;
    while (active < walks.size() && start(walks[active])) ++active;
    const auto advance = [&]<std::size_t Lanes>(std::span<Walk, Lanes> some) {
      const std::array<Exits, Lanes> onward = walk_until_one_ends<Stride>(some, step);
      for (std::size_t i = Lanes; i-- > 0;) {
        if (is_one(onward[i])) {
          some[i].direction = std::countr_zero(onward[i]) / 8;
          continue;
        }
        finish(some[i], onward[i] != 0);
        if (!start(some[i])) some[i] = walks[--active];
      }
    };
    while (active == walks.size()) advance(std::span(walks));
    while (active >= 2) advance(std::span(walks).template first<2>());
    while (active == 1) advance(std::span(walks).template first<1>());
  }

 private:
  // x ^ (x - 1) keeps the lowest set bit and all below it, so it is above x - 1 only if x has no other bit.
  static bool is_one(Exits exits) { return (exits ^ (exits - 1)) > exits - 1; }

  // Returns each walk's ways onward. The state is copied to plain variables, so that it can stay in
  // registers.
  template <int Stride, std::size_t Lanes>
  std::array<Exits, Lanes> walk_until_one_ends(std::span<Walk, Lanes> walks, auto step) const {
    const std::array<std::size_t, 4> offsets{-width_, 1, width_, ~std::size_t{0}};
    const std::uint32_t* const packed = exits_.data();
    std::array<std::size_t, Lanes> positions;
    std::array<std::size_t, Lanes> jobs;
    std::array<Exits, Lanes> headings;
    for (std::size_t i = 0; i < Lanes; ++i) {
      positions[i] = walks[i].position;
      jobs[i] = walks[i].job + std::size_t{Stride} * walks[i].steps;
      headings[i] = Exits{1} << 8 * walks[i].direction;
    }
    std::size_t rounds = 0;
    for (bool all_go_on = true; all_go_on; ++rounds) {
#pragma GCC unroll 8
      for (std::size_t i = 0; i < Lanes; ++i) {
        const unsigned direction = std::countr_zero(headings[i]) / 8;
        const std::size_t position = positions[i] += offsets[direction];
        step(jobs[i] + Stride * rounds, position, direction);
        walks[i].direction = direction;
        headings[i] = (packed[position / 8] >> position % 8 & all_exits) ^ std::rotl(headings[i], 16);
        all_go_on &= is_one(headings[i]);
      }
    }
    for (std::size_t i = 0; i < Lanes; ++i) {
      walks[i].position = positions[i];
      walks[i].steps += static_cast<std::uint32_t>(rounds);
    }
    return headings;
  }

  // Packs the rows' exits, and returns their junctions.
  std::vector<Junction> scan(const Lattice& lattice, const PinnedRows& pinned, int first_row, int end_row);

  std::size_t width_;
  // As pack_exits leaves them, but with all four set at a junction, so that a walk stops there.
  Buffer<std::uint32_t> exits_;
  std::vector<Junction> junctions_;
  std::vector<std::uint32_t> first_in_row_;
};

}  // namespace mazebench::inline algorithms
