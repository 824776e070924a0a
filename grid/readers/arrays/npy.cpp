// NumPy's .npy: a header that is a Python literal, and then the array's bytes.
#include <bit>
#include <cmath>

#include "mazebench/common/text.hpp"
#include "mazebench/grid/readers/arrays/bytes.hpp"
#include "mazebench/grid/readers/arrays/literal_scan.hpp"
#include "mazebench/grid/readers/costs.hpp"
#include "mazebench/grid/readers/readers.hpp"
#include "mazebench/grid/readers/text/cell_rows.hpp"

namespace mazebench::readers {
namespace {

double half_float(std::uint64_t bits) {
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const double fraction = static_cast<double>(bits & 1023) / 1024;
  const double size = exponent == 31  ? HUGE_VAL
                      : exponent == 0 ? std::ldexp(fraction, -14)
                                      : std::ldexp(1 + fraction, exponent - 15);
  return bits >> 15 != 0 ? -size : size;
}

// As NumPy writes it, such as "<i8".
struct ItemType {
  explicit ItemType(std::string_view text) {
    if (text.find('O') != std::string_view::npos)
      fail(
          "byte 11: the array holds pickled Python objects, which are never loaded; save it as numbers, with "
          ".astype(int)");
    const std::vector<std::string_view> known = split_words("b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8 S1 U1");
    if (text.empty() || std::find(known.begin(), known.end(), text.substr(1)) == known.end())
      fail("byte 11: the array's type {} is not read; save numbers, truth values or single characters",
           in_quotes(text));
    big_endian = text[0] == '>';
    kind = text[1];
    bytes = kind == 'U' ? 4 : text[2] - '0';
  }

  bool is_number() const { return kind == 'u' || kind == 'i' || kind == 'f'; }

  double number_of(std::string_view item) const {
    const std::uint64_t bits = unsigned_at(item, big_endian);
    const int unused = 64 - 8 * static_cast<int>(bytes);
    if (kind == 'u') return static_cast<double>(bits);
    if (kind == 'i') return static_cast<double>(static_cast<std::int64_t>(bits << unused) >> unused);
    return bytes == 2   ? half_float(bits)
           : bytes == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                        : std::bit_cast<double>(bits);
  }

  Symbol symbol_of(std::string_view item) const {
    if (is_number()) return symbol_of_number(number_of(item));
    const std::uint64_t bits = unsigned_at(item, big_endian);
    if (kind == 'b') return bits != 0 ? true_symbol : false_symbol;
    return bits == 0 || bits >= false_symbol ? U' ' : static_cast<Symbol>(bits);
  }

  bool big_endian;
  char kind;
  std::size_t bytes;
};

// Height and width. Further axes of length 1 change nothing.
std::vector<std::int64_t> sides_of(std::string_view shape) {
  std::vector<std::int64_t> sides;
  for (const std::string_view word : split_words(shape, " ,L")) sides.push_back(to_integer(word).value_or(0));
  for (std::size_t i = sides.size(); i-- > 0 && sides.size() > 2;) {
    if (sides[i] == 1) sides.erase(sides.begin() + static_cast<std::ptrdiff_t>(i));
  }
  if (sides.size() != 2) {
    fail(
        "byte 11: the array's shape is ({}), but a maze has two axes; if it holds several mazes, save each "
        "to its own file",
        shape.substr(0, 60));
  }
  return sides;
}

}  // namespace

std::optional<Maze> parse_npy(std::string_view bytes, const ReadOptions& options) {
  if (!bytes.starts_with("\x93NUMPY")) return std::nullopt;
  const std::size_t header_begin = bytes.size() > 6 && bytes[6] == 1 ? 10 : 12;
  const std::size_t header_size =
      bytes.size() < header_begin ? 0 : unsigned_at(bytes.substr(8, header_begin - 8), false);
  if (bytes.size() < header_begin + header_size)
    fail("byte {}: the file is cut off in its header", bytes.size());
  const Literals header = scan_literals(bytes.substr(header_begin, header_size));
  const auto field = [&](std::string_view name) {
    const Literals::Value* value = header.find(1, {name});
    if (value == nullptr) fail("byte 11: the header is damaged, or describes a single value");
    return value->source.text;
  };
  const ItemType type(field("descr"));
  const bool by_columns = field("fortranorder") == "True";
  const std::vector<std::int64_t> sides = sides_of(field("shape"));
  const std::int64_t height = sides[0];
  const std::int64_t width = sides[1];
  Grid::check_size(width, height);
  const std::string_view items = bytes.substr(header_begin + header_size);
  if (items.size() < width * height * type.bytes)
    fail("byte {}: the file is cut off; its header promises {}x{} cells", bytes.size(), width, height);
  if (items.substr(width * height * type.bytes).starts_with("\x93NUMPY"))
    fail("byte {}: the file holds two or more arrays; save each maze to its own file",
         bytes.size() - items.size() + width * height * type.bytes + 1);
  const auto item_at = [&](std::int64_t x, std::int64_t y) {
    return items.substr((by_columns ? x * height + y : y * width + x) * type.bytes, type.bytes);
  };
  if (!options.costs.empty()) {
    if (!type.is_number())
      fail("byte 11: costs need an array of numbers, and this one has the type {}",
           in_quotes(field("descr")));
    const auto fill = [&](int y, std::vector<CostCell>& row) {
      for (std::int64_t x = 0; x < width; ++x) row.emplace_back(type.number_of(item_at(x, y)));
    };
    return maze_of_costs({width, height, fill}, options);
  }
  const CellRows rows{width, height, [&](int y) {
                        Symbols cells(width, 0);
                        for (std::int64_t x = 0; x < width; ++x) cells[x] = type.symbol_of(item_at(x, y));
                        return cells;
                      }};
  return maze_of_cells(rows, census_of(rows), options);
}

}  // namespace mazebench::readers
