#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/detail/search/euclidean_search.hpp>
#include <graphdim/graph/dataset.hpp>
#include <graphdim/points/matrix.hpp>
#include <limits>
#include <utility>
#include <vector>

namespace graphdim::detail {

inline matrix<double> all_distances(const dataset& data, const run_options& run) {
  if (data.offers().coordinates && data.given_columns())
    return euclidean_table(data.coordinates(), run);
  matrix<double> table(data.size(), data.size());
  const std::vector<point_index> all = first_indices(data.size());
  data.space()->distances(all, all, table.data(), run);
  return table;
}

/// The spanning trees of many subsamples of one cloud, with the distances measured once. Few points
/// share a table of them all. Many share long lists of neighbours, which leave little to search.
class subsample_trees {
 public:
  subsample_trees(dataset data, const run_options& run) : data_(std::move(data)) {
    if (data_.size() > most_tabled(data_.origin().varying_columns.size())) {
      data_.neighbors(listed_neighbors, run);
      return;
    }
    table_ = all_distances(data_, run);
  }

  /// Of the edges, from short to long.
  std::vector<double> lengths_of_all(const run_options& run) const {
    return lengths_in(data_.tree(run));
  }
  std::vector<double> lengths(std::vector<point_index> members, const run_options& run) const {
    return table_.rows() > 0 ? lengths_by_table(std::move(members))
                             : lengths_in(data_.subset(members, run).tree(run));
  }

 private:
  static constexpr std::size_t listed_neighbors = 32;

  /// A tree from the table costs a step for each pair, and a search more with each column.
  static std::size_t most_tabled(std::size_t columns) {
    return std::min<std::size_t>(500 + 2 * columns, 2000);
  }

  static std::vector<double> lengths_in(const spanning_tree& tree) {
    std::vector<double> lengths(tree.edges().size());
    for (std::size_t i = 0; i < lengths.size(); ++i) lengths[i] = tree.edges()[i].length;
    return lengths;
  }

  /// Prim's algorithm. The points before `left` are outside the tree, at `gaps` from it, and the
  /// point at `left` has just joined.
  std::vector<double> lengths_by_table(std::vector<point_index> points) const {
    std::vector<double> gaps(points.size(), std::numeric_limits<double>::infinity());
    for (std::size_t left = points.size() - 1; left > 0; --left) {
      const double* const from_joined = table_.row(points[left]).data();
      std::size_t nearest = 0;
      double least = std::numeric_limits<double>::infinity();
      for (std::size_t i = 0; i < left; ++i) {
        const double gap = gaps[i] = std::min(gaps[i], from_joined[points[i]]);
        if (gap >= least) continue;
        least = gap;
        nearest = i;
      }
      std::swap(points[nearest], points[left - 1]);
      std::swap(gaps[nearest], gaps[left - 1]);
    }
    gaps.pop_back();
    std::sort(gaps.begin(), gaps.end());
    return gaps;
  }

  dataset data_;
  matrix<double> table_;
};

}  // namespace graphdim::detail
