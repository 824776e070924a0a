#include "mazebench/algorithms/parallel/engine/path_writing.hpp"

#include <cassert>
#include <numeric>

#include "mazebench/algorithms/support/costs.hpp"
#include "mazebench/algorithms/support/tasks.hpp"
#include "mazebench/algorithms/support/trail.hpp"
#include "mazebench/common/pages.hpp"

namespace mazebench::inline algorithms {
namespace {

constexpr std::size_t piece_steps = 1 << 13;
// Writing a cell is about a quarter of walking a node.
constexpr std::size_t cells_per_work = 4;
constexpr std::size_t steps_summed_per_work = 16;
constexpr std::size_t fresh_bytes_per_work = 64;

std::size_t piece_count(Steps steps) { return (steps.size() + piece_steps - 1) / piece_steps; }
Steps piece_of(Steps steps, std::size_t piece) {
  return steps.subspan(piece * piece_steps, std::min(piece_steps, steps.size() - piece * piece_steps));
}

// Calls task(piece), side by side if the pieces are many.
void for_each_of(std::size_t pieces, auto& probe, const auto& task) {
  for_each_task("write", pieces, is_worth_threads(pieces * piece_steps / cells_per_work), probe,
                [&](std::size_t piece, auto& own) {
                  task(piece);
                  own.add_work(piece_steps / cells_per_work);
                });
}

// A path of so many cells, all still 0,0. Faulting its pages in takes longer than writing them, so threads
// share that.
Path blank_path(std::size_t cells, auto& probe) {
  Path path = reserve_path(cells);
  if (const std::size_t bytes = cells * sizeof(Point); bytes >= huge_page / 4) {
    // Pieces end where huge pages do, or two threads would each clear the same one.
    const std::size_t piece = bytes < 2 * huge_page ? huge_page / 16 : huge_page;
    const std::size_t lead = reinterpret_cast<std::uintptr_t>(path.data()) % piece;
    for_each_piece("write", lead + bytes, piece, true, probe,
                   [&](std::size_t begin, std::size_t end, auto& own) {
                     begin = std::max(begin, lead);
                     fault_in(reinterpret_cast<char*>(path.data()) + (begin - lead), end - begin);
                     own.add_work((end - begin) / fresh_bytes_per_work);
                   });
  }
  path.resize(cells);
  probe.add_work(cells / cells_per_work / 4);
  return path;
}

// `count(piece)` says how many cells a piece adds after the start, and `write(piece, first)` writes them.
Path write_pieces(Point start, std::size_t pieces, auto& probe, const auto& count, const auto& write) {
  std::vector<std::size_t> firsts(pieces + 1, 1);
  for_each_task("write", pieces, is_worth_threads(pieces * piece_steps / steps_summed_per_work), probe,
                [&](std::size_t piece, auto&) { firsts[piece + 1] = count(piece); });
  std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
  Path path = blank_path(firsts.back(), probe);
  path[0] = start;
  for_each_of(pieces, probe, [&](std::size_t piece) { write(piece, path.data() + firsts[piece]); });
  return path;
}

// Of at most a piece. Counters of 16 bits hold that, and let the compiler use narrow vectors.
Point displacement(Steps steps) {
  std::array<std::int16_t, 4> counts{};
  for (const std::uint8_t step : steps) {
    for (int direction = 0; direction < 4; ++direction) counts[direction] += std::int16_t{step == direction};
  }
  return {counts[1] - counts[3], counts[2] - counts[0]};
}

Point* write_steps(Point cell, Steps steps, Point* out) {
  for (const std::uint8_t step : steps) *out++ = cell = cell + all_steps[step];
  return out;
}

// Where the walker stands before each piece, and after the last.
std::vector<Point> piece_starts(Point start, Steps steps, auto& probe) {
  std::vector<Point> starts(piece_count(steps) + 1, start);
  for_each_task("write", piece_count(steps), is_worth_threads(steps.size() / steps_summed_per_work), probe,
                [&](std::size_t piece, auto& own) {
                  starts[piece + 1] = displacement(piece_of(steps, piece));
                  own.add_work(piece_steps / steps_summed_per_work);
                });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  return starts;
}

// Where a path is in a grid of bands, as it follows steps from band to band. Under moves 4 the two axes are
// independent, and on each it is best to move only when the next band makes one.
class BandWalker {
 public:
  BandWalker(const BandGrid& grid, Point band, Point cell)
      : xs_(grid.columns().firsts()),
        ys_(grid.rows().firsts()),
        size_{grid.width(), grid.height()},
        band_(band),
        cell_(cell) {}

