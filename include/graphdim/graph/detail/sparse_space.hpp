#pragma once

#include <cstddef>
#include <graphdim/detail/search/graphs.hpp>
#include <graphdim/detail/search/sparse/sparse_searcher.hpp>
#include <graphdim/graph/space.hpp>
#include <graphdim/points/sparse_points.hpp>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// Euclidean points that stay sparse. Its graphs are those of their dense form, bit for bit.
class sparse_space final : public space {
 public:
  explicit sparse_space(sparse_points points)
      : all_(std::make_shared<const sparse_points>(std::move(points))),
        members_(first_indices(all_->rows.size())) {}
  sparse_space(std::shared_ptr<const sparse_points> all, std::vector<point_index> members)
      : all_(std::move(all)), members_(std::move(members)) {}

  std::string description() const override { return "sparse Euclidean coordinates"; }
  abilities offers() const override { return abilities::all(); }
  std::size_t size() const override { return members_.size(); }

  double distance(std::size_t i, std::size_t j) const override {
    return sparse_distance(row(i), row(j));
  }
  neighbor_graph neighbors(std::size_t k, const run_options& run) const override {
    return search_graph(sparse_searcher(*all_, members_), {.k = k}, run);
  }
  neighbor_graph query(std::span<const point_index> queries, std::span<const point_index> among,
                       std::size_t k, const run_options& run) const override {
    const std::vector<point_index> from = members_at(queries);
    return search_graph(sparse_searcher(*all_, members_at(among)), {.k = k, .query_rows = from},
                        run);
  }
  spanning_tree tree(const neighbor_graph* known, const run_options& run) const override {
    if (size() < 2) return {size(), {}};
    return tree_from_long_lists(sparse_searcher(*all_, members_), known, run);
  }
  std::shared_ptr<const space> subset(std::span<const point_index> points) const override {
    return std::make_shared<sparse_space>(all_, members_at(points));
  }

  /// A new dense copy on each call. Throws `unsupported_input` if that is too large.
  point_block coordinates() const override {
    const auto read = [this](std::size_t i, sparse_row& out) { out = row(i); };
    return point_source::from_sparse_rows(size(), all_->columns, all_->fits_float, read)
        .block({.threads = 1});
  }

 private:
  const sparse_row& row(std::size_t i) const { return all_->rows[members_[i]]; }

  std::vector<point_index> members_at(std::span<const point_index> points) const {
    std::vector<point_index> chosen(points.size());
    for (std::size_t i = 0; i < chosen.size(); ++i) chosen[i] = members_[points[i]];
    return chosen;
  }

  std::shared_ptr<const sparse_points> all_;
  std::vector<point_index> members_;
};

/// Every row of the source as it is, and then those of `more`.
inline sparse_space sparse_space_of(const point_source& source, const run_options& run,
                                    const point_source* more = nullptr) {
  sparse_points points;
  append_rows(points, source, run);
  if (more != nullptr) append_rows(points, *more, run);
  return sparse_space(std::move(points));
}

}  // namespace graphdim::detail
