// Arrays and plain values, to and from an index's file. Only the program that wrote one reads it.
#pragma once

#include <fstream>

#include "mazebench/algorithms/solver.hpp"

namespace mazebench::inline algorithms {

// A type with no padding, so that equal indexes are equal files.
template <class T>
concept PlainBytes = std::has_unique_object_representations_v<T>;

// An index lists its parts once, in `void parts(auto& file) { file(first, second); }`, for both directions.
template <class Stream>
class PartsFile {
 public:
  explicit PartsFile(const std::filesystem::path& path) : path_(path), stream_(path, std::ios::binary) {}

  void operator()(auto&... parts) { (part(parts), ...); }

  void close() {
    stream_.close();
    check();
  }

 private:
  static constexpr bool writes = std::is_same_v<Stream, std::ofstream>;

  void check() const {
    if (!stream_) throw std::runtime_error((writes ? "cannot write " : "cannot read ") + path_.string());
  }

  void bytes(void* data, std::size_t count) {
    if constexpr (writes) {
      stream_.write(static_cast<char*>(data), static_cast<std::streamsize>(count));
    } else {
      stream_.read(static_cast<char*>(data), static_cast<std::streamsize>(count));
    }
    check();
  }

  template <class T>
  void part(T& value) {
    if constexpr (PlainBytes<T>) {
      bytes(&value, sizeof value);
    } else {
      value.parts(*this);
    }
  }

  template <PlainBytes T>
  void part(std::vector<T>& items) {
    std::size_t count = items.size();
    part(count);
    items.resize(count);
    bytes(items.data(), count * sizeof(T));
  }

  std::filesystem::path path_;
  Stream stream_;
};

// For SolverInfo::build. `AnyIndex::build` takes the Setup.
template <class AnyIndex>
void write_index(const Setup& setup) {
  AnyIndex index = AnyIndex::build(setup);
  PartsFile<std::ofstream> file(setup.index);
  file(index);
  file.close();
}

// A program from before indexes calls `prepare` alone, and then the index is built here.
template <class AnyIndex>
AnyIndex load_index(const Setup& setup) {
  if (setup.index.empty()) return AnyIndex::build(setup);
  AnyIndex index;
  PartsFile<std::ifstream>(setup.index)(index);
  return index;
}

}  // namespace mazebench::inline algorithms