  Point cell() const { return cell_; }

  // Goes to the end of these steps, which is this band, without following them. Each coordinate is then on
  // the side by which the last step along its axis came in.
  void skip(Steps steps, Point band) {
    for (const unsigned axis : {0U, 1U}) {
      const auto last =
          std::find_if(steps.rbegin(), steps.rend(), [&](unsigned step) { return step % 2 == axis; });
      if (last != steps.rend()) cell_ = cell_ - all_steps[*last] * static_cast<int>(Grid::max_side);
    }
    enter(band);
  }

  // Calls stretch(from, step, length) for each straight stretch, or thin(from, some steps) where each step is
  // one cell. It looks at many steps at a time, which keeps the choice predictable.
  void follow(Steps steps, auto stretch, auto thin) {
    constexpr int many = 32;
    for (; !steps.empty(); steps = steps.subspan(std::min<std::size_t>(many, steps.size()))) {
      const Steps some = steps.first(std::min<std::size_t>(many, steps.size()));
      if (is_thin_within(many)) {
        thin(cell_, some);
        const Point moved = displacement(some);
        band_ = band_ + moved;
        cell_ = cell_ + moved;
        continue;
      }
      const std::size_t run = std::equal(some.begin() + 1, some.end(), some.begin()) ? some.size() : 1;
      for (std::size_t at = 0; at < some.size(); at += run) {
        const Point from = cell_;
        enter(band_ + all_steps[some[at]] * static_cast<int>(run));
        stretch(from, all_steps[some[at]], manhattan(cell_ - from));
      }
    }
  }

 private:
  void enter(Point band) {
    band_ = band;
    cell_ = {std::min(std::max(cell_.x, xs_[band.x]), xs_[band.x + 1] - 1),
             std::min(std::max(cell_.y, ys_[band.y]), ys_[band.y + 1] - 1)};
  }

  bool is_thin_within(int reach) const {
    const auto is_thin = [reach](const int* firsts, int band, int count) {
      const int first = std::max(0, band - reach);
      const int end = std::min(count, band + reach + 1);
      return firsts[end] - firsts[first] == end - first;
    };
    return is_thin(xs_, band_.x, size_.x) && is_thin(ys_, band_.y, size_.y);
  }

