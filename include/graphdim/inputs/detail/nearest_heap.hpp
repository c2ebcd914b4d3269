#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/graph/neighbor_graph.hpp>
#include <limits>
#include <tuple>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// The k least (distance, index) pairs offered, in whatever order they come.
class nearest_heap {
 public:
  explicit nearest_heap(std::size_t k) : heap_(k, {std::numeric_limits<double>::infinity(), 0}) {}

  /// Anything further is turned down.
  double bound() const { return heap_.front().first; }

  void offer(double distance, point_index index) {
    const entry candidate{distance, index};
    if (!(candidate < heap_.front())) return;
    std::size_t hole = 0;
    for (std::size_t child = 1; child < heap_.size(); child = 2 * hole + 1) {
      if (child + 1 < heap_.size() && heap_[child] < heap_[child + 1]) ++child;
      if (!(candidate < heap_[child])) break;
      heap_[hole] = heap_[child];
      hole = child;
    }
    heap_[hole] = candidate;
  }

  void write(neighbor_graph& graph, std::size_t i) && {
    std::sort(heap_.begin(), heap_.end());
    for (std::size_t j = 0; j < heap_.size(); ++j)
      std::tie(graph.distances_to_fill(i)[j], graph.neighbors_to_fill(i)[j]) = heap_[j];
  }

 private:
  using entry = std::pair<double, point_index>;
  std::vector<entry> heap_;
};

}  // namespace graphdim::detail
