// A generator and a solver without the harness. Link mazebench::generators and mazebench::algorithms.
#include <mazebench/algorithms/solver.hpp>
#include <mazebench/generators/generator.hpp>

#include <iostream>

int main() {
  const mazebench::Maze maze = mazebench::generate("kruskal", 21, 11, 1);
  const auto solver = mazebench::make_solver("auto", maze.grid);
  const mazebench::Path path = solver->search({maze.starts[0], maze.goals[0]});
  std::cout << path.size() - 1 << " steps\n";
}
