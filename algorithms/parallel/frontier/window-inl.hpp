// A window is the square of 64x64 nodes round a tile, with a word for each row. One step of the search moves
// all its nodes at once: sideways by shifts, and up and down by taking the rows beside.
//
//   reached  0001'1000
//   shifted  0011'0000 | 0000'1100
//   open     1101'1110    ->  0001'1100
//
// The rows lie in four bands, and a vector holds row i of each. The rows above and below those are then
// simply the vectors before and after, and only the first and the last vector need their lanes moved.

// Highway includes this once for each instruction set.
#if defined(MAZEBENCH_WINDOW_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MAZEBENCH_WINDOW_INL
#undef MAZEBENCH_WINDOW_INL
#else
#define MAZEBENCH_WINDOW_INL
#endif

#include <hwy/highway.h>

#include <cstring>

#include "mazebench/algorithms/parallel/frontier/windows.hpp"

HWY_BEFORE_NAMESPACE();
namespace mazebench::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

static_assert(std::endian::native == std::endian::little, "rows are read from any of their bytes");

using Word = std::uint64_t;
using Kind = FrontierGraph::Kind;

constexpr int window_side = 64;
constexpr int margin = round_steps;
constexpr int half = TileBits::half;
constexpr std::size_t bands = 4;

using BandTag = hn::CappedTag<Word, bands>;
using BandVector = hn::Vec<BandTag>;

template <int Height>
struct Sheet {
  static constexpr int band_rows = Height / bands;

  Word* at(int i, std::size_t band) { return &words[i * bands + band]; }
  const Word* at(int i, std::size_t band) const { return &words[i * bands + band]; }
  Word& row(int y) { return *at(y % band_rows, y / band_rows); }
  Word row(int y) const { return *at(y % band_rows, y / band_rows); }
  // The point may be one step outside.
  bool has(Point p) const {
    return static_cast<unsigned>(p.x | p.y) < window_side && (row(p.y) >> p.x & 1) != 0;
  }

  alignas(64) Word words[Height];
};

using Window = Sheet<window_side>;

// The graph under a sheet, as FrontierGraph::planes has it.
template <Kind Edges, int Height = window_side>
using Ground = std::array<Sheet<Height>, Edges == Kind::edges ? 2 : 1>;

// A sheet's rows in their natural order.
template <int Height = window_side>
struct Rows {
  alignas(64) Word words[Height];
};

template <int Height>
HWY_INLINE Sheet<Height> sheet_of(const Rows<Height>& rows) {
  constexpr int apart = Sheet<Height>::band_rows;
  const BandTag d;
  Sheet<Height> sheet;
  for (int i = 0; i < apart; i += static_cast<int>(hn::Lanes(d))) {
    const Word* const row = rows.words + i;
    hn::StoreInterleaved4(hn::Load(d, row), hn::Load(d, row + apart), hn::Load(d, row + 2 * apart),
                          hn::Load(d, row + 3 * apart), d, sheet.at(i, 0));
  }
  return sheet;
}

template <int Height>
HWY_INLINE Rows<Height> rows_of(const Sheet<Height>& sheet) {
  constexpr int apart = Sheet<Height>::band_rows;
  const BandTag d;
  Rows<Height> rows;
  for (int i = 0; i < apart; i += static_cast<int>(hn::Lanes(d))) {
    BandVector first, second, third, fourth;
    hn::LoadInterleaved4(d, sheet.at(i, 0), first, second, third, fourth);
    Word* const row = rows.words + i;
    hn::Store(first, d, row);
    hn::Store(second, d, row + apart);
    hn::Store(third, d, row + 2 * apart);
    hn::Store(fourth, d, row + 3 * apart);
  }
  return rows;
}

HWY_INLINE Point corner_of_window(Point place) { return place * TileBits::side - Point{margin, margin}; }

