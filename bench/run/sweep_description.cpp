#include "mazebench/bench/run/sweep_description.hpp"

#include "mazebench/common/files.hpp"
#include "mazebench/grid/point_text.hpp"

namespace mazebench {

Json describe_sweep(const Sweep& sweep) {
  const auto each = [](const auto& items, auto describe) {
    Json list = Json::array();
    for (const auto& item : items) list.push_back(describe(item));
    return list;
  };
  const auto absolute = [](const std::string& file) { return full_path(file).string(); };
  const auto unless_empty = [](const auto& value) {
    return value == std::decay_t<decltype(value)>{} ? Json() : Json(value);
  };
  return {
      {"generators", sweep.generators},
      {"sizes", each(sweep.sizes, [](Point size) { return fmt::format("{}x{}", size.x, size.y); })},
      {"seeds", sweep.seeds},
      {"random_queries", unless_empty(sweep.random_queries)},
      {"maps", each(sweep.maps, absolute)},
      {"start", sweep.start ? Json(to_string(*sweep.start)) : Json()},
      {"goal", sweep.goal ? Json(to_string(*sweep.goal)) : Json()},
      {"walls", unless_empty(sweep.reading.walls)},
      {"invert", sweep.reading.invert},
      {"scenarios", each(sweep.scenarios, absolute)},
      {"queries", unless_empty(sweep.queries)},
      {"solvers", sweep.solvers},
      {"threads", sweep.threads},
      {"moves", to_string(sweep.moves)},
      {"repetitions", sweep.repetitions},
      {"timeout", sweep.limits.timeout_s},
      {"skip_after_timeout", sweep.skip_after_timeout},
      {"memory_limit", unless_empty(sweep.limits.memory_bytes)},
      {"stack_limit", sweep.limits.stack_bytes},
      {"shard", sweep.shard ? Json(fmt::format("{}/{}", sweep.shard->index, sweep.shard->count)) : Json()},
      {"timing", to_string(sweep.timing)},
      {"trust_published", sweep.trust_published},
      {"farthest", sweep.farthest},
      {"map_folder", sweep.map_folder.empty() ? Json() : Json(absolute(sweep.map_folder))},
      {"build", each(sweep.builds,
                     [&](const OtherBuild& build) { return build.label + "=" + absolute(build.program); })},
      {"weak_scaling", sweep.weak_scaling},
      {"pin", pin_names[static_cast<std::size_t>(sweep.pin)]},
      {"prepare_timeout", unless_empty(sweep.limits.prepare_timeout_s.value_or(0))},
      {"program", each(sweep.programs, [](const Command& program) { return program.text(); })},
      {"cell_size", sweep.reading.cell_size == ReadOptions::find_cell_size
                        ? Json("auto")
                        : unless_empty(sweep.reading.cell_size)},
      {"keep_margin", sweep.reading.keep_margin}};
}

}  // namespace mazebench
