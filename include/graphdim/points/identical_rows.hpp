#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/config.hpp>
#include <graphdim/core/index.hpp>
#include <graphdim/core/random.hpp>
#include <graphdim/core/run_options.hpp>
#include <graphdim/points/point_source.hpp>
#include <span>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// A row with the key that it is sorted by.
using keyed_row = std::pair<std::uint64_t, point_index>;

/// One column's term in the hash of a row, which is the sum of them.
inline std::uint64_t hash_term(std::size_t column, double x, std::uint64_t salt) {
  const auto bits = std::bit_cast<std::uint64_t>(x + 0.0);  // + 0.0 turns -0 into 0
  return scramble(bits ^ (salt + (column + 1) * golden_step));
}

inline std::uint64_t hash_row(std::span<const double> row, std::uint64_t salt) {
  std::uint64_t sum = 0;
  for (std::size_t c = 0; c < row.size(); ++c) sum += hash_term(c, row[c], salt);
  return sum;
}

struct row_classes {
  /// The first row of each class, in order of seeded hash: any prefix is a random sample.
  std::vector<point_index> distinct;
  /// For each row, the first row that equals it.
  std::vector<point_index> first_copy;
};

/// Checks every row and finds the identical ones, without holding the coordinates in memory.
/// Sparse rows cost by their non-zeros, and give the result that their dense form gives.
row_classes classify_rows(const point_source& source, const run_options& run);

}  // namespace graphdim::detail

#ifndef GRAPHDIM_COMPILED
#include <graphdim/points/identical_rows.ipp>
#endif
