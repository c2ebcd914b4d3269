#pragma once

#include <graphdim/inputs/detail/windowed_space.hpp>
#include <graphdim/inputs/time_window.hpp>
#include <memory>

namespace graphdim {

GRAPHDIM_INLINE dataset with_time_window(const data_source& source, std::size_t window,
                                         const run_options& run) {
  dataset data = source.prepare(run);
  if (window == 0) return data;
  detail::require<unsupported_input>(data.offers().any_distance,
                                     "a time window needs a new search, which ", data.description(),
                                     " does not allow; leave close frames out when you search");
  detail::require(window < data.origin().rows / 2, "a time window of ", window, " leaves some of ",
                  "the ", data.origin().rows, " rows without neighbours; shorten it");
  return {
      std::make_shared<detail::windowed_space>(data.space(), data.origin().row_of_point, window),
      data.origin()};
}

}  // namespace graphdim
