#include "mazebench/bench/measure/supervisor.hpp"

#include <sys/mman.h>

#include <numeric>
#include <variant>

#include "mazebench/bench/measure/environment.hpp"
#include "mazebench/bench/measure/surroundings.hpp"
#include "mazebench/bench/measure/watch.hpp"
#include "mazebench/bench/system/child_process.hpp"
#include "mazebench/bench/system/log.hpp"
#include "mazebench/bench/system/machine.hpp"
#include "mazebench/bench/trial/solver_thread.hpp"

namespace mazebench::bench {
namespace {

class SharedChannel {
 public:
  explicit SharedChannel(std::size_t queries)
      : bytes_(Channel{.query_count = queries}.place_of_value(Channel::most_columns, 0)),
        memory_(memfd_create("channel", MFD_CLOEXEC), "cannot share memory with a worker") {
    void* address = MAP_FAILED;
    if (ftruncate(memory_.get(), static_cast<off_t>(bytes_)) == 0)
      address = mmap(nullptr, bytes_, PROT_READ | PROT_WRITE, MAP_SHARED, memory_.get(), 0);
    if (address == MAP_FAILED) throw_system_error("cannot share memory with a worker");
    channel_ = new (address) Channel{.harness_process = getpid(), .query_count = queries};
  }
  SharedChannel(const SharedChannel&) = delete;
  SharedChannel& operator=(const SharedChannel&) = delete;
  ~SharedChannel() { munmap(channel_, bytes_); }

  Channel& get() const { return *channel_; }
  int descriptor() const { return memory_.get(); }

 private:
  std::size_t bytes_;
  Descriptor memory_;
  Channel* channel_ = nullptr;
};

void empty_folder(const std::filesystem::path& folder) {
  for (const auto& entry : std::filesystem::directory_iterator(folder)) std::filesystem::remove_all(entry);
}

std::string remarks_on(const Channel& channel, const ChildProcess& worker) {
  Verdict remarks;
  if (worker.output_bytes() > 0) {
    remarks.add_remark(fmt::format("the {}time includes printing, last {}",
                                   channel.pass == Pass::build ? "build " : "", last_line(worker)));
  }
  if (channel.extra.beyond_threads_s > 0) {
    remarks.add_remark(fmt::format("it used more processor time than {} thread{} can", channel.threads,
                                   channel.threads == 1 ? "" : "s"));
  }
  if (channel.extra.between_stages_s > 0)
    remarks.add_remark("its threads or processes used processor time between the timed stages");
  return remarks.reason;
}

Fate fate_of_answers(const Channel& channel, const ChildProcess& worker) {
  Fate fate{{Status::ok, remarks_on(channel, worker)}, channel.shared};
  for (std::size_t column = 0; column < std::min(channel.column_count, Channel::most_columns); ++column) {
    const auto* values = channel.at<double>(channel.place_of_value(column, 0));
    fate.named_values[channel.column_names[column].get()].assign(values, values + channel.query_count + 1);
  }
  return fate;
}

// For the end of a reason.
std::string_view whereabouts(const Channel& channel, const Verdict& end) {
  if (end.is_ok() || end.status == Status::skipped) return "";
  switch (channel.stage.load()) {
    case Stage::building:
      return ", in building the index";
    case Stage::launch:
      return ", in starting the program";
    case Stage::preparation:
      return ", in the preparation";
    case Stage::teardown:
      return channel.ended ? "" : ", after the last search";
    case Stage::starting:
    case Stage::search:
      break;
  }
  return "";
}

// Runs workers until each query has an outcome.
class PassRun {
 public:
  PassRun(const SharedProblem& problem, const Job& job, const std::vector<Query>& queries)
      : problem_(problem),
        job_(job),
        queries_(queries),
        result_{std::vector(queries.size(), Outcome::of({Status::skipped, "not reached"}))} {}

  PassResult run(Pass pass) && {
    std::vector<std::size_t> pending(queries_.size());
    std::iota(pending.begin(), pending.end(), 0);
    if (pass == Pass::check || pass == Pass::stress) {
      run_worker(pass, pending);
    } else if (pass == Pass::warm) {
      run_warm(std::move(pending));
    } else if (pass == Pass::memory) {
      run_counting(std::move(pending));
    } else {
      run_through(pass, std::move(pending));
    }
    return std::move(result_);
  }

 private:
  using Places = std::vector<std::size_t>;

  static constexpr int most_kills = 3;
  static constexpr int most_pauses = 10;

  void run_through(Pass pass, Places pending) {
    while (!pending.empty()) pending = run_worker(pass, pending).unanswered;
  }

  // A warm time needs a worker that lives through all its runs, so the queries that end one are weeded out
  // first.
  void run_warm(Places pending) {
    while (!pending.empty()) {
      WorkerEnd end = run_worker(Pass::warm, pending);
      if (end.was_whole) return;
      run_through(Pass::cold, std::move(end.unanswered));
      std::erase_if(pending, [&](std::size_t place) { return !result_.outcomes[place].is_ok(); });
    }
  }

  // A worker gives its peak at its end, so the queries that one answered before it died are asked again.
  void run_counting(Places pending) {
    while (!pending.empty()) {
      WorkerEnd end = run_worker(Pass::memory, pending);
      if (end.was_whole) return;
      Places answered;
      std::set_difference(pending.begin(), pending.end(), end.unanswered.begin(), end.unanswered.end(),
                          std::back_inserter(answered));
      std::erase_if(answered, [&](std::size_t place) { return !result_.outcomes[place].is_ok(); });
      run_counting(std::move(answered));
      pending = std::move(end.unanswered);
    }
  }

