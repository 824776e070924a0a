// Stands in for oneTBB under ThreadSanitizer, which cannot see the synchronisation inside the packaged
// library.
#pragma once

#include <algorithm>
#include <thread>
#include <vector>

namespace tbb {

// Neighbouring tasks always run on different threads, with nothing to order them.
template <class Body>
void parallel_for(std::size_t first, std::size_t end, const Body& body) {
  const std::size_t count = std::min<std::size_t>(4, end - first);
  std::vector<std::thread> threads;
  threads.reserve(count);
  for (std::size_t thread = 0; thread < count; ++thread) {
    threads.emplace_back([=, &body] {
      for (std::size_t i = first + thread; i < end; i += count) body(i);
    });
  }
  for (std::thread& thread : threads) thread.join();
}

}  // namespace tbb
