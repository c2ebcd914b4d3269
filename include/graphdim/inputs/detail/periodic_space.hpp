#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/search/metric/edge_repair.hpp>
#include <graphdim/inputs/detail/metric_space.hpp>
#include <graphdim/points/matrix.hpp>
#include <memory>
#include <numbers>
#include <span>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// The Euclidean norm in a periodic box. Unlike the other metrics it is locally Euclidean, so it
/// has coordinates, and the Euclidean search can do most of its work.
class periodic_space final : public metric_space {
 public:
  /// A column is `closed` if the data go all the way round it.
  periodic_space(point_block wrapped, std::vector<double> periods, std::vector<bool> closed)
      : metric_space(std::move(wrapped),
                     column_metric::periodic<column_norm::euclidean>(std::move(periods)),
                     "a periodic box"),
        closed_(std::move(closed)) {}

  abilities offers() const override {
    abilities offered = metric_space::offers();
    offered.locally_euclidean = true;
    return offered;
  }

  neighbor_graph neighbors(std::size_t k, const run_options& run) const override {
    if (!has_few_edge_points(points(), k)) return metric_space::neighbors(k, run);
    return neighbors_by_edge_repair(metric(), points(), k, run);
  }
  spanning_tree tree(const neighbor_graph* known, const run_options& run) const override {
    const std::size_t k = tree_list_length(size());
    if (size() < 2 || (known && known->k() >= k) || !has_few_edge_points(points(), k))
      return metric_space::tree(known, run);
    const neighbor_graph lists = neighbors(k, run);
    return metric_space::tree(&lists, run);
  }
  std::shared_ptr<const space> subset(std::span<const point_index> chosen) const override {
    return std::make_shared<periodic_space>(points().select(chosen), metric().periods(), closed_);
  }

  /// A closed column becomes a circle of that circumference. Others are already cut at their gap.
  point_block coordinates() const override {
    const std::size_t columns = points().columns();
    const auto circles = static_cast<std::size_t>(std::count(closed_.begin(), closed_.end(), true));
    matrix<double> embedded(size(), columns + circles);
    for (std::size_t i = 0; i < size(); ++i) {
      for (std::size_t c = 0, spare = columns; c < columns; ++c) {
        const double x = points()(i, c);
        const double radius = metric().periods()[c] / (2 * std::numbers::pi);
        embedded(i, c) = closed_[c] ? radius * std::sin(x / radius) : x;
        if (closed_[c]) embedded(i, spare++) = radius * std::cos(x / radius);
      }
    }
    return point_block(std::move(embedded));
  }

 private:
  std::vector<bool> closed_;
};

}  // namespace graphdim::detail
