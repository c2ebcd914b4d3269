#pragma once

#include <cstddef>
#include <graphdim/estimators/calibration/calibration.hpp>
#include <optional>

namespace graphdim {

/// The distribution of a statistic on cubes of dimension 1 to 40, for 30 points or more. Empty
/// unless the statistic has the paper's j and k. Above 65,536 points it is an extrapolation.
std::optional<calibration> builtin_calibration(const graph_statistic& statistic,
                                               std::size_t points);

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/calibration/builtin.ipp>
#endif