// Takes rows of one of the graph's planes, from `first` on in steps of Step. A window begins at a whole byte
// of them.
template <int Step, int Height>
HWY_INLINE void load_rows(const FrontierGraph& graph, std::size_t plane, Point first, Sheet<Height>& sheet) {
  const char* const column = reinterpret_cast<const char*>(graph.planes[plane].first) + first.x / 8;
  const std::ptrdiff_t stride = graph.planes[plane].stride * static_cast<std::ptrdiff_t>(sizeof(Word));
  const auto is_inside = [&](int y) { return y >= 0 && y < graph.size.y; };
  if (is_inside(first.y) && is_inside(first.y + Step * (Height - 1))) {
    const char* row = column + first.y * stride;
#pragma GCC unroll 64
    for (int i = 0; i < Height; ++i, row += Step * stride) std::memcpy(&sheet.row(i), row, sizeof(Word));
    return;
  }
  sheet = {};
  for (int i = 0, y = first.y; i < Height; ++i, y += Step) {
    if (is_inside(y)) std::memcpy(&sheet.row(i), column + y * stride, sizeof(Word));
  }
}

template <Kind Edges>
HWY_INLINE Ground<Edges> ground_round(const FrontierGraph& graph, Point place) {
  Ground<Edges> ground;
  for (std::size_t plane = 0; plane < ground.size(); ++plane)
    load_rows<1>(graph, plane, corner_of_window(place), ground[plane]);
  return ground;
}

// Each band gets the word of the band at + Step, and the first follows the last.
template <int Step>
HWY_INLINE void rotate_bands(Word* words) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
  // Each step waits for this, and one general shuffle takes twice as long as these two.
  //   abcd, and its halves swapped: cdab    ->    bcda or dabc
  const BandTag d;
  const BandVector own = hn::Load(d, words);
  const BandVector swapped = hn::ConcatLowerUpper(d, own, own);
  hn::Store(hn::CombineShiftRightBytes<sizeof(Word)>(d, Step > 0 ? swapped : own, Step > 0 ? own : swapped),
            d, words);
#else
  const std::array<Word, bands> before{words[0], words[1], words[2], words[3]};
  for (std::size_t band = 0; band < bands; ++band) words[band] = before[(band + bands + Step) % bands];
#endif
}

// More of the processor's ports can add than can shift.
HWY_INLINE BandVector eastwards(BandVector rows) { return hn::Add(rows, rows); }
HWY_INLINE BandVector westwards(BandVector rows) { return hn::ShiftRight<1>(rows); }

// With diagonals, a row reaches as far sideways in the rows beside it as in its own.
template <Kind Edges>
HWY_INLINE BandVector widened(const Word* words) {
  const BandVector rows = hn::Load(BandTag(), words);
  return Edges == Kind::eight_neighbours ? hn::Or3(rows, eastwards(rows), westwards(rows)) : rows;
}

// What a row passes down to the next.
template <Kind Edges>
HWY_INLINE BandVector falling(BandVector rows, const Word* south) {
  return Edges == Kind::edges ? hn::And(rows, hn::Load(BandTag(), south)) : rows;
}

// `to` becomes the nodes one step from those of `from`, which may be the same sheet. A whole window keeps
// those of `from` too. A sheet of half its height is a folded one, which spreading.cpp explains; only there
// do the grounds that a step leaves and enters differ.
template <Kind Edges, int Height>
HWY_INLINE void take_step(const Sheet<Height>& from, Sheet<Height>& to, const Ground<Edges, Height>& left,
                          const Ground<Edges, Height>& entered) {
  constexpr bool is_folded = Height < window_side;
  constexpr int last = Sheet<Height>::band_rows - 1;
  HWY_ALIGN constexpr Word last_band[bands] = {0, 0, 0, ~Word{0}};
  const BandTag d;
  // What crosses the borders between bands is read before any row is written. What wraps from the bottom of a
  // window to its top, or back, takes a whole round to leave the margin.
  HWY_ALIGN Word from_above[bands];
  HWY_ALIGN Word from_below[bands];
  for (std::size_t band = 0; band < bands; band += hn::Lanes(d)) {
    const BandVector bottom = falling<Edges>(widened<Edges>(from.at(last, band)), left.back().at(last, band));
    hn::Store(is_folded ? hn::AndNot(hn::Load(d, last_band + band), bottom) : bottom, d, from_above + band);
    hn::Store(widened<Edges>(from.at(0, band)), d, from_below + band);
  }
  rotate_bands<-1>(from_above);
  rotate_bands<1>(from_below);
  for (std::size_t band = 0; band < bands; band += hn::Lanes(d)) {
    BandVector above = hn::Load(d, from_above + band);
    BandVector here = widened<Edges>(from.at(0, band));
#pragma GCC unroll 16
    for (int i = 0; i <= last; ++i) {
      BandVector below = i < last ? widened<Edges>(from.at(i + 1, band)) : hn::Load(d, from_below + band);
      if (is_folded && i == last) below = hn::OrAnd(below, here, hn::Load(d, last_band + band));
      const BandVector ahead = hn::Load(d, entered[0].at(i, band));
      BandVector next = is_folded ? above : hn::Or(above, here);
      if constexpr (Edges == Kind::edges) {
        next = hn::Or(next, eastwards(hn::And(here, hn::Load(d, left[0].at(i, band)))));
        next = hn::OrAnd(hn::OrAnd(next, westwards(here), ahead), below, hn::Load(d, entered[1].at(i, band)));
      } else {
        if (Edges == Kind::four_neighbours) next = hn::Or3(next, eastwards(here), westwards(here));
        next = hn::And(hn::Or(next, below), ahead);
      }
      hn::Store(next, d, to.at(i, band));
      above = falling<Edges>(here, left.back().at(i, band));
      here = below;
    }
  }
}

