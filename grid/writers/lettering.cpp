#include "mazebench/grid/writers/lettering.hpp"

#include <map>

namespace mazebench::inline grid {

void draw_text(Image& image, Point corner, std::string_view text, int dot, Pixel colour) {
  // An octal digit is a row of three dots, from the top down: 075557 is ###, #.#, #.#, #.#, ###.
  static const std::map<char, int> shapes{
      {'0', 075557}, {'1', 026227}, {'2', 071747}, {'3', 071717}, {'4', 055711}, {'5', 074717}, {'6', 074757},
      {'7', 071111}, {'8', 075757}, {'9', 075717}, {'.', 000002}, {'+', 002720}, {'-', 000700}, {'_', 000007},
      {',', 000024}, {':', 002020}, {'=', 007070}, {'a', 025755}, {'b', 065656}, {'c', 034443}, {'d', 065556},
      {'e', 074647}, {'f', 074644}, {'g', 034553}, {'h', 055755}, {'i', 072227}, {'j', 011152}, {'k', 055655},
      {'l', 044447}, {'m', 057755}, {'n', 065555}, {'o', 025552}, {'p', 065644}, {'q', 025563}, {'r', 065655},
      {'s', 034216}, {'t', 072222}, {'u', 055557}, {'v', 055552}, {'w', 055775}, {'x', 055255}, {'y', 055222},
      {'z', 071247}, {'(', 012221}, {')', 042224}, {';', 002024}};
  for (const char letter : text) {
    const int shape = shapes.contains(letter) ? shapes.at(letter) : 0;
    for (int y = 0; y < 5 * dot; ++y) {
      for (int x = 0; x < 3 * dot; ++x) {
        const Point at = corner + Point{x, y};
        const bool is_inside = at.x >= 0 && at.x < image.width && at.y < image.height;
        if (is_inside && (shape >> (14 - y / dot * 3 - x / dot) & 1) != 0) image.at(at.x, at.y) = colour;
      }
    }
    corner.x += letter_size.x * dot;
  }
}

}  // namespace mazebench::inline grid
