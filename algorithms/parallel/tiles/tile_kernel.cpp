// A sweep goes down the tile and up it, and lets each row improve the next:
//
//   label[y][x] = min(label[y][x], label[y - 1][x] + cost[y][x])
//
// That settles every way that only falls or only rises. The tile is then transposed, so that the next sweep
// goes sideways, and so on until nothing changes. Labels count from the tile's least one, and take the
// narrowest lanes that hold them. If they turn out not to fit, the tile is done again with wider ones.

// A row is an array of vectors, which those of unknown length cannot form. Such processors have NEON too.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
// On Highway 1.0's emulated vectors the sweeps do not end. Without real ones, it then takes single lanes.
#define HWY_BROKEN_EMU128 1

#include "mazebench/algorithms/parallel/tiles/tile_kernel.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <optional>

// Highway compiles this file once for each instruction set, the scalar one included.
#define HWY_COMPILE_ALL_ATTAINABLE
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mazebench/algorithms/parallel/tiles/tile_kernel.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mazebench::tiles::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr int side = tile_side;
constexpr int area = side * side;

// The label of a cell that is not reached, and the cost of a wall. 16-bit sums saturate; in 32 bits, three of
// these can be added.
template <class T>
constexpr T far = std::is_same_v<T, double> ? static_cast<T>(HUGE_VAL)
                                            : static_cast<T>(sizeof(T) == 2 ? UINT16_MAX : UINT32_MAX / 3);

template <class T>
using Tag = hn::CappedTag<T, side>;

template <class V>
HWY_INLINE V plus(V a, V b) {
  if constexpr (sizeof(hn::TFromV<V>) == 2) {
    return hn::SaturatedAdd(a, b);
  } else {
    return hn::Add(a, b);
  }
}

template <class D, class Stored>
HWY_INLINE hn::Vec<D> widened(D d, const Stored* values) {
  const auto stored = hn::LoadU(hn::Rebind<Stored, D>(), values);
  if constexpr (std::is_same_v<Stored, hn::TFromD<D>>) {
    return stored;
  } else if constexpr (sizeof(hn::TFromD<D>) == 2 * sizeof(Stored) && std::is_integral_v<hn::TFromD<D>>) {
    return hn::PromoteTo(d, stored);
  } else if constexpr (sizeof(Stored) == 2) {
    return hn::PromoteTo(d, hn::PromoteTo(hn::Rebind<std::int32_t, D>(), stored));
  } else {
    return hn::PromoteTo(d, hn::BitCast(hn::Rebind<std::int32_t, D>(), stored));
  }
}

// A value for each cell. One more can be read at each end.
template <class T>
class Plane {
 public:
  Plane() { cells()[-1] = cells()[area] = far<T>; }
  HWY_INLINE T* cells() { return values_ + side; }
  HWY_INLINE const T* cells() const { return values_ + side; }

 private:
  alignas(64) T values_[side + area + side];
};

template <class T>
constexpr int lanes = static_cast<int>(hn::MaxLanes(Tag<T>()));

#if HWY_TARGET == HWY_SCALAR
template <class T>
HWY_NOINLINE void transpose(const T* HWY_RESTRICT from, T* HWY_RESTRICT to) {
  for (int i = 0; i < area; ++i) to[i] = from[i % side * side + i / side];
}
#else
// Shuffles are cheap only within 16 bytes.
template <class T>
constexpr int block_lanes = 16 / sizeof(T);

// One such block from each of several rows, which are as far apart as a block is long.
template <class D, class T>
HWY_INLINE hn::Vec<D> load_blocks(D d, const T* first) {
  constexpr int count = hn::MaxLanes(D());
  if constexpr (count == block_lanes<T>) {
    return hn::Load(d, first);
  } else {
    const hn::Half<D> half;
    return hn::Combine(d, load_blocks(half, first + count / 2 * side), load_blocks(half, first));
  }
}

