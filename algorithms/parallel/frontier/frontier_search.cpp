#include "mazebench/algorithms/parallel/frontier/frontier_search.hpp"

#include "mazebench/algorithms/parallel/frontier/remaining_steps.hpp"
#include "mazebench/algorithms/support/tasks.hpp"

namespace mazebench::inline algorithms {
namespace {

// The beam keeps so many tiles. A narrower one finds longer paths, which costs more than it saves.
constexpr std::size_t beam_tiles = 6;
// Between nearer ends it would cover all that the waves do.
constexpr std::int64_t least_beam_steps = 384;
// It goes on while it has taken at most so many steps for each that it has gained, and a few more.
constexpr double most_winding = 1.25;
constexpr double beam_slack = 64;

// Between two looks, the waves add about this share to their visits, which bounds what the last run wastes.
constexpr std::size_t runs_in_a_search = 24;
// A shorter run is over before the other thread has taken its part.
constexpr std::size_t least_shared_run_visits = 20;
// The rounds of a run are kept, and should stay in the cache.
constexpr std::size_t most_run_visits = 512;

std::int64_t squared(Point apart) {
  return std::int64_t{apart.x} * apart.x + std::int64_t{apart.y} * apart.y;
}

}  // namespace

// Two threads have one end each, and gain nothing by sharing its frontier.
FrontierSearch::FrontierSearch(const FrontierGraph& graph, std::size_t grain)
    : graph_(graph),
      waves_{
          {{graph, thread_count() > 2 ? grain : SIZE_MAX}, {graph, thread_count() > 2 ? grain : SIZE_MAX}}} {}

template <class AnyProbe>
std::optional<Leg> FrontierSearch::bridge(AnyProbe& probe) const {
  std::optional<Leg> best;
  for (const Wave::Front& front : waves_[0].frontier()) {
    if (!waves_[1].has_tile_around(front.place)) continue;
    const std::optional<Leg> leg =
        find_leg(graph_, front.place, front.nodes, {waves_[1].labels_around(front.place)});
    if (leg && (!best || leg->length < best->length)) best = leg;
    probe.add_work(2 * window_work);
  }
  return best;
}

// It gives up where the way winds so much that its length would rule out little.
template <class AnyProbe>
std::optional<Leg> FrontierSearch::run_beam(Query ends, AnyProbe& probe) {
  const RemainingSteps remaining(graph_, {&ends.goal, 1});
  const auto from_goal = [&](Point place) {
    return squared(place * TileBits::side + Point{TileBits::half, TileBits::half} - ends.goal);
  };
  const Wave::Choice nearest_few = [&](std::span<Point> places) {
    std::sort(places.begin(), places.end(), [&](Point a, Point b) { return from_goal(a) < from_goal(b); });
    return std::min(places.size(), beam_tiles);
  };
  Wave& beam = waves_[0];
  for (double gained = 0; static_cast<double>(beam.depth()) <= most_winding * gained + beam_slack;) {
    beam.advance(nearest_few, probe);
    if (beam.retreat_from(waves_[1])) return bridge(probe);
    if (beam.frontier().empty()) break;
    gained = std::max<double>(
        gained, remaining.from_node(ends.start) - remaining.from_tile(beam.frontier()[0].place));
  }
  return std::nullopt;
}

// remaining[end] bounds the way to the other end. Some path has at most `longest` steps.
template <class AnyProbe>
std::optional<Leg> FrontierSearch::run_both(std::array<RemainingSteps, 2> remaining, std::int64_t longest,
                                            AnyProbe& probe) {
  const bool prunes = longest < INT64_MAX;
  std::array<Wave::Choice, 2> choices;
  for (std::size_t end = 0; end < 2 && prunes; ++end) {
    choices[end] = [&, end](std::span<Point> places) {
      const std::int64_t steps_left = longest - (waves_[end].depth() + 1);
      const auto is_too_far = [&](Point place) { return remaining[end].from_tile(place) > steps_left; };
      return std::remove_if(places.begin(), places.end(), is_too_far) - places.begin();
    };
  }
  for (std::size_t most_visits = 0;;) {
    const auto visits_after_round = [&](std::size_t end) {
      return waves_[end].visits() + waves_[end].frontier().size();
    };
    const std::size_t run_visits = std::min(most_visits / runs_in_a_search, most_run_visits);
    most_visits = std::max(most_visits + run_visits, std::min(visits_after_round(0), visits_after_round(1)));
    for_each_task("expand", 2, run_visits >= least_shared_run_visits, probe, [&](std::size_t end, auto& own) {
      while (!waves_[end].frontier().empty() && visits_after_round(end) <= most_visits)
        waves_[end].advance(choices[end], own);
    });
    probe.add_work(waves_[0].history_size() + waves_[1].history_size());
    const bool first_has_met = waves_[0].retreat_from(waves_[1]);
    if (waves_[1].retreat_from(waves_[0]) || first_has_met) return bridge(probe);
    if (waves_[0].frontier().empty() || waves_[1].frontier().empty()) return std::nullopt;
    for (std::size_t end = 0; end < 2 && prunes; ++end) remaining[1 - end].learn_from(waves_[end]);
  }
}

template <class AnyProbe>
FrontierSearch::Route FrontierSearch::route_by(const Leg& bridge, AnyProbe& probe) const {
  std::array<Point, 2> ends{bridge.from, bridge.to};
  std::array<Trail, 2> halves;
  const auto work_of = [&](std::size_t end) { return 2 * window_work * waves_[end].round(); };
  for_each_task("write", 2, is_worth_threads(std::min(work_of(0), work_of(1))), probe,
                [&](std::size_t end, auto& own) {
                  Trail half;
                  half.reserve(end == 0 ? length_by(bridge) : waves_[end].depth());
                  ends[end] = waves_[end].trace(ends[end], half);
                  halves[end] = std::move(half);
                  own.add_work(work_of(end));
                });
  Trail& trail = halves[0];
  turn_round(trail);
  trail.insert(trail.end(), bridge.steps.begin(), bridge.steps.begin() + bridge.length);
  trail.insert(trail.end(), halves[1].begin(), halves[1].end());
  return {{ends[0], ends[1]}, std::move(trail)};
}

template <class AnyProbe>
std::optional<FrontierSearch::Route> FrontierSearch::shortest(std::span<const Point> starts,
                                                              std::span<const Point> goals, AnyProbe& probe) {
  if (starts.empty() || goals.empty()) return std::nullopt;
  waves_[0].begin(starts);
  waves_[1].begin(goals);
  const std::array remaining{RemainingSteps(graph_, goals), RemainingSteps(graph_, starts)};
  std::int64_t least = INT64_MAX;
  Query nearest;
  for (const Point start : starts) {
    for (const Point goal : goals) {
      const std::int64_t steps = RemainingSteps(graph_, {&goal, 1}).from_node(start);
      if (steps < least) std::tie(least, nearest) = std::pair(steps, Query{start, goal});
    }
  }
  if (least == 0) return Route{nearest, {}};
  std::int64_t longest = INT64_MAX;
  if (least >= least_beam_steps) {
    if (const std::optional<Leg> leg = run_beam(nearest, probe)) {
      longest = length_by(*leg);
      if (longest == least) return route_by(*leg, probe);
    }
    waves_[0].begin(starts);
  }
  const std::optional<Leg> leg = run_both(remaining, longest, probe);
  return leg ? std::optional(route_by(*leg, probe)) : std::nullopt;
}

template <class AnyProbe>
Path FrontierSearch::search(Query query, AnyProbe& probe) {
  if (query.start == query.goal) return {query.start};
  const Lattice* const lattice = graph_.lattice;
  const std::optional<Route> route =
      lattice != nullptr ? shortest(lattice->nodes_at(query.start), lattice->nodes_at(query.goal), probe)
                         : shortest({&query.start, 1}, {&query.goal, 1}, probe);
  if (!route) return {};
  probe.add_work(route->trail.size() / 2);
  return lattice != nullptr ? lattice->path_along(query, route->ends, route->trail)
                            : follow(query.start, route->trail);
}

template std::optional<FrontierSearch::Route> FrontierSearch::shortest(std::span<const Point>,
                                                                       std::span<const Point>, NoProbe&);
template std::optional<FrontierSearch::Route> FrontierSearch::shortest(std::span<const Point>,
                                                                       std::span<const Point>, Probe&);
template Path FrontierSearch::search(Query, NoProbe&);
template Path FrontierSearch::search(Query, Probe&);

}  // namespace mazebench::inline algorithms
