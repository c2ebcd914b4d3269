#pragma once

#include <cstddef>
#include <graphdim/estimators/result.hpp>
#include <optional>
#include <vector>

namespace graphdim {

struct scale_point {
  double radius = 0;  ///< The mean of the two neighbour distances compared, in the user's unit.
  double value = 0;
  dimension_interval interval{};  ///< At 95%.
  std::size_t rank = 0;           ///< Of the farther of the two neighbours.
  std::size_t sample_size = 0;    ///< The points among which they were found.
};

/// Three or more scales in a row that one dimension fits.
struct scale_plateau {
  std::size_t first = 0;  ///< Positions in `scales`, both included.
  std::size_t last = 0;
  int dimension = 0;
  double value = 0;
  dimension_interval interval{};  ///< Covers the values of those scales and their sampling error.
};

struct scale_curve {
  std::vector<scale_point> scales{};  ///< From small to large.
  std::optional<scale_plateau> plateau{};
  std::size_t points = 0;  ///< Rows given.
  std::size_t columns = 0;
  std::size_t rows_used = 0;
  std::size_t duplicates = 0;
  std::vector<note> notes{};
};

}  // namespace graphdim
