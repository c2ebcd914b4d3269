#pragma once

#include <cstddef>
#include <functional>
#include <graphdim/core/config.hpp>
#include <graphdim/graph/dataset.hpp>

namespace graphdim {

struct distance_options {
  /// The numbers are squares of distances, as 1 - cosine is up to a factor.
  bool squared = false;
};

/// `count` objects of any kind, with `distance(i, j)` between them. The data set keeps the function
/// and calls it from several threads at once; a neighbour search calls it once for each pair.
/// Throws `data_error` on a value that is negative or not finite, and on asymmetry in a sample.
dataset from_distance_function(std::size_t count,
                               std::function<double(std::size_t, std::size_t)> distance,
                               const distance_options& options = {}, const run_options& run = {});

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/inputs/distance_function.ipp>
#endif
