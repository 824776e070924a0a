#include <png.h>
#include <zlib.h>

#include <memory>

#include "mazebench/common/memory_budget.hpp"
#include "mazebench/common/text.hpp"
#include "mazebench/grid/writers/writers.hpp"

namespace mazebench::inline grid {
namespace {

void write_comment(std::ostream& out, const std::string& comment) {
  const auto write_number = [&](std::size_t number) {
    std::array<png_byte, 4> bytes{};
    png_save_uint_32(bytes.data(), static_cast<png_uint_32>(number));
    out.write(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  };
  const std::string content = std::string("Comment") + '\0' + comment;
  const std::string chunk = "tEXt" + content;
  write_number(content.size());
  out << chunk;
  write_number(crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size()));
}

void encode(std::ostream& out, int width, int height, png_uint_32 format, const void* pixels,
            const std::string& comment = "") {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = width;
  png.height = height;
  png.format = format;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  const auto bytes = std::make_unique_for_overwrite<char[]>(size);
  if (png_image_write_to_memory(&png, bytes.get(), &size, 0, pixels, 0, nullptr) == 0) {
    fail("cannot make a {}x{} PNG: {}", width, height, png.message);
  }
  // The signature and the first chunk, which must stay first.
  constexpr std::streamsize header = 33;
  out.write(bytes.get(), header);
  if (!comment.empty()) write_comment(out, comment);
  out.write(bytes.get() + header, static_cast<std::streamsize>(size) - header);
}

}  // namespace

void encode_png(std::ostream& out, const Image& image) {
  encode(out, image.width, image.height, PNG_FORMAT_RGBA, image.pixels.data());
}

void write_maze_png(std::ostream& out, const Maze& maze) {
  const Grid& grid = maze.grid;
  require_memory(static_cast<double>(grid.cells()), "the image");
  std::vector<std::uint8_t> levels;
  levels.reserve(grid.cells());
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) levels.push_back(grid.is_open({x, y}) ? 255 : 0);
  }
  encode(out, grid.width(), grid.height(), PNG_FORMAT_GRAY, levels.data(),
         own_picture_label(grid.width(), grid.height()));
}

}  // namespace mazebench::inline grid
