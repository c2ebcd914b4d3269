#pragma once

#include <cmath>
#include <cstddef>
#include <graphdim/estimators/detail/sampling_interval.hpp>
#include <graphdim/estimators/ess.hpp>
#include <graphdim/estimators/mle.hpp>
#include <graphdim/graph/widening_search.hpp>
#include <span>

namespace graphdim::detail {

/// What one neighbourhood says.
struct local_reading {
  double value = 0;
  dimension_interval interval{};
  std::size_t k = 0;
  double radius = 0;
  bool is_sharp = false;  ///< Whether the patch is flat beyond doubt.
};

inline local_reading reading_with_error(double value, double relative_error, std::size_t k) {
  return {value, relative_interval(value, relative_error), k};
}

inline local_reading ess_reading(double value, std::size_t k) {
  return reading_with_error(value, ess_patch_error(k, value), k);
}

inline local_reading whole_reading(std::size_t count, std::size_t k) {
  return {real(count), {real(count), real(count)}, k};
}

inline local_reading mle_reading(std::span<const double> r) {
  return reading_with_error(mle_dimension(r, /*unbiased=*/false), 1 / std::sqrt(real(r.size() - 1)),
                            r.size());
}

}  // namespace graphdim::detail
