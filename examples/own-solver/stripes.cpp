// A parallel search with threads of its own, added to mazebench from outside. docs/scaling-study.md studies
// it.
//
// Returns a shortest path under moves 4, with costs. The threads own stripes of rows in turn. Each runs
// Dijkstra's search on its own cells, and sends a neighbour in another stripe to its owner. Nobody waits for
// the others, so a cell may be expanded before its cheapest way has arrived. It is then expanded again, and
// no two runs are alike.
#include <mazebench/algorithms/buffer.hpp>
#include <mazebench/bench/command_line.hpp>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>
#include <queue>
#include <thread>

namespace {

using mazebench::Path;
using mazebench::Point;
using mazebench::Query;

struct Offer {
  bool operator<(const Offer& other) const { return distance > other.distance; }

  double distance;
  Point cell;
  Point from;
};

struct alignas(64) Inbox {
  std::mutex mutex;
  std::vector<Offer> offers;
  std::atomic<bool> is_filled = false;
};

class Stripes {
 public:
  explicit Stripes(const mazebench::Setup& setup)
      : problem_(setup.problem()), rows_(setup.parameters.integer("rows")), inboxes_(setup.threads) {}

  template <class Probe>
  Path search(Query query, Probe& probe) {
    const auto timer = probe.phase("serial");
    ways_ = mazebench::Buffer<Way>(problem_.grid.cells());
    best_ = HUGE_VAL;
    unfinished_ = static_cast<int>(inboxes_.size());
    send({0, query.start, query.start});
    std::vector<std::uint64_t> steps(inboxes_.size());
    {
      std::vector<std::jthread> others;
      for (std::size_t self = 1; self < inboxes_.size(); ++self)
        others.emplace_back([&, self] { steps[self] = work(inboxes_[self], query.goal, probe); });
      steps[0] = work(inboxes_[0], query.goal, probe);
    }
    Path path = best_ == HUGE_VAL ? Path{} : walk_back(query);
    // The run is no shorter than its busiest thread, nor than the path, whose cells follow one another.
    if constexpr (Probe::counts) {
      for (const std::uint64_t own : steps) probe.work += own;
      probe.span += std::max<std::uint64_t>(*std::max_element(steps.begin(), steps.end()), path.size());
    }
    return path;
  }

 private:
  // Only its cell's owner touches it.
  struct Way {
    bool is_known;
    double distance;
    Point from;
  };

  Way& way_to(Point cell) { return ways_[problem_.grid.index_of(cell)]; }
  Inbox& inbox_for(Point cell) { return inboxes_[cell.y / rows_ % inboxes_.size()]; }

  void send(Offer offer) {
    Inbox& inbox = inbox_for(offer.cell);
    const std::lock_guard lock(inbox.mutex);
    inbox.offers.push_back(offer);
    if (!inbox.is_filled) ++unfinished_;
    inbox.is_filled = true;
  }

  // False once no thread is busy and no inbox is filled.
  bool wait_for_offers(const Inbox& inbox, auto& probe) {
    const auto timer = probe.phase("wait");
    for (--unfinished_; !inbox.is_filled; std::this_thread::yield()) {
      if (unfinished_ == 0) return false;
    }
    ++unfinished_;
    return true;
  }

  // Returns its number of expansions.
  std::uint64_t work(Inbox& inbox, Point goal, auto& probe) {
    const auto timer = probe.phase("expand");
    std::priority_queue<Offer> open;
    const auto consider = [&](Offer offer) {
      Way& way = way_to(offer.cell);
      if (way.is_known && way.distance <= offer.distance) return;
      way = {true, offer.distance, offer.from};
      open.push(offer);
    };
    const auto has_work = [&] { return !open.empty() && open.top().distance < best_; };
    std::uint64_t expansions = 0;
    std::uint64_t messages = 0;
    std::size_t widest = 0;
    while (has_work() || wait_for_offers(inbox, probe)) {
      if (inbox.is_filled) {
        const std::lock_guard lock(inbox.mutex);
        std::for_each(inbox.offers.begin(), inbox.offers.end(), consider);
        messages += inbox.offers.size();
        inbox.offers.clear();
        inbox.is_filled = false;
        --unfinished_;
        continue;
      }
      widest = std::max(widest, open.size());
      const Offer first = open.top();
      open.pop();
      if (first.distance > way_to(first.cell).distance) continue;
      probe.expand(first.cell);
      ++expansions;
      if (first.cell == goal) best_ = first.distance;
      for (const Point step : steps_of(problem_.moves)) {
        if (!problem_.grid.can_step(first.cell, step, problem_.moves)) continue;
        const Offer offer{first.distance + problem_.cost_of(first.cell, step), first.cell + step, first.cell};
        &inbox_for(offer.cell) == &inbox ? consider(offer) : send(offer);
      }
    }
    probe.count("messages", messages);
    probe.most("frontier", static_cast<double>(widest));
    return expansions;
  }

  Path walk_back(Query query) {
    Path path{query.goal};
    while (path.back() != query.start) path.push_back(way_to(path.back()).from);
    std::reverse(path.begin(), path.end());
    return path;
  }

  mazebench::GridProblem problem_;
  int rows_;
  std::vector<Inbox> inboxes_;
  mazebench::Buffer<Way> ways_;
  std::atomic<double> best_;
  // Busy threads and filled inboxes. It changes often, so it has a cache line to itself.
  alignas(64) std::atomic<int> unfinished_;
};

}  // namespace

int main(int argc, char** argv) {
  mazebench::Catalog catalog;
  catalog.solvers.push_back(
      {.name = "stripes",
       .summary = "Dijkstra's search with each thread on its own stripes of rows",
       .prepare = mazebench::prepare<Stripes>,
       .shortest = true,
       .parallel = true,
       .moves = {mazebench::Moves::four},
       .parameters = {{"rows", "rows in a stripe", mazebench::Parameter::Kind::integer, 32, 1, 1e6}},
       .expands = "cells",
       .costs = true});
  return mazebench::run_command_line(argc, argv, catalog);
}
