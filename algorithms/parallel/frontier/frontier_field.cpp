#include "mazebench/algorithms/parallel/frontier/frontier_field.hpp"

#include "mazebench/algorithms/support/field_writing.hpp"

namespace mazebench::inline algorithms {
namespace {

// Counting the cells of every round would slow it.
constexpr int rounds_in_a_sample = 8;
// What it may lose against its rival, as a share of the rival's work for the whole grid.
constexpr double stake_share = 0.02;
constexpr std::size_t writing_work = 5 * window_work;

// The round of each cell, counted from its tile's first. Plane k has bit k of all those numbers, so only the
// few tiles that a wave takes long to fill touch the later planes.
class RoundPlanes {
 public:
  explicit RoundPlanes(Point tiles) : width_(tiles.x), spans_(static_cast<std::size_t>(tiles.x) * tiles.y) {}

  void make_room_for(int round) {
    while (round >> planes_.size() != 0)
      planes_.emplace_back(spans_.size(), planes_.size() < busy_planes ? Pages::huge : Pages::small);
  }

  // Threads may note different tiles at once.
  void note(const Wave::Front& front, int round) {
    Span& span = spans_[index_of(front.place)];
    if (span.end == 0) span.first = round;
    span.end = round + 1;
    for (unsigned bits = round - span.first; bits != 0; bits &= bits - 1)
      planes_[std::countr_zero(bits)][index_of(front.place)] |= front.nodes;
  }

  TileRounds of(Point place) const {
    const Span span = spans_[index_of(place)];
    TileRounds rounds{
        span.first,
        span.end == 0 ? 0 : static_cast<int>(std::bit_width<unsigned>(span.end - 1 - span.first))};
    for (int bit = 0; bit < rounds.bits; ++bit) rounds.later[bit] = &planes_[bit][index_of(place)];
    return rounds;
  }

 private:
  static constexpr std::size_t busy_planes = 4;

  struct Span {
    int first;
    int end;
  };

  std::size_t index_of(Point place) const { return static_cast<std::size_t>(place.y) * width_ + place.x; }

  int width_;
  Buffer<Span> spans_;
  std::vector<Buffer<TileBits>> planes_;
};

}  // namespace

template <class AnyProbe>
std::optional<DistanceField> frontier_field(const Grid& grid, Moves moves, std::span<const Point> sources,
                                            AnyProbe& probe, std::size_t grain, double rival_work) {
  const FrontierGraph graph(grid, moves);
  RoundPlanes rounds(graph.tiles());
  Wave wave(graph, grain);
  wave.on_claim = [&](const Wave::Front& front) { rounds.note(front, wave.round()); };
  double credit = stake_share * rival_work * static_cast<double>(grid.cells());
  for (wave.begin(sources); !wave.frontier().empty(); wave.forget_history()) {
    if (wave.round() % rounds_in_a_sample == rounds_in_a_sample - 1) {
      const double sharers = std::clamp<double>(
          static_cast<double>(wave.frontier().size()) / static_cast<double>(grain), 1, thread_count());
      for (const Wave::Front& front : wave.frontier()) {
        credit += rounds_in_a_sample *
                  (rival_work * static_cast<double>(count_cells(graph, front.place, front.nodes)) -
                   window_work / sharers);
      }
      if (credit < 0) return std::nullopt;
    }
    rounds.make_room_for(wave.round() + 1);
    wave.advance({}, probe);
  }

  return write_field(grid, TileBits::side, probe, [&](Point place, double* field, auto& own) {
    write_depths(graph, place, wave.labels_around(place), rounds.of(place), field);
    own.add_work(writing_work);
  });
}

template std::optional<DistanceField> frontier_field(const Grid&, Moves, std::span<const Point>, NoProbe&,
                                                     std::size_t, double);
template std::optional<DistanceField> frontier_field(const Grid&, Moves, std::span<const Point>, Probe&,
                                                     std::size_t, double);

}  // namespace mazebench::inline algorithms
