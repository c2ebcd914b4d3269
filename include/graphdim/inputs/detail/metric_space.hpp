#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/detail/search/graphs.hpp>
#include <graphdim/detail/search/metric/metric_searcher.hpp>
#include <graphdim/graph/dataset.hpp>
#include <graphdim/points/distinct_points.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>

namespace graphdim::detail {

/// Coordinates under a distance other than the plain Euclidean one.
class metric_space : public space {
 public:
  metric_space(point_block points, column_metric metric, const char* description)
      : points_(std::move(points)), metric_(std::move(metric)), description_(description) {}

  std::string description() const override { return description_; }
  abilities offers() const override {
    return {.neighbor_identities = true, .any_distance = true, .tree = true};
  }
  std::size_t size() const override { return points_.rows(); }

  double distance(std::size_t i, std::size_t j) const override {
    return metric_.distance(points_, i, j);
  }
  void distances(std::span<const point_index> from, std::span<const point_index> to, double* out,
                 const run_options& run) const override {
    const std::size_t columns = points_.columns();
    const auto tile_at = [](std::span<const point_index> rows, std::size_t first) {
      return rows.subspan(first, std::min(tile_size, rows.size() - first));
    };
    const buffer<tile_column> sources((from.size() / tile_size + 1) * columns);
    for (std::size_t i = 0; i < from.size(); i += tile_size)
      fill_tile(points_, tile_at(from, i), sources.data() + i / tile_size * columns);
    const buffer<tile_column> targets(columns);
    const auto to_points = metric_.kernels(run).to_points;
    for (std::size_t j = 0; j < to.size(); j += tile_size) {
      const auto rows = tile_at(to, j);
      fill_tile(points_, rows, targets.data());
      for (std::size_t i = 0; i < from.size(); ++i) {
        tile_column sums;
        to_points({sources.data() + i / tile_size * columns, columns, metric_.periods().data()},
                  i % tile_size, targets.data(), unbounded, sums);
        for (std::size_t lane = 0; lane < rows.size(); ++lane)
          out[i * to.size() + j + lane] = metric_.length(sums[lane]);
      }
    }
  }
  neighbor_graph neighbors(std::size_t k, const run_options& run) const override {
    return search_graph(metric_searcher(points_, metric_, run), {.k = k}, run);
  }
  neighbor_graph query(std::span<const point_index> queries, std::span<const point_index> among,
                       std::size_t k, const run_options& run) const override {
    const point_block from = points_.select(queries);
    return search_graph(metric_searcher(points_.select(among), metric_, run),
                        {.k = k, .queries = &from}, run);
  }
  spanning_tree tree(const neighbor_graph* known, const run_options& run) const override {
    if (size() < 2) return {size(), {}};
    return tree_from_long_lists(metric_searcher(points_, metric_, run), known, run);
  }
  std::shared_ptr<const space> subset(std::span<const point_index> points) const override {
    return std::make_shared<metric_space>(points_.select(points), metric_, description_);
  }
  std::optional<point_block> given_columns() const override { return points_; }

 protected:
  const point_block& points() const { return points_; }
  const column_metric& metric() const { return metric_; }

 private:
  point_block points_;
  column_metric metric_;
  const char* description_;
};

inline dataset under_metric(distinct_points found, column_metric metric, const char* description) {
  return {std::make_shared<metric_space>(std::move(found.points), std::move(metric), description),
          std::move(found.origin)};
}

}  // namespace graphdim::detail
