// Returns some path. Depth-first search by true recursion, on a stack of its own. Time is linear in the
// cells visited, and the stack grows with the depth. It loses when that passes the stack limit.
#include "mazebench/algorithms/solver.hpp"
#include "mazebench/algorithms/support/cell_map.hpp"
#include "mazebench/algorithms/support/extents.hpp"
#include "mazebench/algorithms/support/mapped_stack.hpp"
#include "mazebench/common/text.hpp"

namespace mazebench::solvers {
namespace {

// What all frames share, so that a frame holds little more than its cell.
template <unsigned Directions, class AnyProbe>
struct Recursion {
  CellMap& map;
  AnyProbe& probe;
  Cell goal;
  const char* lowest_frame;
  std::uint8_t mark = map.begin_search();
  std::uint8_t* bytes = map.bytes();
  std::array<Cell, 8> offsets = map.offsets();
  std::size_t visited = 0;
  bool overflowed = false;
  Extents<AnyProbe> extents{};
  std::size_t frames = 0;  // only if the probe counts

  // Returns whether the search is over. Inlining would hide frames from the stack figures.
  [[gnu::noinline]] bool visit(Cell cell, unsigned entered) {
    bytes[cell] = static_cast<std::uint8_t>(mark | entered);
    ++visited;
    if constexpr (AnyProbe::counts) {
      ++frames;
      extents.note(frames, frames - 1);
    }
    probe.expand(map.point(cell));
    if (cell == goal) return true;
    if (__builtin_frame_address(0) < lowest_frame) return overflowed = true;
    // Backwards, as dfs-stack pops them, so that both make the same search.
    for (unsigned direction = Directions; direction-- > 0;) {
      const Cell next = cell + offsets[direction];
      if (bytes[next] < mark && visit(next, direction)) return true;
    }
    if constexpr (AnyProbe::counts) --frames;
    return false;
  }
};

class RecursiveDfs {
 public:
  explicit RecursiveDfs(const Setup& setup)
      : map_(setup.grid), moves_(setup.moves), stack_(setup.stack_limit) {}

  template <class AnyProbe>
  Path search(Query query, AnyProbe& probe) {
    return with_directions(moves_, [&](auto directions) {
      // Room for what the deepest frame calls, and for a signal handler.
      constexpr std::size_t reserve = 16 << 10;
      Recursion<directions, AnyProbe> recursion{map_, probe, map_.cell(query.goal),
                                                stack_.bottom() + reserve};
      bool found = false;
      stack_.run([&] { found = recursion.visit(map_.cell(query.start), 0); });
      map_.end_search(query.start, recursion.visited);
      recursion.extents.report(probe);
      if (recursion.overflowed) {
        throw StackOverflow("the recursion passed the stack limit of " +
                            format_bytes(static_cast<double>(stack_.size())));
      }
      return found ? map_.path_to(query.goal, query.start) : Path{};
    });
  }

 private:
  CellMap map_;
  Moves moves_;
  MappedStack stack_;
};

}  // namespace

SolverInfo dfs_recursive() {
  return {.name = "dfs-recursive",
          .summary = "depth-first search by recursion",
          .prepare = prepare<RecursiveDfs>,
          .expands = "cells"};
}

}  // namespace mazebench::solvers
