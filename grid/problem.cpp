#include "mazebench/grid/problem.hpp"

#include <algorithm>
#include <bit>

#include "mazebench/common/hash.hpp"
#include "mazebench/common/text.hpp"
#include "mazebench/grid/task_traits.hpp"

namespace mazebench {
namespace {

constexpr std::array<std::string_view, 2> step_cost_names{"enter", "mean"};

}  // namespace

std::string_view to_string(StepCostRule rule) { return step_cost_names[static_cast<std::size_t>(rule)]; }

std::string_view to_string(TaskKind task) { return traits_of(task).name; }

StepCostRule parse_step_cost(std::string_view text) {
  return parse_choice<StepCostRule>(text, step_cost_names);
}

TaskKind parse_task(std::string_view text) {
  std::array<std::string_view, task_traits.size()> names;
  std::transform(task_traits.begin(), task_traits.end(), names.begin(),
                 [](const TaskTraits& task) { return task.name; });
  return parse_choice<TaskKind>(text, names);
}

std::string terrain_hash(const Grid& grid, const CellCosts& costs) {
  if (costs.empty()) return grid.hash();
  Hash hash;
  hash.add(grid.hash());
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) hash.add(std::bit_cast<std::uint64_t>(costs.at({x, y})));
  }
  return hash.hex();
}

}  // namespace mazebench
