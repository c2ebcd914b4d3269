#pragma once

#include <cstddef>
#include <functional>
#include <graphdim/estimators/result.hpp>
#include <graphdim/inputs/delay_embedding.hpp>
#include <optional>
#include <span>
#include <vector>

namespace graphdim {

struct delays_options {
  std::size_t max_delays = 8;
  embedding_options embedding{};
  /// By default `mle`.
  std::function<dimension_estimate(const dataset&, const run_options&)> estimator{};
};

struct delay_step {
  std::size_t delays = 0;
  dimension_estimate estimate{};
};

struct delay_curve {
  embedding_options embedding{};    ///< As used.
  std::vector<delay_step> steps{};  ///< By rising number of delays.
  /// The first step from which more delays add no dimension: the attractor's dimension.
  std::optional<delay_step> plateau{};
  std::vector<note> notes{};
};

/// The first of three steps in a row that are within 8% of each other, and at least half a
/// dimension below the first one's number of delays. `steps` are by rising number of delays.
std::optional<delay_step> find_plateau(std::span<const delay_step> steps);

/// Where the steps level off, in words: the note "delay-plateau" or "no-plateau".
note delay_verdict(std::span<const delay_step> steps);

/// The dimension of a series' delay embedding with 1, 2, ... delays. It levels off at the
/// attractor's dimension, and keeps rising for noise. A step that cannot be estimated, as when a
/// coarse series has few distinct values, is left out with a note; throws `error` if none can.
delay_curve dimension_over_delays(std::span<const double> series,
                                  const delays_options& options = {}, const run_options& run = {});

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/delays.ipp>
#endif
