// Returns a shortest path by parallel A* for slow expansions (PA*SE). The threads share one open list under a
// lock. A thread takes the first cell whose cost is sure to be final: none that is being expanded, or that
// comes before it in the list, could lower it even over open ground. So no cell is expanded twice. It pays
// only where an expansion takes much longer than that test, as with `delay`.
//
// M. Phillips, M. Likhachev and S. Koenig, "PA*SE: parallel A* for slow expansions", ICAPS 2014.
#include <set>

#include "mazebench/algorithms/rivals/labels.hpp"
#include "mazebench/algorithms/support/busy_wait.hpp"
#include "mazebench/grid/regions.hpp"

namespace mazebench::solvers {
namespace {

class Frontier {
 public:
  void add(const Candidate& candidate) { open_.insert(candidate); }

  std::optional<Candidate> take_independent(const auto& labels) {
    // The cells that are passed over join those being expanded, for the length of this call.
    const std::size_t being_expanded = threats_.size();
    std::optional<Candidate> found;
    for (auto next = open_.begin(); !found && next != open_.end() && next->priority < labels.incumbent() &&
                                    threats_.size() < being_expanded + most_passed_over;) {
      const Candidate candidate = *next;
      const auto could_lower = [&](const Candidate& other) {
        return labels.guide().priority(other.cost, candidate.cell - other.cell) < candidate.cost;
      };
      if (labels.is_stale(candidate.cell, candidate.cost)) {
        next = open_.erase(next);
      } else if (std::any_of(threats_.begin(), threats_.end(), could_lower)) {
        threats_.push_back(*next++);
      } else {
        open_.erase(next);
        found = candidate;
      }
    }
    threats_.resize(being_expanded);
    if (found) threats_.push_back(*found);
    return found;
  }

  void finish(Point cell) {
    std::erase_if(threats_, [&](const Candidate& candidate) { return candidate.cell == cell; });
  }

  bool is_any_being_expanded() const { return !threats_.empty(); }

 private:
  // The test is quadratic in these, and holds the lock.
  static constexpr std::size_t most_passed_over = 256;

  struct ComesBefore {
    bool operator()(const Candidate& a, const Candidate& b) const {
      return b.comes_after(a) || (!a.comes_after(b) && reads_before(a.cell, b.cell));
    }
  };

  std::set<Candidate, ComesBefore> open_;
  std::vector<Candidate> threats_;
};

class Pase {
 public:
  static constexpr bool finds_fields = false;

  explicit Pase(const Setup& setup) : threads_(Team::size_for(setup)), delay_(setup.parameters) {}

  void settle(auto& labels, const std::vector<Candidate>& sources, auto& probe, ThreadSteps& steps) const {
    SpinLock frontier_lock;
    Frontier frontier;
    frontier.add(sources[0]);
    std::atomic<std::uint64_t> finished = 0;
    Team team(threads_);
    team.run(probe, [&](int) {
      Expansions counts;
      std::vector<std::pair<Point, Cost>> successors;
      for (std::optional<Candidate> own;;) {
        std::unique_lock lock = frontier_lock.hold(probe);
        if (own) {
          for (const auto& [cell, cost] : successors) {
            if (labels.lower(cell, cost)) frontier.add(labels.candidate(cell, cost));
          }
          frontier.finish(own->cell);
          finished.fetch_add(1, std::memory_order_relaxed);
        }
        own = frontier.take_independent(labels);
        if (!frontier.is_any_being_expanded()) break;
        const std::uint64_t seen = finished.load(std::memory_order_relaxed);
        lock.unlock();
        if (!own) {
          team.wait_until(probe, [&] { return finished.load(std::memory_order_relaxed) != seen; });
          continue;
        }
        delay_();
        successors.clear();
        labels.expand(own->cell, own->cost, probe, counts,
                      [&](Point next, Cost offered) { successors.emplace_back(next, offered); });
      }
      counts.report(probe, steps);
    });
  }

 private:
  int threads_;
  BusyWait delay_;
};

}  // namespace

SolverInfo pase() {
  return describe_rival<Pase>("pase", "parallel A* for slow expansions, none of them repeated",
                              {BusyWait::parameter()});
}

}  // namespace mazebench::solvers
