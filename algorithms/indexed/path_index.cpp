#include "mazebench/algorithms/indexed/path_index.hpp"

#include "mazebench/algorithms/indexed/hub_trees.hpp"

namespace mazebench::inline algorithms {
namespace {

constexpr std::size_t link_bytes = sizeof(Link) + sizeof(Route);
constexpr std::size_t entry_bytes = sizeof(Tagged) + sizeof(HubLabels::Way);

// A label's costs have 40 bits, so they are in smaller units. This convergent of sqrt 2 orders two paths as
// the true costs do unless their numbers of diagonals differ by over 2.7 million. No sum that a query forms
// has so many: it has four parts, each of at most 2^40 / 3,880,899.
constexpr Cost narrow_straight = 2'744'210;
constexpr Cost narrow_octile_diagonal = 3'880'899;

Cost narrow_diagonal(Moves moves) {
  return rules_of(moves).is_euclidean ? narrow_octile_diagonal
                                      : diagonal_cost(moves) / straight_cost * narrow_straight;
}

Cost narrow_cost(const PathIndex& index, const Link& link, Moves moves) {
  const Cost steps = index.routes.of(index.hierarchy.links.place_of(link)).steps;
  const Cost diagonals = (link.cost - steps * straight_cost) / (octile_diagonal_cost - straight_cost);
  return steps * narrow_straight + diagonals * (narrow_diagonal(moves) - narrow_straight);
}

// Whether any leg, and then any climb to the core, fits a label's cost.
bool climbs_are_narrow(const PathIndex& index, const Grid& grid, Moves moves) {
  const Hierarchy& hierarchy = index.hierarchy;
  const Cost longest_leg = narrow_straight * (Cost{1} * grid.width() + grid.height());
  std::vector<Cost> longest(hierarchy.links.size(), longest_leg);
  for (Node node = hierarchy.first_core; node-- > 0;) {
    for (const Link& link : hierarchy.links.of(node))
      longest[node] = std::max(longest[node], narrow_cost(index, link, moves) + longest[link.to]);
    if (longest[node] > most_tagged_cost) return false;
  }
  return longest_leg <= most_tagged_cost;
}

// With its nodes numbered from 0.
Lists<Link> narrow_core(const PathIndex& index, Moves moves) {
  const Hierarchy& hierarchy = index.hierarchy;
  Lists<Link> core;
  for (Node node = hierarchy.first_core; node < hierarchy.links.size(); ++node) {
    for (const Link& link : hierarchy.links.of(node))
      core.items.push_back({link.to - hierarchy.first_core, no_node, narrow_cost(index, link, moves)});
    core.first.push_back(core.items.size());
  }
  return core;
}

void add_labels(PathIndex& index, const std::vector<SearchTree>& trees, Moves moves, std::size_t most_cells) {
  Lists<Link>& links = index.hierarchy.links;
  const std::uint32_t lower_links = links.first[index.hierarchy.first_core];
  std::vector<bool> wanted(lower_links, true);
  wanted.resize(links.items.size());
  for (const SearchTree& tree : trees) {
    for (const SearchTree::Branch& branch : std::span(tree.branches).subspan(1))
      wanted[lower_links + branch.link] = true;
  }
  index.routes.store_links(std::move(wanted), most_cells);
  index.labels = lay_out_labels(trees, index.routes, lower_links, most_cells);

  links.first.resize(index.hierarchy.first_core + 1);
  links.items.resize(lower_links);
  in_pieces(lower_links, 1 << 14, [&](std::size_t begin, std::size_t end) {
    for (Link& link : std::span(links.items).subspan(begin, end - begin))
      link.cost = narrow_cost(index, link, moves);
  });
  index.straight = narrow_straight;
  index.diagonal = narrow_diagonal(moves);
  index.kind = PathIndex::Kind::labelled_core;
}

PathIndex build_within(const Grid& grid, Moves moves, const IndexBudget& budget, std::uint64_t dense_nodes) {
  // Places in the index have 32 bits.
  const std::uint64_t bytes = std::min<std::uint64_t>(budget.bytes, sizeof(StoredCell) * UINT32_MAX);
  // Links, labels and stored cells are paid in that order, and each leaves a share to the next.
  std::optional<Hierarchy> hierarchy =
      contract(grid, moves, {budget.contracting, bytes * 3 / 4 / link_bytes, budget.core_nodes, dense_nodes});
  if (!hierarchy) return {};

  PathIndex index{PathIndex::Kind::plain_core, straight_cost, diagonal_cost(moves), std::move(*hierarchy)};
  index.routes = Routes(index.hierarchy, moves);
  const Lists<Link>& links = index.hierarchy.links;
  std::uint64_t left =
      bytes - std::min(bytes, links.items.size() * link_bytes + links.size() * 4 * sizeof(Node));
  // On a large grid, to store each open cell more than twice gains little.
  const auto most_cells = [&] {
    return std::min<std::size_t>(left / sizeof(StoredCell), 2'000'000 + 2 * grid.open_cells());
  };

  std::optional<std::vector<SearchTree>> trees;
  if (climbs_are_narrow(index, grid, moves))
    trees = grow_hub_trees(narrow_core(index, moves), budget.labelling, left * 7 / 8 / entry_bytes);
  if (trees) {
    for (const SearchTree& tree : *trees) left -= tree.branches.size() * entry_bytes;
    add_labels(index, *trees, moves, most_cells());
  } else {
    // To search a large core takes much longer than to write the path, so no cells are stored then.
    const bool is_small = links.size() - index.hierarchy.first_core <= budget.core_nodes;
    index.routes.store_links(std::vector<bool>(links.items.size(), is_small), most_cells());
  }
  return index;
}

}  // namespace

// A grid of any size may take a few seconds and some 50 MiB. Beyond that, both grow as its cells do.
IndexBudget IndexBudget::for_grid(const Grid& grid) {
  const auto cells = static_cast<std::uint64_t>(grid.cells());
  return {.contracting = 250'000'000 + 30 * cells,
          .labelling = 250'000'000 + 10 * cells,
          .bytes = (std::uint64_t{50} << 20) + 48 * cells,
          .core_nodes = 5000};
}

PathIndex PathIndex::build(const Setup& setup) {
  return build(setup.grid, setup.moves, IndexBudget::for_grid(setup.grid));
}

PathIndex PathIndex::build(const Grid& grid, Moves moves, const IndexBudget& budget) {
  if (grid.cells() > Route::most_steps) return {};
  // A graph that needs no climbing answers the quickest, if its labels fit.
  PathIndex index = build_within(grid, moves, budget, 8 * budget.core_nodes);
  const bool is_whole = index.hierarchy.first_core == 0 && index.hierarchy.cells.size() > budget.core_nodes;
  return index.kind == Kind::plain_core && is_whole ? build_within(grid, moves, budget, 0) : std::move(index);
}

}  // namespace mazebench::inline algorithms
