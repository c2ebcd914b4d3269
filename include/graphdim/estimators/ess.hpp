#pragma once

#include <array>
#include <cstddef>
#include <graphdim/estimators/defaulted.hpp>
#include <graphdim/estimators/detail/search_depth.hpp>
#include <graphdim/estimators/pooling.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/graph/dataset.hpp>
#include <string_view>

namespace graphdim {

/// What is measured: the area that two vectors span, the projection of one on another, or the
/// volume that three span. The authors call them a, b, and a with d = 2.
enum class ess_form { area, projection, volume };

constexpr std::array<std::string_view, 3> option_names(ess_form /*value*/) {
  return {"area", "projection", "volume"};
}

struct ess_options {
  defaulted<100> k{};  ///< 0 takes the whole cloud as one patch.
  ess_form form = ess_form::area;
  pooling pool = pooling::mean;

  void for_each_option(auto visit) {
    visit("k", k);
    visit("form", form);
    visit("pool", pool);
  }
  std::size_t neighbors() const { return k == 0 ? 0 : detail::neighbors_to_search(k); }
};

/// Expected simplex skewness (Johnsson, Soneson and Fontes, 2015): the higher the dimension, the
/// closer the vectors from a patch's centroid to its points are to perpendicular.
dimension_estimate ess(const data_source& source, const ess_options& options = {},
                       const run_options& run = {});

namespace detail {

/// The standard error of ln(dimension) from one patch: each pair gives one angle, and on a
/// line all angles are the same.
double ess_patch_error(std::size_t size, double dimension);

}  // namespace detail
}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/ess.ipp>
#endif
