#pragma once

#include <array>
#include <cstddef>
#include <graphdim/core/config.hpp>
#include <graphdim/graph/dataset.hpp>
#include <graphdim/points/matrix.hpp>
#include <span>
#include <vector>

// How alike two views of the same rows are, such as two layers of a network. A view is any
// container, or a `dataset` under any distance. Only the order of the distances matters.

namespace graphdim {

struct compare_options {
  std::size_t k = 15;           ///< The neighbours that the overlap compares.
  std::size_t imbalance_k = 1;  ///< The neighbours whose ranks the imbalance averages.
  /// With more rows, the imbalance averages over a random sample of this many. Their neighbours are
  /// still ranked among all the rows, so it has no bias, and a standard error under 0.6 / sqrt(it).
  std::size_t max_rows = 5000;

  void for_each_option(auto visit) {
    visit("k", k);
    visit("imbalance_k", imbalance_k);
    visit("max_rows", max_rows);
  }
};

struct comparison {
  /// The share of a row's k nearest that are the same in both views: 1 if all
  /// are, and k / (rows - 1) by chance.
  double overlap = 0;
  /// From A to B, and from B to A (Glielmo et al. 2022). The first is the mean rank in B of a row's
  /// nearest neighbour in A, times 2 / rows: near 0 if A predicts B, and near 1 if it says nothing.
  std::array<double, 2> imbalance{};
  std::vector<double> row_overlaps{};  ///< The overlap at each row.
  std::size_t points = 0;              ///< Rows given.
  std::size_t rows_used = 0;           ///< Those that the imbalance averages over.
};

/// The same for every pair of a stack.
struct comparison_matrix {
  matrix<double> overlap{};
  matrix<double> imbalance{};  ///< Entry (a, b) is from view a to view b.
  std::size_t points = 0;
  std::size_t rows_used = 0;
};

/// Duplicates stay rows of their own. Equal distances share their mean rank, and a tie for the last
/// neighbours is drawn by lot, alike in both views: the order of the rows never decides it.
/// Throws `data_error` if the views differ in rows or have no more than k, and `unsupported_input`
/// on a neighbour table, a time window or a sample.
comparison compare(const data_source& a, const data_source& b, const compare_options& options = {},
                   const run_options& run = {});

/// Each entry is what `compare` gives, but each view is searched once.
comparison_matrix compare_stack(std::span<const data_source> sources,
                                const compare_options& options = {}, const run_options& run = {});

/// The same for a list of containers or data sets.
template <class View>
comparison_matrix compare_stack(const std::vector<View>& views, const compare_options& options = {},
                                const run_options& run = {}) {
  const std::vector<data_source> sources(views.begin(), views.end());
  return compare_stack(std::span(sources), options, run);
}

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/statistics/compare.ipp>
#endif
