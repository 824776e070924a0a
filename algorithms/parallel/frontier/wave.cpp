#include "mazebench/algorithms/parallel/frontier/wave.hpp"

#include <atomic>
#include <cassert>

#include "mazebench/algorithms/parallel/engine/lattice_cells.hpp"
#include "mazebench/algorithms/support/tasks.hpp"

namespace mazebench::inline algorithms {
namespace {

constexpr RoundLabels no_labels{};

constexpr std::size_t first_block_tiles = 16;
// A task has at least so many tiles, unless the grain is finer. Fewer would not repay the making of it.
constexpr std::size_t tiles_in_a_task = 4;
constexpr std::size_t claim_work = 4;

}  // namespace

Wave::Wave(const FrontierGraph& graph, std::size_t grain)
    : graph_(graph),
      grain_(grain),
      directory_width_(graph.tiles().x + 2),
      directory_(directory_width_ * (graph.tiles().y + 2), Pages::small) {
  blocks_.emplace_back(first_block_tiles);
}

Wave::Tile& Wave::add_tile(Point place) {
  const std::atomic_ref known(entry(place));
  const tbb::spin_mutex::scoped_lock lock(new_tile_mutex_);
  if (Tile* const tile = known.load(std::memory_order_relaxed)) return *tile;
  if (used_in_block_ == blocks_[block_in_use_].size()) {
    if (++block_in_use_ == blocks_.size()) blocks_.emplace_back(2 * used_in_block_);
    used_in_block_ = 0;
  }
  Tile& tile = blocks_[block_in_use_][used_in_block_++];
  tile.place = place;
  known.store(&tile, std::memory_order_release);
  return tile;
}

void Wave::begin(std::span<const Point> sources) {
  for (std::size_t block = 0; block <= block_in_use_; ++block) {
    for (Tile& tile :
         std::span(blocks_[block].data(), block < block_in_use_ ? blocks_[block].size() : used_in_block_)) {
      entry(tile.place) = nullptr;
      tile = {};
    }
  }
  block_in_use_ = used_in_block_ = visits_ = 0;
  history_.clear();
  round_starts_.clear();
  round_ = -1;
  colours_ = graph_.kind == FrontierGraph::Kind::eight_neighbours ? Colours::both() : Colours{};
  for (const Point source : sources) colours_.add(source);
  std::vector<Point>& reached = reached_[0].places;
  reached.clear();
  for (const Point source : sources) arrive(TileBits::place_of(source), TileBits::of(source), false, reached);
  for (Front& front : add_round(reached)) claim(front);
}

bool Wave::has_tile_around(Point place) const {
  bool has_any = false;
  for (int i = 0; i < 9; ++i) has_any |= has_tile(place + offset_around(i));
  return has_any;
}

LabelsAround Wave::labels_around(Point place) const {
  LabelsAround labels;
  Tile** const own = &entry(place);
  const std::ptrdiff_t width = directory_width_;
#pragma GCC unroll 9
  for (int i = 0; i < 9; ++i) {
    const auto [x, y] = offset_around(i);
    const Tile* const tile = std::atomic_ref(own[y * width + x]).load(std::memory_order_acquire);
    labels[i] = tile != nullptr ? &tile->labels : &no_labels;
  }
  return labels;
}

inline void Wave::arrive(Point place, const TileBits& nodes, bool is_shared, std::vector<Point>& reached) {
  Tile* const known = std::atomic_ref(entry(place)).load(std::memory_order_acquire);
  Tile& tile = known != nullptr ? *known : add_tile(place);
  const std::atomic_ref is_locked(tile.is_locked);
  while (is_shared && is_locked.exchange(true, std::memory_order_acquire)) std::this_thread::yield();
  tile.arrived |= nodes;
  const bool was_listed = std::exchange(tile.is_listed, true);
  is_locked.store(false, std::memory_order_release);
  if (!was_listed) reached.push_back(place);
}

inline void Wave::spread(const Front& front, bool is_shared, std::vector<Point>& reached) {
  Around<TileBits> found;
  const Spreading job{front.place, front.nodes, colours_, labels_around(front.place)};
  for (unsigned tiles = spread_round(graph_, job, found); tiles != 0; tiles &= tiles - 1) {
    const int i = std::countr_zero(tiles);
    arrive(front.place + offset_around(i), found[i], is_shared, reached);
  }
}

std::span<Wave::Front> Wave::add_round(std::span<const Point> places) {
  ++round_;
  round_starts_.push_back(history_.size());
  for (const Point place : places) history_.emplace_back(place);
  return std::span(history_).subspan(round_starts_.back());
}

inline void Wave::claim(Front& front) {
  Tile& tile = *entry(front.place);
  front.nodes = std::exchange(tile.arrived, {});
  tile.labels.mark(front.nodes, round_);
  tile.is_listed = false;
  if (on_claim) on_claim(front);
}

void Wave::report(const Front& front, Probe& probe) const {
  if (probe.observer == nullptr)
    return probe.count("expanded", count_cells(graph_, front.place, front.nodes));
  front.nodes.for_each_node(front.place, [&](Point node) {
    graph_.lattice != nullptr ? LatticeCells::show(*graph_.lattice, node, probe) : probe.expand(node);
  });
}

template <class AnyProbe>
void Wave::advance(const Choice& choose, AnyProbe& probe) {
  const std::span<const Front> from = frontier();
  const bool is_shared = from.size() >= grain_ && thread_count() > 1;
  const std::size_t fair_share = from.size() / (4 * thread_count());
  const std::size_t piece =
      is_shared ? std::max(fair_share, std::min(tiles_in_a_task, grain_)) : SIZE_MAX / 2;
  const std::size_t pieces = (from.size() + piece - 1) / piece;
  if (reached_.size() < pieces) reached_.resize(pieces);
  visits_ += from.size();
  reached_[0].places.clear();
  for_each_piece("expand", from.size(), piece, is_shared, probe,
                 [&](std::size_t begin, std::size_t end, auto& own) {
                   std::vector<Point>& reached = reached_[begin / piece].places;
                   reached.clear();
                   for (const Front& front : from.subspan(begin, end - begin)) {
                     if (round_ == 0) report(front, own);
                     spread(front, is_shared, reached);
                   }
                   own.add_work((end - begin) * window_work);
                 });

  std::vector<Point>& reached = reached_[0].places;
  for (std::size_t i = 1; i < pieces; ++i)
    reached.insert(reached.end(), reached_[i].places.begin(), reached_[i].places.end());
  probe.add_work(reached.size());
  // A dropped tile stays listed, so it is never listed again.
  const std::span<Front> to = add_round(std::span(reached).first(choose ? choose(reached) : reached.size()));
  for_each_piece("expand", to.size(), piece, is_shared, probe,
                 [&](std::size_t begin, std::size_t end, auto& own) {
                   for (Front& front : to.subspan(begin, end - begin)) {
                     claim(front);
                     report(front, own);
                   }
                   own.add_work((end - begin) * claim_work);
                 });
}

template void Wave::advance(const Choice&, NoProbe&);
template void Wave::advance(const Choice&, Probe&);

bool Wave::retreat_from(const Wave& other) {
  const auto unchecked =
      history_.begin() +
      static_cast<std::ptrdiff_t>(round_starts_.size() > 1 ? round_starts_[1] : history_.size());
  const auto meeting = std::find_if(unchecked, history_.end(), [&](const Front& front) {
    return other.has_tile(front.place) && other.entry(front.place)->labels.has_any_of(front.nodes);
  });
  const auto first_met = static_cast<std::size_t>(meeting - history_.begin());
  const bool has_met = meeting != history_.end();
  for (; has_met && history_.size() > first_met; --round_) {
    for (const Front& front : frontier()) entry(front.place)->labels.unmark(front.nodes);
    history_.resize(round_starts_.back());
    round_starts_.pop_back();
  }
  forget_history();
  return has_met;
}

void Wave::forget_history() {
  history_.erase(history_.begin(), history_.begin() + static_cast<std::ptrdiff_t>(round_starts_.back()));
  round_starts_.assign(1, 0);
}

Point Wave::trace(Point node, Trail& trail) const {
  for (int round = round_ - 1; round >= 0; --round) {
    const Point place = TileBits::place_of(node);
    const Leg leg = find_leg(graph_, place, TileBits::of(node),
                             {labels_around(place), RoundLabels::label_of(round), colours_})
                        .value();
    trail.insert(trail.end(), leg.steps.begin(), leg.steps.begin() + leg.length);
    node = leg.to;
  }
  return node;
}

}  // namespace mazebench::inline algorithms
