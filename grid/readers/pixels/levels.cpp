#include "mazebench/grid/readers/pixels/levels.hpp"

#include <numeric>
#include <queue>

#include "mazebench/grid/readers/pixels/margin.hpp"

namespace mazebench::readers {
namespace {

// A drawing has a few levels, and some more along its edges. A scan spreads over many.
bool is_continuous_tone(const Levels& levels) {
  Histogram counts{};
  for (const std::uint8_t level : levels.values) ++counts[level];
  std::sort(counts.rbegin(), counts.rend());
  return 10 * std::reduce(counts.begin(), counts.begin() + 8) < 7 * std::ssize(levels.values);
}

// The range of levels in each block of the picture. A block that is all floor or all wall takes its
// neighbour's.
class LocalRanges {
 public:
  explicit LocalRanges(const Levels& levels)
      : side_(std::max(16, std::max(levels.width, levels.height) / 24)),
        blocks_(Box::of_size((levels.width + side_ - 1) / side_, (levels.height + side_ - 1) / side_)),
        ranges_(blocks_.cells()) {
    for (int y = 0; y < levels.height; ++y) {
      for (int x = 0; x < levels.width; ++x) of_block({x / side_, y / side_}).add(levels.at({x, y}));
    }
    // A shadow dims walls and floor alike, so it is their ratio that stays.
    const auto contrast = [](LevelRange range) {
      return range.has_contrast() ? 1 - (range.darkest + 1.0) / (range.lightest + 1) : 0;
    };
    double best = 0;
    for (const LevelRange range : ranges_) best = std::max(best, contrast(range));
    Grid unknown(blocks_.width(), blocks_.height());
    std::queue<Point> known;
    for (int i = 0; i < blocks_.cells(); ++i) {
      const Point block{i % blocks_.width(), i / blocks_.width()};
      contrast(ranges_[i]) >= best / 2 ? known.push(block) : unknown.set_open(block);
    }
    for (; !known.empty(); known.pop()) {
      for (const Point step : steps_of(Moves::four)) {
        if (!unknown.is_open(known.front() + step)) continue;
        unknown.set_open(known.emplace(known.front() + step), false);
        of_block(known.back()) = of_block(known.front());
      }
    }
  }

  // Whether one threshold is too near to the walls' or the floor's level in several blocks.
  bool defeat(int threshold) const {
    const auto is_near = [&](LevelRange range) {
      return 4 * std::abs(threshold - range.threshold()) > range.lightest - range.darkest;
    };
    return 50 * std::count_if(ranges_.begin(), ranges_.end(), is_near) > std::ssize(ranges_);
  }

  LevelRange around(Point pixel) const {
    return ranges_[pixel.y / side_ * blocks_.width() + pixel.x / side_];
  }

 private:
  LevelRange& of_block(Point block) { return ranges_[block.y * blocks_.width() + block.x]; }

  int side_;
  Box blocks_;
  std::vector<LevelRange> ranges_;
};

// A wall that is a pixel wide may lie half on each of two, and leave both lighter than the threshold.
void close_blurred_walls(Grid& floor, const Levels& levels, const auto& range_at) {
  const Grid before = floor;
  const Box inner = Box::of(floor).shrunk({2, 2});

  for_each_run(before, [&](Run run) {
    for (Point at{run.begin, run.y}; at.x < run.end; ++at.x) {
      const LevelRange range = range_at(at);
      const int full = range.lightest - range.darkest;
      const auto ink = [&](Point pixel) { return range.lightest - levels.at(pixel); };
      if (4 * ink(at) < full || !inner.contains(at)) continue;
      for (const Point across : {Point{1, 0}, Point{0, 1}}) {
        const int beside = std::max(ink(at - across), ink(at + across));
        const int beyond = std::max(ink(at - across * 2), ink(at + across * 2));
        if (beside > ink(at) || 2 * beyond > ink(at)) continue;
        // In a JPEG, noise lightens such a wall in places.
        const Point along{across.y, across.x};
        const bool is_in_wall = 3 * ink(at) >= full &&
                                2 * std::max(ink(at - along), ink(at + along)) > full &&
                                3 * std::min(ink(at - along), ink(at + along)) >= full &&
                                ink(at - along) != ink(at) && ink(at + along) != ink(at);
        if (is_in_wall || (8 * beside >= full && 2 * (ink(at) + beside) >= full)) floor.set_open(at, false);
      }
    }
  });
}

Grid light_by(const Levels& levels, const auto& range_at, const ReadOptions& options) {
  Grid light(levels.width, levels.height);
  for (int y = 0; y < levels.height; ++y) {
    for (int x = 0; x < levels.width; ++x)
      light.row(y)[x / 64] |= std::uint64_t{levels.at({x, y}) >= range_at(Point{x, y}).threshold()} << x % 64;
  }
  if (!options.invert && range_at(Point{}).has_contrast() && corridor_width(light) >= 4)
    close_blurred_walls(light, levels, range_at);
  return light;
}

}  // namespace

int median_of(const Histogram& histogram) {
  std::int64_t left = std::reduce(histogram.begin(), histogram.end()) / 2;
  int level = 0;
  while (level < 255 && (left -= histogram[level]) >= 0) ++level;
  return level;
}

LevelRange::LevelRange(const Histogram& histogram) {
  for (int level = 0; level < 256; ++level) {
    if (histogram[level] > 0) add(level);
  }
}

// A 0/1 matrix that was saved as grey has levels 0 and 1, and no other contrast.
int LevelRange::threshold() const {
  return lightest > darkest && (has_contrast() || lightest == 1) ? (darkest + lightest + 1) / 2 : 128;
}

bool has_much_grey(const Levels& levels, LevelRange range) {
  const int span = range.lightest - range.darkest;
  std::array<std::int64_t, 3> pixels{};  // dark, middle, light
  for (const int level : levels.values)
    ++pixels[int{level > range.darkest + span / 3} + int{level > range.lightest - span / 5}];
  return range.has_contrast() && 4 * pixels[1] > std::min(pixels[0], pixels[2]);
}

Grid light_pixels(const Levels& levels, LevelRange range, const ReadOptions& options) {
  if (range.has_contrast() && is_continuous_tone(levels)) {
    if (const LocalRanges local(levels); local.defeat(range.threshold())) {
      options.note(
          "the light is uneven, so each pixel was compared with those around it; --walls black uses one "
          "level");
      return light_by(levels, [&](Point pixel) { return local.around(pixel); }, options);
    }
  }
  return light_by(levels, [&](Point) { return range; }, options);
}

}  // namespace mazebench::readers
