#pragma once

#include <array>
#include <cstddef>
#include <graphdim/estimators/scale_curve.hpp>
#include <graphdim/estimators/spectrum.hpp>
#include <graphdim/plans/sentences.hpp>
#include <optional>
#include <string>
#include <vector>

namespace graphdim::detail::page {

struct projected_point {
  std::array<double, 2> place{};
  int dimension = 0;
};

/// What the page shows of one cloud, or of one embedding of it. Whatever could not be computed is
/// empty, and named in `gaps`.
struct cloud_findings {
  std::string name;
  std::optional<std::size_t> delays{};
  std::vector<plan_outcome> methods{};  ///< Those with a result. The first is the answer.
  std::vector<plan_outcome> groups{};   ///< Likewise.
  std::optional<scale_curve> curve{};
  std::optional<linear_spectrum> linear{};    ///< Of plain coordinates.
  std::vector<projected_point> projection{};  ///< In random order.
  std::size_t panel_points = 0;  ///< The rows behind all but the answer, if they are a sample.
  std::vector<plan_failure> gaps{};

  const dimension_estimate& answer() const { return *methods[0].result; }
  std::string subject() const { return subject_text(name, {}, delays); }
};

}  // namespace graphdim::detail::page
