#include "mazebench/grid/readers/arrays/tiled.hpp"

#include <pugixml.hpp>

#include <algorithm>
#include <deque>
#include <map>

#include "mazebench/common/memory_budget.hpp"
#include "mazebench/common/text.hpp"
#include "mazebench/grid/readers/arrays/bytes.hpp"
#include "mazebench/grid/readers/text/cell_rows.hpp"

namespace mazebench::readers {
namespace {

constexpr std::size_t most_layers = 64;

// By the names that the JSON gives them.
struct Layer {
  std::map<std::string_view, std::string_view> fields;
  std::size_t line;

  std::string_view field(std::string_view name) const { return fields.contains(name) ? fields.at(name) : ""; }
  std::int64_t side(std::string_view name) const { return to_integer(field(name)).value_or(0); }
};

using Tiles = std::vector<std::uint32_t>;

Tiles tiles_of_text(std::string_view data) {
  Tiles tiles;
  for (std::size_t at = 0; (at = data.find_first_of("0123456789", at)) != std::string_view::npos;)
    at = std::from_chars(data.data() + at, data.data() + data.size(), tiles.emplace_back()).ptr - data.data();
  return tiles;
}

Tiles tiles_of(const Layer& layer) {
  if (layer.fields.contains("chunks"))
    fail("the map is infinite; in Tiled's map properties, turn that off, and save it again");
  Grid::check_size(layer.side("width"), layer.side("height"));
  const auto cells = static_cast<std::size_t>(layer.side("width") * layer.side("height"));
  Tiles tiles;
  if (layer.field("encoding") == "base64") {
    std::string bytes = from_base64(layer.field("data"));
    if (layer.field("compression") == "zstd")
      fail("zstd is not read; in Tiled's map properties, choose the layer format CSV");
    if (!layer.field("compression").empty()) bytes = inflated(bytes, 4 * cells);
    tiles.resize(bytes.size() / 4);
    for (std::size_t i = 0; i < tiles.size(); ++i)
      tiles[i] = static_cast<std::uint32_t>(unsigned_at(bytes.substr(4 * i, 4), false));
  } else {
    tiles = tiles_of_text(layer.field("data"));
  }
  if (tiles.size() != cells)
    fail("the layer has {} tiles, but its size is {}x{}", tiles.size(), layer.side("width"),
         layer.side("height"));
  // The highest bits flip and turn a tile.
  for (std::uint32_t& tile : tiles) tile &= 0x0fffffff;
  return tiles;
}

bool is_named_for_walls(const Layer& layer) {
  const std::string name = lower_case(layer.field("name"));
  const auto has_any = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](auto word) { return name.find(word) != std::string::npos; });
  };
  const bool is_denial = name.starts_with("no") && !name.starts_with("nor");
  return has_any({"wall", "colli", "obstacle", "block", "solid", "barrier"}) && !is_denial &&
         !has_any({"shadow", "paper", "unblock", " no ", "_no_", "non-", "non_"});
}

// Each cell has its uppermost tile.
Tiles merged(const std::vector<Layer>& layers) {
  Tiles top;
  for (const Layer& layer : layers) {
    at_place(fmt::format("line {}", layer.line), [&] {
      if (layer.side("width") != layers[0].side("width") || layer.side("height") != layers[0].side("height"))
        fail("the layers differ in size");
      Tiles tiles = tiles_of(layer);
      for (std::size_t i = 0; i < top.size(); ++i) tiles[i] = tiles[i] == 0 ? top[i] : tiles[i];
      top = std::move(tiles);
    });
  }
  return top;
}

