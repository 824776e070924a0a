#include "mazebench/algorithms/indexed/routes.hpp"

namespace mazebench::inline algorithms {

Routes::Routes(const Hierarchy& hierarchy, Moves moves)
    : moves_(moves), routes_(hierarchy.links.items.size()) {
  const Lists<Link>& links = hierarchy.links;
  const auto place_of = [&](Node from, Node to) {
    const std::span<const Link> list = links.of(from);
    return links.place_of(
        *std::find_if(list.begin(), list.end(), [&](const Link& link) { return link.to == to; }));
  };
  in_pieces(links.size(), 1024, [&](Node begin, Node end) {
    for (Node node = begin; node < end; ++node) {
      for (const Link& link : links.of(node)) {
        const Point apart = hierarchy.cells[link.to] - hierarchy.cells[node];
        routes_[links.place_of(link)] =
            link.via == no_node
                ? Route::of_leg(apart, moves)
                : Route{0, Route::shortcut, place_of(link.via, node), place_of(link.via, link.to)};
      }
    }
  });
  // A shortcut comes after its halves.
  for (Route& route : routes_) {
    if (route.kind == Route::shortcut) route.steps = routes_[route.first].steps + routes_[route.second].steps;
  }
}

void Routes::store_links(std::vector<bool> wanted, std::size_t most_cells) {
  std::vector<Route> placed = routes_;
  std::vector<std::uint32_t> outermost;
  std::size_t cells = PathWriter::block;
  for (std::uint32_t link = routes_.size(); link-- > 0;) {
    const Route& route = routes_[link];
    Route& own = placed[link];
    if (!wanted[link] || route.kind != Route::shortcut) continue;
    wanted[route.first] = wanted[route.second] = true;
    if (own.kind == Route::shortcut) {
      if (cells + route.steps >= most_cells) continue;
      own = {route.steps, Route::ascending, static_cast<std::uint32_t>(cells), 0};
      cells += route.steps + 1;
      outermost.push_back(link);
    }
    // Both halves start in the middle.
    const bool ascends = own.kind == Route::ascending;
    const std::uint32_t to_middle = routes_[route.first].steps;
    const std::uint32_t middle = ascends ? own.first + to_middle : own.first - to_middle;
    for (const auto& [half, goes_up] : {std::pair(route.first, !ascends), std::pair(route.second, ascends)}) {
      if (placed[half].kind < Route::ascending)
        placed[half] = {routes_[half].steps, goes_up ? Route::ascending : Route::descending, middle, 0};
    }
  }

  cells_.resize(cells + PathWriter::block);
  in_pieces(outermost.size(), 1 + outermost.size() / 512, [&](std::size_t begin, std::size_t end) {
    for (const std::uint32_t link : std::span(outermost).subspan(begin, end - begin))
      store_at(placed[link].first, path_along({}, {&routes_[link], 1}));
  });
  routes_ = std::move(placed);
}

std::uint32_t Routes::store(std::span<const Route> routes) {
  const Path path = path_along({}, routes);
  const auto place = static_cast<std::uint32_t>(cells_.size() - PathWriter::block);
  cells_.resize(cells_.size() + path.size());
  store_at(place, path);
  return place;
}

// Only the differences between the cells matter, so the path may start anywhere.
void Routes::store_at(std::uint32_t place, const Path& path) {
  std::transform(path.begin(), path.end(), &cells_[place], [](Point cell) {
    return StoredCell{static_cast<std::uint16_t>(cell.x), static_cast<std::uint16_t>(cell.y)};
  });
}

void Routes::write(Route route, PathWriter& writer) const {
  for (; route.kind == Route::shortcut; route = routes_[route.second])
    write(routes_[route.first].reversed(), writer);
  if (route.kind == Route::leg) {
    writer.add_leg({static_cast<int>(route.first), static_cast<int>(route.second)});
  } else {
    writer.add_stored(&cells_[route.first], route.steps, route.kind == Route::ascending);
  }
}

Path Routes::path_along(Point start, std::span<const Route> routes) const {
  std::size_t steps = 0;
  for (const Route& route : routes) {
    steps += route.steps;
    if (route.kind >= Route::ascending) __builtin_prefetch(&cells_[route.first]);
  }
  PathWriter writer(start, steps, moves_);
  for (const Route& route : routes) write(route, writer);
  return std::move(writer).finish();
}

}  // namespace mazebench::inline algorithms
