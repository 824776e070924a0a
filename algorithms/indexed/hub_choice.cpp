#include "mazebench/algorithms/indexed/hub_choice.hpp"

#include <cmath>
#include <queue>
#include <utility>

namespace mazebench::inline algorithms {
namespace {

// The sample's trees in one array, in depth-first order, so that each subtree is a range.
class Forest {
 public:
  Forest(const std::vector<SearchTree>& trees, Node nodes) : scores_(nodes), last_of_(nodes, no_node) {
    std::vector<std::uint32_t> first{0};
    for (const SearchTree& tree : trees) first.push_back(first.back() + tree.branches.size());
    twigs_.resize(first.back());
    in_pieces(trees.size(), 1, [&](std::size_t i, std::size_t) { plant(trees[i], first[i]); });
    for (std::uint32_t place = 0; place < twigs_.size(); ++place) {
      Twig& twig = twigs_[place];
      twig.earlier = std::exchange(last_of_[twig.node], place);
      scores_[twig.node] += worth(twig.uncovered);
    }
  }

  std::uint64_t score(Node node) const { return scores_[node]; }

  // Takes away the paths through the node.
  void cover(Node node) {
    for (std::uint32_t place = last_of_[node]; place != no_node; place = twigs_[place].earlier) {
      const std::uint32_t paths = twigs_[place].uncovered;
      if (paths == 0) continue;
      for (std::uint32_t above = twigs_[place].parent; above != no_node; above = twigs_[above].parent)
        set_uncovered(twigs_[above], twigs_[above].uncovered - paths);
      for (std::uint32_t below = place; below < twigs_[place].end;) {
        const bool is_bare = twigs_[below].uncovered == 0;
        set_uncovered(twigs_[below], 0);
        below = is_bare ? twigs_[below].end : below + 1;
      }
    }
  }

 private:
  struct Twig {
    Node node;
    std::uint32_t parent;
    std::uint32_t end;        // of its subtree
    std::uint32_t uncovered;  // paths from the root that run through it
    std::uint32_t earlier;    // the same node in another tree
  };

  // Counted in full, the paths of one tree would make a hub of whatever lies near its root.
  static std::uint64_t worth(std::uint32_t paths) {
    return static_cast<std::uint64_t>(16 * std::sqrt(paths));
  }

  void set_uncovered(Twig& twig, std::uint32_t paths) {
    scores_[twig.node] -= worth(twig.uncovered) - worth(paths);
    twig.uncovered = paths;
  }

  void plant(const SearchTree& tree, std::uint32_t first) {
    const auto& branches = tree.branches;
    std::vector<std::uint32_t> sizes(branches.size(), 1);
    for (std::size_t i = branches.size(); i-- > 1;) sizes[branches[i].parent] += sizes[i];
    std::vector<std::uint32_t> places(branches.size(), first);
    for (std::size_t i = 0; i < branches.size(); ++i) {
      const std::uint32_t parent = i == 0 ? no_node : places[branches[i].parent];
      // A subtree's end moves on as its children are placed.
      if (i > 0) places[i] = std::exchange(twigs_[parent].end, twigs_[parent].end + sizes[i]);
      twigs_[places[i]] = {branches[i].node, parent, places[i] + 1, sizes[i], no_node};
    }
  }

  std::vector<Twig> twigs_;
  std::vector<std::uint64_t> scores_;
  std::vector<std::uint32_t> last_of_;
};

}  // namespace

std::vector<Node> choose_hubs(const std::vector<SearchTree>& sample, const std::vector<Node>& candidates,
                              Node nodes, std::size_t count) {
  Forest forest(sample, nodes);
  // Scores only fall, so an entry that is still right when it comes up is the best. Ties go by the order
  // given.
  std::priority_queue<std::pair<std::uint64_t, std::size_t>> queue;
  for (std::size_t i = 0; i < candidates.size(); ++i) queue.emplace(forest.score(candidates[i]), i);
  std::vector<Node> hubs;
  while (hubs.size() < count) {
    const auto [score, i] = queue.top();
    queue.pop();
    if (score != forest.score(candidates[i])) {
      queue.emplace(forest.score(candidates[i]), i);
    } else {
      hubs.push_back(candidates[i]);
      forest.cover(candidates[i]);
    }
  }
  return hubs;
}

}  // namespace mazebench::inline algorithms
