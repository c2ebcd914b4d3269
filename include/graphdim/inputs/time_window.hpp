#pragma once

#include <cstddef>
#include <graphdim/core/config.hpp>
#include <graphdim/graph/dataset.hpp>

namespace graphdim {

/// For rows that are frames of a trajectory: frames at most `window` rows apart are never
/// neighbours (a Theiler window). Takes points, or a data set with any other distance.
dataset with_time_window(const data_source& source, std::size_t window,
                         const run_options& run = {});

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/inputs/time_window.ipp>
#endif
