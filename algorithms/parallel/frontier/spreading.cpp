// A round's steps from one tile.
//
// Under moves 4 each step changes a node's colour on a chessboard. So the nodes that walks of exactly so many
// steps reach from one colour all have one colour, and fill only every second bit. Rows y and 63 - y have
// theirs in opposite columns, so the window can be folded in the middle, and a step then takes half the
// instructions:
//
//   row 30   a-b-c-d-
//   row 33   -E-F-G-H    ->   aEbFcGdH
//
// The two layers never mix, except at the fold, where the last row is its own neighbour. A walk can go back
// and forth, so each node within 16 steps is at the end of one of 15 or of 16.
#include "mazebench/algorithms/parallel/frontier/windows.hpp"

// Highway compiles this file once for each instruction set, the scalar one included.
#define HWY_COMPILE_ALL_ATTAINABLE
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mazebench/algorithms/parallel/frontier/spreading.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include "mazebench/algorithms/parallel/frontier/window-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mazebench::HWY_NAMESPACE {

using Folded = Sheet<window_side / 2>;

// The nodes of this colour, from the upper half of a window and from its lower half turned over.
HWY_INLINE Folded overlaid(const Folded& upper, const Folded& lower, int colour) {
  const BandTag d;
  Folded both;
#pragma GCC unroll 8
  for (int i = 0; i < Folded::band_rows; ++i) {
    for (std::size_t band = 0; band < bands; band += hn::Lanes(d)) {
      const BandVector even = hn::Set(d, with_colour(0, i));
      const BandVector odd_part = hn::AndNot(even, hn::Load(d, (colour == 0 ? lower : upper).at(i, band)));
      hn::Store(hn::OrAnd(odd_part, even, hn::Load(d, (colour == 0 ? upper : lower).at(i, band))), d,
                both.at(i, band));
    }
  }
  return both;
}

HWY_INLINE Rows<> reach_with_diagonals(const FrontierGraph& graph, const Spreading& job) {
  constexpr Kind kind = Kind::eight_neighbours;
  const Ground<kind> ground = ground_round<kind>(graph, job.place);
  Window reached = window_of(job.seeds);
  for (int step = 0; step < round_steps; ++step) take_step<kind>(reached, reached, ground, ground);
  return rows_of(reached);
}

template <Kind Edges>
HWY_INLINE Rows<> reach_folded(const FrontierGraph& graph, const Spreading& job) {
  constexpr int height = window_side / 2;
  const Point corner = corner_of_window(job.place);
  std::array<Ground<Edges, height>, 2> grounds;  // for each colour
  for (std::size_t plane = 0; plane < grounds[0].size(); ++plane) {
    // Turned over, a row's edge to the next is the southern edge of the row before.
    const int bottom = window_side - 1 - static_cast<int>(plane);
    Folded upper;
    Folded lower;
    load_rows<1>(graph, plane, corner, upper);
    load_rows<-1>(graph, plane, corner + Point{0, bottom}, lower);
    grounds[0][plane] = overlaid(upper, lower, 0);
    grounds[1][plane] = overlaid(upper, lower, 1);
  }
  std::array<Folded, 2> ends;  // of the walks, by their colour
  bool is_first = true;
  for (int colour = 0; colour < 2; ++colour) {
    if (!job.colours.has(colour)) continue;
    Rows<height> seeds;
    for (int y = 0; y < half; ++y) {
      const Word own = with_colour(0, y) ^ (Word{0} - colour);
      seeds.words[y] = 0;
      seeds.words[half + y] =
          (upper_row(job.seeds.words[y]) & own) | (lower_row(job.seeds.words[half - 1 - y]) & ~own);
    }
    Folded even = sheet_of(seeds);
    Folded odd;
    for (int step = 0; step < round_steps; step += 2) {
      take_step<Edges>(even, odd, grounds[colour], grounds[1 - colour]);
      take_step<Edges>(odd, even, grounds[1 - colour], grounds[colour]);
    }
    for (int i = 0; i < height; ++i) {
      ends[colour].words[i] = even.words[i] | (is_first ? 0 : ends[colour].words[i]);
      ends[1 - colour].words[i] = odd.words[i] | (is_first ? 0 : ends[1 - colour].words[i]);
    }
    is_first = false;
  }
  // Overlaying the two colours parts the two layers again.
  const Rows<height> upper = rows_of(overlaid(ends[0], ends[1], 0));
  const Rows<height> lower = rows_of(overlaid(ends[0], ends[1], 1));
  Rows<> rows;
  for (int y = 0; y < height; ++y) {
    rows.words[y] = upper.words[y];
    rows.words[height + y] = lower.words[height - 1 - y];
  }
  return rows;
}

unsigned spread_round(const FrontierGraph& graph, const Spreading& job, Around<TileBits>& found) {
  const Rows<> rows = graph.kind == Kind::eight_neighbours ? reach_with_diagonals(graph, job)
                      : graph.kind == Kind::edges          ? reach_folded<Kind::edges>(graph, job)
                                                           : reach_folded<Kind::four_neighbours>(graph, job);
  unsigned tiles = 0;
#pragma GCC unroll 9
  for (int tile = 0; tile < 9; ++tile) {
    const RoundLabels* HWY_RESTRICT const known = job.labels[tile];
    Word* HWY_RESTRICT const fresh = found[tile].words.data();
    Word any = 0;
    for (int i = 0; i < half; ++i)
      any |= fresh[i] =
          tile_word(rows, offset_around(tile), i) & ~(known->low.words[i] | known->high.words[i]);
    tiles |= unsigned{any != 0} << tile;
  }
  return tiles;
}

std::uint64_t count_cells(const FrontierGraph& graph, Point place, const TileBits& nodes) {
  std::uint64_t cells = 0;
  for (const Word word : nodes.words) cells += std::popcount(word);
  if (graph.lattice == nullptr || graph.lattice->layout().pitch == 1) return cells;
  const Point corner = place * TileBits::side;
  for (int y = 0; y < std::min(TileBits::side, graph.size.y - corner.y); ++y) {
    for (const BitRows edges : graph.planes)
      cells += std::popcount(nodes.row(y) &
                             edges.first[(corner.y + y) * edges.stride + corner.x / 64] >> corner.x % 64);
  }
  return cells;
}

}  // namespace mazebench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mazebench::inline algorithms {

HWY_EXPORT(spread_round);
HWY_EXPORT(count_cells);

unsigned spread_round(const FrontierGraph& graph, const Spreading& job, Around<TileBits>& found) {
  return HWY_DYNAMIC_DISPATCH(spread_round)(graph, job, found);
}

std::uint64_t count_cells(const FrontierGraph& graph, Point place, const TileBits& nodes) {
  return HWY_DYNAMIC_DISPATCH(count_cells)(graph, place, nodes);
}

}  // namespace mazebench::inline algorithms
#endif
