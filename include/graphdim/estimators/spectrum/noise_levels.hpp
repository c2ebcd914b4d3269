#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/core/parallel.hpp>
#include <graphdim/detail/linalg/leading_components.hpp>
#include <graphdim/statistics/detail/noise_edge.hpp>
#include <span>
#include <vector>

// How much noise each row and each column holds, from what the axes of the signal leave of it.

namespace graphdim::detail {

/// Adds each row, times `weight_of(i)`, to `sums`.
inline void add_weighted_rows(matrix_view<double> values, const auto& weight_of, double* sums,
                              const run_options& run) {
  const std::size_t columns = values.columns();
  const std::size_t grain = std::max(rows_per_chunk(columns), values.rows() / 32 + 32);
  matrix<double> parts((values.rows() + grain - 1) / grain, columns);
  parallel_chunks(values.rows(), grain, run, "fitting", [&](loop_chunk share) {
    std::vector<double> part(columns);  // shares no cache line with another thread's
    for (std::size_t i = share.begin; i < share.end; ++i)
      add_multiple(part.data(), values.row(i).data(), columns, weight_of(i));
    std::ranges::copy(part, parts.row(share.begin / grain).begin());
  });
  for (std::size_t i = 0; i < parts.rows(); ++i)
    add_multiple(sums, parts.row(i).data(), columns, 1.0);
}

/// The means of the columns, where a row weighs the square of its factor.
inline std::vector<double> weighted_means(const matrix<double>& values,
                                          std::span<const double> row_factors,
                                          const run_options& run) {
  const double total = squared_length(row_factors);
  std::vector<double> means(values.columns());
  const auto weight_of = [&](std::size_t i) { return row_factors[i] * row_factors[i] / total; };
  add_weighted_rows(values.view(), weight_of, means.data(), run);
  return means;
}

/// The first axes, one a column, each times its weight.
inline matrix<double> weighted_axes(const leading_components& components,
                                    std::span<const double> weights) {
  matrix<double> axes(components.axes.columns(), weights.size());
  for (std::size_t c = 0; c < axes.rows(); ++c)
    for (std::size_t a = 0; a < weights.size(); ++a)
      axes(c, a) = weights[a] * components.axes(a, c);
  return axes;
}

/// Calls `visit(i, row)` with each point as the first axes give it, each to its share.
inline void along_axes(const leading_components& components, std::span<const double> shares,
                       const run_options& run,
                       function_ref<void(std::size_t, const double*)> visit) {
  const matrix<double> axes = weighted_axes(components, shares);
  const std::size_t grain = round_up(rows_per_chunk(2 * axes.rows()), 64);
  parallel_chunks(components.scores.rows(), grain, run, "fitting", [&](loop_chunk share) {
    matrix<double> scores(share.end - share.begin, shares.size());
    for (std::size_t i = 0; i < scores.rows(); ++i)
      std::copy_n(components.scores.row(share.begin + i).begin(), shares.size(),
                  scores.row(i).begin());
    const matrix<double> fitted = shares.empty()
                                      ? matrix<double>(scores.rows(), axes.rows())
                                      : row_products(scores.view(), axes.view(), nested(run, 0));
    for (std::size_t i = 0; i < scores.rows(); ++i) visit(share.begin + i, fitted.row(i).data());
  });
}

class noise_levels {
 public:
  /// Multiplied by these, the rows and the columns hold even noise.
  std::vector<double> row_factors, column_factors;
  double edge_growth = 1;  ///< For what is left uneven in the rows.

