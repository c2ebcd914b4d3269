#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/linalg/orthonormal.hpp>
#include <graphdim/detail/linalg/products.hpp>
#include <graphdim/detail/linalg/second_moments.hpp>
#include <graphdim/detail/linalg/symmetric_eigen.hpp>
#include <graphdim/points/point_block.hpp>
#include <span>
#include <vector>

namespace graphdim::detail {

/// The principal components of a few points.
struct patch_axes {
  std::vector<double> center;
  std::vector<double> variances;  ///< Falling; one for each column, or for each point if fewer.
  matrix<double> axes;            ///< One a row. One that the points do not span may be 0.

  /// Finds at most `wanted` axes.
  patch_axes(const point_block& points, std::span<const point_index> members, std::size_t wanted,
             const run_options& run) {
    const point_block patch = points.select(members);
    center = column_means(patch);
    const bool by_column = points.columns() <= members.size();
    const symmetric_eigen solved(self_products({patch, by_column, center}, run).view(), run);
    variances = solved.values();
    for (double& value : variances) value = std::max(value, 0.0) / real(members.size() - 1);
    if (wanted == 0) return;
    axes = solved.vectors(std::min(wanted, variances.size()), run);
    if (by_column) return;
    axes = products(rows_of(axes.view()), {patch, true, center}, run);
    orthonormalize(axes);
  }

  /// The root mean square distance from the flat of the first `count` axes.
  double thickness(std::size_t count) const {
    double sum = 0;
    for (std::size_t axis = count; axis < variances.size(); ++axis) sum += variances[axis];
    return std::sqrt(sum);
  }
};

}  // namespace graphdim::detail
