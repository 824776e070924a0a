// The .map format of the Moving AI benchmarks.
#include <algorithm>
#include <fstream>

#include "mazebench/common/text.hpp"
#include "mazebench/grid/readers/costs.hpp"
#include "mazebench/grid/readers/readers.hpp"

namespace mazebench::readers {
namespace {

struct Header {
  std::int64_t width = -1;
  std::int64_t height = -1;
  std::size_t end = 0;  // the index of the line after "map"
};

std::optional<Header> parse_header(const Lines& lines) {
  // A title may stand above it.
  constexpr std::size_t search_depth = 16;
  Header header;
  bool typed = false;
  for (std::size_t i = 0; i < std::min(lines.size(), search_depth); ++i) {
    const std::string text = lower_case(lines[i].text.substr(0, 100));
    const std::vector<std::string_view> words = split_words(text, " \t:");
    const bool begun = typed || header.width >= 0 || header.height >= 0;
    if (words.size() == 1 && words[0] == "map" && begun) {
      if (header.width < 0 || header.height < 0) {
        fail("line {}: the header gives no {}", lines[i].number, header.width < 0 ? "width" : "height");
      }
      header.end = i + 1;
      return header;
    }
    if (words.size() != 2) continue;
    if (words[0] == "type" && words[1] == "octile-corner") {
      fail(
          "line {}: the type octile-corner, which stores the ground's height at each corner, is not read; "
          "Moving AI has "
          "the same maps with the type octile",
          lines[i].number);
    }
    typed = typed || (words[0] == "type" && words[1] == "octile");
    if (words[0] != "width" && words[0] != "height") continue;
    const auto value = to_integer(words[1]);
    if (typed && value.value_or(-1) < 0) {
      fail("line {}: {} is no valid {}", lines[i].number, in_quotes(words[1]), words[0]);
    }
    (words[0] == "width" ? header.width : header.height) = value.value_or(-1);
  }
  if (typed) fail("line {}: the header is cut off before the line 'map'", lines[0].number);
  return std::nullopt;
}

// Compares the rows with the header before anything is allocated on its word.
Lines checked_rows(const Lines& lines, const Header& header) {
  at_place(fmt::format("line {}", lines[header.end - 1].number),
           [&] { Grid::check_size(header.width, header.height); });
  Lines rows;
  for (const Line& line : std::span(lines).subspan(header.end)) {
    const std::string_view text = trim(line.text);
    if (text.empty()) continue;
    if (std::ssize(rows) == header.height)
      fail("line {}: more rows than the header's height of {}", line.number, header.height);
    if (std::ssize(text) != header.width) {
      fail("line {}: the row has {} cells, but the header's width is {}{}", line.number, text.size(),
           header.width,
           &line == &lines.back() && std::ssize(text) < header.width ? "; the file is cut off" : "");
    }
    rows.push_back({line.number, text});
  }
  if (std::ssize(rows) < header.height) {
    fail("line {}: the file is cut off after {} of {} rows", lines.back().number, rows.size(), header.height);
  }
  return rows;
}

}  // namespace

std::optional<Maze> parse_moving_ai(const Lines& lines, const ReadOptions& options) {
  const std::optional<Header> header = parse_header(lines);
  if (!header) return std::nullopt;
  const Lines rows = checked_rows(lines, *header);

  if (!options.costs.empty()) return costs_of_characters(rows, options);
  enum class Terrain : std::uint8_t { unknown, open, wall };
  std::array<Terrain, 256> terrain{};
  if (!options.walls.empty()) terrain.fill(Terrain::open);
  for (const unsigned char symbol : std::string_view(".GSEgse")) terrain[symbol] = Terrain::open;
  for (const unsigned char symbol : options.walls.empty() ? "@OTWotw" : options.walls)
    terrain[symbol] = Terrain::wall;

  Grid grid(static_cast<int>(header->width), static_cast<int>(header->height));
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) {
      const Terrain cell = terrain[static_cast<unsigned char>(rows[y].text[x])];
      if (cell == Terrain::unknown) {
        fail(
            "line {}, column {}: unknown terrain {}; name the wall symbols with --walls, or give each "
            "terrain its cost with --costs",
            rows[y].number, x + 1, in_quotes(rows[y].text.substr(x, 1)));
      }
      grid.set_open({x, y}, (cell == Terrain::open) != options.invert);
    }
  }
  return Maze{std::move(grid)};
}

Grid read_water(const std::filesystem::path& map) {
  if (!read_stated_size(map)) return {};
  return read_maze(map, {.walls = "Ww", .invert = true}).grid;
}

std::optional<Point> read_stated_size(const std::filesystem::path& map) {
  std::string head(1000, '\0');
  head.resize(std::ifstream(map, std::ios::binary).read(head.data(), std::ssize(head)).gcount());
  try {
    const std::optional<Header> header = parse_header(split_lines(head));
    return header ? std::optional(Point{static_cast<int>(header->width), static_cast<int>(header->height)})
                  : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace mazebench::readers