  struct WorkerEnd {
    bool was_whole;
    Places unanswered;
  };

  // A solver may kill itself, so a kill in every try is held against it. A pause never is.
  WorkerEnd run_worker(Pass pass, const Places& pending) {
    for (int kills = 0, pauses = 0;;) {
      auto tried = try_worker(pass, pending, kills + 1 == most_kills);
      if (auto* end = std::get_if<WorkerEnd>(&tried)) return std::move(*end);
      const bool has_paused = std::get<Ending::Cause>(tried) == Ending::Cause::paused;
      if (++(has_paused ? pauses : kills) == most_pauses)
        throw KeptPausing(fmt::format("{} was paused in {} tries", job_.subject.name(), most_pauses));
      log_warning(
          fmt::format("{} was disturbed: {}; it is measured again", job_.subject.name(),
                      has_paused ? "it was stopped, or the machine slept" : "its process was killed"));
      if (pass == Pass::build) empty_folder(job_.index.parent_path());
    }
  }

  // Returns how it ended, or else what disturbed it.
  std::variant<WorkerEnd, Ending::Cause> try_worker(Pass pass, const Places& pending, bool is_last_try) {
    const SharedChannel shared(pending.size());
    Channel& channel = shared.get();
    channel.terrain_hash.set(problem_.terrain_hash());
    channel.pass = pass;
    channel.threads = job_.threads;
    channel.cores = processor_count();
    channel.limits = job_.limits;
    if (pass == Pass::cold || pass == Pass::warm)
      channel.perf_events.set(fmt::format("{}", fmt::join(job_.perf_events, ",")));
    channel.index.set(job_.index.native());
    channel.processor_count = std::min(job_.processors.size(), channel.processors.size());
    std::copy_n(job_.processors.begin(), channel.processor_count, channel.processors.begin());
    for (std::size_t i = 0; i < pending.size(); ++i)
      new (&channel.slots()[i]) QuerySlot{queries_[pending[i]]};

    // Only a kill from here on can be this worker's.
    has_killed_for_memory();
    const std::unique_ptr<Oversight> oversight = job_.subject.oversee(channel);
    std::vector<std::string> arguments = job_.subject.worker_arguments();
    arguments.insert(arguments.begin(), "mazebench");
    ChildProcess worker(job_.subject.worker_file(), arguments, {problem_.descriptor(), shared.descriptor()},
                        worker_environment(job_.threads, job_.processors));
    Ending ending = watch(channel, worker, *oversight, job_.context);
    const Ending::Cause cause = ending.cause;
    if (cause == Ending::Cause::paused || (cause != Ending::Cause::own && !is_last_try)) return cause;
    if (cause != Ending::Cause::own) ending.verdict.reason += fmt::format(", in {} tries", most_kills);
    result_.figures.hindrance.add(ending.hindrance);
    return take_results(channel, worker, std::move(ending.verdict), pending);
  }

  WorkerEnd take_results(Channel& channel, const ChildProcess& worker, Verdict end, const Places& pending) {
    const Stage stage = channel.stage;
    if (stage == Stage::starting) throw std::runtime_error("a worker could not start: it " + end.reason);
    // The map for an outside program could not be written.
    if (stage == Stage::launch && end.status == Status::skipped) throw std::runtime_error(end.reason);
    if (const std::string_view limit = StackSizes(job_.limits.stack_bytes, job_.threads).lowered_by;
        end.status == Status::stack_overflow && !limit.empty())
      end.reason += fmt::format(", which {} had lowered", limit);
    end.reason += whereabouts(channel, end);

    CaseFigures& figures = result_.figures;
    if (end.is_ok()) raise_peaks(figures.peaks, channel.peaks);
    figures.extra_cpu_s =
        std::max(figures.extra_cpu_s, channel.extra.beyond_threads_s + channel.extra.between_stages_s);
    figures.yardstick_s = channel.yardstick_s;

    const auto answered = std::make_shared<const Fate>(fate_of_answers(channel, worker));
    const Outcome lost = Outcome::of(end);
    Places unanswered;
    for (std::size_t i = 0; i < pending.size(); ++i) {
      const QuerySlot& slot = channel.slots()[i];
      Outcome& outcome = result_.outcomes[pending[i]];
      if (slot.has_fault) {
        outcome = Outcome::of({Status::wrong, channel.at<FaultText>(channel.place_of_fault(i))->get()});
      } else if (!end.is_ok() && (stage != Stage::search || channel.turn == i)) {
        outcome = lost;
      } else if (slot.answered) {
        outcome = {answered, slot.answer, slot.figures, i};
      } else {
        unanswered.push_back(pending[i]);
      }
    }
    if (unanswered.size() == pending.size()) throw std::runtime_error("a worker ended without a result");
    return {end.is_ok(), std::move(unanswered)};
  }

  const SharedProblem& problem_;
  const Job& job_;
  const std::vector<Query>& queries_;
  PassResult result_;
};

}  // namespace

void raise_peaks(std::optional<MemoryPeaks>& peaks, const std::optional<MemoryPeaks>& more) {
  if (!more) return;
  if (!peaks) peaks = more;
  peaks = {std::max(peaks->total, more->total), std::max(peaks->heap, more->heap),
           std::max(peaks->stack, more->stack), std::max(peaks->anonymous, more->anonymous),
           std::max(peaks->startup, more->startup)};
}

PassResult run_pass(const SharedProblem& problem, const Job& job, Pass pass,
                    const std::vector<Query>& queries) {
  return PassRun(problem, job, queries).run(pass);
}

}  // namespace mazebench::bench
