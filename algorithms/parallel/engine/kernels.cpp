#include "mazebench/algorithms/parallel/engine/kernels.hpp"

#include <bit>

// Highway compiles this file once for each instruction set, the scalar one included.
#define HWY_COMPILE_ALL_ATTAINABLE
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mazebench/algorithms/parallel/engine/kernels.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mazebench::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

static_assert(std::endian::native == std::endian::little, "words are also read as bytes");

using Word = std::uint64_t;
using WideTag = hn::CappedTag<Word, BitPlane::vector_words>;
using WordTag = hn::CappedTag<Word, 1>;

// Each bit is that of the node one to the east, given the words one further on.
template <class V>
HWY_INLINE V from_east(V here, V next) {
  return hn::Or(hn::ShiftRight<1>(here), hn::ShiftLeft<63>(next));
}

template <class V>
HWY_INLINE V from_west(V here, V previous) {
  return hn::Or(hn::ShiftLeft<1>(here), hn::ShiftRight<63>(previous));
}

// Gathers the even bits of a word in its low half. Each line closes the gap between two neighbouring groups:
//   0d0c0b0a  ->  00dc00ba  ->  0000dcba
HWY_INLINE Word even_bits(Word bits) {
  bits &= 0x5555'5555'5555'5555;
  bits = (bits | bits >> 1) & 0x3333'3333'3333'3333;
  bits = (bits | bits >> 2) & 0x0f0f'0f0f'0f0f'0f0f;
  bits = (bits | bits >> 4) & 0x00ff'00ff'00ff'00ff;
  bits = (bits | bits >> 8) & 0x0000'ffff'0000'ffff;
  return (bits | bits >> 16) & 0xffff'ffff;
}

// The plain loops in this file are vectorised by the compiler, for the same instruction set.
void cell_edges(const Word* HWY_RESTRICT cells, const Word* HWY_RESTRICT below, std::size_t words,
                Word* HWY_RESTRICT east, Word* HWY_RESTRICT south) {
  for (std::size_t i = 0; i < words; ++i) {
    east[i] = cells[i] & (cells[i] >> 1 | cells[i + 1] << 63);
    south[i] = cells[i] & below[i];
  }
}

// An edge is a room, the link after it and the next room. A word of cells gives half a word of edges.
void room_edges(const Word* HWY_RESTRICT rooms, const Word* HWY_RESTRICT links,
                const Word* HWY_RESTRICT next_rooms, std::size_t words, int first_x, Word* HWY_RESTRICT east,
                Word* HWY_RESTRICT south) {
  using Half [[gnu::may_alias]] = std::uint32_t;
  for (std::size_t i = 0; i < words; ++i) {
    const Word across =
        rooms[i] & (rooms[i] >> 1 | rooms[i + 1] << 63) & (rooms[i] >> 2 | rooms[i + 1] << 62);
    reinterpret_cast<Half*>(east)[i] = static_cast<Half>(even_bits(across >> first_x));
    reinterpret_cast<Half*>(south)[i] =
        static_cast<Half>(even_bits((rooms[i] & links[i] & next_rooms[i]) >> first_x));
  }
}

void find_edges(Lattice& lattice, int first_row, int end_row) {
  const BandGrid& grid = lattice.grid();
  const NodeLayout layout = lattice.layout();
  for (int row = first_row; row < end_row; ++row) {
    const int y = layout.cell({0, row}).y;
    if (layout.pitch == 1) {
      cell_edges(grid.row(y), grid.row(y + 1), grid.words_per_row(), lattice.east.row(row),
                 lattice.south.row(row));
    } else {
      // A last word that holds no room would lie past the lattice's row.
      const std::size_t words = std::min<std::size_t>(grid.words_per_row(), 2 * lattice.east.stride());
      room_edges(grid.row(y), grid.row(y + 1), grid.row(std::min(y + 2, grid.height())), words,
                 layout.origin.x, lattice.east.row(row), lattice.south.row(row));
    }
  }
}

