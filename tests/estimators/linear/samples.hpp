#pragma once

#include <algorithm>
#include <cmath>
#include <graphdim/graphdim.hpp>
#include <graphdim/methods.hpp>
#include <graphdim/statistics/summaries.hpp>
#include <string_view>
#include <vector>

#include "estimators/default/clouds.hpp"
#include "support/catch.hpp"

namespace samples {

using namespace graphdim;
using clouds::changed, clouds::cloud, clouds::stacked;

inline cloud product(const cloud& scores, const cloud& loadings) {
  return detail::row_products(scores.view(), loadings.view(), {});
}

inline cloud uniform(std::uint64_t seed, std::size_t rows, std::size_t columns) {
  random_source random(seed);
  return changed(cloud(rows, columns), [&](auto...) { return random.uniform(); });
}

/// Gaussian axes, with a variance of `rank` in each column.
inline cloud low_rank(std::size_t rows, std::size_t columns, std::size_t rank,
                      std::uint64_t seed = 1) {
  if (rank == 0) return {rows, columns};
  return product(sample_gaussian(rows, rank, seed), sample_gaussian(columns, rank, seed + 1000));
}

/// Adds noise whose size differs up to `unevenness` times by column, and half as much by row.
inline cloud noisy(const cloud& signal, double deviation, double unevenness = 1,
                   std::uint64_t seed = 2) {
  random_source random(seed);
  const cloud levels = uniform(seed + 1, 2, signal.rows() + signal.columns());
  return changed(signal, [&](double x, std::size_t i, std::size_t c) {
    return x + deviation * std::pow(unevenness, -levels(0, c) - levels(1, i) / 2) * random.normal();
  });
}

inline cloud lattice(std::size_t rows, std::size_t columns, double side, std::uint64_t seed = 4) {
  return changed(uniform(seed, rows, columns),
                 [&](double x, auto...) { return std::floor(side * x); });
}

inline bool has_note(const auto& result, std::string_view code) {
  return std::ranges::count(result.notes, code, &note::code) > 0;
}

}  // namespace samples
