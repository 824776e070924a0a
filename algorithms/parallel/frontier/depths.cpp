// Turns the rounds of a tile's cells into their distances.
#include <cassert>
#include <cmath>

#include "mazebench/algorithms/parallel/frontier/windows.hpp"

// Highway compiles this file once for each instruction set, the scalar one included.
#define HWY_COMPILE_ALL_ATTAINABLE
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mazebench/algorithms/parallel/frontier/depths.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include "mazebench/algorithms/parallel/frontier/window-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mazebench::HWY_NAMESPACE {

HWY_INLINE TileBits middle_of(const Window& window) {
  const Rows<> rows = rows_of(window);
  TileBits tile;
  for (int i = 0; i < half; ++i) tile.words[i] = tile_word(rows, {0, 0}, i);
  return tile;
}

// Bit k of a number for each node of a tile.
using BitSlices = std::array<TileBits, std::bit_width(unsigned{round_steps - 1})>;

// For each node, the steps that its round took before the one that reached it. All rounds are replayed at
// once: from each one's first nodes, which touch the round before, and with its last ones walled up, which
// touch the next.
template <Kind Edges>
HWY_INLINE BitSlices steps_in_round(const FrontierGraph& graph, Point place, const LabelsAround& labels) {
  Ground<Edges> ground = ground_round<Edges>(graph, place);
  const std::array<Window, 3> rounds{window_of(labels, 1), window_of(labels, 2), window_of(labels, 3)};
  Window reached{};
  Window last{};
  for (std::size_t round = 0; round < rounds.size(); ++round) {
    Window beside;
    take_step<Edges>(rounds[round], beside, ground, ground);
    for (int i = 0; i < window_side; ++i) {
      reached.words[i] |= beside.words[i] & rounds[(round + 1) % 3].words[i];
      last.words[i] |= beside.words[i] & rounds[(round + 2) % 3].words[i];
    }
  }
  for (int i = 0; i < window_side; ++i) ground[0].words[i] &= ~last.words[i];

  // A node's number is how often it was still unreached. Counting to 5 flips bit 0 five times, bit 1 twice,
  // bit 2 once.
  std::array<Window, std::tuple_size_v<BitSlices>> bits{};
  for (unsigned count = 1; count < round_steps; ++count) {
    for (int bit = 0; bit <= std::countr_zero(count); ++bit) {
      for (int i = 0; i < window_side; ++i) bits[bit].words[i] ^= ~reached.words[i];
    }
    take_step<Edges>(reached, reached, ground, ground);
  }
  BitSlices slices;
  for (std::size_t bit = 0; bit < slices.size(); ++bit) slices[bit] = middle_of(bits[bit]);
  return slices;
}

// Only signed numbers become doubles in one instruction, so the depths are moved into their range and back.
HWY_INLINE void write_row(const std::uint32_t* depths, std::uint32_t reached, double base, double* out) {
  const hn::CappedTag<double, 8> d;
  const hn::Rebind<std::int32_t, decltype(d)> whole;
  const hn::RebindToUnsigned<decltype(d)> bits;
  const auto bit_of_lane = hn::Shl(hn::Set(bits, 1), hn::Iota(bits, 0));
  for (std::size_t x = 0; x < TileBits::side; x += hn::Lanes(d)) {
    const auto moved = hn::Xor(hn::LoadU(whole, reinterpret_cast<const std::int32_t*>(depths + x)),
                               hn::Set(whole, INT32_MIN));
    const auto depth = hn::Add(hn::PromoteTo(d, moved), hn::Set(d, base - INT32_MIN));
    const auto is_reached = hn::RebindMask(d, hn::TestBit(hn::Set(bits, reached >> x), bit_of_lane));
    hn::StoreU(hn::IfThenElse(is_reached, depth, hn::Set(d, HUGE_VAL)), d, out + x);
  }
}

template <Kind Edges>
void write_depths_on(const FrontierGraph& graph, Point place, const LabelsAround& labels,
                     const TileRounds& rounds, double* field) {
  constexpr int side = TileBits::side;
  constexpr auto bit_of_lane = [] {
    std::array<std::uint32_t, side> bits{};
    for (int x = 0; x < side; ++x) bits[x] = std::uint32_t{1} << x;
    return bits;
  }();
  const BitSlices steps = steps_in_round<Edges>(graph, place, labels);
  const RoundLabels& own = *labels[labels.size() / 2];
  const Point corner = place * side;
  const Point size{std::min(side, graph.size.x - corner.x), std::min(side, graph.size.y - corner.y)};
  // Round 0 is the sources alone, as if they were the last step of a whole one.
  const double base = (rounds.first - 1.0) * round_steps + 1;
  for (int y = 0; y < size.y; ++y) {
    std::array<std::uint32_t, side> depths{};
    const auto shift_in = [&](std::uint32_t bits) {
      for (int x = 0; x < side; ++x) depths[x] = 2 * depths[x] + ((bits & bit_of_lane[x]) != 0 ? 1 : 0);
    };
    for (int bit = rounds.bits; bit-- > 0;) shift_in(rounds.later[bit]->row(y));
    for (std::size_t bit = steps.size(); bit-- > 0;) shift_in(steps[bit].row(y));
    const std::uint32_t reached = own.low.row(y) | own.high.row(y);
    std::array<double, side> row;
    double* const out = field + static_cast<std::size_t>(corner.y + y) * graph.size.x + corner.x;
    // The next tile goes on from this row.
    for (int x = 0; x < side; x += 8) __builtin_prefetch(out + side + x, 1);
    write_row(depths.data(), reached, base, size.x == side ? out : row.data());
    if (size.x < side) std::copy_n(row.data(), size.x, out);
  }
}

void write_depths(const FrontierGraph& graph, Point place, const LabelsAround& labels,
                  const TileRounds& rounds, double* field) {
  assert(graph.kind != Kind::edges);
  constexpr std::array kinds{write_depths_on<Kind::four_neighbours>, write_depths_on<Kind::eight_neighbours>};
  kinds[static_cast<std::size_t>(graph.kind)](graph, place, labels, rounds, field);
}

}  // namespace mazebench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mazebench::inline algorithms {

HWY_EXPORT(write_depths);

void write_depths(const FrontierGraph& graph, Point place, const LabelsAround& labels,
                  const TileRounds& rounds, double* field) {
  HWY_DYNAMIC_DISPATCH(write_depths)(graph, place, labels, rounds, field);
}

}  // namespace mazebench::inline algorithms
#endif
