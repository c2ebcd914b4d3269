#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/linalg/leading_components.hpp>
#include <graphdim/statistics/detail/noise_edge.hpp>
#include <span>
#include <vector>

// How much noise each row and each column holds, from what the axes of the signal leave of it.

namespace graphdim::detail {

/// The means of the columns, where a row weighs the square of its factor.
inline std::vector<double> weighted_means(const matrix<double>& values,
                                          std::span<const double> row_factors) {
  const double total = squared_length(row_factors);
  std::vector<double> means(values.columns());
  for (std::size_t i = 0; i < values.rows(); ++i) {
    add_multiple(means.data(), values.row(i).data(), means.size(),
                 row_factors[i] * row_factors[i] / total);
  }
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

/// The points as the first axes give them, each to its share.
inline matrix<double> along_axes(const leading_components& components,
                                 std::span<const double> shares, const run_options& run) {
  if (shares.empty()) return {components.scores.rows(), components.axes.columns()};
  matrix<double> scores(components.scores.rows(), shares.size());
  for (std::size_t i = 0; i < scores.rows(); ++i)
    std::copy_n(components.scores.row(i).begin(), shares.size(), scores.row(i).begin());
  return row_products(scores.view(), weighted_axes(components, shares).view(), run);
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
      : squares_(along_axes(components, shares, run)),
        row_weights_(points.rows(), 1),
        column_weights_(points.columns(), 1),
        pull_(4 / real(points.rows())) {
    constexpr int passes = 2;
    constexpr std::size_t most_coupled = 300;  // of more columns, an axis takes little from each
    constexpr double largest_step = 50;        // in variance
    const auto cells = squares_.values();
    for_each_fast(cells.size(), [&](std::size_t e) {
      cells[e] = (points.data()[e] - cells[e]) * (points.data()[e] - cells[e]);
    });
    find_freedom(components, shares);
    for (int pass = 0; pass < passes; ++pass) {
      weigh_rows(departures, shares.size());
      weigh_columns();
    }
    if (!shares.empty() && points.columns() <= most_coupled) uncouple_columns(components, run);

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
    for (std::size_t a = 0; a < shares.size(); ++a) {
      const double taken = shares[a] * (2 - shares[a]);
      const double length = components.variances[a] * real(rows - 1);
      root_taken_.push_back(std::sqrt(taken));
      for (std::size_t i = 0; i < rows; ++i)
        row_freedom_[i] -= taken * std::pow(components.scores(i, a), 2) / length;
      for (std::size_t c = 0; c < column_freedom_.size(); ++c)
        column_freedom_[c] -= taken * std::pow(components.axes(a, c), 2);
    }
    for (double& share : row_freedom_) share = std::max(share, 0.0);
    for (double& share : column_freedom_) share = std::max(share, 0.0);
    free_rows_ = std::max(mean(row_freedom_) * real(rows), 1.0);
    free_columns_ = std::max(mean(column_freedom_) * real(squares_.columns()), 1.0);
    const double level = mean(squares_.values()) * real(squares_.values().size());
    unit_ = level > 0 ? free_rows_ * free_columns_ / level : 1;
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
    std::vector<double> levels(rows), usual_levels(rows), logs(rows), weighted(columns);
    double chance = -1 / real(columns);  // the relative variance of a row's sum
    for (std::size_t i = 0; i < rows; ++i) {
      const double* const row = squares_.row(i).data();
      for_each_fast(columns, [&](auto c) { weighted[c] = unit_ * row[c]; });
      const double sum = dot_product(weighted.data(), column_weights_.data(), columns) + slight;
      for_each_fast(columns, [&](auto c) { weighted[c] *= column_weights_[c]; });
      const double peak = std::sqrt(dot_product(weighted.data(), weighted.data(), columns)) / sum;
      chance += peak * peak / real(rows);
      levels[i] = sum / (row_freedom_[i] * free_columns_ + slight);
      if (4 * axes < rows) levels[i] *= suspicion(row_freedom_[i]);
      // One entry that holds most of the sum is a rare event, and says little of the row's level.
      // To turn down every row with such an event would silence its column.
      usual_levels[i] =
          levels[i] * (free_columns_ > enough_entries ? std::clamp(2 * (1 - peak), 0.25, 1.0) : 1);
      logs[i] = std::log(usual_levels[i] / (departures[i] * departures[i]));
    }
    chance = std::max(chance, 2 / free_columns_);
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
    for (std::size_t i = 0; i < squares_.rows(); ++i) {
      add_multiple(column_sums_.data(), squares_.row(i).data(), column_sums_.size(),
                   unit_ * row_weights_[i] / free_rows_);
    }
    for (std::size_t c = 0; c < column_sums_.size(); ++c)
      column_weights_[c] = (column_freedom_[c] + pull_) / column_sums_[c];
  }

  /// Through the axes, each column's residue holds some of the others' noise: with P the projection
  /// off the axes, the sums are (P * P) times the levels. Solving that is a step of Fisher scoring
  /// in factor analysis (Lawley and Maxwell, 1971), and saves hundreds of rounds.
  void uncouple_columns(const leading_components& components, const run_options& run) {
    constexpr int sweeps = 60;
    const matrix<double> axes = weighted_axes(components, root_taken_);
    matrix<double> coupling = row_products(axes.view(), axes.view(), run);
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

  matrix<double> squares_;  ///< Of what the axes leave.
  std::vector<double> row_weights_, column_weights_;
  double pull_;  ///< Towards no change, for a column whose noise the axes hide.
  std::vector<double> root_taken_, row_freedom_, column_freedom_, column_sums_;
  double free_rows_ = 0;
  double free_columns_ = 0;
  double unit_ = 1;  ///< Brings the mean level to 1.
};

}  // namespace graphdim::detail
