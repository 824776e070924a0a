// The harness's side of a worker: it starts one, holds it to the limits, and says what became of each query.
#pragma once

#include <map>

#include "mazebench/bench/measure/channel.hpp"
#include "mazebench/bench/measure/shared_problem.hpp"
#include "mazebench/bench/measure/subject.hpp"
#include "mazebench/bench/system/run_context.hpp"

namespace mazebench::bench {

// What a worker is started for.
struct Job {
  Subject& subject;
  int threads = 1;
  Limits limits;
  std::vector<int> processors{};  // to pin the threads to, in turn
  RunContext context{};
  std::filesystem::path index{};
  std::vector<std::string> perf_events{};
};

// What became of some queries together. `ok` here means a legal path or none. Whether that is the right
// answer is for the caller to judge.
struct Fate {
  Verdict verdict;
  SharedFigures figures{};
  // By column: a value for each turn, and then the preparation's. They are sums over the iterations.
  std::map<std::string, std::vector<double>> named_values{};
};

// Of one query. A case may have a million, so it is small.
struct Outcome {
  static Outcome of(Verdict verdict) { return {std::make_shared<Fate>(Fate{std::move(verdict)})}; }
  const Verdict& verdict() const { return fate->verdict; }
  bool is_ok() const { return fate && verdict().is_ok(); }

  std::shared_ptr<const Fate> fate{};  // null if it was not asked
  Answer answer{};
  QueryFigures figures{};
  std::size_t turn = 0;  // its place among the queries that its worker was asked
};

// How the rest of the machine held a timed pass up.
struct Hindrance {
  // Its threads waited for a processor for a good part of the time.
  bool was_under_load = false;
  bool was_throttled = false;

  bool any() const { return was_under_load || was_throttled; }
  void add(Hindrance more) {
    *this = {was_under_load || more.was_under_load, was_throttled || more.was_throttled};
  }
};

struct BuildCost {
  Elapsed time{};
  double extra_cpu_s = 0;
  std::int64_t memory_bytes = 0;
  std::int64_t index_bytes = 0;
  std::string remarks{};
  Hindrance hindrance{};
};

// What a pass finds of all its queries together. A time of 0 is none.
struct CaseFigures {
  std::optional<MemoryPeaks> peaks{};
  double extra_cpu_s = 0;
  double yardstick_s = 0;
  std::optional<BuildCost> build{};
  Hindrance hindrance{};

  void add_build(const BuildCost& cost) {
    build = cost;
    hindrance.add(cost.hindrance);
    extra_cpu_s += cost.extra_cpu_s;
  }
};

struct PassResult {
  std::vector<Outcome> outcomes;  // one for each query
  CaseFigures figures{};
};

void raise_peaks(std::optional<MemoryPeaks>& peaks, const std::optional<MemoryPeaks>& more);

// Asks the queries in this order. One that ends its worker is lost alone: a new worker takes the rest.
// A worker that is paused or killed from outside is run again. Throws Interrupted or KeptPausing.
PassResult run_pass(const SharedProblem& problem, const Job& job, Pass pass,
                    const std::vector<Query>& queries);

}  // namespace mazebench::bench
