#pragma once

#include <cstddef>
#include <graphdim/detail/search/graphs.hpp>
#include <graphdim/detail/search/pairwise/pairwise_searcher.hpp>
#include <graphdim/graph/space.hpp>
#include <graphdim/inputs/detail/recovered_coordinates.hpp>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// Rows known only by their distances.
class pairwise_space final : public space {
 public:
  struct source {
    row_distance distance;
    bool euclidean = false;
    int threads = 0;  ///< For `coordinates`, which has no options of its own.
  };

  pairwise_space(std::shared_ptr<const source> distances, std::vector<point_index> rows)
      : source_(std::move(distances)), rows_(std::move(rows)) {}

  std::string description() const override {
    return source_->euclidean ? "Euclidean distances without coordinates"
                              : "distances that are not Euclidean";
  }
  abilities offers() const override {
    return {.neighbor_identities = true,
            .any_distance = true,
            .tree = true,
            .locally_euclidean = source_->euclidean};
  }
  std::size_t size() const override { return rows_.size(); }

  double distance(std::size_t i, std::size_t j) const override {
    return source_->distance(rows_[i], rows_[j]);
  }
  neighbor_graph neighbors(std::size_t k, const run_options& run) const override {
    neighbor_graph graph = search_graph(pairwise_searcher(source_->distance, rows_), {.k = k}, run);
    for (std::size_t i = 0; i < size(); ++i)
      require_apart(i, graph.neighbors(i)[0], graph.distances(i)[0]);
    return graph;
  }
  neighbor_graph query(std::span<const point_index> queries, std::span<const point_index> among,
                       std::size_t k, const run_options& run) const override {
    const std::vector<point_index> from = rows_of(queries);
    return search_graph(pairwise_searcher(source_->distance, rows_of(among)),
                        {.k = k, .query_rows = from}, run);
  }
  spanning_tree tree(const neighbor_graph* known, const run_options& run) const override {
    if (size() < 2) return {size(), {}};
    spanning_tree tree =
        tree_from_long_lists(pairwise_searcher(source_->distance, rows_), known, run);
    for (const edge& e : tree.edges()) require_apart(e.from, e.to, e.length);
    return tree;
  }
  std::shared_ptr<const space> subset(std::span<const point_index> points) const override {
    return std::make_shared<pairwise_space>(source_, rows_of(points));
  }
  point_block coordinates() const override {
    if (!source_->euclidean) return space::coordinates();
    const coordinate_recovery recovery(source_->distance, rows_, {.threads = source_->threads});
    require<unsupported_input>(
        recovery.is_consistent(), "these distances are Euclidean on a small sample but not on ",
        "all the rows; choose a method that uses distances alone, such as mle or twonn");
    return point_block(recovery.coordinates());
  }

 private:
  /// Rows at distance 0 were merged if they were true copies.
  void require_apart(std::size_t i, std::size_t j, double length) const {
    require(length > 0 || rows_[i] == rows_[j], "rows ", rows_[i], " and ", rows_[j],
            " are at distance 0, yet differ in their distances to others; remove one of them");
  }

  std::vector<point_index> rows_of(std::span<const point_index> points) const {
    std::vector<point_index> rows;
    for (const point_index i : points) rows.push_back(rows_[i]);
    return rows;
  }

  std::shared_ptr<const source> source_;
  std::vector<point_index> rows_;
};

}  // namespace graphdim::detail
