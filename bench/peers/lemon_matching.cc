// Prints the size of a maximum matching of an edge list, and the seconds that LEMON takes to find it.
// Usage: lemon_matching FILE VERTICES, where the vertices are numbered from 0.
#include <chrono>
#include <fstream>
#include <iostream>
#include <string>

#include <lemon/matching.h>
#include <lemon/smart_graph.h>

int main(int count, char **arguments) {
  if (count != 3) return 2;
  lemon::SmartGraph graph;
  for (int left = std::stoi(arguments[2]); left > 0; --left) graph.addNode();
  std::ifstream file(arguments[1]);
  for (int one, other; file >> one >> other;)
    if (one != other) graph.addEdge(graph.nodeFromId(one), graph.nodeFromId(other));
  const auto start = std::chrono::steady_clock::now();
  lemon::MaxMatching<lemon::SmartGraph> matching(graph);
  matching.run();
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
  std::cout << matching.matchingSize() << ' ' << seconds.count() << '\n';
}
