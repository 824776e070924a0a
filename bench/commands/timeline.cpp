#include "mazebench/bench/commands/timeline.hpp"

#include <unistd.h>

#include <cmath>

#include "mazebench/bench/store/json.hpp"
#include "mazebench/common/files.hpp"
#include "mazebench/common/text.hpp"
#include "mazebench/grid/writers/lettering.hpp"
#include "mazebench/grid/writers/writers.hpp"

namespace mazebench::bench {
namespace {

// Okabe and Ito's colours, and Tol's. Waiting is grey.
Pixel colour_of(const std::vector<std::string>& phases, std::size_t place) {
  constexpr auto colours = std::to_array<Pixel>({{0, 114, 178},
                                                 {213, 94, 0},
                                                 {0, 158, 115},
                                                 {230, 159, 0},
                                                 {204, 121, 167},
                                                 {86, 180, 233},
                                                 {136, 34, 85},
                                                 {153, 153, 51},
                                                 {51, 34, 136},
                                                 {0, 0, 0}});
  const bool waits = phases[place].starts_with("wait");
  const auto alike =
      std::count_if(phases.begin(), phases.begin() + static_cast<std::ptrdiff_t>(place),
                    [&](const std::string& name) { return name.starts_with("wait") == waits; });
  return waits ? Pixel::grey(static_cast<std::uint8_t>(200 - alike % 3 * 50))
               : colours[alike % colours.size()];
}

}  // namespace

// Boxes and labels, in pixels.
struct Timeline::Drawing {
  static constexpr int dot = 2;
  static constexpr Point letter{dot * letter_size.x, dot * letter_size.y};

  struct Box {
    Point corner;
    Point size;
    Pixel colour;
  };

  void write_png(std::ostream& out) const {
    Image image(size.x, size.y);
    std::fill(image.pixels.begin(), image.pixels.end(), Pixel::grey(255));
    for (const Box& box : boxes) {
      for (int y = 0; y < box.size.y; ++y)
        std::fill_n(&image.at(box.corner.x, box.corner.y + y), box.size.x, box.colour);
    }
    for (const auto& [corner, text] : labels) draw_text(image, corner, lower_case(text), dot, Pixel::grey(0));
    encode_png(out, image);
  }

  void write_svg(std::ostream& out) const {
    out << fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
        "font-family='monospace' "
        "font-size='13' shape-rendering='crispEdges'>\n<rect width='{0}' height='{1}' fill='white'/>\n",
        size.x, size.y);
    for (const auto& [corner, extent, colour] : boxes) {
      out << fmt::format("<rect x='{}' y='{}' width='{}' height='{}' fill='#{:02x}{:02x}{:02x}'/>\n",
                         corner.x, corner.y, extent.x, extent.y, colour.red, colour.green, colour.blue);
    }
    for (const auto& [corner, text] : labels) {
      out << fmt::format("<text x='{}' y='{}'>", corner.x, corner.y + letter.y - dot);
      for (const char c : text) out << (c == '<' ? "&lt;" : c == '&' ? "&amp;" : std::string(1, c));
      out << "</text>\n";
    }
    out << "</svg>\n";
  }

  Point size;
  std::vector<Box> boxes{};
  std::vector<std::pair<Point, std::string>> labels{};
};

void Timeline::check_extension(const std::filesystem::path& path) {
  if (const std::string kind = extension_of(path); kind != ".json" && kind != ".png" && kind != ".svg")
    fail("{}: a trace is .json, .png or .svg", path.string());
}

void Timeline::begin(int threads) {
  lanes_ = threads;
  threads_[gettid()] = 0;
  began_ = Counters::Clock::now();
}

void Timeline::end() { seconds_ = std::chrono::duration<double>(Counters::Clock::now() - began_).count(); }

void Timeline::add(std::string_view phase, Moment began, Moment ended) {
  static thread_local const int own = gettid();
  const auto seconds = [&](Moment moment) { return std::chrono::duration<double>(moment - began_).count(); };
  const std::lock_guard lock(mutex_);
  if (stretches_.size() > most_stretches) return;
  const std::size_t place = std::find(phases_.begin(), phases_.end(), phase) - phases_.begin();
  if (place == phases_.size()) phases_.emplace_back(phase);
  stretches_.push_back(
      {threads_.emplace(own, threads_.size()).first->second, place, seconds(began), seconds(ended)});
}

