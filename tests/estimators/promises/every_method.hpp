#pragma once

#include <cmath>
#include <cstddef>
#include <graphdim/methods.hpp>
#include <string>
#include <vector>

#include "support/catch.hpp"

namespace promises {

using namespace graphdim;
using cloud = std::vector<std::vector<double>>;

inline cloud rows_of(const matrix<double>& points) {
  cloud rows;
  for (std::size_t i = 0; i < points.rows(); ++i)
    rows.emplace_back(points.row(i).begin(), points.row(i).end());
  return rows;
}

/// A cube of dimension 3, bent gently into 7 columns, so that no cap at the columns is reached.
inline cloud bent_cube(std::size_t size = 260) {
  cloud rows = rows_of(sample_cube(size, 3, 1));
  for (auto& row : rows) {
    const double x = row[0];
    const double y = row[1];
    const double z = row[2];
    row.insert(row.end(), {x * y / 4, y * z / 4, z * x / 4, x * x / 4});
  }
  return rows;
}

inline cloud mapped(cloud rows, const auto& change) {
  for (auto& row : rows)
    for (double& x : row) x = change(x);
  return rows;
}

/// Runs the rest of the test case once for each method in the list.
#define FOR_EVERY_METHOD(variable)                                            \
  const graphdim::method& variable =                                          \
      graphdim::methods()[GENERATE(range(std::size_t{0}, methods().size()))]; \
  INFO("method " << (variable).name)

/// The result, checked to be finite throughout, or the message of a `graphdim::error`.
inline estimate_outcome outcome_of(const method& chosen, const data_source& points,
                                   const settings& given = {}, const run_options& run = {}) {
  auto outcome = detail::attempt("", [&] { return chosen.estimate(points, given, run); });
  if (const auto& result = outcome.result) {
    CHECK(std::isfinite(result->value + result->scale.value_or(0) + result->statistic.value_or(0)));
    CHECK(result->value >= 0);
    CHECK(std::abs(result->dimension - result->value) <= 0.5);
    if (result->interval) {
      CHECK(result->interval->low <= result->interval->high);
      CHECK(std::isfinite(result->interval->high - result->interval->low));
    }
  } else {
    CHECK(outcome.error.size() > 10);
  }
  return outcome;
}

inline dimension_estimate result_of(const method& chosen, const data_source& points,
                                    const run_options& run = {}) {
  const estimate_outcome outcome = outcome_of(chosen, points, {}, run);
  INFO(outcome.error);
  REQUIRE(outcome.result);
  return *outcome.result;
}

/// As near as the roughest methods come on a few hundred points, unless the interval owns up.
inline bool is_about(const dimension_estimate& result, double truth) {
  UNSCOPED_INFO("value " << result.value);
  return std::abs(result.value - truth) < 1.3 ||
         (result.interval && result.interval->contains(truth));
}

/// Never a bare wrong number: it is near the truth, or its interval or a note warns of it.
inline void check_honest(const estimate_outcome& outcome, double truth) {
  if (!outcome.result) return;
  const dimension_estimate& result = *outcome.result;
  CAPTURE(result.value, truth);
  CHECK((std::abs(result.value - truth) <= 0.3 * truth ||
         (result.interval && result.interval->contains(truth)) || !result.notes.empty()));
}

}  // namespace promises
