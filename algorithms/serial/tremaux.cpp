// Returns its whole walk to the goal, under moves 4. Trémaux's walker marks each passage that it takes. If a
// new passage leads to a cell where it has been, it turns back. Else it takes an unmarked one, and with none
// left it leaves by the passage that first brought it. No passage is walked more than twice, so it gets out
// of any maze.
//
// É. Lucas, Récréations mathématiques, volume 1 (1882), third recreation.
#include "mazebench/algorithms/support/best_first.hpp"

namespace mazebench::solvers {
namespace {

class Tremaux {
 public:
  explicit Tremaux(const Setup& setup) : grid_(setup.grid), marks_(grid_.cells()) {}

  Path search(Query query, auto& probe) {
    std::size_t deepest = 0;
    Trail walk;
    Point cell = query.start;
    const auto step = [&](unsigned direction) {
      probe.expand(cell);
      marks_at(cell).walked |= 1U << direction;
      cell = cell + all_steps[direction];
      marks_at(cell).walked |= 1U << opposite(direction);
      walk.push_back(static_cast<std::uint8_t>(direction));
    };
    for (std::size_t depth = 0; cell != query.goal; deepest = std::max(deepest, depth)) {
      if (const unsigned unmarked = legal_directions(grid_, Moves::four, cell) & ~marks_at(cell).walked;
          unmarked != 0) {
        const unsigned direction = std::countr_zero(unmarked);
        const bool is_new = marks_at(cell + all_steps[direction]).walked == 0;
        step(direction);
        is_new ? void(marks_at(cell).way_back = opposite(direction)) : step(opposite(direction));
        depth += is_new ? 1 : 0;
      } else if (depth-- > 0) {
        step(marks_at(cell).way_back);
      } else {
        break;
      }
    }
    probe.most("depth", static_cast<double>(deepest));
    Path path = follow(query.start, walk);
    for (const Point marked : path) marks_at(marked) = {};
    return cell == query.goal ? std::move(path) : Path{};
  }

 private:
  struct Marks {
    std::uint8_t walked : 4;  // a bit for each direction
    std::uint8_t way_back : 2;
  };

  Marks& marks_at(Point cell) { return marks_[grid_.index_of(cell)]; }

  const Grid& grid_;
  Buffer<Marks> marks_;
};

}  // namespace

SolverInfo tremaux() {
  return {.name = "tremaux",
          .summary = "a walker that marks its passages; the path is its whole walk",
          .prepare = prepare<Tremaux>,
          .moves = {Moves::four},
          .expands = "steps walked"};
}

}  // namespace mazebench::solvers
