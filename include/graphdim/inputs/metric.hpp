#pragma once

#include <array>
#include <string_view>
#include <vector>

namespace graphdim {

enum class metric_kind { euclidean, cosine, manhattan, chebyshev, hamming };

constexpr std::array<std::string_view, 5> option_names(metric_kind /*value*/) {
  return {"euclidean", "cosine", "manhattan", "chebyshev", "hamming"};
}

/// How to measure between some points and others that come later.
struct metric_options {
  /// The cosine is the chord distance sqrt(2 - 2 cos), as in `with_cosine_distance`.
  metric_kind metric = metric_kind::euclidean;
  bool standardize = false;      ///< By the means and the variances of the first points alone.
  std::vector<double> period{};  ///< One for all columns, or one for each; 0 is not periodic.

  void for_each_option(auto visit) {
    visit("metric", metric);
    visit("standardize", standardize);
    visit("period", period);
  }
};

}  // namespace graphdim
