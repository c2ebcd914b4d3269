#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <graphdim/core/parallel.hpp>
#include <graphdim/core/random.hpp>
#include <graphdim/points/bucket_sort.hpp>
#include <graphdim/points/point_source.hpp>
#include <span>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// A row with the key that it is sorted by.
using keyed_row = std::pair<std::uint64_t, point_index>;

inline std::uint64_t hash_row(std::span<const double> row, std::uint64_t seed) {
  std::uint64_t sum = 0;
  for (const double x : row) {
    seed += 0x9e3779b97f4a7c15U;
    sum += scramble(std::bit_cast<std::uint64_t>(x + 0.0) ^ seed);  // + 0.0 turns -0 into 0
  }
  return sum;
}

/// Calls `visit(i, coordinates)` for the rows `row_at(0)`, ..., `row_at(count - 1)`, in parallel.
void read_rows(const point_source& source, std::size_t count, const run_options& run,
               const auto& row_at, const auto& visit) {
  parallel_chunks(count, rows_per_chunk(source.columns()), run, "reading", [&](chunk share) {
    std::vector<double> coordinates(source.columns());
    for (std::size_t i = share.begin; i < share.end; ++i) {
      source.read(row_at(i), coordinates);
      visit(i, std::span<const double>(coordinates));
    }
  });
}

struct row_classes {
  std::vector<point_index> distinct;    ///< The first row of each class, in order of hash.
  std::vector<point_index> first_copy;  ///< For each row, the first row that equals it.
};

/// Checks every row and finds the identical ones, without holding the coordinates in memory.
inline row_classes classify_rows(const point_source& source, const run_options& run) {
  std::vector<keyed_row> keyed(source.rows());
  const std::uint64_t salt = random_source(run.seed).bits();
  read_rows(source, source.rows(), run, std::identity(), [&](std::size_t row, auto coordinates) {
    keyed[row] = {hash_row(coordinates, salt), static_cast<point_index>(row)};
  });
  bucket_sort(keyed, [](const keyed_row& row) { return static_cast<double>(row.first >> 11U); });

  row_classes classes{{}, first_indices(source.rows())};
  std::vector<double> a(source.columns());
  std::vector<double> b(source.columns());
  const auto identical = [&](point_index row, point_index other) {
    source.read(row, a);
    source.read(other, b);
    return a == b;
  };
  std::size_t same_hash = 0;  // where the classes with the current hash begin
  for (std::size_t i = 0; i < keyed.size(); ++i) {
    const point_index row = keyed[i].second;
    if (i > 0 && keyed[i].first != keyed[i - 1].first) same_hash = classes.distinct.size();
    std::size_t match = same_hash;
    while (match < classes.distinct.size() && !identical(row, classes.distinct[match])) ++match;
    if (match == classes.distinct.size()) classes.distinct.push_back(row);
    classes.first_copy[row] = classes.distinct[match];
  }
  return classes;
}

}  // namespace graphdim::detail
