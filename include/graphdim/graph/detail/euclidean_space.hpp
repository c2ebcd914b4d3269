#pragma once

#include <graphdim/detail/search/euclidean_search.hpp>
#include <graphdim/graph/space.hpp>
#include <graphdim/points/distance.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>

namespace graphdim::detail {

class euclidean_space final : public space {
 public:
  explicit euclidean_space(point_block points) : points_(std::move(points)) {}

  std::string description() const override { return "Euclidean coordinates"; }
  abilities offers() const override { return abilities::all(); }
  std::size_t size() const override { return points_.rows(); }

  double distance(std::size_t i, std::size_t j) const override {
    return points_.visit([&](auto view) { return euclidean_distance(view.row(i), view.row(j)); });
  }
  void distances(std::span<const point_index> from, std::span<const point_index> to, double* out,
                 const run_options& run) const override {
    euclidean_distances(points_, from, to, out, run);
  }
  neighbor_graph neighbors(std::size_t k, const run_options& run) const override {
    return euclidean_neighbors(points_, k, run);
  }
  neighbor_graph query(std::span<const point_index> queries, std::span<const point_index> among,
                       std::size_t k, const run_options& run) const override {
    return euclidean_neighbors(points_.select(among), points_.select(queries), k, run);
  }
  spanning_tree tree(const neighbor_graph* known, const run_options& run) const override {
    return euclidean_tree(points_, known, run);
  }
  std::shared_ptr<const space> subset(std::span<const point_index> points) const override {
    return std::make_shared<euclidean_space>(points_.select(points));
  }
  point_block coordinates() const override { return points_; }
  std::optional<point_block> given_columns() const override { return points_; }

 private:
  point_block points_;
};

}  // namespace graphdim::detail
