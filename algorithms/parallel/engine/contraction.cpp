#include "mazebench/algorithms/parallel/engine/contraction.hpp"

#include <cmath>

#include "mazebench/algorithms/parallel/engine/path_writing.hpp"
#include "mazebench/algorithms/parallel/engine/taut_line.hpp"

namespace mazebench::inline algorithms {
namespace {

// A flaw makes up to nine vertices, so with more of them than this the junctions would be too many.
constexpr double most_flawed_pillars = 1.0 / 256;
// Even the smallest maze may have a few.
constexpr std::size_t few_flaws = 8;
// With more, making the skeleton and searching its core takes longer than the frontier search.
constexpr double most_loops_per_cell = 1.0 / 200;
// With no more than these, most queries still have only one route.
constexpr double few_loops = 8;

// A tree has as many edges as nodes, less one, and each loop adds an edge.
struct Census {
  double cells = 0;
  double edges = 0;
  std::size_t words = 0;  // that were read

  // Less the number of regions, so pockets can hide some.
  double loops() const { return edges - cells; }
};

// Of a pair of rows in every so many; pairs, because rooms and pillars alternate.
Census take_census(const Grid& grid, const Bands& columns, const Bands& rows, int spacing) {
  const std::vector<std::uint64_t> firsts =
      columns.merges_any() ? columns.first_lines(0, 1) : std::vector(grid.words_per_row(), ~std::uint64_t{0});
  std::vector<std::uint64_t> western(firsts.size());
  std::uint64_t cells = 0;
  std::uint64_t edges = 0;
  std::size_t words = 0;
  // The first and the last rooms of a maze are unlike the rest, so a sample keeps off them.
  const int margin = spacing / 2 - 1;
  for (int first = margin; first < rows.count() - std::min(margin, 4); first += spacing) {
    words += 2 * firsts.size();
    for (int band = first; band < std::min(first + 2, rows.count()); ++band) {
      const std::uint64_t* row = grid.row(rows.first(band));
      const std::uint64_t* below = grid.row(rows.first(band + 1));
      for (int word = 0; word < grid.words_per_row(); ++word)
        western[word] = row[word] << 1 | row[word - 1] >> 63;
      cells += ones_in_all(firsts, row, row);
      edges += ones_in_all(firsts, row, western.data()) + ones_in_all(firsts, row, below);
    }
  }
  return {static_cast<double>(cells), static_cast<double>(edges), words};
}

}  // namespace

Contraction::Contraction(const Grid& grid, Moves moves, Probe* probe)
    : grid_(grid),
      has_flawless_pillars_(moves == Moves::octile && flawless_layout(grid, probe).pitch == 2),
      moves_(has_flawless_pillars_ ? Moves::four : moves) {}

bool Contraction::takes_flaws(Reading reading) const {
  return reading == Reading::rooms && moves_ == Moves::four;
}

bool Contraction::steps_are_lengths(const Guess& guessed) const {
  return !guessed.columns.merges_any() && !guessed.rows.merges_any() && !rules_of(moves_).cuts_corners;
}

void Contraction::give_up_reading() {
  guess_.reset();
  looks_like_a_maze_.reset();
  reading_ = static_cast<Reading>(static_cast<int>(reading_) + 1);
}

std::optional<Contraction::Guess> Contraction::guess_as(Reading reading) const {
  Bands columns(grid_.width());
  Bands rows(grid_.height());
  if (reading == Reading::cells)
    return moves_ == Moves::four ? std::optional(Guess{columns, rows, {}}) : std::nullopt;
  if (reading == Reading::merged_rooms) {
    rows = Bands::of_rows(grid_);
    columns = Bands::of_columns(grid_, rows);
    if (!rows.merges_any() && !columns.merges_any()) return std::nullopt;
  }
  // The sample is small, so it is given more room than the whole.
  const std::optional<NodeLayout> layout =
      guess_rooms(grid_, columns, rows, takes_flaws(reading) ? 4 * most_flawed_pillars : 0);
  if (!layout) return std::nullopt;
  return Guess{std::move(columns), std::move(rows), *layout};
}

const Contraction::Guess* Contraction::guess() {
  while (!guess_ && reading_ != Reading::none) {
    guess_ = guess_as(reading_);
    if (!guess_) give_up_reading();
  }
  return guess_ ? &*guess_ : nullptr;
}

bool Contraction::has_few_loops(const Guess& guessed, std::size_t& work) const {
  constexpr int samples = 32;
  const auto census = [&](int spacing) {
    const Census taken = take_census(grid_, guessed.columns, guessed.rows, spacing);
    work += taken.words / BitPlane::vector_words;
    return taken;
  };
  const Census sample = census(std::max(2, guessed.rows.count() / samples));
  const double by_chance = std::sqrt(sample.cells) / 2;
  if (sample.loops() > most_loops_per_cell * sample.cells + by_chance) return false;
  // Where the skeleton cannot compare the ways round a loop, a few loops make it useless. So a sample that
  // shows more of them than chance would is settled by a full count.
  if (steps_are_lengths(guessed) || sample.loops() <= by_chance) return true;
  return census(2).loops() <= few_loops;
}

template <class AnyProbe>
bool Contraction::looks_like_a_maze(AnyProbe& probe) {
  const Guess* const guessed = guess();
  if (guessed == nullptr) return false;
  std::size_t work = 0;
  if (!looks_like_a_maze_) looks_like_a_maze_ = has_few_loops(*guessed, work);
  probe.add_work(work);
  return *looks_like_a_maze_;
}

template <class AnyProbe>
void Contraction::make_skeleton(Query first_query, AnyProbe& probe) {
  while (const Guess* const guessed = guess()) {
    const NodeLayout layout = guessed->layout;
    BandGrid& thin = thin_.emplace(grid_, guessed->columns, guessed->rows);
    if (thin.columns().merges_any()) {
      for_each_piece("scan", thin.height(), 128,
                     is_worth_threads(std::size_t{1} * thin.height() * grid_.words_per_row()), probe,
                     [&](int begin, int end, auto& own) {
                       thin.copy_rows(begin, end);
                       own.add_work((end - begin) * grid_.words_per_row());
                     });
    }
    const double pillars = static_cast<double>(thin.width()) * thin.height() / 4;
    const std::size_t most_flaws =
        takes_flaws(reading_) ? few_flaws + static_cast<std::size_t>(most_flawed_pillars * pillars) : 0;
    const std::optional<std::vector<Point>> flaws =
        layout.pitch == 1 || (has_flawless_pillars_ && reading_ == Reading::rooms)
            ? std::vector<Point>{}
            : find_flaws(thin, layout, most_flaws, probe);
    if (flaws && (!rules_of(moves_).cuts_corners || !has_diagonal_gap(thin, layout))) {
      skeleton_ = Skeleton::of(thin, layout, *flaws,
                               {thin.band_of(first_query.start), thin.band_of(first_query.goal)}, probe);
      if (skeleton_) return;
      // Another reading would have no fewer junctions.
      reading_ = Reading::cells;
    }
    give_up_reading();
  }
  thin_.reset();
}

template <class AnyProbe>
std::optional<Path> Contraction::search(Query query, AnyProbe& probe) {
  if (!skeleton_) make_skeleton(query, probe);
  if (!skeleton_) return std::nullopt;
  const BandGrid& thin = thin_.value();
  const bool compares = steps_are_lengths(guess_.value());
  const auto [is_known, trail] =
      skeleton_->search({thin.band_of(query.start), thin.band_of(query.goal)},
                        compares ? Skeleton::Loops::compared : Skeleton::Loops::refused, probe);
  if (!is_known) return std::nullopt;
  if (!trail) return Path{};
  if (compares) return follow_steps(query.start, *trail, probe);
  if (!thin.merges_any()) return cut_corners(query.start, *trail, probe);
  if (moves_ == Moves::four) return cross_bands(thin, query, *trail, probe);
  const std::vector<Point> corners = taut_line(thin, guess_.value().layout, moves_, query, *trail);
  probe.add_work(trail->size());
  return draw_line(corners, probe);
}

template bool Contraction::looks_like_a_maze(NoProbe&);
template bool Contraction::looks_like_a_maze(Probe&);
template std::optional<Path> Contraction::search(Query, NoProbe&);
template std::optional<Path> Contraction::search(Query, Probe&);

}  // namespace mazebench::inline algorithms
