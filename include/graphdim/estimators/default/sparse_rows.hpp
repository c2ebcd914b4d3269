#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/points/point_block.hpp>
#include <graphdim/statistics/summaries.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace graphdim::detail::joint {

/// A row with few non-zeros can move in no more directions than that, however many columns there
/// are. Returns the count that nine rows in ten stay within, if it is below the number of columns.
/// Bits and levels give no such bound: which of them are set is all that varies.
inline std::optional<int> sparsity_bound(const point_block& points) {
  constexpr std::size_t probed_rows = 200;
  constexpr std::size_t probed_values = 500;
  std::vector<double> non_zeros(std::min(points.rows(), probed_rows));
  std::vector<double> values;
  std::size_t full_rows = 0;
  points.visit([&](auto view) {
    for (std::size_t i = 0; i < non_zeros.size() && 8 * full_rows <= non_zeros.size(); ++i) {
      const auto row = view.row(i);
      non_zeros[i] = real(row.size()) - static_cast<double>(std::count(row.begin(), row.end(), 0));
      full_rows += non_zeros[i] == real(row.size()) ? 1U : 0U;
      for (std::size_t c = 0; c < row.size() && values.size() < probed_values; ++c)
        if (row[c] != 0) values.push_back(row[c]);
    }
  });
  const double most = ranked(std::move(non_zeros), 0.9);
  if (most < 1 || most >= real(points.columns())) return {};
  std::ranges::sort(values);
  if (2 * std::ranges::unique(values).size() > values.size()) return {};
  return static_cast<int>(most);
}

}  // namespace graphdim::detail::joint
