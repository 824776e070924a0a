// A ROS map: a YAML file that names a picture, and says which of its levels are free.
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

#include "mazebench/common/files.hpp"
#include "mazebench/common/text.hpp"
#include "mazebench/grid/readers/arrays/literal_scan.hpp"
#include "mazebench/grid/readers/readers.hpp"

namespace mazebench::readers {
namespace {

constexpr std::size_t most_yaml_bytes = 1 << 16;

// Keeps the plain values of the outermost map. No tree is built, so an alias is never expanded.
class TopLevelValues : public YAML::EventHandler {
 public:
  struct Value {
    std::string text;
    int line;
  };

  std::map<std::string, Value> values;

  void OnDocumentStart(const YAML::Mark&) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t) override { take(mark, ""); }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override { take(mark, anchored_[anchor]); }
  void OnScalar(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                const std::string& text) override {
    constexpr std::size_t longest_path = 4096;
    take(mark, anchored_[anchor] = text.substr(0, longest_path));
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t,
                       YAML::EmitterStyle::value) override {
    descend(mark);
  }
  void OnSequenceEnd() override { --depth_; }
  void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t,
                  YAML::EmitterStyle::value) override {
    descend(mark);
  }
  void OnMapEnd() override { --depth_; }

 private:
  void take(const YAML::Mark& mark, const std::string& text) {
    if (depth_ != 1) return;
    if (key_) values[*key_] = {text, mark.line + 1};
    key_ = key_ ? std::nullopt : std::optional(text);
  }

  void descend(const YAML::Mark& mark) {
    take(mark, "");
    if (++depth_ > max_nesting)
      fail("line {}: the YAML is nested past the limit of {}", mark.line + 1, max_nesting);
  }

  std::size_t depth_ = 0;
  std::optional<std::string> key_;
  std::map<YAML::anchor_t, std::string> anchored_;
};

struct RosMap {
  std::filesystem::path image;
  int image_line = 1;
  double free_below = 0.196;
  bool negate = false;
  enum class Mode : std::uint8_t { trinary, scale, raw } mode = Mode::trinary;

  // As ROS's map server decides it.
  bool is_free(Pixel pixel, bool has_alpha) const {
    const int sum = pixel.red + pixel.green + pixel.blue;
    // Here the level is the occupancy itself.
    if (mode == Mode::raw) return std::lround(sum / 3.0) == 0;
    if (mode == Mode::scale && pixel.alpha != 255) return false;
    const double level = mode == Mode::trinary && has_alpha ? (sum + pixel.alpha) / 4.0 : sum / 3.0;
    return (negate ? level / 255 : 1 - level / 255) < free_below;
  }
};

bool has_its_keys(std::string_view text) {
  const std::vector<std::string_view> keys =
      split_words("image resolution free_thresh occupied_thresh negate");
  const Lines lines = split_lines(text.substr(0, most_yaml_bytes));
  return std::count_if(lines.begin(), lines.end(), [&](const Line& line) {
           return std::find(keys.begin(), keys.end(), trim(line.text.substr(0, line.text.find(':')))) !=
                  keys.end();
         }) >= 2;
}

RosMap parse_description(std::string_view text) {
  if (text.size() > most_yaml_bytes)
    fail("byte {}: the YAML is past the limit of {}", most_yaml_bytes + 1, format_bytes(most_yaml_bytes));
  TopLevelValues top;
  try {
    std::istringstream stream{std::string(text)};
    YAML::Parser(stream).HandleNextDocument(top);
  } catch (const YAML::Exception& error) {
    fail("line {}, column {}: the YAML is damaged: {}", error.mark.line + 1, error.mark.column + 1,
         in_quotes(error.msg));
  }
  RosMap map;
  for (const auto& [key, value] : top.values) {
    const std::string word = lower_case(value.text);
    const auto expect = [&, &name = key, &found = value](bool holds, std::string_view wanted) {
      if (!holds) fail("line {}: {} must be {}, not {}", found.line, name, wanted, in_quotes(found.text));
    };
    if (key == "image") {
      map.image = value.text;
      map.image_line = value.line;
    } else if (key == "free_thresh") {
      map.free_below = to_real(word).value_or(-1);
      expect(map.free_below >= 0 && map.free_below <= 1, "a number from 0 to 1");
    } else if (key == "negate") {
      map.negate = word == "1" || word == "true";
      expect(map.negate || word == "0" || word == "false", "0 or 1");
    } else if (key == "mode") {
      expect(word == "raw" || word == "trinary" || word == "scale", "trinary, scale or raw");
      if (word != "trinary") map.mode = word == "raw" ? RosMap::Mode::raw : RosMap::Mode::scale;
    }
  }
  if (map.image.empty()) fail("line 1: the ROS map names no image");
  if (map.negate && map.mode == RosMap::Mode::raw)
    fail("line {}: ROS 1 and ROS 2 read a raw map with negate differently; negate the picture itself",
         top.values["negate"].line);
  // A file that is cut off would else get other cells.
  if (!top.values.contains("free_thresh"))
    fail("line 1: the ROS map has no free_thresh; the usual one is 0.196");
  return map;
}