Maze maze_of_layers(std::vector<Layer> layers, std::string_view orientation, bool has_objects,
                    ReadOptions options) {
  if (has_objects)
    options.note(
        "passed over the map's objects; if they are walls, draw them as tiles, and if they are the ends, use "
        "--start and --goal");
  if (layers.empty()) fail("line 1: the Tiled map has no layer of tiles");
  if (layers.size() > most_layers)
    fail("line {}: the map is past the limit of {} layers", layers.back().line, most_layers);
  if (orientation == "hexagonal" || orientation == "staggered")
    fail("line 1: the map is {}, and only square cells are read", orientation);
  const bool has_wall_layers =
      options.walls.empty() && std::any_of(layers.begin(), layers.end(), is_named_for_walls);
  if (has_wall_layers) std::erase_if(layers, std::not_fn(is_named_for_walls));
  std::vector<std::string> names;
  names.reserve(layers.size());
  for (const Layer& layer : layers) names.push_back(in_quotes(layer.field("name")));
  if (options.walls.empty() && !has_wall_layers && layers.size() > 1) {
    fail(
        "line {}: the map has the layers {}; name the one with the walls 'walls', or give the wall tiles' "
        "numbers with --walls",
        layers[1].line, fmt::join(names, ", "));
  }
  Tiles tiles = merged(layers);
  if (options.walls.empty() && std::find(tiles.begin(), tiles.end(), 0) != tiles.end()) {
    for (std::uint32_t& tile : tiles) tile = std::min(tile, 1U);
    options.note(fmt::format("read every tile in {} as wall; --walls names the wall tiles' numbers",
                             fmt::join(names, " and ")));
    options.walls.assign(1, '1');
  }
  const std::int64_t width = layers[0].side("width");
  const CellRows rows{width, layers[0].side("height"), [&](int y) {
                        Symbols cells(width, 0);
                        std::transform(tiles.begin() + y * width, tiles.begin() + (y + 1) * width,
                                       cells.begin(), symbol_of_number);
                        return cells;
                      }};
  return maze_of_cells(rows, census_of(rows), options);
}

}  // namespace

std::optional<Maze> parse_tiled_json(const Literals& literals, const ReadOptions& options) {
  std::vector<Layer> layers;
  for (const Literals::Value& type : literals.values) {
    if (type.name != "type" || type.source.text != "tilelayer" || layers.size() > most_layers) continue;
    Layer& layer = layers.emplace_back(Layer{{}, type.source.number});
    for (const Literals::Value& value : literals.values) {
      if (value.scope == type.scope) layer.fields.emplace(value.name, value.source.text);
      if (literals.scopes[value.scope].name == "chunks") layer.fields.emplace("chunks", "");
    }
  }
  if (layers.empty()) return std::nullopt;
  const auto is_objects = [](const Literals::Value& value) { return value.source.text == "objectgroup"; };
  const Literals::Value* orientation = literals.find(1, {"orientation"});
  return maze_of_layers(std::move(layers), orientation != nullptr ? orientation->source.text : "",
                        std::any_of(literals.values.begin(), literals.values.end(), is_objects), options);
}

std::optional<Maze> parse_tmx(std::string_view text, const ReadOptions& options) {
  if (!trim(text.substr(0, 1000)).starts_with('<') ||
      text.substr(0, 1000).find("<map ") == std::string_view::npos)
    return std::nullopt;
  constexpr double bytes_for_a_tag = 200;
  require_memory(static_cast<double>(text.size()) +
                     bytes_for_a_tag * static_cast<double>(std::count(text.begin(), text.end(), '<')),
                 "reading its XML");
  const auto line_at = [&](std::ptrdiff_t offset) {
    const std::string_view before = text.substr(0, offset);
    return 1 + static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n'));
  };
  pugi::xml_document document;
  if (const auto parsed =
          document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
      !parsed)
    fail("line {}: the XML is damaged or cut off: {}", line_at(parsed.offset),
         lower_case(parsed.description()));

  std::vector<Layer> layers;
  std::deque<std::string> tile_lists;
  for (const pugi::xpath_node& found : document.select_nodes("//layer")) {
    if (layers.size() > most_layers) break;
    const pugi::xml_node data = found.node().child("data");
    Layer& layer =
        layers.emplace_back(Layer{{{"data", data.child_value()}}, line_at(found.node().offset_debug())});
    for (const pugi::xml_node node : {found.node(), data}) {
      for (const pugi::xml_attribute attribute : node.attributes())
        layer.fields.emplace(attribute.name(), attribute.value());
    }
    if (data.child("chunk")) layer.fields.emplace("chunks", "");
    if (!data.child("tile")) continue;
    // Each tile is an element, which has no number if it is empty.
    std::string& list = tile_lists.emplace_back();
    for (const pugi::xml_node tile : data.children("tile"))
      list.append(tile.attribute("gid").as_string("0")) += ',';
    layer.fields["data"] = list;
  }
  return maze_of_layers(std::move(layers), document.child("map").attribute("orientation").value(),
                        !document.select_node("//object").node().empty(), options);
}

}  // namespace mazebench::readers
