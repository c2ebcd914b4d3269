#pragma once

#include <array>
#include <cstddef>
#include <graphdim/estimators/detail/search_depth.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/graph/dataset.hpp>
#include <string_view>
#include <vector>

namespace graphdim {

enum class twonn_form { fit, likelihood, bayes };

constexpr std::array<std::string_view, 3> option_names(twonn_form /*value*/) {
  return {"fit", "likelihood", "bayes"};
}

struct twonn_options {
  twonn_form form = twonn_form::fit;
  double discard = 0.1;    ///< The share of the largest ratios to leave out; `bayes` uses them all.
  double prior_shape = 2;  ///< Of the gamma prior of `bayes`.
  double prior_rate = 5;

  void for_each_option(auto visit) {
    visit("form", form);
    visit("discard", discard);
    visit("prior_shape", prior_shape);
    visit("prior_rate", prior_rate);
  }
  static std::size_t neighbors() { return detail::neighbors_to_search(2); }
};

/// TwoNN (Facco, d'Errico, Rodriguez and Laio, 2017): r_2 / r_1 is Pareto with exponent d.
dimension_estimate twonn(const data_source& source, const twonn_options& options = {},
                         const run_options& run = {});

namespace detail {

/// From ln(r_2 / r_1) at each point.
dimension_estimate twonn_from_ratios(std::vector<double> ratios, const twonn_options& options);

}  // namespace detail
}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/twonn.ipp>
#endif
