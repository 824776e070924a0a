#include "mazebench/algorithms/parallel/tiles/tile_search.hpp"

#include <cmath>

#include "mazebench/algorithms/support/field_writing.hpp"
#include "mazebench/algorithms/support/trail.hpp"
#include "mazebench/common/pages.hpp"
#include "mazebench/grid/random.hpp"

namespace mazebench::inline algorithms {
namespace {

// Loading and storing a tile, in the units of its sweeps.
constexpr int visit_work = 400;

// A path keeps inner labels for so many lines of tiles across the grid and down it.
constexpr std::size_t slots_for_a_line = 3;

// How far the keys of a round may differ. More gives threads more to share, and wastes more visits.
constexpr double crossings_in_a_round = 2;
// Keys that include the way to the goal lie closer together.
constexpr double guided_share = 1.0 / 3;

// Fewer tiles are solved before another thread has woken.
constexpr std::size_t least_shared_tiles = 6;

// What the search may lose against its rival at the start: a few visits, and a share of the rival's work for
// the whole grid.
constexpr double least_stake = 16 * visit_work;
constexpr double stake_share = 0.01;

using TileLabels = std::array<double, std::size_t{tile_side} * tile_side>;

double label_in(const TileLabels& labels, Point offset) { return labels[offset.y * tile_side + offset.x]; }

bool is_in_tile(Point offset) {
  return std::min(offset.x, offset.y) >= 0 && std::max(offset.x, offset.y) < tile_side;
}

}  // namespace

void TileSearch::CellsByTile::assign(const TileSearch& search, std::vector<Point> cells) {
  cells_ = std::move(cells);
  std::sort(cells_.begin(), cells_.end(),
            [&](Point a, Point b) { return search.tile_of(a) < search.tile_of(b); });
}

std::span<const Point> TileSearch::CellsByTile::in(const TileSearch& search, TileNumber tile) const {
  const auto first_from = [&](TileNumber least) {
    return std::partition_point(cells_.begin(), cells_.end(),
                                [&](Point cell) { return search.tile_of(cell) < least; });
  };
  return {first_from(tile), first_from(tile + 1)};
}

TileSearch::TileSearch(const GridProblem& problem, double rival_work)
    : problem_(problem),
      units_(problem),
      rival_work_(rival_work),
      tiles_{(problem.grid.width() - 1) / tile_pitch + 1, (problem.grid.height() - 1) / tile_pitch + 1},
      delta_(typical_crossing()),
      states_(static_cast<std::size_t>(tiles_.x) * tiles_.y, Pages::small),
      edges_(std::size_t{2} * (tiles_.x + 1) * (tiles_.y + 1)) {}

// Paths seek out the cheap cells, so it is the harmonic mean of the costs that counts.
double TileSearch::typical_crossing() const {
  Random random(1);
  double cells = 1;
  double speed = 1 / problem_.costs.greatest();
  const std::int64_t samples =
      problem_.costs.empty() ? 0 : std::min<std::int64_t>(256, 16 + std::int64_t{tiles_.x} * tiles_.y);
  for (std::int64_t i = 0; i < samples; ++i) {
    const Point cell{random.below(problem_.grid.width()), random.below(problem_.grid.height())};
    if (!problem_.grid.is_open(cell)) continue;
    cells += 1;
    speed += 1 / problem_.costs.at(cell);
  }
  return crossings_in_a_round * tile_pitch * units_.unit * cells / speed;
}

TileSearch::Tile& TileSearch::touch(TileNumber tile) {
  if (!std::exchange(states_[tile].is_touched, true)) touched_.push_back(tile);
  return states_[tile];
}

void TileSearch::wake(TileNumber tile, double key) {
  Tile& state = touch(tile);
  state.key = state.is_waiting ? std::min(state.key, key) : key;
  const Point place = place_of(tile);
  if (!std::exchange(state.is_waiting, true)) waiting_[(place.x + place.y) % 2].push_back(tile);
}

void TileSearch::make_slots(std::size_t count) {
  const std::size_t bytes = usual_label_bytes(problem_) * tile_side * tile_side;
  if (count <= slots_.size()) return;
  slot_memory_ = Buffer<std::byte>(count * bytes);
  slots_.assign(count, {});
  for (std::size_t i = 0; i < count; ++i) slots_[i].memory.room = {&slot_memory_[i * bytes], bytes};
}

// A tile that has none takes the slot that was handed out longest ago, unless this round uses that.
void TileSearch::hand_out_slots() {
  ++rounds_;
  const auto has_slot = [&](const Visit& visit) {
    return slots_[states_[visit.tile].slot].tile == visit.tile;
  };
  for (const Visit& visit : round_) {
    if (has_slot(visit)) slots_[states_[visit.tile].slot].last_round = rounds_;
  }
  for (const Visit& visit : round_) {
    if (has_slot(visit)) continue;
    states_[visit.tile].slot = static_cast<std::uint32_t>(next_slot_);
    Slot& slot = slots_[std::exchange(next_slot_, next_slot_ + 1 == slots_.size() ? 0 : next_slot_ + 1)];
    if (slot.last_round != rounds_) slot = {{slot.memory.room}, visit.tile, rounds_};
  }
}

// Each tile holds its north and west edges, and the last row and column have holders for the others.
TileJob TileSearch::job_for(TileNumber tile) {
  const Point place = place_of(tile);
  const auto edges_at = [&](Point step) {
    return &edges_[2 * (std::size_t{1} * (place.y + step.y) * (tiles_.x + 1) + place.x + step.x)];
  };
  Slot& slot = slots_[states_[tile].slot];
  return {place * tile_pitch,
          {edges_at({0, 0}), edges_at({1, 0}) + 1, edges_at({0, 1}), edges_at({0, 0}) + 1},
          states_[tile].known_edges,
          states_[tile].has_source ? sources_.in(*this, tile) : std::span<const Point>(),
          slot.tile == tile ? &slot.memory : nullptr};
}

// False if no waiting tile can improve the answer.
bool TileSearch::choose_round(int colour) {
  double least = HUGE_VAL;
  for (const std::vector<TileNumber>& tiles : waiting_) {
    for (const TileNumber tile : tiles) least = std::min(least, states_[tile].key);
  }
  round_.clear();
  std::erase_if(waiting_[colour], [&](TileNumber tile) {
    Tile& state = states_[tile];
    state.is_waiting =
        state.key > least + (is_guided() ? guided_share : 1) * delta_ || state.key >= best_.label;
    if (!state.is_waiting) round_.push_back({tile});
    return !state.is_waiting;
  });
  // A thread then tends to get the tiles next to those that it had.
  std::sort(round_.begin(), round_.end(), [](const Visit& a, const Visit& b) { return a.tile < b.tile; });
  return least < best_.label;
}

// A tile's costs lie in as many places as it has rows.
void TileSearch::prefetch(TileNumber tile) const {
  if (problem_.costs.empty() || !problem_.costs.are_whole()) return;
  const Point corner = place_of(tile) * tile_pitch;
  const int last_x = std::min(corner.x + tile_pitch, problem_.grid.width());
  for (int y = corner.y; y < std::min(corner.y + tile_side, problem_.grid.height()); ++y) {
    for (const int x : {corner.x, last_x}) prefetch_line(problem_.costs.whole_row(y) + x);
  }
}

void TileSearch::solve(Visit& visit, auto& probe) {
  TileJob job = job_for(visit.tile);
  TileLabels labels;
  bool is_watched = false;
  if constexpr (std::decay_t<decltype(probe)>::counts) is_watched = probe.observer != nullptr;
  if (states_[visit.tile].has_goal || is_watched) job.labels.first = labels.data();
  if (&visit != &round_.back()) prefetch((&visit)[1].tile);
  visit.result = solve_tile(problem_, units_, job);
  probe.add_work(visit.result.work + visit_work);
  if (!is_watched) probe.count("expanded", visit.result.reached);
  for (int i = 0; is_watched && i < std::ssize(labels); ++i) {
    if (labels[i] < HUGE_VAL) probe.expand(job.corner + Point{i % tile_side, i / tile_side});
  }
  if (!states_[visit.tile].has_goal) return;
  for (const Point goal : goals_.in(*this, visit.tile)) {
    if (const double label = label_in(labels, goal - job.corner); label < visit.goal.label)
      visit.goal = {label, goal};
  }
}

// From any cell of the edge.
double TileSearch::least_to_goals(Point place, unsigned edge) const {
  if (!is_guided()) return 0;
  const Point step = all_steps[edge];
  const Point first = (place + Point{int{step.x > 0}, int{step.y > 0}}) * tile_pitch;
  const Point last = first + Point{std::abs(step.y), std::abs(step.x)} * tile_pitch;
  return units_.over_open_ground({std::max({0, goal_box_.first.x - last.x, first.x - goal_box_.last.x}),
                                  std::max({0, goal_box_.first.y - last.y, first.y - goal_box_.last.y})});
}

void TileSearch::take_in(const Visit& visit) {
  Tile& state = states_[visit.tile];
  const int gained =
      visit.result.reached - std::exchange(state.reached, static_cast<std::uint16_t>(visit.result.reached));
  if (gained > 0) credit_ += gained * rival_work_;
  if (visit.goal.label < best_.label) best_ = visit.goal;
  const Point place = place_of(visit.tile);
  for (unsigned edge = 0; edge < 4; ++edge) {
    const double key = visit.result.least_improved[edge];
    if (key == HUGE_VAL) continue;
    state.known_edges |= 1U << edge;
    const Point beyond = place + all_steps[edge];
    if (beyond.x < 0 || beyond.y < 0 || beyond.x == tiles_.x || beyond.y == tiles_.y) continue;
    const TileNumber neighbour = beyond.y * tiles_.x + beyond.x;
    wake(neighbour, key + least_to_goals(place, edge));
    states_[neighbour].known_edges |= 1U << opposite(edge);
  }
}

// In work, on the threads that it can keep busy.
double TileSearch::duration_of_round() const {
  double work = 0;
  for (const Visit& visit : round_) work += visit.result.work + visit_work;
  return work /
         std::clamp<double>(static_cast<double>(round_.size()) / least_shared_tiles, 1, thread_count());
}

bool TileSearch::spread(const std::vector<Point>& sources, const std::vector<Point>& goals, Probe* probe) {
  for (const TileNumber tile : touched_) slots_[std::exchange(states_[tile], {}).slot].tile = ~TileNumber{0};
  next_slot_ = 0;
  make_slots(goals.empty() ? states_.size()
                           : std::min<std::size_t>(states_.size(), slots_for_a_line * (tiles_.x + tiles_.y)));
  touched_.clear();
  for (std::vector<TileNumber>& tiles : waiting_) tiles.clear();
  best_ = {};
  sources_.assign(*this, sources);
  goals_.assign(*this, goals);
  goal_box_ = {};
  for (const Point goal : goals) {
    touch(tile_of(goal)).has_goal = true;
    goal_box_.add(goal);
  }
  for (const Point source : sources) {
    wake(tile_of(source), 0);
    states_[tile_of(source)].has_source = true;
  }
  const double stake = least_stake + stake_share * rival_work_ * static_cast<double>(problem_.grid.cells());
  double spent = 0;
  credit_ = stake;
  with_probe(probe, [&](auto& any_probe) {
    for (int colour = 0; !gave_up() && choose_round(colour); colour ^= 1) {
      hand_out_slots();
      for_each_task("sweep", round_.size(), round_.size() >= least_shared_tiles, any_probe,
                    [&](std::size_t i, auto& own) { solve(round_[i], own); });
      for (const Visit& visit : round_) take_in(visit);
      const double taken = duration_of_round();
      spent += taken;
      // However fast it has been, a bad stretch may at most double what giving up would waste.
      credit_ = std::min(credit_ - taken, stake + spent);
      any_probe.add_work(waiting_[0].size() + waiting_[1].size() + 16 * round_.size());
      any_probe.count("tiles", round_.size());
    }
  });
  return !gave_up();
}

// Each step goes to a neighbour with a lower label that accounts for the cell's own. Nothing if there is
// none, as where a cost is too small to show in the sum.
std::optional<Path> TileSearch::walk_back(Point start, Probe* probe) {
  struct Solved {
    Point place{-1, -1};
    TileLabels labels;
  };
  // A path may weave along an edge, so the four tiles round a corner are kept.
  std::array<Solved, 4> recent;
  const auto labels_of = [&](Point place) -> const TileLabels& {
    Solved& solved = recent[place.y % 2 * 2 + place.x % 2];
    if (std::exchange(solved.place, place) == place) return solved.labels;
    TileJob job = job_for(place.y * tiles_.x + place.x);
    job.updates_edges = false;
    job.labels.first = solved.labels.data();
    solved.labels.fill(HUGE_VAL);
    const int work =
        job.known_edges != 0 || !job.sources.empty() ? solve_tile(problem_, units_, job).work : 0;
    if (probe != nullptr) probe->add_work(work + visit_work);
    return solved.labels;
  };
  const double slack = problem_.costs.are_whole() && best_.label < 0x1p53 ? 1 : 1 + 0x1p-50;
  Reached at = best_;
  Trail trail;
  const auto step_back_in = [&](Point place) {
    if (place.x < 0 || place.y < 0 || !is_in_tile(at.cell - place * tile_pitch)) return false;
    const TileLabels& labels = labels_of(place);
    for (unsigned direction = 0; direction < steps_of(problem_.moves).size(); ++direction) {
      const Point step = all_steps[direction];
      const Point offset = at.cell + step - place * tile_pitch;
      const double label = is_in_tile(offset) ? label_in(labels, offset) : HUGE_VAL;
      if (label >= at.label || !problem_.grid.can_step(at.cell, step, problem_.moves) ||
          label + units_.of_step(problem_.costs, at.cell + step, step * -1) > at.label * slack)
        continue;
      at = {label, at.cell + step};
      trail.push_back(static_cast<std::uint8_t>(direction));
      return true;
    }
    return false;
  };
  while (at.cell != start) {
    const Point own{at.cell.x / tile_pitch, at.cell.y / tile_pitch};
    const std::array places{own, own - Point{1, 0}, own - Point{0, 1}, own - Point{1, 1}};
    if (std::none_of(places.begin(), places.end(), step_back_in)) return std::nullopt;
  }
  if (probe != nullptr) probe->add_work(8 * trail.size());
  turn_round(trail);
  return follow(start, trail);
}

std::optional<Path> TileSearch::nearest(Point start, const std::vector<Point>& goals, Probe* probe) {
  if (!spread({start}, goals, probe)) return std::nullopt;
  if (best_.label == HUGE_VAL) return Path{};
  // Octile lengths without costs must be exact. The fraction for sqrt 2 orders two paths rightly unless their
  // numbers of diagonals differ by its denominator.
  if (units_.is_euclidean && problem_.costs.empty() &&
      best_.label >= (StepUnits::root_denominator - 1) * StepUnits::root_numerator)
    return std::nullopt;
  return walk_back(start, probe);
}

std::optional<DistanceField> TileSearch::distances(const std::vector<Point>& sources, Probe* probe) {
  if (!spread(sources, {}, probe)) return std::nullopt;
  const Grid& grid = problem_.grid;
  return with_probe(probe, [&](auto& any_probe) {
    return write_field(grid, tile_pitch, any_probe, [&](Point place, double* field, auto& own) {
      const TileNumber tile = place.y * tiles_.x + place.x;
      TileJob job = job_for(tile);
      const Point size{std::min(tile_pitch, grid.width() - job.corner.x),
                       std::min(tile_pitch, grid.height() - job.corner.y)};
      job.updates_edges = false;
      job.labels = {field + grid.index_of(job.corner), grid.width(), size, 1 / units_.unit};
      if (states_[tile].is_touched) return own.add_work(solve_tile(problem_, units_, job).work + visit_work);
      for (int y = 0; y < size.y; ++y)
        std::fill_n(job.labels.first + y * job.labels.stride, size.x, HUGE_VAL);
    });
  });
}

}  // namespace mazebench::inline algorithms
