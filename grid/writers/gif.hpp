// An animation that repeats for ever.
#pragma once

#include <memory>
#include <optional>
#include <ostream>

#include "mazebench/grid/image.hpp"

struct GifFileType;

namespace mazebench::inline grid {

class GifWriter {
 public:
  explicit GifWriter(std::ostream& out);

  // All frames have one size. Only what has changed is stored, and that may have at most 255 colours.
  void add(Image frame, int hundredths_of_a_second);
  void finish();

 private:
  void require(int status) const;
  void begin(const Image& first);

  std::unique_ptr<GifFileType, void (*)(GifFileType*)> file_;
  std::optional<Image> shown_;
};

}  // namespace mazebench::inline grid
