// Searches of one maze side by side, on one scale: as a picture, or as an animation in which they advance
// together.
#pragma once

#include <deque>

#include "mazebench/grid/writers/picture.hpp"

namespace mazebench::inline grid {

class Gallery {
 public:
  static constexpr std::size_t most_panels = 16;

  struct Panel {
    Picture picture;
    std::vector<std::string> lines;  // its name, and what stands under that
  };

  // The number of panels to come decides their size.
  Gallery(const Grid& grid, std::size_t panels, Colouring colouring);

  Panel& add_panel();

  // Throws InputError unless the name ends in .png, .svg or .gif.
  static void check_extension(const std::filesystem::path& path);
  void write(const std::filesystem::path& path) const;

 private:
  // A square of colour and its text, in the legend.
  struct Key {
    Pixel colour;
    std::string text;
  };

  // In pixels.
  struct Layout {
    Point panel;
    Point size;
    int columns;
    int heading;
    int legend_top;

    Point corner_of(std::size_t place) const;
  };

  std::uint64_t most_expansions() const;
  Moment moment_at(std::uint64_t expansions) const { return {expansions, most_expansions(), colouring_}; }
  std::vector<Key> keys() const;
  std::array<std::string, 3> scale_texts() const;
  Layout lay_out() const;
  Image frame(std::uint64_t expansions) const;
  void write_svg(std::ostream& out) const;
  void write_gif(std::ostream& out) const;

  const Grid& grid_;
  int panel_side_;
  Colouring colouring_;
  std::deque<Panel> panels_;
};

}  // namespace mazebench::inline grid
