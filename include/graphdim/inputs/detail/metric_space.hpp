#pragma once

#include <cmath>
#include <cstddef>
#include <graphdim/graph/dataset.hpp>
#include <graphdim/inputs/detail/edge_repair.hpp>
#include <graphdim/inputs/detail/tile_search.hpp>
#include <graphdim/inputs/detail/tree_by_search.hpp>
#include <memory>
#include <span>
#include <string>
#include <utility>

namespace graphdim::detail {

/// Coordinates under a `Metric` of tile_kernels.hpp, which also has a `description`. One that is
/// locally Euclidean has `periods` and `embed(points)`.
template <class Metric>
class metric_space final : public space {
 public:
  metric_space(point_block points, Metric metric)
      : points_(std::move(points)), metric_(std::move(metric)) {}

  std::string description() const override { return Metric::description; }
  abilities offers() const override {
    return {.neighbor_identities = true,
            .any_distance = true,
            .tree = true,
            .locally_euclidean = embeds};
  }
  std::size_t size() const override { return points_.rows(); }

  double distance(std::size_t i, std::size_t j) const override {
    return points_.visit([&](auto view) {
      double sum = 0;
      for (std::size_t c = 0; c < view.columns(); ++c) {
        const double difference = std::abs(static_cast<double>(view(i, c)) - view(j, c));
        metric_.add(sum, difference, difference, c);
      }
      return metric_.length(sum);
    });
  }
  neighbor_graph neighbors(std::size_t k, const run_options& run) const override {
    if constexpr (embeds) {
      if (has_few_edge_points(points_, k))
        return neighbors_by_edge_repair(metric_, points_, k, run);
    }
    return metric_neighbors(metric_, points_, nullptr, k, run);
  }
  neighbor_graph query(std::span<const point_index> queries, std::span<const point_index> among,
                       std::size_t k, const run_options& run) const override {
    const point_block from = points_.select(queries);
    return metric_neighbors(metric_, points_.select(among), &from, k, run);
  }
  spanning_tree tree(const neighbor_graph* known, const run_options& run) const override {
    return tree_by_search::build(*this, known, run);
  }
  std::shared_ptr<const space> subset(std::span<const point_index> points) const override {
    return std::make_shared<metric_space>(points_.select(points), metric_);
  }
  point_block coordinates() const override {
    if constexpr (embeds) {
      return metric_.embed(points_);
    } else {
      return space::coordinates();
    }
  }

 private:
  static constexpr bool embeds = requires { &Metric::embed; };
  point_block points_;
  Metric metric_;
};

template <class Metric>
dataset under_metric(distinct_points found, Metric metric) {
  return {std::make_shared<metric_space<Metric>>(std::move(found.points), std::move(metric)),
          std::move(found.origin)};
}

}  // namespace graphdim::detail
