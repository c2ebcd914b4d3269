#pragma once

#include <cmath>
#include <cstddef>
#include <graphdim/methods.hpp>
#include <numbers>
#include <string>
#include <vector>

#include "support/catch.hpp"

namespace plan_tests {

using namespace graphdim;

inline std::vector<std::string> codes_of(const std::vector<note>& notes) {
  std::vector<std::string> codes;
  codes.reserve(notes.size());
  for (const note& remark : notes) codes.push_back(remark.code);
  return codes;
}

/// A sum of two sines whose periods never meet, which fills a torus.
inline matrix<double> two_tones(std::size_t length) {
  matrix<double> series(length, 1);
  for (std::size_t t = 0; t < length; ++t) {
    const double phase = 0.31 * static_cast<double>(t);
    series(t, 0) = std::sin(phase) + std::sin(std::numbers::phi * phase);
  }
  return series;
}

}  // namespace plan_tests
