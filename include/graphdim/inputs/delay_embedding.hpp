#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/core/config.hpp>
#include <graphdim/graph/dataset.hpp>
#include <graphdim/inputs/time_window.hpp>
#include <graphdim/points/matrix.hpp>
#include <optional>
#include <span>

namespace graphdim {

/// The first lag at which the autocorrelation falls below 1 - 1/e, to within 6%.
/// Throws `data_error` if the series is constant, or too short for its correlation to fade.
std::size_t suggest_lag(std::span<const double> series);

/// Row i holds the values at i * stride, and then `delays - 1` more, each `lag` later.
matrix<double> delay_embedding(std::span<const double> series, std::size_t delays, std::size_t lag,
                               std::size_t stride = 1);

/// How a series becomes points, in steps of the series.
struct embedding_options {
  std::optional<std::size_t> lag{};  ///< By default `suggest_lag`.
  /// Steps between points; by default a third of the lag. Closer points line up along the
  /// trajectory, and their neighbours then say little about the attractor.
  std::optional<std::size_t> stride{};
  /// Points this close are not neighbours; by default the lag.
  std::optional<std::size_t> window{};

  void for_each_option(auto visit) {
    visit("lag", lag);
    visit("stride", stride);
    visit("window", window);
  }

  /// With every default filled in.
  embedding_options chosen_for(std::span<const double> series) const {
    const std::size_t steps = lag ? *lag : suggest_lag(series);
    return {steps, stride.value_or(std::max<std::size_t>(1, steps / 3)), window.value_or(steps)};
  }
};

/// The delay embedding, thinned and with a time window, ready for any estimator.
dataset embed_series(std::span<const double> series, std::size_t delays,
                     const embedding_options& options = {}, const run_options& run = {});

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/inputs/delay_embedding.ipp>
#endif
