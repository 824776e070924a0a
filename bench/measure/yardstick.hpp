// Fixed workloads that show what state the machine was in.
//
// They use plain threads, because oneTBB must stay out of the process that starts workers. Change neither
// workload: runs of different releases are compared by them.
#pragma once

namespace mazebench::bench {

// The time of a small search when so many copies run side by side, as the mean of the threads' medians.
// Neighbours on a shared machine slow each processor by itself, so call it on the solver's thread, straight
// after the case.
double yardstick_seconds(int threads, double case_seconds);

// How many times faster a pure compute loop runs on so many threads than on one, right now.
double control_speedup(int threads);

}  // namespace mazebench::bench