constexpr Word low_half = 0xffff'ffff;

// The nodes of row y whose x + y is even, or odd.
constexpr Word with_colour(int colour, int y) { return Word{0x5555'5555'5555'5555} << (colour + y) % 2; }

// The two rows in a word of a tile, as they lie in a window.
HWY_INLINE Word upper_row(Word both) { return (both & low_half) << margin; }
HWY_INLINE Word lower_row(Word both) { return both >> TileBits::side << margin; }

// With nothing in its margin.
HWY_INLINE Window window_of(const TileBits& tile) {
  Rows<> rows;
  for (int i = 0; i < half; ++i) {
    rows.words[i] = rows.words[3 * half + i] = 0;
    rows.words[half + i] = upper_row(tile.words[i]);
    rows.words[2 * half + i] = lower_row(tile.words[i]);
  }
  return sheet_of(rows);
}

// Of the nodes with this label, or with any.
HWY_INLINE Window window_of(const LabelsAround& labels, unsigned label) {
  Around<TileBits> tiles;
  const Word flip_low = (label & 1) != 0 ? 0 : ~Word{0};
  const Word flip_high = (label & 2) != 0 ? 0 : ~Word{0};
  // Those with any label are all but those with label 0.
  const Word flip = label == any_label ? ~Word{0} : 0;
  for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
    for (int i = 0; i < half; ++i)
      tiles[tile].words[i] =
          ((labels[tile]->low.words[i] ^ flip_low) & (labels[tile]->high.words[i] ^ flip_high)) ^ flip;
  }
  Rows<> rows;
#pragma GCC unroll 4
  for (std::size_t band = 0; band < bands; ++band) {
    // The bands are the lower half of the tiles above, both halves of the middle ones, and the upper half of
    // the rest.
    const TileBits* const three = &tiles[(band + 1) / 2 * 3];
    const unsigned shift = (band + 1) % 2 * TileBits::side;
    for (int i = 0; i < half; ++i) {
      rows.words[band * half + i] = (three[0].words[i] >> shift & low_half) >> margin |
                                    (three[1].words[i] >> shift & low_half) << margin |
                                    three[2].words[i] >> shift << (margin + TileBits::side);
    }
  }
  return sheet_of(rows);
}

// Word i of the part of the tile at this offset that lies in the window.
HWY_INLINE Word tile_word(const Rows<>& rows, Point offset, int i) {
  const Word upper = offset.y < 0 ? 0 : rows.words[(2 * offset.y + 1) * half + i];
  const Word lower = offset.y > 0 ? 0 : rows.words[(2 * offset.y + 2) * half + i];
  if (offset.x < 0) return (upper << margin & low_half) | lower << (margin + TileBits::side);
  const int first_x = margin + offset.x * TileBits::side;
  return (upper >> first_x & low_half) | lower >> first_x << TileBits::side;
}

}  // namespace mazebench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
