#include "mazebench/algorithms/parallel/engine/route_search.hpp"

#include "mazebench/algorithms/support/tasks.hpp"

namespace mazebench::inline algorithms {
namespace {

// A round is about this share of the work so far, which bounds what the last one wastes.
constexpr std::size_t rounds_in_a_search = 16;
constexpr std::size_t least_round_vertices = 16;
// The search is likely to go on for several times what it has done.
constexpr std::size_t work_ahead = 4;
// A step of work is to label a vertex. Following a label back costs about half of that, and comparing two
// less.
constexpr std::size_t traces_per_work = 2;
constexpr std::size_t comparisons_per_work = 8;

}  // namespace

// Climbs on for as long as the labels improve.
inline void RouteSearch::End::reach(Vertex vertex, std::uint64_t steps, unsigned way_back) {
  while (steps < distance(vertex)) {
    labels_[vertex] = {static_cast<std::uint32_t>(steps), search_, way_back};
    fresh_.push_back(vertex);
    if (graph_.is_in_core(vertex)) return queue_.push(steps, {vertex, static_cast<std::uint32_t>(steps)});
    if (!graph_.has_way_up(vertex)) return;
    const JunctionGraph::Link up = graph_.way_up(vertex);
    vertex = up.arrival.vertex();
    way_back = up.arrival.direction();
    steps += up.steps;
  }
}

void RouteSearch::End::begin(std::span<const Terminal> terminals) {
  if (labels_.size() == 0 || ++search_ == search_count) {
    labels_ = Buffer<Label>(graph_.size());
    search_ = 1;
  }
  queue_.reset(0);
  is_done_ = false;
  fresh_.clear();
  for (const auto [vertex, steps] : terminals) reach(vertex, steps, at_terminal);
}

void RouteSearch::End::advance(std::size_t budget) {
  fresh_.clear();
  for (Terminal next{}; budget > 0 && !is_done_; --budget) {
    is_done_ = !queue_.pop_below(unreached, next);
    if (is_done_ || next.steps != labels_[next.vertex].distance) continue;
    for (unsigned left = graph_.remaining(next.vertex); left != 0; left &= left - 1) {
      const auto [arrival, steps] = graph_.link(Exit::of(next.vertex, std::countr_zero(left)));
      reach(arrival.vertex(), std::uint64_t{next.steps} + steps, arrival.direction());
    }
  }
}

RouteSearch::Meeting RouteSearch::End::best_fresh_meeting(const End& other) const {
  Meeting best;
  for (const Vertex vertex : fresh_) {
    if (const std::uint64_t rest = other.distance(vertex); rest != unreached)
      best = std::min(best, {distance(vertex) + rest, vertex});
  }
  return best;
}

std::size_t RouteSearch::End::trace(Vertex vertex, std::span<const Terminal> terminals,
                                    std::vector<Exit>& exits) const {
  for (; labels_[vertex].way_back != at_terminal; vertex = graph_.link(exits.back()).arrival.vertex())
    exits.push_back(Exit::of(vertex, labels_[vertex].way_back));
  std::size_t place = 0;
  while (terminals[place].vertex != vertex || terminals[place].steps != distance(vertex)) ++place;
  return place;
}

template <class AnyProbe>
std::optional<RouteSearch::Route> RouteSearch::shortest(std::span<const Terminal> starts,
                                                        std::span<const Terminal> goals, AnyProbe& probe) {
  if (starts.empty() || goals.empty()) return std::nullopt;
  std::size_t labelled = 0;
  const auto at_both_ends = [&](const auto& task) {
    for_each_task("expand", 2, is_worth_threads(work_ahead * labelled), probe,
                  [&](std::size_t end, auto& own) { own.add_work(task(end)); });
  };
  const std::array terminals{starts, goals};
  std::array<Meeting, 2> meetings;
  const auto run_round = [&](const auto& step) {
    at_both_ends([&](std::size_t end) {
      step(end);
      return ends_[end].fresh_count();
    });
    at_both_ends([&](std::size_t end) {
      meetings[end] = std::min(meetings[end], ends_[end].best_fresh_meeting(ends_[1 - end]));
      return ends_[end].fresh_count() / comparisons_per_work;
    });
    labelled += ends_[0].fresh_count() + ends_[1].fresh_count();
  };
  const auto best = [&] { return std::min(meetings[0], meetings[1]); };

  run_round([&](std::size_t end) { ends_[end].begin(terminals[end]); });
  while (ends_[0].radius() + ends_[1].radius() < best().steps)
    run_round(
        [&](std::size_t end) { ends_[end].advance(least_round_vertices + labelled / rounds_in_a_search); });
  if (best().steps == unreached) return std::nullopt;

  std::array<std::vector<Exit>, 2> halves;
  std::array<std::size_t, 2> places{};
  at_both_ends([&](std::size_t end) {
    places[end] = ends_[end].trace(best().vertex, terminals[end], halves[end]);
    return halves[end].size() / traces_per_work;
  });
  std::vector<Exit>& exits = halves[0];
  std::reverse(exits.begin(), exits.end());
  for (Exit& exit : exits) exit = graph_.link(exit).arrival;
  exits.insert(exits.end(), halves[1].begin(), halves[1].end());
  return Route{places[0], places[1], std::move(exits), best().steps};
}

template std::optional<RouteSearch::Route> RouteSearch::shortest(std::span<const Terminal>,
                                                                 std::span<const Terminal>, NoProbe&);
template std::optional<RouteSearch::Route> RouteSearch::shortest(std::span<const Terminal>,
                                                                 std::span<const Terminal>, Probe&);

}  // namespace mazebench::inline algorithms
