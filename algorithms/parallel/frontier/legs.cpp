// Finds a leg by keeping the window after each step, and walking back through those.
#include <cassert>

#include "mazebench/algorithms/parallel/frontier/windows.hpp"

// Highway compiles this file once for each instruction set, the scalar one included.
#define HWY_COMPILE_ALL_ATTAINABLE
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mazebench/algorithms/parallel/frontier/legs.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include "mazebench/algorithms/parallel/frontier/window-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mazebench::HWY_NAMESPACE {

HWY_INLINE bool meet(const Window& a, const Window& b) {
  Word shared = 0;
  for (int i = 0; i < window_side; ++i) shared |= a.words[i] & b.words[i];
  return shared != 0;
}

HWY_INLINE Point shared_node(const Window& a, const Window& b) {
  int y = 0;
  while ((a.row(y) & b.row(y)) == 0) ++y;
  return {std::countr_zero(a.row(y) & b.row(y)), y};
}

// Whether the graph has this step between two of the window's open nodes.
template <Kind Edges>
HWY_INLINE bool allows(const Ground<Edges>& ground, Point node, Point move) {
  return Edges != Kind::edges || (move.x != 0 ? ground.front() : ground.back())
                                     .has({node.x + std::min(move.x, 0), node.y + std::min(move.y, 0)});
}

template <Kind Edges>
std::optional<Leg> find_leg_on(const FrontierGraph& graph, Point place, const TileBits& seeds,
                               const LegTargets& wanted) {
  constexpr unsigned directions = Edges == Kind::eight_neighbours ? 8 : 4;
  const Ground<Edges> ground = ground_round<Edges>(graph, place);
  Window targets = window_of(wanted.labels, wanted.label);
  for (int colour = 0; colour < 2; ++colour) {
    for (int i = 0; i < window_side && !wanted.colours.has(colour); ++i)
      targets.words[i] &= ~with_colour(colour, i / bands);
  }
  std::array<Window, round_steps + 1> within;  // so many steps
  within[0] = window_of(seeds);
  for (int step = 0; step < round_steps; ++step)
    take_step<Edges>(within[step], within[step + 1], ground, ground);
  int length = round_steps + 1;
  while (length > 0 && meet(within[length - 1], targets)) --length;
  if (length > round_steps) return std::nullopt;

  Point node = shared_node(within[length], targets);
  Leg leg{{}, corner_of_window(place) + node, length, {}};
  for (int step = length - 1; step >= 0; --step) {
    unsigned ways_back = 0;
#pragma GCC unroll 8
    for (unsigned direction = 0; direction < directions; ++direction) {
      const Point move = all_steps[direction];
      ways_back |= (unsigned{within[step].has(node + move)} & unsigned{allows<Edges>(ground, node, move)})
                   << direction;
    }
    assert(ways_back != 0);
    node = node + all_steps[std::countr_zero(ways_back)];
    leg.steps[step] = opposite(std::countr_zero(ways_back));
  }
  leg.from = corner_of_window(place) + node;
  return leg;
}

std::optional<Leg> find_leg(const FrontierGraph& graph, Point place, const TileBits& seeds,
                            const LegTargets& wanted) {
  constexpr std::array kinds{find_leg_on<Kind::four_neighbours>, find_leg_on<Kind::eight_neighbours>,
                             find_leg_on<Kind::edges>};
  return kinds[static_cast<std::size_t>(graph.kind)](graph, place, seeds, wanted);
}

}  // namespace mazebench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mazebench::inline algorithms {

HWY_EXPORT(find_leg);

std::optional<Leg> find_leg(const FrontierGraph& graph, Point place, const TileBits& seeds,
                            const LegTargets& wanted) {
  return HWY_DYNAMIC_DISPATCH(find_leg)(graph, place, seeds, wanted);
}

}  // namespace mazebench::inline algorithms
#endif
