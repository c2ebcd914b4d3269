#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/linalg/leading_components.hpp>
#include <graphdim/estimators/spectrum/noise_levels.hpp>
#include <graphdim/statistics/detail/column_noise.hpp>
#include <graphdim/statistics/detail/noise_edge.hpp>
#include <span>
#include <utility>
#include <vector>

// Scaling rows and columns keeps the rank of a signal. Once every row and every column holds as
// much noise as the next, that noise has the spectrum of even noise, whatever its distribution
// (Landa, Zhang and Kluger, 2022). The signal must be known to measure the noise and the noise to
// find the signal, so the two are refined in turns.

namespace graphdim::detail {

/// What is neither signal nor noise.
enum class baseline {
  column_means,
  both_means,  ///< Those of the rows too.
  first_axis,  ///< Of counts: each row's depth times each column's mean.
};

/// The eigenvalues of a matrix whose noise is even, and how many are above that noise.
struct separated_spectrum {
  std::vector<double> eigenvalues;
  std::size_t rank = 0;
  double edge = 0;
};

class noise_evener {
 public:
  /// No more axes than this are taken out before the noise is measured.
  static constexpr std::size_t most_axes = 128;

  /// The rows of `values` are in random order, and no column is constant. `row_factors` are those
  /// that are expected to make the noise even.
  noise_evener(const matrix<double>& values, baseline base, std::vector<double> row_factors,
               const run_options& run)
      : base_(base),
        expected_(row_factors),
        row_factors_(std::move(row_factors)),
        column_factors_(values.columns(), 1),
        evened_(values.rows(), values.columns()) {
    standardize(values, run);
    standard_factors_ = column_factors_;
    components_ = find_leading_components(evened_, first_axes, run);
    top_correlation_ = components_.variances[0];
    std::vector<double> factors = unpredicted_shares(components_);
    for (double& share : factors) share = 1 / std::sqrt(share);
    scale_columns(factors);
    measure(values, run);
  }

  /// Finds the leading axes of the scaled values, which may differ a little from those before.
  void measure(const matrix<double>& values, const run_options& run) {
    constexpr std::size_t spare_axes = 8;
    scale(values, run);
    const std::size_t count = rounds_ < 2 || 4 * rank_ > 3 * components_.count()
                                  ? std::max(first_axes, 2 * rank_)
                                  : rank_;
    components_ = find_leading_components(
        evened_, std::min(count + count / 2, most_axes) + spare_axes, run, components_.axes.view());
    const noise_reading reading = read(components_.variances, components_.total_variance);
    rank_ = reading.rank();
    // Noise that is still uneven passes for signal. So an axis is taken out only if it stands above
    // the noise as that was last measured, with the axes that are new still in it.
    const auto above = std::ranges::count_if(
        components_.variances, [&](double value) { return value > reading.edge(taken_); });
    taken_ = std::max(std::min(static_cast<std::size_t>(above), rank_), reading.gap());
    taken_ = std::clamp(taken_, baseline_axes(), most_axes);
    edge_ = reading.edge(taken_);
    level_ = reading.level(taken_);
  }

  /// Evens the noise that the axes leave. Returns the spread of the changes in log variance.
  double rescale(const run_options& run) {
    // An axis near the edge is mostly noise, and taking it all out would make it grow.
    std::vector<double> shares = signal_shares(2);
    if (base_ == baseline::first_axis) shares[0] = 1;
    std::vector<double> departures(expected_.size());
    for (std::size_t i = 0; i < departures.size(); ++i)
      departures[i] = row_factors_[i] / expected_[i];
    noise_levels found(evened_, components_, shares, departures, run);
    growth_ = found.edge_growth;
    ++rounds_;
    const double of_rows = bound(found.row_factors, row_factors_, expected_);
    const double of_columns = bound(found.column_factors, column_factors_, standard_factors_);
    for (std::size_t i = 0; i < row_factors_.size(); ++i) row_factors_[i] *= found.row_factors[i];
    scale_columns(found.column_factors);
    return std::max(of_rows, of_columns);
  }