// A saved map often has the path of the robot's own disk.
std::filesystem::path picture_file(const RosMap& map, const std::filesystem::path& folder) {
  std::error_code missing;
  return is_regular_file(folder / map.image, missing) ? folder / map.image : folder / map.image.filename();
}

Image picture_of(const RosMap& map, const std::optional<std::filesystem::path>& folder,
                 const ReadOptions& options) {
  if (!folder) fail("a ROS map names its picture, so it must be read from a file");
  std::error_code missing;
  const std::filesystem::path file = picture_file(map, *folder);
  if (!is_regular_file(file, missing))
    fail("cannot find the picture {}; put it beside this file", in_quotes(map.image.string()));
  if (file != *folder / map.image)
    options.note(
        fmt::format("found no {}, and read {} in its place", in_quotes(map.image.string()), file.string()));
  const std::string bytes = read_file(file);
  std::optional<Image> image = at_place(file.string(), [&] { return decode_image(bytes); });
  if (!image) fail("{} is no PGM, PNG, JPEG, BMP or GIF picture", file.string());
  return std::move(*image);
}

}  // namespace

std::optional<std::filesystem::path> picture_of_ros_map(const std::filesystem::path& path) {
  if (std::error_code no_file; std::filesystem::file_size(path, no_file) > 2 * most_yaml_bytes)
    return std::nullopt;
  try {
    const std::string bytes = read_file(path);
    std::string storage;
    const std::string_view text = decode_text(bytes, storage);
    if (has_its_keys(text)) return picture_file(parse_description(text), path.parent_path());
  } catch (const InputError&) {
    // Reading the maze will say what is wrong.
    return std::nullopt;
  }
  return std::nullopt;
}

std::optional<Maze> parse_ros_map(std::string_view text, const std::optional<std::filesystem::path>& folder,
                                  const ReadOptions& options) {
  if (!has_its_keys(text)) return std::nullopt;
  const RosMap map = parse_description(text);
  if (!options.walls.empty())
    fail("a ROS map's thresholds say what is wall, so --walls does not apply; give the picture itself");
  const Image image =
      at_place(fmt::format("line {}", map.image_line), [&] { return picture_of(map, folder, options); });
  const bool has_alpha =
      image.has_alpha_channel ||
      std::any_of(image.pixels.begin(), image.pixels.end(), [](Pixel pixel) { return pixel.alpha != 255; });
  Grid free(image.width, image.height);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x)
      free.set_open({x, y}, map.is_free(image.at(x, y), has_alpha) != options.invert);
  }
  constexpr Pixel unknown = Pixel::grey(205);
  if (map.is_free(unknown, has_alpha) &&
      std::count(image.pixels.begin(), image.pixels.end(), unknown) > std::ssize(image.pixels) / 1000) {
    options.note(
        fmt::format("with free_thresh {}, the grey for unknown cells counts as free, as it does in ROS; "
                    "{} makes it wall",
                    map.free_below, has_alpha && map.mode == RosMap::Mode::trinary ? "0.147" : "0.196"));
  }
  return maze_of_robot_map(std::move(free), options);
}

}  // namespace mazebench::readers
