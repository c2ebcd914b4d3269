#pragma once

#include <cstddef>
#include <graphdim/estimators/defaulted.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/graph/dataset.hpp>
#include <optional>

namespace graphdim {

struct i3d_options {
  /// A point's outer radius is the last distance below that of its k-th neighbour.
  defaulted<30> k{};
  std::optional<std::size_t> radius{};  ///< One outer radius for all points, in place of k.
  /// Inner over outer radius. If empty it is 0.5, or more where few neighbours are that near.
  std::optional<double> ratio{};

  void for_each_option(auto visit) {
    visit("k", k);
    visit("radius", radius);
    visit("ratio", ratio);
  }
  std::size_t neighbors() const { return 0; }  // it may measure another distance than the others
};

/// I3D (Macocco, Glielmo, Grilli and Laio, 2023), for lattices and sequences: of the rows within an
/// outer radius, those within an inner one are binomial, by the ratio of the sites in the two balls
/// of a square lattice. Identical rows are counted, not merged.
///
/// Plain coordinates must be whole numbers, and are measured by the Manhattan distance. Other input
/// must have whole distances, such as Hamming or edit distances. Throws `unsupported_input` if not.
dimension_estimate i3d(const data_source& source, const i3d_options& options = {},
                       const run_options& run = {});

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/i3d.ipp>
#endif
