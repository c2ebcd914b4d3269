#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/core/config.hpp>
#include <graphdim/core/run_options.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/points/matrix.hpp>
#include <graphdim/points/point_source.hpp>
#include <vector>

namespace graphdim {

struct spectrum_options {
  /// Whether to recognise counts, and to allow for noise that differs by row and by column. Without
  /// it the noise is taken to be even, and a rotation changes nothing.
  bool adapt = true;
  bool coordinates = true;  ///< Whether to give each row's coordinates.
  /// The most numbers that are made dense. Of more, a sample of the rows or the columns that vary
  /// most are used. Working memory is up to six doubles for each.
  std::size_t max_cells = std::size_t{1} << 24U;

  void for_each_option(auto visit) {
    visit("adapt", adapt);
    visit("coordinates", coordinates);
    visit("max_cells", max_cells);
  }
};

/// The linear picture of a cloud.
struct linear_spectrum {
  /// How many principal components to keep: the number of `eigenvalues` above `noise_edge`.
  int signal_rank = 0;
  /// From largest to smallest. If `evened`, they are those of the matrix whose noise was made even,
  /// in units of that noise's variance. Otherwise they are the `variances`.
  std::vector<double> eigenvalues{};
  /// Noise alone stays below this in 99% of samples.
  double noise_edge = 0;
  bool evened = false;

  /// The eigenvalues of the covariance matrix as given, from largest to smallest.
  std::vector<double> variances{};
  /// The square of the sum of the variances, over the sum of their squares.
  double participation_ratio = 0;
  /// The exponential of the entropy of the singular values' shares (Roy and Vetterli, 2007).
  double effective_rank = 0;

  /// Each row given, in order, on the `signal_rank` axes. If `evened`, in units of the noise.
  matrix<double> coordinates{};

  std::size_t points = 0;  ///< Rows given.
  std::size_t columns = 0;
  std::size_t rows_used = 0;
  std::size_t columns_used = 0;
  std::size_t duplicates = 0;  ///< Rows merged into an identical one.
  std::vector<note> notes{};

  /// How many of the `eigenvalues` a plot needs: the signal, and enough of the noise to see a
  /// floor.
  std::size_t worth_showing() const {
    return std::min(eigenvalues.size(), 2 * static_cast<std::size_t>(signal_rank) + 20);
  }
};

/// Counts the principal axes that stand above the noise. A curved manifold needs more of them than
/// its dimension. Throws `data_error` on NaN or infinity, and on fewer than 4 distinct rows.
linear_spectrum spectrum(const point_source& points, const spectrum_options& options = {},
                         const run_options& run = {});

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/spectrum.ipp>
#endif
