// One bit for each node of a lattice, in rows that vector code can sweep without edge cases.
// Node x is bit x % 64 of word x / 64 of its row.
#pragma once

#include "mazebench/algorithms/buffer.hpp"
#include "mazebench/grid/grid.hpp"

namespace mazebench::inline algorithms {

class BitPlane {
 public:
  // The widest vector that the kernels use.
  static constexpr std::size_t vector_words = 8;

  // The memory that a plane of this size needs: a whole number of vectors.
  static std::size_t words_for(int columns, int rows) {
    return whole_vectors(stride_for(columns) * (rows + 2)) + 2 * vector_words;
  }

  // A view of zeroed memory that is aligned to a vector. Rows -1 and `rows` can be read, and so can the word
  // before and after any row.
  BitPlane(int columns, std::uint64_t* memory)
      : stride_(stride_for(columns)), first_row_(memory + vector_words + stride_) {}

  // Whole vectors, unless the rows are so short that most of one would be padding.
  std::size_t stride() const { return stride_; }
  std::uint64_t* row(int y) { return first_row_ + y * static_cast<std::ptrdiff_t>(stride_); }
  const std::uint64_t* row(int y) const { return first_row_ + y * static_cast<std::ptrdiff_t>(stride_); }
  bool test(Point p) const { return (row(p.y)[p.x >> 6] >> (p.x & 63) & 1) != 0; }
  void clear(Point p) { row(p.y)[p.x >> 6] &= ~(std::uint64_t{1} << (p.x & 63)); }

 private:
  static std::size_t whole_vectors(std::size_t words) {
    return (words + vector_words - 1) / vector_words * vector_words;
  }
  static std::size_t stride_for(int columns) {
    const std::size_t words = (columns + 63) / 64;
    return words < vector_words / 2 ? words : whole_vectors(words);
  }

  std::size_t stride_;
  std::uint64_t* first_row_;
};

}  // namespace mazebench::inline algorithms
