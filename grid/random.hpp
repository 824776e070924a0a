// Random numbers that a seed fixes on every compiler, which the standard distributions do not.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace mazebench {

// SplitMix64. Draw in separate statements: the order in which arguments are evaluated is not portable.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(mix(seed)) {}

  static constexpr std::uint64_t mix(std::uint64_t z) {
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  std::uint64_t next() { return mix(state_ += 0x9e3779b97f4a7c15); }

  // From 0 to bound - 1. The bias is below bound / 2^64.
  template <class Integer>
  Integer below(Integer bound) {
    return static_cast<Integer>((static_cast<__uint128_t>(next()) * static_cast<std::uint64_t>(bound)) >> 64);
  }

  bool chance(double probability) { return static_cast<double>(next() >> 11) * 0x1p-53 < probability; }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace mazebench