// Interleaving the first half of a square's rows with the second turns the bits of each cell's index one to
// the left. In a square of 8x8, three such turns swap x and y: yyyxxx becomes xxxyyy.
template <class T>
HWY_NOINLINE void transpose(const T* HWY_RESTRICT from, T* HWY_RESTRICT to) {
  constexpr int square = block_lanes<T>;
  const Tag<T> d;
  for (int y = 0; y < side; y += lanes<T>) {
    for (int x = 0; x < side; x += square) {
      hn::Vec<Tag<T>> rows[square];
#pragma GCC unroll 8
      for (int i = 0; i < square; ++i) rows[i] = load_blocks(d, from + (y + i) * side + x);
#pragma GCC unroll 3
      for (int turned = 1; turned < square; turned *= 2) {
        hn::Vec<Tag<T>> mixed[square];
#pragma GCC unroll 4
        for (int i = 0; i < square / 2; ++i) {
          mixed[2 * i] = hn::InterleaveLower(d, rows[i], rows[i + square / 2]);
          mixed[2 * i + 1] = hn::InterleaveUpper(d, rows[i], rows[i + square / 2]);
        }
#pragma GCC unroll 8
        for (int i = 0; i < square; ++i) rows[i] = mixed[i];
      }
#pragma GCC unroll 8
      for (int i = 0; i < square; ++i) hn::Store(rows[i], d, to + (x + i) * side + y);
    }
  }
}
#endif

// What steps weigh, as a sweep in one orientation needs it.
template <class T>
struct Weights {
  // From the costs, where 0 is a wall.
  HWY_NOINLINE void set(const T* HWY_RESTRICT costs, const StepUnits& units) {
    const auto straight_unit = static_cast<T>(units.straight);
    const auto diagonal_unit = static_cast<T>(units.diagonal);
    T* HWY_RESTRICT const straights = straight.cells();
    T* HWY_RESTRICT const diagonals = diagonal.cells();
    T* HWY_RESTRICT const corners = corner.cells();
    const Tag<T> d;
    const auto all_far = hn::Set(d, far<T>);
    for (int i = 0; i < area; i += lanes<T>) {
      const auto here = hn::Load(d, costs + i);
      const auto is_wall = hn::Eq(here, hn::Zero(d));
      hn::Store(hn::IfThenElse(is_wall, all_far, hn::Mul(here, hn::Set(d, straight_unit))), d, straights + i);
    }
    if (!units.is_euclidean) return;
    const bool takes_mean = units.takes_mean;
    for (int i = 0; i < area; i += lanes<T>) {
      const auto here = hn::Load(d, costs + i);
      if (!takes_mean) hn::Store(hn::Mul(here, hn::Set(d, diagonal_unit)), d, diagonals + i);
      if (i < side) continue;
      const auto left = hn::LoadU(d, costs + i - 1), above = hn::Load(d, costs + i - side),
                 across = hn::LoadU(d, costs + i - side - 1);
      const auto is_blocked = hn::Eq(hn::Min(hn::Min(here, left), hn::Min(above, across)), hn::Zero(d));
      const auto sum = hn::Add(hn::Add(here, across), hn::Add(left, above));
      hn::Store(
          hn::IfThenElse(is_blocked, all_far, hn::Mul(sum, hn::Set(d, takes_mean ? diagonal_unit : T{0}))), d,
          corners + i);
    }
    for (int y = 0; y < side; ++y) corners[y * side] = far<T>;
  }

  Plane<T> straight;
  // Under octile: what a diagonal pays for the cell that it enters, and for passing each cell's top left
  // corner.
  Plane<T> diagonal;
  Plane<T> corner;
};

// A row in registers.
template <class T>
struct Row {
  static constexpr int parts = side / lanes<T>;

  // On Arm, g++ would compile an implicit one without this file's vector instructions, and then refuse it.
  HWY_INLINE Row() {}  // NOLINT(modernize-use-equals-default)

