// Holds a case's threads on their processors.
#pragma once

#include <tbb/task_arena.h>
#include <tbb/task_scheduler_observer.h>

#include <vector>

namespace mazebench::bench {

// Thread i of the arena is bound to processors[i]. The threads and processes that a solver starts would
// inherit one processor, so they get all of these instead. With no processors it does nothing.
class Pinning : public tbb::task_scheduler_observer {
 public:
  Pinning(tbb::task_arena& arena, std::vector<int> processors);
  ~Pinning() override { observe(false); }

  void on_scheduler_entry(bool) override;

 private:
  std::vector<int> processors_;
};

}  // namespace mazebench::bench
