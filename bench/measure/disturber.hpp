#pragma once

namespace mazebench::bench {

// Holds this process's threads up for a moment, one at a time and wherever they are. A race that needs a
// thread to stop between two instructions then shows in seconds.
void disturb_threads_from_now_on();

}  // namespace mazebench::bench
