// A GIF of one frame, through giflib.
#include <gif_lib.h>

#include <algorithm>
#include <memory>

#include "mazebench/common/text.hpp"
#include "mazebench/grid/grid.hpp"
#include "mazebench/grid/readers/images/decoders.hpp"

namespace mazebench::readers {
namespace {

class GifReader {
 public:
  explicit GifReader(std::string_view bytes) : size_(bytes.size()), left_(bytes) {
    const auto feed = [](GifFileType* gif, GifByteType* data, int size) {
      auto& left = *static_cast<std::string_view*>(gif->UserData);
      const std::size_t count = left.copy(reinterpret_cast<char*>(data), size);
      left.remove_prefix(count);
      return static_cast<int>(count);
    };
    int error = 0;
    gif_.reset(DGifOpen(&left_, feed, &error));
    if (!gif_) report(error);
  }

  Image only_frame() {
    GraphicsControlBlock control{0, false, 0, NO_TRANSPARENT_COLOR};
    if (!skip_to_frame(control)) report(D_GIF_ERR_NO_IMAG_DSCR);
    const int transparent = control.TransparentColor;
    check(DGifGetImageDesc(gif_.get()));
    const GifImageDesc& frame = gif_->Image;
    const ColorMapObject* palette = frame.ColorMap != nullptr ? frame.ColorMap : gif_->SColorMap;
    if (palette == nullptr) report(D_GIF_ERR_NO_COLOR_MAP);
    // A code of 12 bits stands for at most 4096 pixels.
    const Point size{std::max(gif_->SWidth, frame.Left + frame.Width),
                     std::max(gif_->SHeight, frame.Top + frame.Height)};
    Grid::check_size(frame.Width, frame.Height);
    check_promised_size(size.x, size.y, size_, 4096 / 1.5);
    Image image(size.x, size.y);
    std::fill(image.pixels.begin(), image.pixels.end(), background(transparent));
    std::vector<GifPixelType> indices(frame.Width);
    // Each pass is a first row and a step.
    using Passes = std::vector<std::pair<int, int>>;
    for (const auto& [first, step] :
         frame.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}}) {
      for (int y = first; y < frame.Height; y += step) {
        check(DGifGetLine(gif_.get(), indices.data(), frame.Width));
        for (int x = 0; x < frame.Width; ++x) {
          if (indices[x] != transparent && indices[x] >= palette->ColorCount) report(D_GIF_ERR_IMAGE_DEFECT);
          image.at(frame.Left + x, frame.Top + y) =
              indices[x] == transparent ? Pixel{0, 0, 0, 0} : to_pixel(palette->Colors[indices[x]]);
        }
      }
    }
    if (!left_.empty() && skip_to_frame(control)) fail_several_frames();
    return image;
  }

 private:
  struct Close {
    void operator()(GifFileType* gif) const { DGifCloseFile(gif, nullptr); }
  };

  static Pixel to_pixel(GifColorType colour) { return {colour.Red, colour.Green, colour.Blue}; }

  // What the screen shows where the frame does not cover it.
  Pixel background(int transparent) const {
    const ColorMapObject* palette = gif_->SColorMap;
    const int index = gif_->SBackGroundColor;
    return palette == nullptr || index >= palette->ColorCount || index == transparent
               ? Pixel{0, 0, 0, 0}
               : to_pixel(palette->Colors[index]);
  }

  // False if there is none.
  bool skip_to_frame(GraphicsControlBlock& control) {
    while (true) {
      GifRecordType record{};
      check(DGifGetRecordType(gif_.get(), &record));
      if (record != EXTENSION_RECORD_TYPE) return record == IMAGE_DESC_RECORD_TYPE;
      int code = 0;
      GifByteType* block = nullptr;
      check(DGifGetExtension(gif_.get(), &code, &block));
      if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr)
        DGifExtensionToGCB(block[0], block + 1, &control);
      while (block != nullptr) check(DGifGetExtensionNext(gif_.get(), &block));
    }
  }

  void check(int status) const {
    if (status == GIF_ERROR) report(gif_->Error);
  }

  [[noreturn]] void report(int error) const {
    const char* cause = GifErrorString(error);
    fail("byte {}: the GIF is damaged or cut off: {}", size_ - left_.size(),
         cause != nullptr ? cause : "bad data");
  }

  std::size_t size_;
  std::string_view left_;
  std::unique_ptr<GifFileType, Close> gif_;
};

}  // namespace

Image decode_gif(std::string_view bytes) { return GifReader(bytes).only_frame(); }

}  // namespace mazebench::readers