  hn::Vec<Tag<T>> part[parts];
};

// Each cell gets the value of its neighbour in x + Step, or `far` at the row's end.
template <int Step, class T>
HWY_INLINE Row<T> shifted(const Row<T>& row) {
  const Tag<T> d;
  const auto all_far = hn::Set(d, far<T>);
  Row<T> result;
#pragma GCC unroll 8
  for (int i = 0; i < Row<T>::parts; ++i) {
    const auto own = row.part[i];
    const auto next = i + Step < 0 || i + Step == Row<T>::parts ? all_far : row.part[i + Step];
#if HWY_TARGET == HWY_SCALAR
    static_cast<void>(own);
    result.part[i] = next;
#else
    // The lane that falls out is replaced by the one that comes in, and then all are rotated.
    using Unit = std::conditional_t<sizeof(T) == 2, std::uint32_t, T>;
    const hn::Repartition<Unit, Tag<T>> units;
    const hn::RebindToUnsigned<decltype(units)> places;
    constexpr std::size_t count = lanes<T> * sizeof(T) / sizeof(Unit);
    const auto mixed =
        Step > 0
            ? hn::IfThenElse(hn::FirstN(units, 1), hn::BitCast(units, next), hn::BitCast(units, own))
            : hn::IfThenElse(hn::FirstN(units, count - 1), hn::BitCast(units, own), hn::BitCast(units, next));
    const auto order = hn::And(hn::Iota(places, count + Step), hn::Set(places, count - 1));
    auto moved = hn::TableLookupLanes(mixed, hn::IndicesFromVec(units, order));
    // Highway moves no single lanes of 16 bits. So pairs move, and each new pair is half of two:
    //   ba dc  and  dc fe  ->  cb ed
    if constexpr (sizeof(T) == 2) {
      const auto pairs = hn::BitCast(units, own);
      moved =
          hn::Or(hn::ShiftRight<16>(Step > 0 ? pairs : moved), hn::ShiftLeft<16>(Step > 0 ? moved : pairs));
    }
    result.part[i] = hn::BitCast(d, moved);
#endif
  }
  return result;
}

// Lets `row`, which is at the place `from`, improve the row at `to`, and then become that row.
template <Moves Allowed, bool TakesMean, class T, class V>
HWY_INLINE void relax(Row<T>& row, T* labels, const Weights<T>& weights, int from, int to, V& changes) {
  constexpr MoveRules rules = rules_of(Allowed);
  const Tag<T> d;
  const T* const straight = weights.straight.cells();
  const T* const corners = weights.corner.cells() + std::max(from, to);
  Row<T> leaving = row;
#pragma GCC unroll 8
  for (int i = 0; i < (TakesMean ? Row<T>::parts : 0); ++i)
    leaving.part[i] = plus(row.part[i], hn::Load(d, straight + from + i * lanes<T>));
  const Row<T> left = shifted<-1>(rules.is_euclidean ? row : leaving);
  const Row<T> right = shifted<1>(rules.is_euclidean ? row : leaving);
#pragma GCC unroll 8
  for (int i = 0; i < Row<T>::parts; ++i) {
    const int x = i * lanes<T>;
    V offer = leaving.part[i];
    if constexpr (rules.cuts_corners) offer = hn::Min(offer, hn::Min(left.part[i], right.part[i]));
    const V old = hn::Load(d, labels + to + x);
    V best = hn::Min(old, plus(offer, hn::Load(d, straight + to + x)));
    if constexpr (rules.is_euclidean) {
      V from_left = hn::Load(d, corners + x);
      V from_right = hn::LoadU(d, corners + x + 1);
      if constexpr (!TakesMean) {
        const V entering = hn::Load(d, weights.diagonal.cells() + to + x);
        from_left = plus(from_left, entering);
        from_right = plus(from_right, entering);
      }
      best = hn::Min(best, hn::Min(plus(left.part[i], from_left), plus(right.part[i], from_right)));
    }
    changes = hn::Or(changes, hn::Xor(old, best));
    hn::Store(best, d, labels + to + x);
    row.part[i] = best;
  }
}

