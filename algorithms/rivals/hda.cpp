// Returns a shortest path by hash-distributed A*. A hash gives each cell an owner among the threads. Each
// thread runs A* on its own cells, and sends every other successor to its owner without waiting. No thread
// sees the whole frontier, so some expand cells that serial A* would not, or expand them again.
//
// The plain hash spreads the cells evenly, but nearly every successor is a message. The block hash gives one
// owner a square of cells, so that only steps across its edge are.
//
// A. Kishimoto, A. Fukunaga and A. Botea, "Scalable, parallel best-first search for optimal sequential
// planning", ICAPS 2009; E. Burns, S. Lemons, W. Ruml and R. Zhou, "Best-first heuristic search for multicore
// machines", JAIR 39 (2010).
#include "mazebench/algorithms/rivals/labels.hpp"
#include "mazebench/algorithms/support/busy_wait.hpp"
#include "mazebench/grid/random.hpp"

namespace mazebench::solvers {
namespace {

struct alignas(64) Inbox {
  SpinLock lock;
  std::atomic<bool> has_mail = false;
  std::vector<Offer> messages;
};

// One thread's end of the mail. What cannot be delivered at once waits for a later try.
class Mail {
 public:
  Mail(std::vector<Inbox>& inboxes, int self, Team& team)
      : inboxes_(inboxes), own_(inboxes[self]), team_(team), outboxes_(inboxes.size()) {}

  void post(int owner, Offer message) {
    if (outboxes_[owner].empty()) addressees_.push_back(owner);
    outboxes_[owner].push_back(message);
  }

  bool is_all_sent() const { return addressees_.empty(); }
  bool has_come() const { return own_.has_mail.load(); }
  std::uint64_t sent() const { return sent_; }

  void send(bool may_wait, auto& probe) {
    std::erase_if(addressees_, [&](int owner) {
      Inbox& inbox = inboxes_[owner];
      const std::unique_lock lock =
          may_wait ? inbox.lock.hold(probe) : std::unique_lock(inbox.lock, std::try_to_lock);
      if (!lock) return false;
      if (inbox.messages.empty()) team_.note_messages(1);
      inbox.messages.insert(inbox.messages.end(), outboxes_[owner].begin(), outboxes_[owner].end());
      inbox.has_mail = true;
      sent_ += outboxes_[owner].size();
      outboxes_[owner].clear();
      return true;
    });
  }

  const std::vector<Offer>& receive(auto& probe) {
    received_.clear();
    if (!has_come()) return received_;
    const std::unique_lock lock = own_.lock.hold(probe);
    received_.swap(own_.messages);
    own_.has_mail = false;
    team_.note_messages(-1);
    return received_;
  }

 private:
  std::vector<Inbox>& inboxes_;
  Inbox& own_;
  Team& team_;
  std::vector<std::vector<Offer>> outboxes_;
  std::vector<int> addressees_;
  std::vector<Offer> received_;
  std::uint64_t sent_ = 0;
};

class Hda {
 public:
  static constexpr bool finds_fields = false;

  explicit Hda(const Setup& setup)
      : threads_(Team::size_for(setup)),
        block_(setup.parameters.word("hash") == "block" ? setup.parameters.integer("block") : 1),
        batch_(setup.parameters.integer("batch")),
        delay_(setup.parameters) {}

  void settle(auto& labels, const std::vector<Candidate>& sources, auto& probe, ThreadSteps& steps) const {
    std::vector<Inbox> inboxes(threads_);
    Team team(threads_);
    team.run(probe, [&](int self) {
      Mail mail(inboxes, self, team);
      CandidateHeap open;
      Expansions counts;
      const auto keep = [&](Point cell, Cost cost) {
        if (labels.lower(cell, cost)) open.push(labels.candidate(cell, cost));
      };
      const auto has_work = [&] { return !open.empty() && open.top().priority < labels.incumbent(); };
      if (owner_of(sources[0].cell) == self) open.push(sources[0]);
      do {
        for (const auto [cost, cell] : mail.receive(probe)) keep(cell, cost);
        for (int taken = 0; taken < batch_ && has_work(); ++taken) {
          const auto [priority, cost, cell] = open.top();
          open.pop();
          if (labels.is_stale(cell, cost)) continue;
          delay_();
          labels.expand(cell, cost, probe, counts, [&](Point next, Cost offered) {
            const int owner = owner_of(next);
            owner == self ? keep(next, offered) : mail.post(owner, {offered, next});
          });
        }
        mail.send(!has_work(), probe);
      } while (has_work() || !mail.is_all_sent() ||
               team.wait_for_work(probe, [&] { return mail.has_come(); }));
      counts.report(probe, steps);
      probe.count("messages", mail.sent());
    });
  }

 private:
  int owner_of(Point cell) const {
    const std::uint64_t block =
        std::uint64_t{static_cast<unsigned>(cell.y) / block_} << 32 | static_cast<unsigned>(cell.x) / block_;
    return static_cast<int>((Random::mix(block) >> 32) * threads_ >> 32);
  }

  int threads_;
  unsigned block_;
  int batch_;
  BusyWait delay_;
};

}  // namespace

SolverInfo hda() {
  return describe_rival<Hda>(
      "hda", "hash-distributed A*",
      {{"hash",
        "whether each cell or each block of cells has an owner",
        Parameter::Kind::integer,
        1,
        0,
        1,
        {"plain", "block"}},
       {"block", "the side of such a block", Parameter::Kind::integer, 8, 1, 1e6},
       {"batch", "expansions between two exchanges of messages", Parameter::Kind::integer, 16, 1, 1e6},
       BusyWait::parameter()});
}

}  // namespace mazebench::solvers
