#pragma once

#include <cstddef>
#include <graphdim/core/parallel.hpp>
#include <graphdim/core/random.hpp>
#include <graphdim/detail/linalg/eigenvectors.hpp>
#include <graphdim/detail/linalg/products.hpp>
#include <graphdim/detail/linalg/second_moments.hpp>
#include <graphdim/estimators/pca/options.hpp>
#include <graphdim/statistics/summaries.hpp>
#include <span>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// Takes the correlations out of centred columns, which are held as rows, and keeps them centred.
inline void decorrelate(matrix<double>& columns, null_model model, random_source random) {
  for (std::size_t c = 0; c < columns.rows(); ++c) {
    const std::span<double> values = columns.row(c);
    if (model == null_model::permute) {
      // A product of 32 bits and the count picks a place without the division of `below`.
      for (std::size_t i = 1; i < values.size(); ++i)
        std::swap(values[i], values[(random.bits() >> 32U) * (i + 1) >> 32U]);
      continue;
    }
    for (double& value : values) value *= 1 - 2 * real(random.bits() & 1U);
    const double center = mean(values);
    for (double& value : values) value -= center;
  }
}

/// Horn's parallel analysis (1965), with Buja and Eyuboglu's draws (1992): counts the leading
/// eigenvalues that are above a quantile of those in the same place without the correlations.
/// `values` are those of `second_moments(points)`.
inline std::size_t parallel_analysis(const point_block& points, std::span<const double> values,
                                     const pca_options& options, const run_options& run) {
  const matrix<double> columns = transposed(centered_rows(points).view());
  matrix<double> by_chance(values.size(), options.draws);
  parallel_for(options.draws, 1, run, "drawing", [&](std::size_t draw) {
    matrix<double> drawn = columns;
    decorrelate(drawn, options.null, random_source(run.seed, draw));
    const run_options own = nested(run, 0);
    const auto found = eigenvalues_of(smaller_products(drawn.view(), own), own);
    for (std::size_t j = 0; j < values.size(); ++j) by_chance(j, draw) = found[j];
  });
  const auto stands_out = [&](std::size_t j) {
    const double level =
        interpolated_quantile({by_chance.row(j).begin(), by_chance.row(j).end()}, options.quantile);
    return values[j] > level + spectrum_floor * values[0];
  };
  std::size_t count = 0;
  while (count < values.size() && stands_out(count)) ++count;
  return count;
}

}  // namespace graphdim::detail
