#pragma once

#include <cmath>
#include <graphdim/core/random.hpp>
#include <graphdim/manifolds/basic.hpp>

#include "support/brute_force.hpp"
#include "support/catch.hpp"

namespace oracle {

using namespace brute_force;

/// Clouds with ties and duplicates, with tight clusters far apart, and with neither.
inline matrix<double> awkward_cloud(std::uint64_t seed) {
  random_source random(seed);
  const std::size_t rows = 120 + random.below(200);
  auto points = sample_cube(rows, 3 + random.below(seed % 4 == 0 ? 30 : 3), seed);
  for (std::size_t i = 0; i < rows; ++i) {
    for (double& x : points.row(i)) {
      if (seed % 3 == 1) x = std::floor(8 * x) / 8;
      if (seed % 3 == 2) x = x / 4096 + std::sin(static_cast<double>(i % 7));
    }
  }
  return points;
}

inline void check_space(const dataset& data, const distance& between, const run_options& run) {
  const std::string fault = fault_in_space(data, between, run);
  CAPTURE(data.description(), fault);
  REQUIRE(fault.empty());
}

/// The first `lists` of the graph of k neighbours.
inline void check_graph(const dataset& data, const distance& between, std::size_t k,
                        std::size_t lists, const run_options& run = {}) {
  const std::string fault = fault_in_graph(data, between, data.neighbors(k, run), lists);
  CAPTURE(data.description(), k, fault);
  REQUIRE(fault.empty());
}

}  // namespace oracle