// Returns whether a label fell. Each row waits for the one before, so down and up take turns.
template <Moves Allowed, bool TakesMean, class T>
HWY_NOINLINE bool sweep(T* HWY_RESTRICT labels, const Weights<T>& weights) {
  constexpr int last_row = area - side;
  const Tag<T> d;
  auto changes = hn::Zero(d);
  Row<T> falling;
  Row<T> rising;
#pragma GCC unroll 8
  for (int i = 0; i < Row<T>::parts; ++i) {
    falling.part[i] = hn::Load(d, labels + i * lanes<T>);
    rising.part[i] = hn::Load(d, labels + last_row + i * lanes<T>);
  }
  for (int row = 0; row < last_row; row += side) {
    relax<Allowed, TakesMean>(falling, labels, weights, row, row + side, changes);
    relax<Allowed, TakesMean>(rising, labels, weights, last_row - row, last_row - row - side, changes);
  }
  const hn::RebindToUnsigned<Tag<T>> bits;
  return !hn::AllTrue(bits, hn::Eq(hn::BitCast(bits, changes), hn::Zero(bits)));
}

template <class T>
using Sweep = bool (*)(T*, const Weights<T>&);

template <class T>
Sweep<T> sweep_for(Moves moves, bool takes_mean) {
  return with_moves(moves, [&](auto allowed) -> Sweep<T> {
    return takes_mean ? sweep<allowed(), true, T> : sweep<allowed(), false, T>;
  });
}

// An edge's cells, as places in a plane.
struct EdgePlaces {
  int first;
  int step;
};

constexpr std::array<EdgePlaces, 4> edge_places{{{0, 1}, {side - 1, side}, {area - side, 1}, {0, side}}};

template <class T>
class TileSolver {
 public:
  TileSolver(const GridProblem& problem, const StepUnits& units, const TileJob& job)
      : problem_(problem), units_(units), job_(job) {}

  // Nothing if the labels do not fit in T.
  HWY_INLINE std::optional<TileResult> solve(const auto* costs, double greatest_step, int& work) {
    const Tag<T> d;
    for (int i = 0; i < area; i += lanes<T>) hn::Store(widened(d, costs + i), d, spare_.cells() + i);
    if (!seed()) return std::nullopt;
    upright_.set(spare_.cells(), units_);
    work += settle() * area / lanes<T> * (units_.has_diagonals ? 5 : 2);
    auto greatest = hn::Zero(d);
    TileResult result;
    for (int i = 0; i < area; i += lanes<T>) {
      const auto label = hn::Load(d, labels_.cells() + i);
      const auto is_far = hn::Eq(label, hn::Set(d, far<T>));
      greatest = hn::Max(greatest, hn::IfThenZeroElse(is_far, label));
      result.reached += lanes<T> - static_cast<int>(hn::CountTrue(d, is_far));
    }
    if constexpr (std::is_integral_v<T>) {
      const auto most_that_fits = hn::Set(d, static_cast<T>(far<T> - 1 - greatest_step));
      if (!hn::AllTrue(d, hn::Eq(hn::Min(greatest, most_that_fits), greatest))) return std::nullopt;
    }
    remember();
    for (int edge = 0; edge < 4 && job_.updates_edges; ++edge) result.least_improved[edge] = update(edge);
    if (job_.labels.first != nullptr) copy_out(labels_.cells());
    return result;
  }

  HWY_NOINLINE TileResult copy_out_of_memory() {
    base_ = job_.memory->base;
    copy_out(remembered());
    return {};
  }

 private:
  using Line = std::array<T, side>;

  HWY_INLINE bool is_known(int edge) const { return (job_.known_edges >> edge & 1) != 0; }