  /// `shares` say how much of each leading axis of `points` is signal. `departures` are the factors
  /// that the rows already have, over those that they were expected to need.
  noise_levels(const matrix<double>& points, const leading_components& components,
               std::span<const double> shares, std::span<const double> departures,
               const run_options& run)
      : run_(run),
        cells_(points.values().size()),
        squares_(cells_.data(), points.rows(), points.columns()),
        row_weights_(points.rows(), 1),
        column_weights_(points.columns(), 1),
        pull_(4 / real(points.rows())) {
    constexpr int passes = 2;
    constexpr std::size_t most_coupled = 300;  // of more columns, an axis takes little from each
    constexpr double largest_step = 50;        // in variance
    const std::size_t columns = points.columns();
    std::vector<double> row_sums(points.rows());
    along_axes(components, shares, run, [&](std::size_t i, const double* fitted) {
      double* const row = &cells_[i * columns];
      for_each_fast(columns, [=, given = points.row(i)](auto c) { row[c] = given[c] - fitted[c]; });
      row_sums[i] = dot_product(row, row, columns);
      for_each_fast(columns, [=](auto c) { row[c] *= row[c]; });
    });
    find_freedom(components, shares);
    const double level = mean(row_sums) * real(points.rows());
    unit_ = level > 0 ? free_rows_ * free_columns_ / level : 1;
    for (int pass = 0; pass < passes; ++pass) {
      weigh_rows(departures, shares.size());
      weigh_columns();
    }
    if (!shares.empty() && points.columns() <= most_coupled) uncouple_columns(components);

    for (const double weight : row_weights_) row_factors.push_back(std::sqrt(weight));
    for (const double weight : column_weights_)
      column_factors.push_back(std::sqrt(std::clamp(weight, 1 / largest_step, largest_step)));
  }

 private:
  /// The axes take some of the noise with them. These are the shares of it that they leave.
  void find_freedom(const leading_components& components, std::span<const double> shares) {
    const std::size_t rows = squares_.rows();
    row_freedom_.assign(rows, 1);
    column_freedom_.assign(squares_.columns(), 1);
    std::vector<double> weights(shares.size());
    for (std::size_t a = 0; a < shares.size(); ++a) {
      const double taken = shares[a] * (2 - shares[a]);
      weights[a] = taken / (components.variances[a] * real(rows - 1));
      root_taken_.push_back(std::sqrt(taken));
      for (std::size_t c = 0; c < column_freedom_.size(); ++c)
        column_freedom_[c] -= taken * std::pow(components.axes(a, c), 2);
    }
    for (std::size_t i = 0; i < rows; ++i)
      for (std::size_t a = 0; a < shares.size(); ++a)
        row_freedom_[i] -= weights[a] * std::pow(components.scores(i, a), 2);
    for (double& share : row_freedom_) share = std::max(share, 0.0);
    for (double& share : column_freedom_) share = std::max(share, 0.0);
    free_rows_ = std::max(mean(row_freedom_) * real(rows), 1.0);
    free_columns_ = std::max(mean(column_freedom_) * real(squares_.columns()), 1.0);
  }

  /// A wild row makes an axis of its own, and so leaves no residue. A row that has most of an axis
  /// to itself is taken for that much louder, until it sinks into the noise or shares the axis.
  static double suspicion(double freedom) {
    constexpr double shared = 0.5;
    constexpr double most = 100;
    return std::clamp(std::pow(shared / freedom, 2), 1.0, most);
  }

