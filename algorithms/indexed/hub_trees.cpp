#include "mazebench/algorithms/indexed/hub_trees.hpp"

#include <numeric>

#include "mazebench/algorithms/indexed/hub_choice.hpp"
#include "mazebench/grid/random.hpp"

namespace mazebench::inline algorithms {
namespace {

class Labeller {
 public:
  Labeller(const Lists<Link>& core, std::uint64_t most_work, std::uint64_t most_entries)
      : core_(core),
        most_work_(most_work),
        most_entries_(most_entries),
        labels_(core.size()),
        rank_(core.size(), no_node),
        candidates_(core.size()) {
    std::iota(candidates_.begin(), candidates_.end(), 0);
  }

  // Each pass takes a new sample of the uncovered paths, and doubles the hubs. False if it gave up.
  bool run() {
    while (!candidates_.empty() && is_within_budget()) {
      const std::size_t count = std::min(candidates_.size(), std::max<std::size_t>(16, hub_trees_.size()));
      const std::uint64_t earlier_entries = entries_;
      const auto sample = take_sample();
      const std::vector<Node> hubs = choose_hubs(sample, candidates_, core_.size(), count);
      for (std::span<const Node> left = hubs; !left.empty() && is_within_budget();) {
        // Hubs of one batch cannot cut off each other's searches, so a batch is small beside those before it.
        const std::size_t batch = std::min(left.size(), std::max<std::size_t>(4, hub_trees_.size() / 8));
        add_hubs(left.first(batch));
        left = left.subspan(batch);
      }
      // Each later pass is likely to add about half as much as this one.
      const int later_passes = std::bit_width(core_.size() / std::max<std::size_t>(hub_trees_.size(), 1)) - 1;
      if (earlier_entries > 0 && entries_ + (entries_ - earlier_entries) * later_passes / 2 > most_entries_)
        return false;
      std::erase_if(candidates_, [&](Node node) { return rank_[node] != no_node; });
    }
    return is_within_budget();
  }

  std::vector<SearchTree> trees() && { return std::move(hub_trees_); }

 private:
  bool is_within_budget() const {
    return !has_overflowed_ && work_ <= most_work_ && entries_ <= most_entries_;
  }

  std::vector<SearchTree> grow_trees(std::span<const Node> roots) {
    std::vector<SearchTree> trees(roots.size());
    in_pieces(roots.size(), 1 + roots.size() / 256, [&](std::size_t begin, std::size_t end) {
      searches_.lend(
          [&](PrunedSearch& search) {
            for (std::size_t i = begin; i < end; ++i) trees[i] = search.grow(core_, labels_, rank_, roots[i]);
          },
          core_.size());
    });
    for (const SearchTree& tree : trees) {
      work_ += tree.work;
      has_overflowed_ = has_overflowed_ || tree.has_overflowed;
    }
    return trees;
  }

  std::vector<SearchTree> take_sample() {
    const std::size_t wanted = std::size_t{16} * core_.size();
    random_.shuffle(candidates_);
    std::vector<SearchTree> sample;
    for (std::size_t branches = 0;
         branches < wanted && sample.size() < candidates_.size() && is_within_budget();) {
      // No more roots than should fill the sample, to judge by the trees so far.
      const std::size_t missing =
          sample.empty() ? 0 : std::min(4 * sample.size(), (wanted - branches) * sample.size() / branches);
      const std::size_t count =
          std::min(std::max<std::size_t>(missing, 4), candidates_.size() - sample.size());
      for (SearchTree& tree : grow_trees(std::span(candidates_).subspan(sample.size(), count))) {
        branches += tree.branches.size();
        sample.push_back(std::move(tree));
      }
    }
    return sample;
  }

  void add_hubs(std::span<const Node> hubs) {
    const auto first_rank = static_cast<Node>(hub_trees_.size());
    for (Node i = 0; i < hubs.size(); ++i) rank_[hubs[i]] = first_rank + i;
    for (SearchTree& tree : grow_trees(hubs)) {
      for (const SearchTree::Branch& branch : tree.branches)
        labels_[branch.node].push_back(branch.cost << tag_bits | hub_trees_.size());
      entries_ += tree.branches.size();
      hub_trees_.push_back(std::move(tree));
    }
  }

  const Lists<Link>& core_;
  std::uint64_t most_work_;
  std::uint64_t most_entries_;
  GrowingLabels labels_;
  std::vector<Node> rank_;
  std::vector<Node> candidates_;
  std::vector<SearchTree> hub_trees_;  // by rank
  Workspaces<PrunedSearch> searches_;
  Random random_{1};
  std::uint64_t work_ = 0;
  std::uint64_t entries_ = 0;
  bool has_overflowed_ = false;
};

}  // namespace

std::optional<std::vector<SearchTree>> grow_hub_trees(const Lists<Link>& core, std::uint64_t most_work,
                                                      std::uint64_t most_entries) {
  if (2 * Cost{core.size()} > tag_mask) return std::nullopt;
  Labeller labeller(core, most_work, most_entries);
  return labeller.run() ? std::optional(std::move(labeller).trees()) : std::nullopt;
}

}  // namespace mazebench::inline algorithms