  /// Takes turns until nothing changes. Where zeros leave no even scaling, the factors drift at a
  /// steady pace instead, and it stops before they are far gone.
  void settle(const matrix<double>& values, std::size_t most_rounds, const run_options& run) {
    constexpr double small_change = 0.02;
    constexpr int most_futile = 3;
    double last_change = HUGE_VAL;
    int futile = 0;
    for (std::size_t round = 0; round < most_rounds && futile < most_futile; ++round) {
      const std::size_t before = taken_;
      const double change = rescale(run);
      measure(values, run);
      const bool keeps_rank = taken_ == before && rank_ <= taken_;
      if (keeps_rank && change < small_change) break;
      futile = taken_ == most_axes || (keeps_rank && change > 0.9 * last_change) ? futile + 1 : 0;
      last_change = change;
    }
  }

  /// The axes of signal among the leading ones. The `whole_spectrum` may show a few more.
  std::size_t rank() const { return rank_ - std::min(rank_, baseline_axes()); }
  /// The eigenvalue of a leading axis over the edge of the noise.
  double height(std::size_t axis) const {
    const std::size_t place = axis + baseline_axes();
    return place < components_.count() ? components_.variances[place] / edge_ : 0;
  }
  /// The largest eigenvalue of the columns' correlation matrix.
  double top_correlation() const { return top_correlation_; }
  const matrix<double>& evened() const { return evened_; }
  const std::vector<double>& row_factors() const { return row_factors_; }

  /// The factors that give each column noise of variance 1, in a row whose own factor is 1.
  std::vector<double> column_factors() const {
    std::vector<double> factors = column_factors_;
    for (double& factor : factors) factor /= std::sqrt(level_);
    return factors;
  }

  /// Without the baseline, and in units of the noise's variance.
  separated_spectrum whole_spectrum(const run_options& run) const {
    // `second_moments` would centre the columns, which the row factors have already weighted.
    std::vector<double> values = eigenvalues_of(smaller_products(evened_.view(), run), run);
    values.resize(std::min(free_rows(), free_columns()));
    const noise_reading reading = read(values, std::accumulate(values.begin(), values.end(), 0.0));
    const std::size_t rank = std::max(reading.rank(), baseline_axes());
    for (double& value : values) value = std::max(value, 0.0) / reading.level(rank);
    if (base_ == baseline::first_axis) values.erase(values.begin());
    return {std::move(values), rank - baseline_axes(), reading.edge(rank) / reading.level(rank)};
  }

  /// The signal in the units of the values. Each axis is shrunk by the noise that it holds.
  matrix<double> signal(const run_options& run) const {
    matrix<double> fitted(evened_.rows(), evened_.columns());
    along_axes(components_, signal_shares(1), run, [&](std::size_t i, const double* even) {
      double* const row = fitted.row(i).data();
      const double factor = row_factors_[i];
      for_each_fast(fitted.columns(),
                    [&](auto c) { row[c] = even[c] / (factor * column_factors_[c]); });
    });
    return fitted;
  }

 private:
  static constexpr std::size_t first_axes = 48;

  std::size_t baseline_axes() const { return base_ == baseline::first_axis ? 1 : 0; }
  std::size_t free_rows() const { return evened_.rows() - (base_ == baseline::first_axis ? 0 : 1); }
  std::size_t free_columns() const {
    return evened_.columns() - (base_ == baseline::both_means ? 1 : 0);
  }
  noise_reading read(std::span<const double> values, double total) const {
    return {values, total, free_rows(), free_columns(), growth_};
  }

  /// For each axis taken out, a weight that rises from 0 at the edge to 1.
  std::vector<double> signal_shares(int power) const {
    std::vector<double> shares(taken_);
    for (std::size_t axis = 0; axis < taken_; ++axis)
      shares[axis] = std::max(1 - std::pow(edge_ / components_.variances[axis], power), 0.0);
    return shares;
  }

