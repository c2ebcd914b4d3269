#pragma once

#include <array>
#include <cstddef>
#include <graphdim/estimators/detail/search_depth.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/estimators/scale_curve.hpp>
#include <graphdim/graph/dataset.hpp>
#include <string_view>

namespace graphdim {

/// How the scale grows: Gride at doubling neighbour ranks, or TwoNN on halving samples.
enum class scale_ladder { rank, thinning };

constexpr std::array<std::string_view, 2> option_names(scale_ladder /*value*/) {
  return {"rank", "thinning"};
}

struct scale_options {
  scale_ladder by = scale_ladder::rank;
  std::size_t max_rank = 64;    ///< By rank: the farthest neighbour, if there are so many.
  std::size_t min_points = 11;  ///< By thinning: the smallest sample.

  void for_each_option(auto visit) {
    visit("by", by);
    visit("max_rank", max_rank);
    visit("min_points", min_points);
  }
  std::size_t neighbors() const {
    return detail::neighbors_to_search(by == scale_ladder::rank ? max_rank : 2);
  }
};

/// The dimension at a series of scales. Noise raises the small ones and curvature the large ones;
/// a plateau between them is the dimension of the manifold.
scale_curve dimension_over_scale(const data_source& source, const scale_options& options = {},
                                 const run_options& run = {});

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/scales.ipp>
#endif
