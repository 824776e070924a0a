#include "mazebench/grid/readers/pixels/strips.hpp"

#include <cmath>

#include "mazebench/grid/runs.hpp"

namespace mazebench::readers {
namespace {

// A column at which many rows change between wall and floor.
struct Edge {
  double at;
  double weight;
};
using Edges = std::vector<Edge>;

Edges peaks_of(const std::vector<int>& changes) {
  const int least = std::max(1, *std::max_element(changes.begin(), changes.end()) / 8);
  Edges edges;
  for (int x = 1; x + 1 < std::ssize(changes); ++x) {
    if (changes[x] < least) continue;
    if (changes[x - 1] < least) edges.push_back({0, 0});
    Edge& edge = edges.back();
    edge.weight += changes[x];
    edge.at += (x - edge.at) * changes[x] / edge.weight;
  }
  return edges;
}

double slack_of(double period) { return std::min(period / 3, std::max(1.25, period / 7)); }

// The multiples of the period from `anchor`, beyond both sides. Each moves to an edge that is near, so that
// they follow a scale that is not whole, or that drifts. Nothing if they miss many edges.
std::vector<double> follow(const Edges& edges, double anchor, double period, int pixels) {
  std::vector<double> places;
  double met = 0;
  for (const double step : {-period, period}) {
    for (double at = step < 0 ? anchor : places.back() + step; at > -2 * period && at < pixels + 2 * period;
         at += step) {
      const auto near = std::partition_point(edges.begin(), edges.end(),
                                             [&](Edge edge) { return edge.at < at - slack_of(period); });
      if (near != edges.end() && near->at <= at + slack_of(period)) {
        at = near->at;
        met += near->weight;
      }
      places.push_back(at);
    }
    if (step < 0) std::reverse(places.begin(), places.end());
  }
  double all = 0;
  for (const Edge edge : edges) all += edge.weight;
  return met >= 0.9 * all ? places : std::vector<double>{};
}

// The mean over the gaps that are near a multiple of the guess.
double refined(const std::vector<double>& gaps, double guess) {
  double length = 0;
  double periods = 0;
  for (const double gap : gaps) {
    const double count = std::round(gap / guess);
    if (count == 0 || count > 4 || std::abs(gap - count * guess) > slack_of(guess) * std::sqrt(count))
      continue;
    length += gap;
    periods += count;
  }
  return periods > 0 ? length / periods : guess;
}

std::optional<StripFit> fit(const Edges& to_floor, const Edges& to_wall, double period, int pixels) {
  const auto strongest = [](const Edges& edges) {
    return std::max_element(edges.begin(), edges.end(), [](Edge a, Edge b) { return a.weight < b.weight; })
        ->at;
  };
  const std::vector<double> floors = follow(to_floor, strongest(to_floor), period, pixels);
  const std::vector<double> walls = follow(to_wall, strongest(to_wall), period, pixels);
  if (floors.empty() || walls.empty()) return std::nullopt;

  // For each period, where its wall begins. Neighbours that are nearly level must not change places.
  const auto after = std::upper_bound(floors.begin(), floors.end(), strongest(to_wall));
  const std::ptrdiff_t lag =
      (std::lower_bound(walls.begin(), walls.end(), strongest(to_wall)) - walls.begin()) -
      (after - 1 - floors.begin());
  std::vector<std::array<double, 3>> periods;
  double floor_width = 0;
  for (std::ptrdiff_t i = std::max<std::ptrdiff_t>(0, -lag);
       i + 1 < std::ssize(floors) && i + lag < std::ssize(walls); ++i) {
    periods.push_back({floors[i], walls[i + lag], floors[i + 1]});
    floor_width += (walls[i + lag] - floors[i] - floor_width) / static_cast<double>(periods.size());
  }
  const double narrower = std::min(floor_width, period - floor_width);
  const bool is_one_cell = narrower < 0.5;
  StripFit strips{period, !is_one_cell && narrower < 0.4 * period ? narrower : 0, {}};
  const auto add = [&](double from, double to, bool begins_wall) {
    const bool is_thin = strips.thin_width > 0 && begins_wall == (floor_width > period / 2);
    const int begin = static_cast<int>(std::lround(from));
    const int end = std::max(begin + 1, static_cast<int>(std::lround(to)));
    const Strip strip{std::max(0, begin), std::min(pixels, end), is_thin, begins_wall};
    // An outer wall may be cut short, but a sliver of a cell is none.
    const int kept = strip.end - strip.begin;
    if (kept > 0 && ((begins_wall && !is_one_cell && is_thin) || 2 * kept >= end - begin))
      strips.list.push_back(strip);
  };
  for (const auto& [floor, wall, next] : periods) {
    add(floor, is_one_cell ? next : wall, false);
    if (!is_one_cell) add(wall, next, true);
  }
  return strips.list.empty() ? std::nullopt : std::optional(std::move(strips));
}

}  // namespace

std::vector<StripFit> likely_strips(const Grid& floor) {
  std::vector<int> begins(floor.width() + 1);
  std::vector<int> ends(floor.width() + 1);
  for_each_run(floor, [&](Run run) {
    begins[run.begin] += run.begin > 0 ? 1 : 0;
    ends[run.end] += run.end < floor.width() ? 1 : 0;
  });
  const Edges to_floor = peaks_of(begins);
  const Edges to_wall = peaks_of(ends);
  std::vector<double> gaps;
  for (const Edges* edges : {&to_floor, &to_wall}) {
    for (std::size_t i = 1; i < edges->size(); ++i) gaps.push_back((*edges)[i].at - (*edges)[i - 1].at);
  }
  if (gaps.empty() || to_floor.empty() || to_wall.empty()) return {};
  std::sort(gaps.begin(), gaps.end());
  std::vector<StripFit> found;
  // In a sparse map, no two edges of a kind may be in neighbouring periods.
  for (const int parts : {1, 2, 3, 4}) {
    const double period = refined(gaps, gaps[gaps.size() / 4] / parts);
    if (period < (parts == 1 ? 2 : 3)) break;
    if (auto strips = fit(to_floor, to_wall, period, floor.width())) found.push_back(std::move(*strips));
  }
  return found;
}

StripFit even_strips(int pixels, int width) {
  StripFit strips{static_cast<double>(width), 0, {}};
  for (int begin = 0; begin < pixels; begin += width)
    strips.list.push_back({begin, std::min(pixels, begin + width)});
  return strips;
}

}  // namespace mazebench::readers
