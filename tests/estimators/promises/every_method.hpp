#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/methods.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "support/catch.hpp"

namespace promises {

using namespace graphdim;
using row_list = std::vector<std::vector<double>>;

inline row_list rows_of(const matrix<double>& points) {
  row_list rows;
  for (std::size_t i = 0; i < points.rows(); ++i)
    rows.emplace_back(points.row(i).begin(), points.row(i).end());
  return rows;
}

/// A cube of dimension 3, bent gently into 7 columns, so that no cap at the columns is reached.
inline row_list bent_cube(std::size_t size = 260) {
  row_list rows = rows_of(sample_cube(size, 3, 1));
  for (auto& row : rows) {
    const double x = row[0];
    const double y = row[1];
    const double z = row[2];
    row.insert(row.end(), {x * y / 4, y * z / 4, z * x / 4, x * x / 4});
  }
  return rows;
}

inline row_list mapped(row_list rows, const auto& change) {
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

/// The note of that code, or null.
inline const note* find_note(const std::vector<note>& notes, std::string_view code) {
  const auto found = std::ranges::find(notes, code, &note::code);
  return found == notes.end() ? nullptr : &*found;
}

/// Within 15% of the truth, which for 3 is to round to it.
inline bool is_about(const dimension_estimate& result, double truth) {
  return std::abs(result.value - truth) <= 0.15 * truth;
}

/// What may excuse an answer on one input: the causes that it really has.
struct excuses {
  std::vector<std::string_view> notes{};     ///< Codes.
  std::vector<std::string_view> refusals{};  ///< Words of the message.
};

/// Never a bare wrong number: the answer is about right, or its interval holds the truth, or it
/// names a cause that the input has. A note that calls the value a lower bound counts only if it is
/// one.
inline bool is_honest(const estimate_outcome& outcome, double truth, const excuses& allowed) {
  if (!outcome.result) {
    return std::ranges::any_of(allowed.refusals, [&](std::string_view words) {
      return outcome.error.find(words) != std::string::npos;
    });
  }
  const dimension_estimate& result = *outcome.result;
  if (is_about(result, truth) || (result.interval && result.interval->contains(truth))) return true;
  return std::ranges::any_of(allowed.notes, [&](std::string_view code) {
    const bool says_low = code == "few-points" || code == "capped";
    return find_note(result.notes, code) != nullptr && (!says_low || result.value < truth);
  });
}

inline void check_honest(const estimate_outcome& outcome, double truth,
                         const excuses& allowed = {}) {
  std::string said = outcome.error;
  if (outcome.result) {
    said = std::to_string(outcome.result->value);
    for (const note& remark : outcome.result->notes) said += ' ' + remark.code;
  }
  CAPTURE(said, truth);
  CHECK(is_honest(outcome, truth, allowed));
}

}  // namespace promises
