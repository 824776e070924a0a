#include "mazebench/grid/writers/gif.hpp"

#include <gif_lib.h>

#include <array>
#include <bit>
#include <unordered_map>

#include "mazebench/common/text.hpp"

namespace mazebench::inline grid {
namespace {

constexpr int palette_bits = 8;
constexpr GifPixelType unchanged = 0;

int write_bytes(GifFileType* file, const GifByteType* bytes, int count) {
  return static_cast<std::ostream*>(file->UserData)->write(reinterpret_cast<const char*>(bytes), count)
             ? count
             : 0;
}

}  // namespace

GifWriter::GifWriter(std::ostream& out)
    : file_(EGifOpen(&out, write_bytes, nullptr), [](GifFileType* file) { EGifCloseFile(file, nullptr); }) {
  if (!file_) throw std::bad_alloc();
}

void GifWriter::require(int status) const {
  if (status != GIF_OK)
    throw std::runtime_error(fmt::format("cannot write the animation: {}", GifErrorString(file_->Error)));
}

void GifWriter::begin(const Image& first) {
  if (std::max(first.width, first.height) > UINT16_MAX)
    fail("a {}x{} picture is too large for a GIF", first.width, first.height);
  EGifSetGifVersion(file_.get(), true);
  require(EGifPutScreenDesc(file_.get(), first.width, first.height, palette_bits, 0, nullptr));
  constexpr std::string_view looping = "NETSCAPE2.0";
  constexpr std::array<GifByteType, 3> for_ever{1, 0, 0};
  require(EGifPutExtensionLeader(file_.get(), APPLICATION_EXT_FUNC_CODE));
  require(EGifPutExtensionBlock(file_.get(), looping.size(), looping.data()));
  require(EGifPutExtensionBlock(file_.get(), for_ever.size(), for_ever.data()));
  require(EGifPutExtensionTrailer(file_.get()));
}

void GifWriter::add(Image frame, int hundredths_of_a_second) {
  if (!shown_) begin(frame);
  std::array<GifColorType, 1 << palette_bits> palette{};
  std::unordered_map<std::uint32_t, GifPixelType> places;
  std::vector<GifPixelType> pixels(frame.pixels.size(), unchanged);
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const Pixel colour = frame.pixels[i];
    if (shown_ && shown_->pixels[i] == colour) continue;
    const auto [entry, is_new] = places.try_emplace(std::bit_cast<std::uint32_t>(colour), places.size() + 1);
    if (places.size() == palette.size()) throw std::logic_error("a frame has too many colours");
    if (is_new) palette[entry->second] = {colour.red, colour.green, colour.blue};
    pixels[i] = entry->second;
  }
  const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths_of_a_second, unchanged};
  std::array<GifByteType, 4> block{};
  require(EGifPutExtension(file_.get(), GRAPHICS_EXT_FUNC_CODE,
                           static_cast<int>(EGifGCBToExtension(&control, block.data())), block.data()));
  const ColorMapObject colours{palette.size(), palette_bits, false, palette.data()};
  require(EGifPutImageDesc(file_.get(), 0, 0, frame.width, frame.height, false, &colours));
  for (int y = 0; y < frame.height; ++y)
    require(EGifPutLine(file_.get(), &pixels[std::size_t{1} * y * frame.width], frame.width));
  shown_ = std::move(frame);
}

void GifWriter::finish() { file_.reset(); }

}  // namespace mazebench::inline grid
