#pragma once

#include <cstddef>
#include <cstdint>
#include <graphdim/core/config.hpp>
#include <graphdim/core/run_options.hpp>

namespace graphdim::detail {

/// Sorts keys in vectors. The array needs room for `key_sort_slack` more, which it overwrites.
using key_sort = void (*)(std::int32_t* keys, std::size_t count);
inline constexpr std::size_t key_sort_slack = 16;

/// The copy that suits this processor and the options.
key_sort chosen_key_sort(const run_options& run);

}  // namespace graphdim::detail

#ifndef GRAPHDIM_COMPILED
#include <graphdim/detail/search/key_sort.ipp>
#endif
