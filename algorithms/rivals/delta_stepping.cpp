// Returns shortest paths and fields. Cells wait in buckets, each for a range of distances `delta` wide. The
// threads expand all of the lowest bucket at once, in any order, and meet at a barrier. A cell that is
// expanded too early is expanded again, so a wider bucket gives more to share and wastes more.
//
// Each thread fills buckets of its own. While its part of the lowest stays small it goes on with that alone,
// which saves most barriers ("bucket fusion").
//
// U. Meyer and P. Sanders, "Delta-stepping: a parallelizable shortest path algorithm", Journal of Algorithms
// 49 (2003); Y. Zhang and others, "Optimizing ordered graph algorithms with GraphIt", CGO 2020.
#include "mazebench/algorithms/rivals/labels.hpp"

namespace mazebench::solvers {
namespace {

class DeltaStepping {
 public:
  static constexpr bool finds_fields = true;

  explicit DeltaStepping(const Setup& setup) : threads_(Team::size_for(setup)) {
    const double longest_step = std::numbers::sqrt2 * setup.costs.greatest();
    const double given = setup.parameters.real("delta");
    const double delta =
        given > 0 ? std::max(given, longest_step / most_buckets) : steps_in_a_bucket * setup.costs.greatest();
    buckets_per_length_ = 1 / delta;
    ring_size_ = std::bit_ceil(static_cast<std::size_t>(longest_step / delta) + 3);
  }

  template <class AnyProbe>
  void settle(auto& labels, const std::vector<Candidate>& sources, AnyProbe& probe, ThreadSteps&) const {
    const auto bucket_of = [&](Cost cost) {
      return static_cast<std::int64_t>(labels.guide().length(cost) * buckets_per_length_);
    };
    std::vector<Lane> lanes(threads_);
    for (Lane& lane : lanes) lane.ring.resize(ring_size_);
    for (const Candidate& source : sources) lanes[0].ring[0].push_back({source.cost, source.cell});
    std::int64_t current = 0;
    bool is_done = false;
    Rounds rounds;

    const auto begin_round = [&] {
      rounds.add(lanes);
      current = std::min_element(lanes.begin(), lanes.end(), [](auto& a, auto& b) {
                  return a.lowest < b.lowest;
                })->lowest;
      is_done = current == no_bucket ||
                (labels.incumbent() != unreached && bucket_of(labels.incumbent()) < current);
      for (Lane& lane : lanes) lane.offer(current);
    };
    Team team(threads_);
    team.run(probe, [&](int self) {
      Lane& own = lanes[self];
      Expansions counts;
      const auto expand = [&](std::span<const Offer> entries) __attribute__((flatten)) {
        for (std::size_t i = 0; i < entries.size(); ++i) {
          if (i + look_ahead < entries.size()) labels.prefetch_round(entries[i + look_ahead].cell);
          const auto [cost, cell] = entries[i];
          if (labels.is_stale(cell, cost)) continue;
          labels.expand(cell, cost, probe, counts, [&](Point next, Cost offered) {
            if (labels.lower(next, offered)) own.bucket(bucket_of(offered)).push_back({offered, next});
          });
        }
      };
      for (std::vector<Offer> fused;;) {
        own.find_lowest(current);
        team.meet(probe, begin_round);
        if (is_done) break;
        const std::uint64_t before = counts.all;
        for (int turn = 0; turn < threads_; ++turn) lanes[(self + turn) % threads_].share_out(expand);
        while (!own.bucket(current).empty() && own.bucket(current).size() < most_fused) {
          fused.clear();
          fused.swap(own.bucket(current));
          expand(fused);
        }
        own.steps = counts.all - before;
      }
      ThreadSteps counted_by_round;
      counts.report(probe, counted_by_round);
    });
    if constexpr (AnyProbe::counts) rounds.report(probe);
  }

 private:
  static constexpr double steps_in_a_bucket = 2;
  static constexpr double most_buckets = 4096;
  static constexpr std::size_t most_fused = 1000;
  static constexpr std::size_t piece = 64;
  static constexpr std::size_t look_ahead = 4;
  static constexpr std::int64_t no_bucket = INT64_MAX;

  // One thread's buckets. No step leads further ahead than the ring is long.
  struct alignas(64) Lane {
    std::vector<Offer>& bucket(std::int64_t number) { return ring[number & (ring.size() - 1)]; }

    void find_lowest(std::int64_t from) {
      lowest = from;
      while (lowest < from + std::ssize(ring) && bucket(lowest).empty()) ++lowest;
      if (lowest == from + std::ssize(ring)) lowest = no_bucket;
    }

    void offer(std::int64_t number) {
      offered.clear();
      offered.swap(bucket(number));
      taken.store(0, std::memory_order_relaxed);
    }

    void share_out(const auto& expand) {
      while (taken.load(std::memory_order_relaxed) < offered.size()) {
        const std::size_t first = std::min(offered.size(), taken.fetch_add(piece, std::memory_order_relaxed));
        expand(std::span(offered).subspan(first, std::min(piece, offered.size() - first)));
      }
    }

    std::vector<std::vector<Offer>> ring;
    std::int64_t lowest = 0;
    std::uint64_t steps = 0;  // in the latest round
    // Its part of the round's bucket, from which any thread takes pieces.
    alignas(64) std::vector<Offer> offered;
    std::atomic<std::size_t> taken = 0;
  };

  struct Rounds {
    void add(const std::vector<Lane>& lanes) {
      std::uint64_t most = 0;
      for (const Lane& lane : lanes) {
        work += lane.steps;
        most = std::max(most, lane.steps);
      }
      span += most;
      ++count;
    }

    void report(Probe& probe) const {
      probe.work += work;
      probe.span += span;
      probe.count("rounds", count - 1);
    }

    std::uint64_t count = 0, work = 0, span = 0;
  };

  int threads_;
  double buckets_per_length_;
  std::size_t ring_size_;
};

}  // namespace

SolverInfo delta_stepping() {
  return describe_rival<DeltaStepping>(
      "delta-stepping", "buckets of nearly equal distance, each shared among the threads",
      {{"delta", "a bucket's width; 0 takes twice the greatest cost", Parameter::Kind::real, 0, 0, 1e300}});
}

}  // namespace mazebench::solvers