  HWY_INLINE T* remembered() const { return reinterpret_cast<T*>(job_.memory->room.data()); }

  HWY_INLINE void remember() const {
    TileMemory* const memory = job_.memory;
    if (memory == nullptr) return;
    memory->label_bytes = memory->room.size() >= area * sizeof(T) ? sizeof(T) : 0;
    memory->base = base_;
    const Tag<T> d;
    for (int i = 0; i < area && memory->label_bytes != 0; i += lanes<T>)
      hn::Store(hn::Load(d, labels_.cells() + i), d, remembered() + i);
  }

  // The base may have fallen since.
  HWY_INLINE void recall() {
    const Tag<T> d;
    const bool is_remembered = job_.memory != nullptr && job_.memory->label_bytes == sizeof(T);
    const auto all_far = hn::Set(d, far<T>);
    const auto rise = hn::Set(
        d, is_remembered ? static_cast<T>(std::min<double>(job_.memory->base - base_, far<T>)) : far<T>);
    const T* const earlier = is_remembered ? remembered() : spare_.cells();
    for (int i = 0; i < area; i += lanes<T>)
      hn::Store(hn::Min(all_far, plus(hn::Load(d, earlier + i), rise)), d, labels_.cells() + i);
  }

  HWY_INLINE bool seed() {
    const Tag<double> d;
    if (std::is_integral_v<T> && job_.sources.empty()) {
      auto least = hn::Set(d, HUGE_VAL);
      for (int edge = 0; edge < 4; ++edge) {
        for (std::size_t i = 0; i < side && is_known(edge); i += hn::Lanes(d))
          least = hn::Min(least, hn::LoadU(d, &(*job_.edges[edge])[i]));
      }
      base_ = hn::GetLane(hn::MinOfLanes(d, least));
    }
    T* const labels = labels_.cells();
    recall();
    for (int edge = 0; edge < 4; ++edge) {
      if (!is_known(edge)) continue;
      Line line;
      if (!make_relative(*job_.edges[edge], line)) return false;
      const auto [first, step] = edge_places[edge];
      // A corner lies on two edges. No other label of an edge is ever above the tile's own.
      line.front() = std::min(line.front(), labels[first]);
      line.back() = std::min(line.back(), labels[first + (side - 1) * step]);
      for (int i = 0; i < side; ++i) labels[first + i * step] = line[i];
    }
    for (const Point source : job_.sources)
      labels[(source.y - job_.corner.y) * side + source.x - job_.corner.x] = 0;
    return true;
  }

  HWY_INLINE bool make_relative(const TileEdge& edge, Line& line) const {
    if constexpr (std::is_integral_v<T>) {
      const Tag<double> d;
      const hn::Rebind<std::int32_t, Tag<double>> narrow;
      const auto all_far = hn::Set(d, far<T>);
      std::array<std::int32_t, side> whole;
      bool fits = true;
      for (std::size_t i = 0; i < side; i += hn::Lanes(d)) {
        const auto label = hn::Sub(hn::LoadU(d, &edge[i]), hn::Set(d, base_));
        fits &= hn::AllTrue(d, hn::Or(hn::Lt(label, all_far), hn::Eq(label, hn::Set(d, HUGE_VAL))));
        hn::StoreU(hn::DemoteTo(narrow, hn::Min(label, all_far)), narrow, &whole[i]);
      }
      std::copy(whole.begin(), whole.end(), line.begin());
      return fits;
    } else {
      line = edge;
      return true;
    }
  }

