// See parallel_for.h.
#pragma once

namespace tbb::this_task_arena {
inline int max_concurrency() { return 16; }
}  // namespace tbb::this_task_arena