void Timeline::write_json(std::ostream& out, const std::string& title) const {
  const auto name = [&](const char* what, std::size_t thread, const std::string& text) {
    return to_text(
        Json{{"name", what}, {"ph", "M"}, {"pid", 1}, {"tid", thread + 1}, {"args", {{"name", text}}}});
  };
  out << "{\"traceEvents\":[\n" << name("process_name", 0, title);
  for (std::size_t thread = 0; thread < threads_.size(); ++thread)
    out << ",\n" << name("thread_name", thread, fmt::format("thread {}", thread));
  for (const auto& [thread, phase, began_s, ended_s] : stretches_) {
    out << fmt::format(
        ",\n{{\"name\":\"{}\",\"ph\":\"X\",\"pid\":1,\"tid\":{},\"ts\":{:.3f},\"dur\":{:.3f}}}",
        phases_[phase], thread + 1, 1e6 * began_s, 1e6 * (ended_s - began_s));
  }
  out << "\n]}\n";
}

// Most stretches are thinner than a pixel. So a column of a thread's lane is divided among the phases, by
// their shares of that moment.
Timeline::Drawing Timeline::draw(const std::string& title) const {
  constexpr int columns = 1000;
  constexpr std::size_t most_lanes = 256;
  constexpr Point origin{100, 36};
  constexpr Point letter = Drawing::letter;
  const int lanes = static_cast<int>(std::min(most_lanes, std::max(lanes_, threads_.size())));
  const int height = lanes <= 8 ? 40 : letter.y;
  const int bottom = origin.y + lanes * (height + 4);

  std::vector<double> shares(phases_.size() * lanes * columns);
  const auto share = [&](std::size_t lane, int x, std::size_t phase) -> double& {
    return shares[(lane * columns + x) * phases_.size() + phase];
  };
  for (const auto& [thread, phase, began_s, ended_s] : stretches_) {
    const double first = columns * began_s / seconds_;
    const double end = std::min<double>(columns, columns * ended_s / seconds_);
    for (int x = static_cast<int>(first); x < end && thread < most_lanes; ++x)
      share(thread, x, phase) += std::min(end, x + 1.0) - std::max<double>(first, x);
  }

  Drawing drawing{{origin.x + columns + 20, 0}};
  drawing.labels.emplace_back(Point{origin.x, 12}, title);
  for (int lane = 0; lane < lanes; ++lane) {
    const int top = origin.y + lane * (height + 4);
    drawing.labels.emplace_back(Point{8, top + (height - letter.y) / 2}, fmt::format("thread {}", lane));
    for (int x = 0; x < columns; ++x) {
      double filled = 0;
      for (std::size_t phase = 0; phase < phases_.size(); ++phase) {
        const int from = static_cast<int>(std::lround(height * filled));
        const int to = static_cast<int>(std::lround(height * (filled += share(lane, x, phase))));
        if (to > from)
          drawing.boxes.push_back(
              {{origin.x + x, top + height - to}, {1, to - from}, colour_of(phases_, phase)});
      }
    }
  }
  drawing.boxes.push_back({{origin.x, bottom}, {columns, 1}, Pixel::grey(0)});
  for (int tick = 0; tick <= 4; ++tick) {
    const std::string text = tick == 0 ? "0" : format_seconds(seconds_ * tick / 4);
    const int x = origin.x + (columns - 1) * tick / 4;
    drawing.boxes.push_back({{x, bottom}, {1, 5}, Pixel::grey(0)});
    drawing.labels.emplace_back(Point{x - letter.x * static_cast<int>(text.size()) * tick / 4, bottom + 9},
                                text);
  }
  Point key{origin.x, bottom + 34};
  for (std::size_t phase = 0; phase < phases_.size(); ++phase) {
    const int width = letter.x * static_cast<int>(phases_[phase].size() + 5);
    if (key.x + width > drawing.size.x) key = {origin.x, key.y + 20};
    drawing.boxes.push_back({key, {letter.y, letter.y}, colour_of(phases_, phase)});
    drawing.labels.emplace_back(key + Point{18, 1}, phases_[phase]);
    key.x += width;
  }
  drawing.labels.emplace_back(Point{origin.x, key.y + 20}, "white: in no phase");
  drawing.size.y = key.y + 42;
  return drawing;
}

void Timeline::write(const std::filesystem::path& path, const std::string& title) const {
  if (stretches_.size() > most_stretches)
    fail("{}: the phases are past the limit of {} stretches; trace a smaller maze", path.string(),
         most_stretches);
  write_file(path, [&](std::ostream& out) {
    if (extension_of(path) == ".json") return write_json(out, title);
    extension_of(path) == ".png" ? draw(title).write_png(out) : draw(title).write_svg(out);
  });
}

}  // namespace mazebench::bench