// Filling's rule for one row. A node stays if it is pinned or has two living neighbours: above and below,
// left and right, or one of each pair. The vectors of a row do not wait for each other, so the processor
// overlaps them.
template <class Tag>
HWY_INLINE std::size_t fill_row(Tag tag, const Lattice& lattice, BitPlane& alive, const Word* pinned, int y) {
  Word* const nodes = alive.row(y);
  const Word* const above = alive.row(y - 1);
  const Word* const below = alive.row(y + 1);
  const Word* const east = lattice.east.row(y);
  const Word* const north = lattice.south.row(y - 1);
  const Word* const south = lattice.south.row(y);
  const std::size_t words = (lattice.columns() + 63) / 64;
  // Each vector's western neighbours are loaded before the one to its west is stored: a load that overlaps a
  // recent store in part has to wait for it.
  auto previous_word = hn::LoadU(tag, nodes - 1);
  auto changed = hn::Zero(tag);
  for (std::size_t i = 0; i < words; i += hn::Lanes(tag)) {
    const auto before = hn::Load(tag, nodes + i);
    const auto east_edges = hn::Load(tag, east + i);
    const auto next_word = hn::LoadU(tag, nodes + i + 1);
    const auto from_previous = hn::And(previous_word, hn::LoadU(tag, east + i - 1));
    previous_word = hn::LoadU(tag, nodes + i + hn::Lanes(tag) - 1);
    const auto up = hn::And(hn::Load(tag, above + i), hn::Load(tag, north + i));
    const auto down = hn::And(hn::Load(tag, below + i), hn::Load(tag, south + i));
    const auto safe = hn::Or(hn::And(up, down), hn::Load(tag, pinned + i));
    const auto has_one = hn::Or(up, down);
    auto after = before;
    // Along a row, each round reaches one node further.
    for (int round = 0; round < 2; ++round) {
      const auto right = hn::And(east_edges, from_east(after, next_word));
      const auto left = from_west(hn::And(east_edges, after), from_previous);
      after = hn::And(after, hn::OrAnd(hn::OrAnd(safe, left, right), has_one, hn::Or(left, right)));
    }
    hn::Store(after, tag, nodes + i);
    // A true comparison is all ones, which is -1.
    changed = hn::Sub(changed, hn::VecFromMask(tag, hn::Ne(before, after)));
  }
  return hn::GetLane(hn::SumOfLanes(tag, changed));
}

// Each row sees the new state of the one before it, so a straight dead end that points against the sweep goes
// at once.
template <class Tag>
std::size_t sweep_rows(Tag tag, const Lattice& lattice, BitPlane& alive, const Word* const* pinned,
                       int first_row, int end_row) {
  std::size_t changed = 0;
  for (int y = first_row; y < end_row; ++y) changed += fill_row(tag, lattice, alive, pinned[y], y);
  for (int y = end_row - 1; y >= first_row; --y) changed += fill_row(tag, lattice, alive, pinned[y], y);
  return changed;
}

std::size_t fill_sweep(const Lattice& lattice, BitPlane& alive, const Word* const* pinned, int first_row,
                       int end_row) {
  if (alive.stride() % BitPlane::vector_words != 0)
    return sweep_rows(WordTag(), lattice, alive, pinned, first_row, end_row);
  return sweep_rows(WideTag(), lattice, alive, pinned, first_row, end_row);
}

HWY_INLINE Word living_east(const Word* east, const Word* alive) {
  return *east & *alive & (*alive >> 1 | alive[1] << 63);
}

void keep_living_edges(const Lattice& lattice, const BitPlane& alive, Lattice& pruned, int first_row,
                       int end_row) {
  const std::size_t stride = alive.stride();
  const Word* HWY_RESTRICT nodes = alive.row(first_row);
  const Word* HWY_RESTRICT east = lattice.east.row(first_row);
  const Word* HWY_RESTRICT south = lattice.south.row(first_row);
  Word* HWY_RESTRICT east_out = pruned.east.row(first_row);
  Word* HWY_RESTRICT south_out = pruned.south.row(first_row);
  for (std::size_t i = 0; i < stride * (end_row - first_row); ++i) {
    east_out[i] = living_east(east + i, nodes + i);
    south_out[i] = south[i] & nodes[i] & nodes[i + stride];
  }
}

