#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <graphdim/core/config.hpp>
#include <span>
#include <vector>

namespace graphdim {

/// How a column follows the rows. One that does and is taken for a coordinate makes the
/// dimension 1.
enum class row_counting {
  none,
  in_order,  ///< Whole numbers that rise, or fall, by 1 a row.
  shuffled,  ///< Consecutive whole numbers in another order, such as ranks.
  rising,    ///< Whole numbers that only rise: identifiers with gaps, or sorted data.
};

/// Whether a column, given in the order of its rows, counts them. If `values` is only a random
/// sample of the column, `rows` is its full length. A few values can count by chance, so the caller
/// decides how many to trust. Most columns of data are dismissed at their first value.
inline row_counting counts_rows(std::span<const double> values, std::size_t rows = 0) {
  const auto is_whole = [](double x) { return x == std::floor(x) && std::isfinite(x); };
  if (values.size() < 2 || !std::ranges::all_of(values, is_whole)) return row_counting::none;
  const auto is_strictly = [&](auto ordered) {
    return std::ranges::adjacent_find(values, std::not_fn(ordered)) == values.end();
  };
  const bool rises = is_strictly(std::less());

  // A sample leaves a gap at each end of the range. The two exceed 16 mean gaps twice in a million.
  const auto length = static_cast<double>(std::max(rows, values.size()));
  const double mean_gap = length / static_cast<double>(values.size()) - 1;
  const auto [low, high] = std::ranges::minmax(values);
  const double unused = length - (high - low + 1);
  if (unused < 0 || unused > 16 * mean_gap)
    return rises ? row_counting::rising : row_counting::none;
  if (rises || is_strictly(std::greater())) return row_counting::in_order;

  std::vector<double> sorted(values.begin(), values.end());
  std::ranges::sort(sorted);
  const bool repeats = std::ranges::adjacent_find(sorted) != sorted.end();
  return repeats ? row_counting::none : row_counting::shuffled;
}

}  // namespace graphdim
