// Processes' threads and children. A process that is gone has none.
#pragma once

#include <vector>

namespace mazebench::bench {

std::vector<int> threads_of(int process);
// Children, their children, and so on.
std::vector<int> descendants_of(int process);
// The process, and then its descendants.
std::vector<int> tree_of(int process);

// Makes this process the parent of any descendant that loses its own, so that it stays in the tree.
void adopt_orphans();
// Whether this process has a child, living or not yet waited for. It is quick.
bool has_children();
bool has_stopped_descendant(int process);
// How many threads this process has. It is quick.
int own_thread_count();

// When it goes, so do all the processes that this one has started since it was made, with their descendants.
class NewDescendants {
 public:
  NewDescendants();
  NewDescendants(const NewDescendants&) = delete;
  NewDescendants& operator=(const NewDescendants&) = delete;
  ~NewDescendants();

 private:
  std::vector<int> earlier_children_;
};

void end_descendants();

// The signal still ends this process, and all its descendants first.
void end_descendants_on(int signal);

// Whether nothing but input on this pipe can wake the process or its descendants.
bool only_waits_for_input(int process, int pipe);

}  // namespace mazebench::bench