  // Returns the number of sweeps. The last changes nothing, so `spare_` is left with the labels, transposed.
  HWY_INLINE int settle() {
    const Sweep<T> sweep_once = sweep_for<T>(problem_.moves, units_.takes_mean);
    // Under moves 4 a sweep settles its own steps. With diagonals only one that changes nothing shows that.
    // The sweep before has then settled the other straight steps, unless a diagonal can undercut those.
    const int quiet_sweeps = units_.is_euclidean && units_.takes_mean ? 2 : 1;
    int sweeps = 0;
    int quiet = 0;
    const auto is_last_sweep = [&](T* labels, const Weights<T>& weights) {
      quiet = sweep_once(labels, weights) || sweeps == 0 ? 0 : quiet + 1;
      ++sweeps;
      return quiet == quiet_sweeps;
    };
    while (!is_last_sweep(labels_.cells(), upright_)) {
      if (sweeps == 1 && units_.is_euclidean) {
        transpose(spare_.cells(), turned_costs_.cells());
        turned_.set(turned_costs_.cells(), units_);
      } else if (sweeps == 1) {
        transpose(upright_.straight.cells(), turned_.straight.cells());
      }
      transpose(labels_.cells(), spare_.cells());
      if (is_last_sweep(spare_.cells(), turned_)) break;
      transpose(spare_.cells(), labels_.cells());
    }
    return sweeps;
  }

  // Returns the least label that fell.
  HWY_INLINE double update(int edge) const {
    const auto [first, step] = edge_places[edge];
    TileEdge found;
    to_doubles(step == 1 ? labels_.cells() + first : spare_.cells() + first * side, found.data(), side, 1);
    const Tag<double> d;
    const auto none = hn::Set(d, HUGE_VAL);
    auto least = none;
    TileEdge& stored = *job_.edges[edge];
    for (std::size_t i = 0; i < side; i += hn::Lanes(d)) {
      const auto label = hn::LoadU(d, &found[i]);
      least = hn::Min(least, hn::IfThenElse(hn::Lt(label, is_known(edge) ? hn::LoadU(d, &stored[i]) : none),
                                            label, none));
    }
    const double improved = hn::GetLane(hn::MinOfLanes(d, least));
    if (improved < HUGE_VAL) stored = found;
    return improved;
  }

  // The first labels of a row, from the start and times the scale.
  HWY_INLINE void to_doubles(const T* row, double* out, int count, double scale) const {
    const Tag<double> d;
    for (int x = 0; x < count; x += lanes<double>) {
      auto label = widened(d, row + x);
      if constexpr (std::is_integral_v<T>)
        label = hn::IfThenElse(hn::Lt(label, hn::Set(d, far<T>)), hn::Add(label, hn::Set(d, base_)),
                               hn::Set(d, HUGE_VAL));
      label = hn::Mul(label, hn::Set(d, scale));
      if (x + lanes<double> <= count) {
        hn::StoreU(label, d, out + x);
      } else {
        TileEdge last;
        hn::StoreU(label, d, last.data());
        count == tile_pitch ? std::copy_n(last.data(), lanes<double> - 1, out + x)
                            : std::copy_n(last.data(), count - x, out + x);
      }
    }
  }

  HWY_INLINE void copy_out(const T* labels) const {
    const auto& [first, stride, size, scale] = job_.labels;
    for (int y = 0; y < size.y; ++y) {
      // The next tile of a field goes on from each of these rows.
      for (int x = 0; x < side && stride > side; x += 8) __builtin_prefetch(first + y * stride + side + x, 1);
      to_doubles(labels + y * side, first + y * stride, size.x, scale);
    }
  }

  const GridProblem& problem_;
  const StepUnits& units_;
  const TileJob& job_;
  double base_ = 0;
  Plane<T> labels_;
  Plane<T> spare_;
  Plane<T> turned_costs_;
  Weights<T> upright_;
  Weights<T> turned_;
};

template <class T, class Stored>
HWY_NOINLINE std::optional<TileResult> solve_in(const GridProblem& problem, const StepUnits& units,
                                                const TileJob& job, const Stored* costs, double greatest_step,
                                                int& work) {
  // A tile is seldom crossed in fewer steps, so narrower lanes would be a waste of time.
  constexpr int least_steps = 24;
  if (std::is_integral_v<T> && least_steps * greatest_step >= far<T>) return std::nullopt;
  return TileSolver<T>(problem, units, job).solve(costs, greatest_step, work);
}

