#include "mazebench/grid/readers/text/unread.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "mazebench/common/text.hpp"

namespace mazebench::readers {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::size_t offset;
  std::string_view bytes;
  std::string_view kind;
  std::string_view advice;
};

constexpr std::string_view save_as_png = "save it as PNG";
constexpr std::string_view save_as_array = "save the maze alone, as .npy or CSV";
constexpr std::string_view draw_the_walls = "use a drawing of the maze, with posts and dashes";

constexpr std::array<Signature, 14> signatures{{
    {8, "WEBPVP8", "a WebP picture", save_as_png},
    {0, "II*\0"sv, "a TIFF picture", save_as_png},
    {0, "MM\0*"sv, "a TIFF picture", save_as_png},
    {4, "ftyp", "a HEIC or AVIF picture, or a video", save_as_png},
    {0, "%PDF-", "a PDF document", "save its page as PNG"},
    {0, "PK\3\4", "a zip archive, such as .npz or .xlsx", save_as_array},
    {0, "\x1f\x8b", "a gzip archive", "unpack it first"},
    {0, "\x80\2", "a Python pickle", save_as_array},
    {0, "\x80\3", "a Python pickle", save_as_array},
    {0, "\x80\4", "a Python pickle", save_as_array},
    {0, "\x80\5", "a Python pickle", save_as_array},
    {0, "MATLAB ", "a MATLAB file", save_as_array},
    {0, "\x89HDF", "an HDF5 file", save_as_array},
    {0, "version https://git-lfs", "a Git LFS pointer", "get the file itself with 'git lfs pull'"},
}};

[[noreturn]] void refuse(std::string_view place, std::string_view kind, std::string_view advice) {
  fail("{}: this is {}, which is not read; {}", place, kind, advice);
}

// A byte for each of 16x16 or 32x32 rooms, with a bit for each wall.
bool is_micromouse_bytes(std::string_view bytes) {
  return (bytes.size() == 256 || bytes.size() == 1024) &&
         std::all_of(bytes.begin(), bytes.end(), [](char c) { return (c & 0xf0) == 0; });
}

// A line for each room: x, y, and a 0 or 1 for each side. No two lines have one room.
bool is_micromouse_list(const Lines& lines) {
  std::vector<std::pair<int, int>> rooms;
  for (const Line& line : std::span(lines).first(std::min<std::size_t>(lines.size(), 4096))) {
    const std::vector<std::string_view> words = split_words(line.text.substr(0, 100));
    const auto is_bit = [](std::string_view word) { return word == "0" || word == "1"; };
    if (words.size() != 6 || !std::all_of(words.begin() + 2, words.end(), is_bit)) return false;
    rooms.emplace_back(to_integer<int>(words[0]).value_or(-1), to_integer<int>(words[1]).value_or(-1));
  }
  std::sort(rooms.begin(), rooms.end());
  return rooms.size() > 4 && rooms[0] == std::pair(0, 0) &&
         std::adjacent_find(rooms.begin(), rooms.end()) == rooms.end();
}

}  // namespace

void refuse_unread_bytes(std::string_view bytes) {
  for (const auto& [offset, start, kind, advice] : signatures) {
    if (bytes.size() > offset && bytes.substr(offset).starts_with(start)) refuse("byte 1", kind, advice);
  }
  if (is_micromouse_bytes(bytes)) refuse("byte 1", "a micromouse wall list", draw_the_walls);
}

void refuse_unread_lines(const Lines& lines) {
  const std::string place = fmt::format("line {}", lines[0].number);
  std::string head;
  for (const Line& line : std::span(lines).first(std::min<std::size_t>(lines.size(), 20)))
    head += lower_case(trim(line.text.substr(0, 500))) + '\n';
  const auto has = [&](std::string_view text) { return head.find(text) != std::string::npos; };
  if (head.starts_with('<') && has("<svg")) refuse(place, "an SVG drawing", save_as_png);
  if (head.starts_with('<') && has("<html")) refuse(place, "a web page", "download the maze's own file");
  if (head.starts_with("<?xml")) refuse(place, "XML other than a Tiled map", "save the maze as CSV or PNG");
  if (head.starts_with("%%matrixmarket") || has("\np sp ") || head.starts_with("p sp "))
    fail("{}: this is a graph, and holds no grid", place);
  if (head.starts_with("version 1") && has(".map"))
    fail("{}: this is a scenario, and holds no grid; measure it with run --scenarios", place);
  if (is_micromouse_list(lines)) refuse(place, "a micromouse wall list", draw_the_walls);
}

}  // namespace mazebench::readers