  /// A row's own noise is a poor measure of its level if it has few entries, and dividing by it
  /// would then correlate the columns. So the levels are drawn towards those expected, as far as
  /// chance explains their spread (empirical Bayes), unless a row would stand out as an axis.
  void weigh_rows(std::span<const double> departures, std::size_t axes) {
    constexpr double slight = 0.01;  // keeps a row with no residue from dividing by 0
    constexpr double enough_entries = 8;
    const std::size_t rows = squares_.rows();
    const std::size_t columns = squares_.columns();
    std::vector<double> levels(rows), usual_levels(rows), logs(rows), peaks(rows);
    const auto weigh_row = [&](std::size_t i, std::vector<double>& weighted) {
      const double* const row = squares_.row(i).data();
      for_each_fast(columns, [&](auto c) { weighted[c] = unit_ * row[c]; });
      const double sum = dot_product(weighted.data(), column_weights_.data(), columns) + slight;
      for_each_fast(columns, [&](auto c) { weighted[c] *= column_weights_[c]; });
      peaks[i] = std::sqrt(dot_product(weighted.data(), weighted.data(), columns)) / sum;
      levels[i] = sum / (row_freedom_[i] * free_columns_ + slight);
      if (4 * axes < rows) levels[i] *= suspicion(row_freedom_[i]);
      // One entry that holds most of the sum is a rare event, and says little of the row's level.
      // To turn down every row with such an event would silence its column.
      usual_levels[i] =
          levels[i] *
          (free_columns_ > enough_entries ? std::clamp(2 * (1 - peaks[i]), 0.25, 1.0) : 1);
      logs[i] = std::log(usual_levels[i] / (departures[i] * departures[i]));
    };
    parallel_chunks(rows, rows_per_chunk(columns), run_, "fitting", [&](loop_chunk share) {
      std::vector<double> weighted(columns);
      for (std::size_t i = share.begin; i < share.end; ++i) weigh_row(i, weighted);
    });
    // The relative variance of a row's sum.
    const double chance =
        std::max(squared_length(peaks) / real(rows) - 1 / real(columns), 2 / free_columns_);
    const double true_spread = std::max(std::pow(spread(logs), 2) - chance * (1 + chance), 0.0);
    const double trust = true_spread / (true_spread + chance);
    const double overall = std::exp(mean(logs) + std::min(chance / 2, 1.0));
    // Half of what makes a row an axis (Baik, Ben Arous and Peche, 2005).
    const double loudest = 1 + std::sqrt(real(rows) / real(columns)) / 2;
    for (std::size_t i = 0; i < rows; ++i) {
      const double expected = overall * departures[i] * departures[i];
      row_weights_[i] =
          1 / std::max(std::lerp(expected, usual_levels[i], trust), levels[i] / loudest);
      levels[i] *= row_weights_[i];
    }
    const double left = mean(levels);
    for (double& weight : row_weights_) weight /= left;
    edge_growth = detail::edge_growth(levels, free_rows_, free_columns_);
  }

  void weigh_columns() {
    column_sums_.assign(squares_.columns(), pull_);
    const auto weight_of = [&](std::size_t i) { return unit_ * row_weights_[i] / free_rows_; };
    add_weighted_rows(squares_, weight_of, column_sums_.data(), run_);
    for (std::size_t c = 0; c < column_sums_.size(); ++c)
      column_weights_[c] = (column_freedom_[c] + pull_) / column_sums_[c];
  }

  /// Through the axes, each column's residue holds some of the others' noise: with P the projection
  /// off the axes, the sums are (P * P) times the levels. Solving that is a step of Fisher scoring
  /// in factor analysis (Lawley and Maxwell, 1971), and saves hundreds of rounds.
  void uncouple_columns(const leading_components& components) {
    constexpr int sweeps = 60;
    const matrix<double> axes = weighted_axes(components, root_taken_);
    matrix<double> coupling = row_products(axes.view(), axes.view(), run_);
    const std::size_t columns = coupling.rows();
    std::vector<double> levels(columns), own(columns);
    for (std::size_t c = 0; c < columns; ++c) {
      coupling(c, c) = 0;
      own[c] = std::max(column_freedom_[c] - squared_length(coupling.row(c)), 0.0) + pull_;
      for (double& entry : coupling.row(c)) entry *= entry;
      levels[c] = 1 / column_weights_[c];
    }
    for (int sweep = 0; sweep < sweeps; ++sweep) {  // Gauss-Seidel
      for (std::size_t c = 0; c < columns; ++c) {
        const double from_others = dot_product(coupling.row(c).data(), levels.data(), columns);
        levels[c] = (column_sums_[c] - from_others) / own[c];
      }
    }
    // The equations hold only for small steps.
    for (std::size_t c = 0; c < columns; ++c)
      column_weights_[c] /= std::clamp(levels[c] * column_weights_[c], 0.5, 2.0);
  }

  const run_options& run_;
  buffer<double> cells_;
  matrix_view<double> squares_;  ///< Of what the axes leave.
  std::vector<double> row_weights_, column_weights_;
  double pull_;  ///< Towards no change, for a column whose noise the axes hide.
  std::vector<double> root_taken_, row_freedom_, column_freedom_, column_sums_;
  double free_rows_ = 0;
  double free_columns_ = 0;
  double unit_ = 1;  ///< Brings the mean level to 1.
};

}  // namespace graphdim::detail
