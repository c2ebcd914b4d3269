#pragma once

#include <array>
#include <cstddef>
#include <graphdim/estimators/detail/search_depth.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/graph/dataset.hpp>
#include <optional>
#include <string_view>
#include <vector>

namespace graphdim {

/// `automatic` reads the shape of each neighbourhood where the distance is locally Euclidean, and
/// `mle` elsewhere. The others are the values that the methods of those names pool.
enum class local_method { automatic, mle, mom, tle, ess, pca, fsa };

constexpr std::array<std::string_view, 7> option_names(local_method /*value*/) {
  return {"auto", "mle", "mom", "tle", "ess", "pca", "fsa"};
}

struct local_options {
  local_method estimator = local_method::automatic;
  /// If empty, `automatic` chooses it from the data and the others take their method's default.
  std::optional<std::size_t> k{};
  /// Gives each point the median of itself and its 16 nearest. If empty, only `automatic` does.
  std::optional<bool> smooth{};

  void for_each_option(auto visit) {
    visit("estimator", estimator);
    visit("k", k);
    visit("smooth", smooth);
  }
  constexpr std::size_t default_k() const {
    if (estimator == local_method::automatic) return 64;  // the largest size that it tries
    if (estimator == local_method::fsa) return 10;
    return estimator == local_method::mle || estimator == local_method::tle ? 20 : 100;
  }
  std::size_t neighbors() const { return detail::neighbors_to_search(k.value_or(default_k())); }
};

struct local_point {
  int dimension = 0;  ///< The nearest integer to `value`.
  double value = 0;
  dimension_interval interval{};  ///< The sampling error, and the spread among its neighbours.
  double radius = 0;              ///< Of the neighbourhood that was read, in the user's unit.
  std::size_t k = 0;              ///< The neighbours in it.
};

struct local_estimate {
  std::vector<local_point> rows{};  ///< One for each row given, in order; copies of a row agree.
  std::size_t k = 0;                ///< The neighbourhood size; a row may have used a smaller one.
  double median = 0;                ///< Over the distinct points.
  std::size_t points = 0;           ///< Rows given.
  std::size_t columns = 0;
  std::size_t rows_used = 0;
  std::size_t duplicates = 0;
  std::vector<note> notes{};
};

/// The dimension at each row.
local_estimate local_dimensions(const data_source& source, const local_options& options = {},
                                const run_options& run = {});

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/local.ipp>
#endif
