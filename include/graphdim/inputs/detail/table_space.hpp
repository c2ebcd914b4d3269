#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/graph/space.hpp>
#include <memory>
#include <span>
#include <string>
#include <utility>

namespace graphdim::detail {

/// Neighbour lists and nothing else. Without `identities` the neighbours' indices are unknown,
/// and each list is filled with its own point's.
class table_space final : public space {
 public:
  table_space(neighbor_graph graph, bool identities, bool euclidean)
      : graph_(std::move(graph)), identities_(identities), euclidean_(euclidean) {}

  std::string description() const override {
    if (!identities_) return "a neighbour table without indices and a full list for every point";
    return euclidean_ ? "a neighbour table" : "a neighbour table not stated to be Euclidean";
  }
  abilities offers() const override {
    return {.neighbor_identities = identities_, .locally_euclidean = euclidean_};
  }
  std::size_t size() const override { return graph_.size(); }
  std::size_t max_neighbors() const override { return graph_.k(); }

  neighbor_graph neighbors(std::size_t /*k*/, const run_options& /*run*/) const override {
    return graph_;
  }
  /// The lists stay those of the full data.
  std::shared_ptr<const space> subset(std::span<const point_index> points) const override {
    neighbor_graph part(points.size(), graph_.k());
    for (point_index i = 0; i < points.size(); ++i) {
      std::ranges::copy(graph_.distances(points[i]), part.distances_to_fill(i).begin());
      std::ranges::fill(part.neighbors_to_fill(i), i);
    }
    return std::make_shared<table_space>(std::move(part), false, euclidean_);
  }

 private:
  neighbor_graph graph_;
  bool identities_;
  bool euclidean_;
};

}  // namespace graphdim::detail
