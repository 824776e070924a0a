// How long threads and processes have run, and waited to run. A process that is gone has done neither.
#pragma once

namespace mazebench::bench {

// The processor time of one thread of this process. Reading it also brings the process's clock up to date,
// which for a running thread otherwise lags by up to a tick of the scheduler. Negative if the thread is gone.
double thread_seconds(int thread);
double calling_thread_seconds();
// Of all this process's threads and descendants, the ended ones included.
double process_tree_seconds();

// Of the descendants that are still there.
double descendants_seconds();

// How long the living threads of the process and its descendants have waited for a processor.
double waiting_seconds(int process);

// Since the machine was started, with the time that it slept.
double seconds_since_boot();

}  // namespace mazebench::bench
