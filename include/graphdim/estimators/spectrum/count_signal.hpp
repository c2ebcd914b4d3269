#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/spectrum/noise_evener.hpp>
#include <graphdim/points/point_source.hpp>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

// The factors behind counts may add up, as in a mixture, or multiply, as in regulation. Then the
// rates have low rank, or their logarithms do, and the wrong one of the two shows its curvature as
// further axes. So both are tried, and the one with fewer axes is taken.

namespace graphdim::detail {

/// Rates that are a row's factor times a column's factor times exp(effect), fitted to counts.
class multiplied_rates {
 public:
  /// It borrows the counts, of which no row or column is all zeros.
  explicit multiplied_rates(const matrix<double>& counts)
      : counts_(counts), depths_(counts.rows()), totals_(counts.columns()) {
    for (std::size_t i = 0; i < counts.rows(); ++i) {
      depths_[i] = std::accumulate(counts.row(i).begin(), counts.row(i).end(), 0.0);
      add_multiple(totals_.data(), counts.row(i).data(), totals_.size(), 1.0);
    }
    total_ = std::accumulate(depths_.begin(), depths_.end(), 0.0);
  }

  double total() const { return total_; }
  std::vector<double> depths_to_power(double power) const {
    std::vector<double> factors = depths_;
    for (double& depth : factors) depth = std::pow(depth * real(depths_.size()) / total_, power);
    return factors;
  }

  /// Each count's effect on its own: the logarithm of count over expectation, kept finite at 0 by a
  /// count of 1, and stretched so that small effects keep their size.
  matrix<double> first_effects() const {
    matrix<double> effects(counts_.rows(), counts_.columns());
    for (std::size_t i = 0; i < effects.rows(); ++i) {
      for (std::size_t c = 0; c < effects.columns(); ++c) {
        const double rate = depths_[i] * totals_[c] / total_;
        effects(i, c) = std::log((counts_(i, c) + 1) / (rate + 1)) * (rate + 1) / rate;
      }
    }
    return effects;
  }

  /// The working response of a Poisson regression: the effects, plus each count's surprise at the
  /// rate that they give. Unlike a logarithm, its mean is right at any rate.
  matrix<double> next_effects(matrix<double> effects, const run_options& run) const {
    constexpr double largest_effect = 8;
    constexpr double largest_step = 3;
    constexpr int balancing_passes = 6;
    const std::size_t columns = effects.columns();
    matrix<double> lifts(effects.rows(), columns);
    std::vector<double> by_row(effects.rows()), by_column = totals_;
    parallel_for(effects.rows(), rows_per_chunk(columns), run, "fitting", [&](std::size_t i) {
      for (std::size_t c = 0; c < columns; ++c) {
        effects(i, c) = std::clamp(effects(i, c), -largest_effect, largest_effect);
        lifts(i, c) = std::exp(static_cast<float>(effects(i, c)));
      }
    });
    // The factors that give each row and each column its total.
    for (int pass = 0; pass < balancing_passes; ++pass) {
      std::vector<double> sums(columns);
      for (std::size_t i = 0; i < effects.rows(); ++i) {
        by_row[i] = depths_[i] / dot_product(lifts.row(i).data(), by_column.data(), columns);
        add_multiple(sums.data(), lifts.row(i).data(), columns, by_row[i]);
      }
      for (std::size_t c = 0; c < columns; ++c) by_column[c] = totals_[c] / sums[c];
    }

    parallel_for(effects.rows(), rows_per_chunk(columns), run, "fitting", [&](std::size_t i) {
      for (std::size_t c = 0; c < columns; ++c) {
        const double plain = by_row[i] * by_column[c];
        const double rate = plain * lifts(i, c);
        // A count where next to none is expected would drown the rest, so its step is damped.
        const double step = (counts_(i, c) - rate) / std::max(rate, plain / std::sqrt(1 + plain));
        effects(i, c) += std::min(step, largest_step * (1 + 1 / plain));
      }
    });
    return effects;
  }

 private:
  const matrix<double>& counts_;
  std::vector<double> depths_, totals_;
  double total_ = 0;
};

/// The fit of the logarithms of the rates, if it needs fewer axes than `to_beat`.
inline std::optional<noise_evener> fit_multiplied(const multiplied_rates& rates,
                                                  std::size_t to_beat, const run_options& run) {
  constexpr std::size_t most_rounds = 16;
  constexpr double clear_height = 8;
  matrix<double> effects = rates.first_effects();
  noise_evener fit(effects, baseline::both_means, rates.depths_to_power(0.5), run);
  fit.settle(effects, 3, run);
  std::optional<noise_evener> best;
  std::size_t fewest = max_columns;
  for (std::size_t round = 0, idle = 0; round < most_rounds; ++round) {
    effects = rates.next_effects(fit.signal(run), run);
    fit.rescale(run);
    fit.measure(effects, run);
    idle = fit.rank() < fewest ? 0 : idle + 1;
    fewest = std::min(fewest, fit.rank());
    if (fit.rank() == fewest && fewest < to_beat) best = fit;
    // Curvature fades over the rounds, so a last axis that is faint gets longer to go.
    const bool may_fade = best && fewest > 0 && fit.height(fewest - 1) < clear_height;
    if (idle >= (may_fade ? 4 : 2)) break;
  }
  return best;
}

struct count_signal {
  separated_spectrum spectrum;
  bool is_logarithmic = false;
};

/// Empty if the noise is far below that of counting, as in smooth data that was rounded.
inline std::optional<count_signal> find_count_signal(const matrix<double>& counts,
                                                     std::size_t most_rounds,
                                                     const run_options& run) {
  constexpr double least_dispersion = 0.2;
  const multiplied_rates rates(counts);
  noise_evener added(counts, baseline::first_axis, rates.depths_to_power(-0.5), run);
  added.settle(counts, most_rounds, run);
  const auto inverse_squares = [](const std::vector<double>& factors) {
    double sum = 0;
    for (const double factor : factors) sum += 1 / (factor * factor);
    return sum;
  };
  const double noise =
      inverse_squares(added.row_factors()) * inverse_squares(added.column_factors());
  if (noise < least_dispersion * rates.total()) return {};

  // The axes of curvature fade into the noise, unless they are so few as to leave gaps.
  const std::size_t rank = added.rank();
  const bool ends_at_gap = rank >= 10 && added.height(rank - 1) > 3 && added.height(rank) < 1;
  if (rank > 1 && !ends_at_gap) {
    // One axis just above the edge is no reason to prefer either.
    const std::size_t to_beat = added.height(rank - 1) > 1.2 ? rank : rank - 1;
    if (const auto multiplied = fit_multiplied(rates, to_beat, run))
      return {{multiplied->whole_spectrum(run), true}};
  }
  return {{added.whole_spectrum(run)}};
}

}  // namespace graphdim::detail
