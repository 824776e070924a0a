#include "mazebench/bench/run/family_picture.hpp"

#include "mazebench/common/hash.hpp"
#include "mazebench/grid/writers/picture.hpp"

namespace mazebench::bench {

std::string picture_file(const std::string& subject) {
  return fmt::format("{}/{}.png", pictures_folder_name, Hash().add(subject).hex());
}

void save_picture(const std::filesystem::path& folder, const Instance& instance, const Grid& grid,
                  const Catalog& catalog) {
  const std::filesystem::path file = folder / picture_file(instance.seed ? instance.family : instance.name);
  if (grid.cells() == 0 || std::filesystem::exists(file)) return;
  // A small maze of the family shows its texture, which a large one loses.
  constexpr int sample_side = 65;
  Grid sample;
  try {
    if (instance.seed && std::min(instance.size.x, instance.size.y) > sample_side)
      sample = generate(instance.family, sample_side, sample_side, *instance.seed, catalog.generators).grid;
  } catch (const InputError&) {
    sample = {};
  }
  Picture(sample.open_cells() > 0 ? sample : grid, 520).write(file);
}

}  // namespace mazebench::bench
