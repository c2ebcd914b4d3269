#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/graph/neighbor_graph.hpp>
#include <limits>
#include <vector>

namespace graphdim::detail {

/// The k least (distance, index) pairs offered, in whatever order they come.
class nearest_heap {
 public:
  explicit nearest_heap(std::size_t k) : heap_(k, {std::numeric_limits<double>::infinity(), 0}) {}

  /// Anything further is turned down.
  double bound() const { return heap_.front().distance; }

  void offer(double distance, point_index index) {
    const entry candidate{distance, index};
    if (!(candidate < heap_.front())) return;
    std::size_t hole = 0;
    if (is_sorted()) {
      for (; hole + 1 < heap_.size() && candidate < heap_[hole + 1]; ++hole)
        heap_[hole] = heap_[hole + 1];
    } else {
      for (std::size_t child = 1; child < heap_.size(); child = 2 * hole + 1) {
        if (child + 1 < heap_.size() && heap_[child] < heap_[child + 1]) ++child;
        if (!(candidate < heap_[child])) break;
        heap_[hole] = heap_[child];
        hole = child;
      }
    }
    heap_[hole] = candidate;
  }

  void write(neighbor_graph& graph, std::size_t i) && {
    if (!is_sorted()) std::sort(heap_.rbegin(), heap_.rend());
    for (std::size_t j = 0; j < heap_.size(); ++j) {
      graph.distances_to_fill(i)[j] = heap_[heap_.size() - 1 - j].distance;
      graph.neighbors_to_fill(i)[j] = heap_[heap_.size() - 1 - j].index;
    }
  }

 private:
  struct entry {
    double distance;
    point_index index;

    bool operator<(const entry& other) const {
      return distance < other.distance || (distance == other.distance && index < other.index);
    }
  };

  /// A short list is quicker to keep in falling order, which is a heap too.
  bool is_sorted() const { return heap_.size() <= 32; }

  std::vector<entry> heap_;
};

}  // namespace graphdim::detail