  const int* xs_;
  const int* ys_;
  Point size_;
  Point band_;
  Point cell_;
};

int chebyshev(Point apart) { return std::max(std::abs(apart.x), std::abs(apart.y)); }

// Bresenham's line, without its first cell.
Point* draw_segment(Point from, Point to, Point* out) {
  const Point apart = to - from;
  const Point diagonal = sign_of(apart);
  const Point straight = std::abs(apart.x) > std::abs(apart.y) ? Point{diagonal.x, 0} : Point{0, diagonal.y};
  const int steps = chebyshev(apart);
  const int diagonals = manhattan(apart) - steps;
  for (int i = 0, error = steps / 2; i < steps; ++i) {
    error += diagonals;
    const int is_diagonal = int{error >= steps};
    error -= is_diagonal * steps;
    *out++ = from = from + straight + (diagonal - straight) * is_diagonal;
  }
  return out;
}

}  // namespace

template <class AnyProbe>
Path follow_steps(Point start, Steps steps, AnyProbe& probe) {
  const std::vector<Point> starts = piece_starts(start, steps, probe);
  const auto count = [&](std::size_t piece) { return piece_of(steps, piece).size(); };
  return write_pieces(start, piece_count(steps), probe, count, [&](std::size_t piece, Point* out) {
    write_steps(starts[piece], piece_of(steps, piece), out);
  });
}

template <class AnyProbe>
Path cut_corners(Point start, Steps steps, AnyProbe& probe) {
  if (steps.empty()) return {start};
  // A cell stays if the next step goes on straight. The last step has no next, and is a piece of its own.
  const Steps inner = steps.first(steps.size() - 1);
  const std::vector<Point> starts = piece_starts(start, inner, probe);
  const auto count = [&](std::size_t piece) -> std::size_t {
    if (piece == piece_count(inner)) return 1;
    std::uint16_t kept = 0;
    for (const std::uint8_t& step : piece_of(inner, piece)) kept += std::uint16_t{step == (&step)[1]};
    return kept;
  };
  return write_pieces(start, piece_count(inner) + 1, probe, count, [&](std::size_t piece, Point* out) {
    Point cell = starts[piece];
    if (piece == piece_count(inner)) return void(*out = cell + all_steps[steps.back()]);
    // Every cell is written, and one at a turn is then overwritten. A last one would land in the next piece.
    Steps own = piece_of(inner, piece);
    if (own.back() != own.data()[own.size()]) own = own.first(own.size() - 1);
    for (const std::uint8_t& step : own) {
      *out = cell = cell + all_steps[step];
      out += step == (&step)[1] ? 1 : 0;
    }
  });
}

template <class AnyProbe>
Path cross_bands(const BandGrid& grid, Query query, Steps steps, AnyProbe& probe) {
  const std::size_t pieces = piece_count(steps);
  const std::vector<Point> bands = piece_starts(grid.band_of(query.start), steps, probe);
  std::vector<BandWalker> walkers{{grid, bands[0], query.start}};
  for (std::size_t piece = 0; piece < pieces; ++piece)
    walkers.emplace_back(BandWalker(walkers.back())).skip(piece_of(steps, piece), bands[piece + 1]);

  // After the last piece comes the way within the goal's band.
  const auto walk = [&](std::size_t piece, auto stretch, auto thin) {
    BandWalker walker = walkers[piece];
    if (piece < pieces) {
      walker.follow(piece_of(steps, piece), stretch, thin);
      assert(walker.cell() == walkers[piece + 1].cell());
      return;
    }
    const Point turn{query.goal.x, walker.cell().y};
    stretch(walker.cell(), sign_of(turn - walker.cell()), manhattan(turn - walker.cell()));
    stretch(turn, sign_of(query.goal - turn), manhattan(query.goal - turn));
  };
  const auto count = [&](std::size_t piece) {
    std::size_t total = 0;
    walk(
        piece, [&](Point, Point, int length) { total += length; },
        [&](Point, Steps some) { total += some.size(); });
    return total;
  };
  return write_pieces(query.start, pieces + 1, probe, count, [&](std::size_t piece, Point* out) {
    const auto write_stretch = [&](Point from, Point step, int length) {
      for (; length > 0; --length) *out++ = from = from + step;
    };
    walk(piece, write_stretch, [&](Point from, Steps some) { out = write_steps(from, some, out); });
  });
}

template <class AnyProbe>
Path draw_line(std::span<const Point> corners, AnyProbe& probe) {
  // A piece is a run of segments of about as many cells as a piece of steps.
  std::vector<std::size_t> first_corners{0};
  std::vector<std::size_t> counts{0};
  for (std::size_t corner = 1; corner < corners.size(); ++corner) {
    if (counts.back() >= piece_steps) {
      first_corners.push_back(corner - 1);
      counts.push_back(0);
    }
    counts.back() += chebyshev(corners[corner] - corners[corner - 1]);
  }
  first_corners.push_back(corners.size() - 1);
  probe.add_work(corners.size());
  const auto count = [&](std::size_t piece) { return counts[piece]; };
  return write_pieces(corners[0], counts.size(), probe, count, [&](std::size_t piece, Point* out) {
    for (std::size_t corner = first_corners[piece]; corner < first_corners[piece + 1]; ++corner)
      out = draw_segment(corners[corner], corners[corner + 1], out);
  });
}

template Path follow_steps(Point, Steps, NoProbe&);
template Path follow_steps(Point, Steps, Probe&);
template Path cut_corners(Point, Steps, NoProbe&);
template Path cut_corners(Point, Steps, Probe&);
template Path cross_bands(const BandGrid&, Query, Steps, NoProbe&);
template Path cross_bands(const BandGrid&, Query, Steps, Probe&);
template Path draw_line(std::span<const Point>, NoProbe&);
template Path draw_line(std::span<const Point>, Probe&);

}  // namespace mazebench::inline algorithms