template <class Tag>
void pack_row(Tag tag, const Lattice& lattice, const BitPlane& alive, int y, std::uint32_t* exits,
              Word* forks) {
  const hn::Repartition<std::uint8_t, Tag> bytes;
  for (std::size_t i = 0; i < alive.stride(); i += hn::Lanes(tag)) {
    const Word* nodes = alive.row(y) + i;
    const Word* edges = lattice.east.row(y) + i;
    const auto here = hn::Load(tag, nodes);
    const auto north = hn::And(
        here, hn::And(hn::Load(tag, alive.row(y - 1) + i), hn::Load(tag, lattice.south.row(y - 1) + i)));
    const auto south =
        hn::And(here, hn::And(hn::Load(tag, alive.row(y + 1) + i), hn::Load(tag, lattice.south.row(y) + i)));
    const auto leaving = hn::And(here, hn::Load(tag, edges));
    const auto east = hn::And(leaving, from_east(here, hn::LoadU(tag, nodes + 1)));
    const auto west =
        hn::And(here, from_west(leaving, hn::And(hn::LoadU(tag, nodes - 1), hn::LoadU(tag, edges - 1))));
    // Three or four exits: both of one pair, and one of the other.
    hn::StoreU(hn::OrAnd(hn::And(hn::And(north, south), hn::Or(east, west)), hn::And(east, west),
                         hn::Or(north, south)),
               tag, forks + i);
    auto* packed = reinterpret_cast<std::uint8_t*>(exits + 8 * i);
#if HWY_TARGET == HWY_SCALAR
    // This target cannot see a word as eight bytes.
    (void)bytes;
    for (int shift = 0; shift < 64; shift += 8) {
      for (const auto plane : {north, east, south, west})
        *packed++ = static_cast<std::uint8_t>(hn::GetLane(plane) >> shift);
    }
#else
    hn::StoreInterleaved4(hn::BitCast(bytes, north), hn::BitCast(bytes, east), hn::BitCast(bytes, south),
                          hn::BitCast(bytes, west), bytes, packed);
#endif
  }
}

void pack_exits(const Lattice& lattice, const BitPlane& alive, int y, std::uint32_t* exits, Word* forks) {
  if (alive.stride() % BitPlane::vector_words != 0)
    return pack_row(WordTag(), lattice, alive, y, exits, forks);
  pack_row(WideTag(), lattice, alive, y, exits, forks);
}

// Outside this file, plain x86-64 makes a call of each std::popcount.
std::uint64_t ones_in_all(std::span<const Word> first, const Word* second, const Word* third) {
  std::uint64_t ones = 0;
  for (std::size_t i = 0; i < first.size(); ++i) ones += std::popcount(first[i] & second[i] & third[i]);
  return ones;
}

}  // namespace mazebench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mazebench::inline algorithms {

HWY_EXPORT(find_edges);
HWY_EXPORT(fill_sweep);
HWY_EXPORT(keep_living_edges);
HWY_EXPORT(pack_exits);
HWY_EXPORT(ones_in_all);

std::uint64_t ones_in_all(std::span<const std::uint64_t> first, const std::uint64_t* second,
                          const std::uint64_t* third) {
  return HWY_DYNAMIC_DISPATCH(ones_in_all)(first, second, third);
}

void find_edges(Lattice& lattice, int first_row, int end_row) {
  HWY_DYNAMIC_DISPATCH(find_edges)(lattice, first_row, end_row);
}

std::size_t fill_sweep(const Lattice& lattice, BitPlane& alive, const std::uint64_t* const* pinned,
                       int first_row, int end_row) {
  return HWY_DYNAMIC_DISPATCH(fill_sweep)(lattice, alive, pinned, first_row, end_row);
}

void keep_living_edges(const Lattice& lattice, const BitPlane& alive, Lattice& pruned, int first_row,
                       int end_row) {
  HWY_DYNAMIC_DISPATCH(keep_living_edges)(lattice, alive, pruned, first_row, end_row);
}

void pack_exits(const Lattice& lattice, const BitPlane& alive, int y, std::uint32_t* exits,
                std::uint64_t* forks) {
  HWY_DYNAMIC_DISPATCH(pack_exits)(lattice, alive, y, exits, forks);
}

}  // namespace mazebench::inline algorithms
#endif
