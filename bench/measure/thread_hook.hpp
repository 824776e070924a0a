// Pins the threads that a solver starts itself, by standing in for pthread_create.
#pragma once

#include <vector>

namespace mazebench::bench {

// From now on, each new thread is bound to the first of these processors that has the fewest threads. The
// calling thread is taken to be on the first. With no processors it does nothing.
void place_new_threads(const std::vector<int>& processors);

}  // namespace mazebench::bench
