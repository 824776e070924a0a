// Returns a shortest path under any moves from a maze's skeleton, or says that it cannot.
//
// It looks for a thin maze in the grid: one with pillars and at most a few flaws, either as the grid stands
// or once equal rows and columns are merged. The skeleton of that maze is made when the first query needs it,
// and serves all the rest.
//
// A skeleton counts straight steps through the thin maze. Those are the true lengths under moves 4 with
// nothing merged, and under octile too, since no diagonal gets past a pillar. Otherwise they cannot choose
// between the ways round a loop. But where there is only one way, its cells can be fitted to the moves and
// the widths afterwards.
#pragma once

#include "mazebench/algorithms/parallel/engine/skeleton.hpp"

namespace mazebench::inline algorithms {

// In each template, AnyProbe is Probe or NoProbe.
class Contraction {
 public:
  // The probe, if there is one, hears of the work of the construction.
  Contraction(const Grid& grid, Moves moves, Probe* probe = nullptr);

  // The simplest moves that give the same paths. Among pillars no octile diagonal is legal.
  Moves moves() const { return moves_; }

  // Whether a sample of rows shows a maze with few loops. Only then is a skeleton likely to pay.
  template <class AnyProbe>
  bool looks_like_a_maze(AnyProbe& probe);
  // Whether that sample showed thin walls with pillars, however many the loops.
  bool looks_like_rooms() const { return guess_ && reading_ == Reading::rooms; }
  bool has_skeleton() const { return skeleton_ != nullptr; }

  template <class AnyProbe>
  std::optional<Path> search(Query query, AnyProbe& probe);

 private:
  // A way to see the grid as a thin maze, which a sample supports.
  struct Guess {
    Bands columns;
    Bands rows;
    NodeLayout layout;
  };

  // Under moves 4 a skeleton can also have every cell as a node.
  enum class Reading : std::uint8_t { rooms, merged_rooms, cells, none };

  // The first reading from the current one on that a sample supports, or null.
  const Guess* guess();
  std::optional<Guess> guess_as(Reading reading) const;
  void give_up_reading();
  bool takes_flaws(Reading reading) const;
  bool steps_are_lengths(const Guess& guessed) const;
  bool has_few_loops(const Guess& guessed, std::size_t& work) const;
  template <class AnyProbe>
  void make_skeleton(Query first_query, AnyProbe& probe);

  const Grid& grid_;
  bool has_flawless_pillars_;  // false also if nobody has looked
  Moves moves_;
  Reading reading_ = Reading::rooms;
  std::optional<Guess> guess_;
  std::optional<bool> looks_like_a_maze_;
  std::optional<BandGrid> thin_;
  std::unique_ptr<Skeleton> skeleton_;
};

}  // namespace mazebench::inline algorithms