  /// Writes `evened_`. In it the means lie along the factors, and are projected out.
  void scale(const matrix<double>& values, const run_options& run) {
    const std::size_t columns = values.columns();
    const double* const factors = column_factors_.data();
    const double length = squared_length(column_factors_);
    const std::vector<double> means = base_ == baseline::first_axis
                                          ? std::vector<double>(columns)
                                          : weighted_means(values, row_factors_, run);
    parallel_for(values.rows(), rows_per_chunk(columns), run, "fitting", [&](std::size_t i) {
      const double* const from = values.row(i).data();
      double* const to = evened_.row(i).data();
      const double factor = row_factors_[i];
      for_each_fast(columns, [&](auto c) { to[c] = (from[c] - means[c]) * factor * factors[c]; });
      if (base_ == baseline::both_means)
        add_multiple(to, factors, columns, -dot_product(to, factors, columns) / length);
    });
  }

  /// Gives each column a variance of 1, once no row is long enough to decide that.
  void standardize(const matrix<double>& values, const run_options& run) {
    constexpr double longest = 6;  // as a squared length over the median one
    constexpr int most_rounds = 6;
    bool has_long_rows = true;
    for (int round = 0; has_long_rows; ++round) {
      scale(values, run);
      std::vector<double> spreads(values.columns());
      for (std::size_t i = 0; i < values.rows(); ++i) {
        const double* const row = evened_.row(i).data();
        for_each_fast(spreads.size(), [&](auto c) { spreads[c] += row[c] * row[c]; });
      }
      for (std::size_t c = 0; c < spreads.size(); ++c) {
        spreads[c] = std::sqrt(spreads[c] / real(values.rows() - 1));
        if (spreads[c] > 0) column_factors_[c] /= spreads[c];
      }
      evened_ = in_units(std::move(evened_), std::move(spreads));
      if (round + 1 == most_rounds) break;

      std::vector<double> squares(values.rows());
      for (std::size_t i = 0; i < squares.size(); ++i)
        squares[i] = dot_product(evened_.row(i).data(), evened_.row(i).data(), values.columns());
      const double limit = longest * ranked(squares, 0.5);
      has_long_rows = limit > 0 && std::ranges::max(squares) > longest * limit;
      for (std::size_t i = 0; has_long_rows && i < squares.size(); ++i)
        if (squares[i] > limit) row_factors_[i] *= std::sqrt(limit / squares[i]);
    }
  }

  /// The axes follow, as the next search starts from them.
  void scale_columns(const std::vector<double>& factors) {
    for (std::size_t c = 0; c < factors.size(); ++c) column_factors_[c] *= factors[c];
    for (std::size_t axis = 0; axis < components_.count(); ++axis)
      for (std::size_t c = 0; c < factors.size(); ++c) components_.axes(axis, c) *= factors[c];
  }

  /// A column that another repeats seems to have no noise, and its factor would run away. So no
  /// step may lift a factor far above the others. Returns the spread of the steps in log variance.
  static double bound(std::vector<double>& steps, const std::vector<double>& factors,
                      const std::vector<double>& at_first) {
    constexpr double farthest = 300;
    std::vector<double> lifts(steps.size());
    for (std::size_t i = 0; i < steps.size(); ++i) lifts[i] = factors[i] / at_first[i];
    const double limit = farthest * ranked(lifts, 0.5);
    std::vector<double> logs(steps.size());
    for (std::size_t i = 0; i < steps.size(); ++i) {
      steps[i] = std::min(steps[i], limit / lifts[i]);
      logs[i] = 2 * std::log(steps[i]);
    }
    return spread(logs);
  }

  baseline base_;
  std::vector<double> expected_, row_factors_;
  std::vector<double> standard_factors_, column_factors_;
  matrix<double> evened_;
  leading_components components_;
  double top_correlation_ = 0;
  std::size_t rounds_ = 0;
  std::size_t rank_ = 0;   ///< With the baseline's axis.
  std::size_t taken_ = 0;  ///< The axes that are taken out to measure the noise.
  double edge_ = 0;
  double level_ = 0;
  double growth_ = 1;
};

}  // namespace graphdim::detail