// Beyond the grid, all is wall.
template <class Stored>
HWY_INLINE void load_costs(const GridProblem& problem, Point corner, const Stored* first,
                           Stored* HWY_RESTRICT costs) {
  const Point size{std::min(side, problem.grid.width() - corner.x),
                   std::min(side, problem.grid.height() - corner.y)};
  if (size != Point{side, side}) std::fill_n(costs, area, 0);
  for (int y = 0; y < size.y; ++y) {
    const Stored* const row = first + y * problem.costs.stride();
    size.x == side ? std::memcpy(costs + y * side, row, side * sizeof(Stored))
                   : std::memcpy(costs + y * side, row, size.x * sizeof(Stored));
  }
}

HWY_INLINE void load_unit_costs(const Grid& grid, Point corner, std::uint16_t* HWY_RESTRICT costs) {
  constexpr auto bit_of_lane = [] {
    std::array<std::uint32_t, side> bits{};
    for (int x = 0; x < side; ++x) bits[x] = std::uint32_t{1} << x;
    return bits;
  }();
  for (int y = 0; y < side; ++y) {
    const std::uint64_t* const words = grid.row(std::min(corner.y + y, grid.height())) + corner.x / 64;
    const auto open =
        static_cast<std::uint32_t>(words[0] >> corner.x % 64 | words[1] << 1 << (63 - corner.x % 64));
    for (int x = 0; x < side; ++x) costs[y * side + x] = (open & bit_of_lane[x]) != 0 ? 1 : 0;
  }
}

TileResult solve_tile(const GridProblem& problem, const StepUnits& units, const TileJob& job) {
  switch (job.updates_edges || job.memory == nullptr ? 0 : job.memory->label_bytes) {
    case sizeof(std::uint16_t):
      return TileSolver<std::uint16_t>(problem, units, job).copy_out_of_memory();
    case sizeof(std::uint32_t):
      return TileSolver<std::uint32_t>(problem, units, job).copy_out_of_memory();
    case sizeof(double):
      return TileSolver<double>(problem, units, job).copy_out_of_memory();
    default:
      break;
  }
  const auto [x, y] = job.corner;
  int work = 0;
  std::optional<TileResult> result;
  if (problem.costs.are_whole()) {
    alignas(64) std::array<std::uint16_t, area> costs;
    problem.costs.empty() ? load_unit_costs(problem.grid, job.corner, costs.data())
                          : load_costs(problem, job.corner, problem.costs.whole_row(y) + x, costs.data());
    std::uint16_t greatest = 0;
    for (const std::uint16_t cost : costs) greatest = std::max(greatest, cost);
    const double step = greatest * units.over_open_ground({1, units.has_diagonals ? 1 : 0});
    result = solve_in<std::uint16_t>(problem, units, job, costs.data(), step, work);
    if (!result) result = solve_in<std::uint32_t>(problem, units, job, costs.data(), step, work);
    if (!result) result = solve_in<double>(problem, units, job, costs.data(), step, work);
  } else {
    alignas(64) std::array<double, area> costs;
    load_costs(problem, job.corner, problem.costs.real_row(y) + x, costs.data());
    result = solve_in<double>(problem, units, job, costs.data(), 0, work);
  }
  result.value().work = work;
  return *result;
}

}  // namespace mazebench::tiles::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mazebench {
namespace tiles {
HWY_EXPORT(solve_tile);

TileResult solve_with_best_vectors(const GridProblem& problem, const StepUnits& units, const TileJob& job) {
  return HWY_DYNAMIC_DISPATCH(solve_tile)(problem, units, job);
}
}  // namespace tiles

TileResult algorithms::solve_tile(const GridProblem& problem, const StepUnits& units, const TileJob& job) {
  return tiles::solve_with_best_vectors(problem, units, job);
}

}  // namespace mazebench
#endif
