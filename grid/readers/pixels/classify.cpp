#include "mazebench/grid/readers/pixels/classify.hpp"

#include <numeric>

#include "mazebench/common/text.hpp"
#include "mazebench/grid/readers/pixels/margin.hpp"

namespace mazebench::readers {
namespace {

std::string names_of(Colours colours, std::string_view between = " and ") {
  std::vector<std::string_view> names;
  for (std::size_t colour = 0; colour < colours.size(); ++colour) {
    if (colours[colour]) names.push_back(colour_names[colour]);
  }
  return fmt::format("{}", fmt::join(names, between));
}

Colours parse_colours(const std::string& text) {
  Colours colours;
  for (const std::string_view word : split(text, ',')) {
    const auto* name = std::find(colour_names.begin(), colour_names.end(), word == "gray" ? "grey" : word);
    if (name == colour_names.end())
      fail("for an image, --walls is 'opaque', 'transparent', or some of {}", fmt::join(colour_names, ","));
    colours.set(name - colour_names.begin());
  }
  return colours;
}

// The greys in which ROS saves a map. An editor may have made the free cells 255.
constexpr int ros_free = 254;
constexpr int ros_unknown = 205;

bool is_robot_map(const Image& image, const Palette& palette) {
  const Histogram levels = palette.levels_without({});
  const bool has_unknown_cells =
      levels[ros_unknown] >
          10 * (levels[ros_unknown - 1] + levels[ros_unknown + 1]) + palette.pixels / 2000 &&
      2 * std::count(image.pixels.begin(), image.pixels.end(), Pixel::grey(ros_unknown)) >
          levels[ros_unknown];
  const bool is_as_saved = levels[ros_free] > levels[255] &&
                           2 * (levels[0] + levels[ros_unknown] + levels[ros_free]) > palette.pixels;
  const bool is_edited =
      levels[255] > 0 && 50 * levels[ros_unknown] > palette.pixels &&
      10 * (levels[0] + levels[ros_unknown] + levels[ros_free] + levels[255]) > 9 * palette.pixels;
  return has_unknown_cells && (is_as_saved || is_edited);
}

struct Rule {
  Colours ink;  // floor, however dark
  LevelRange range;
};

// Whether the colour is common in the middle of the picture, where there is next to no black.
bool makes_the_walls(const Palette& middle, Colour colour) {
  const Palette::Use& use = middle.uses[colour];
  const std::int64_t tinted = colour == grey ? 0 : middle.dark_by_tint[colour];
  const std::int64_t dark = std::reduce(middle.dark_by_tint.begin(), middle.dark_by_tint.end()) - tinted;
  // A wall of a dull colour is vivid only in places.
  const bool is_dull = tinted > dark && 4 * use.nearly_vivid > use.pixels;
  return (20 * dark <= use.pixels || is_dull) && 30 * (use.pixels + tinted) >= middle.pixels;
}

Rule choose_rule(const Palette& palette, const Image& image, Colours marks, const ReadOptions& options) {
  const LevelRange plain(palette.levels_without(palette.hues()));
  const bool is_black_and_white = plain.darkest < 128 && plain.lightest >= 128;
  const Rule usual{is_black_and_white ? palette.hues() : marks, LevelRange(palette.levels_without(marks))};
  if (!is_black_and_white) return usual;

  // If only a frame or a caption is black, the walls are what else the middle has.
  const Palette middle(
      image, Box::of_size(image.width, image.height).shrunk({(image.width + 3) / 5, (image.height + 3) / 5}));
  std::array colours{red, yellow, green, cyan, blue, magenta, grey};
  std::sort(colours.begin(), colours.end() - 1,
            [&](Colour a, Colour b) { return middle.uses[a].pixels > middle.uses[b].pixels; });
  for (const Colour colour : colours) {
    if (colour != grey && (!usual.ink[colour] || marks[colour])) continue;
    const Colours ink = Colours(usual.ink).reset(colour);
    const Rule inner{ink, LevelRange(middle.levels_without(ink))};
    if (!makes_the_walls(middle, colour) || !inner.range.has_contrast()) continue;
    options.note(
        fmt::format("the picture's middle has no black walls, so its darker colour, {}, was read as wall; "
                    "--walls names the walls' colours",
                    colour_names[colour]));
    return inner;
  }
  return usual;
}

void note_colours(const Palette& palette, const Rule& rule, Colours marks, const ReadOptions& options) {
  Colours floors;
  Colours walls;
  for (std::size_t hue = red; hue < palette.uses.size(); ++hue) {
    const Palette::Use& use = palette.uses[hue];
    if (use.pixels == 0 || marks[hue]) continue;
    const bool is_floor = rule.ink[hue] || median_of(use.levels) >= rule.range.threshold();
    (is_floor != options.invert ? floors : walls).set(hue);
  }
  if (floors.any()) {
    options.note(
        fmt::format("read {} as floor; --walls names the walls' colours, and --start and --goal the ends",
                    names_of(floors)));
  }
  if (walls.count() > 1)
    options.note(fmt::format("read {} as wall; --walls names the walls' colours", names_of(walls)));
}

Grid floor_by_light(const Image& image, const Palette& palette, Colours marks, const ReadOptions& options) {
  const Rule rule = choose_rule(palette, image, marks, options);
  if (!rule.range.has_contrast() && palette.has_alpha[0] && palette.has_alpha[1]) {
    fail(
        "the image is light all over and differs only in transparency; use --walls opaque or --walls "
        "transparent");
  }
  if (!rule.range.has_contrast() && rule.range.lightest > std::max(1, rule.range.darkest) &&
      rule.range.lightest < 32)
    fail(
        "its levels only run from {} to {}, like labels or costs; save it as an array, or in black and white",
        rule.range.darkest, rule.range.lightest);
  note_colours(palette, rule, marks, options);
  std::array<int, colour_names.size()> ink_levels{};
  for (std::size_t hue = red; hue < ink_levels.size(); ++hue)
    ink_levels[hue] = median_of(palette.uses[hue].levels);
  Levels levels{image.width, image.height, std::vector<std::uint8_t>(image.pixels.size())};
  for_each_stretch(image, Box::of_size(image.width, image.height), [&](Run run, Pixel pixel) {
    const Shade shade(pixel);
    // Where ink fades into the paper it is no longer vivid, and may still be dark.
    const bool is_ink =
        (marks[shade.hue] && palette.uses[shade.hue].pixels == 0 && shade.chroma >= Shade::tinted) ||
        (rule.ink[shade.hue] &&
         (shade.is_vivid() || (shade.chroma >= Shade::tinted && shade.level >= ink_levels[shade.hue])));
    // A mark is floor also where the floor is dark.
    const int ink_level = options.invert && marks[shade.hue] ? rule.range.darkest : rule.range.lightest;
    std::fill_n(&levels.at({run.begin, run.y}), run.end - run.begin, is_ink ? ink_level : shade.level);
  });
  Grid floor = light_pixels(levels, rule.range, options);
  if (!has_much_grey(levels, rule.range)) return floor;
  if (options.cell_size == ReadOptions::find_cell_size &&
      corridor_width(options.invert ? floor : inverted(floor)) <= 1 && corridor_width(floor) > 3)
    fail(
        "its walls are too thin and faint to find its cells safely; use a larger picture, or --walls "
        "black,grey if all grey is wall");
  options.note(
      "many pixels are a middle grey, so walls may have holes; --walls black,grey makes them all wall, and "
      "--walls black none");
  return floor;
}

}  // namespace

Classified classify(const Image& image, const ReadOptions& options) {
  const auto finished = [&](Grid floor) {
    return options.invert ? inverted(std::move(floor)) : std::move(floor);
  };
  if (options.walls == "opaque" || options.walls == "transparent") {
    const bool floor_is_opaque = options.walls == "transparent";
    return {
        finished(pixels_where(image, [&](Pixel pixel) { return (pixel.alpha >= 128) == floor_is_opaque; }))};
  }
  const Palette palette(image, Box::of_size(image.width, image.height));
  if (options.walls.empty() && is_robot_map(image, palette)) {
    options.note(
        "this looks like a robot's map, so its grey for unknown cells was read as wall; --walls black undoes "
        "that");
    return {
        .floor = finished(pixels_where(image, [](Pixel pixel) { return Shade(pixel).level > ros_unknown; })),
        .is_robot_map = true};
  }
  const Colours walls = options.walls.empty() ? Colours{} : parse_colours(options.walls);
  const Marks marks = find_marks(image, palette, walls);
  const auto is_floor = [&](Pixel pixel) { return !walls[Shade(pixel).colour()]; };
  return {finished(walls.any() ? pixels_where(image, is_floor)
                               : floor_by_light(image, palette, marks.colours(), options)),
          marks};
}

}  // namespace mazebench::readers
