#pragma once

#include <graphdim/estimators/calibration/calibration.hpp>
#include <istream>
#include <ostream>

// A calibration as text: words and numbers between white space, in a fixed order.

namespace graphdim {

inline constexpr int calibration_format_version = 1;

/// Throws `error` if the calibration is unusable or the stream fails.
void save_calibration(std::ostream& out, const calibration& table);

/// Reads up to the word `end`. Throws `error` on anything but a whole, usable calibration.
calibration load_calibration(std::istream& in);

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/calibration/text_format.ipp>
#endif
