#include "mazebench/grid/image.hpp"

#include "mazebench/common/memory_budget.hpp"
#include "mazebench/common/text.hpp"
#include "mazebench/grid/grid.hpp"

namespace mazebench::inline grid {

Image::Image(std::int64_t columns, std::int64_t rows)
    : width(static_cast<int>(columns)), height(static_cast<int>(rows)) {
  Grid::check_size(columns, rows);
  require_memory(static_cast<double>(columns * rows) * sizeof(Pixel),
                 fmt::format("a {}x{} image", columns, rows));
  pixels.resize(columns * rows);
}

std::string own_picture_label(int width, int height) {
  return fmt::format("a mazebench grid of {}x{} cells", width, height);
}

}  // namespace mazebench::inline grid
