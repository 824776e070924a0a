#include "mazebench/bench/run/family_picture.hpp"

#include "mazebench/common/hash.hpp"
#include "mazebench/grid/writers/picture.hpp"

namespace mazebench::bench {

std::string picture_file(const std::string& subject) {
  return fmt::format("{}/{}.png", pictures_folder_name, Hash().add(subject).hex());
}

void save_picture(const std::filesystem::path& folder, const Instance& instance, const GridProblem& problem,
                  const Catalog& catalog) {
  const std::filesystem::path file = folder / picture_file(instance.seed ? instance.family : instance.name);
  if (problem.grid.cells() == 0 || std::filesystem::exists(file)) return;
  // A small maze of the family shows its texture, which a large one loses.
  constexpr int sample_side = 65;
  Maze sample;
  try {
    if (instance.seed && instance.file.empty() && std::min(instance.size.x, instance.size.y) > sample_side)
      sample = generate(instance.family, sample_side, sample_side, *instance.seed, catalog.generators);
  } catch (const InputError&) {
    sample = {};
  }
  const bool has_sample = sample.grid.open_cells() > 0;
  Picture picture(has_sample ? sample.grid : problem.grid, 520);
  picture.shade_costs(has_sample ? sample.costs : problem.costs);
  picture.write(file);
}

}  // namespace mazebench::bench
