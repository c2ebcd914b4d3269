#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <graphdim/detail/search/euclidean/packet.hpp>
#include <span>

namespace graphdim::detail {

/// A point that a filter could not rule out for a query.
struct survivor {
  std::uint32_t query;
  point_index position;
  std::int32_t key;
};

/// Points rounded to 16-bit integers, two to a word. Keys are half their squared distances.
struct sieve_rows {
  std::size_t words = 0;
  buffer<std::int32_t>
      values;  ///< By stripe of two vectors of points, then by word, then by point.
  buffer<std::int32_t> half_norms;
};

/// The same rounding of all the columns, kept when `sieve_rows` holds only some principal axes.
struct full_rows {
  static constexpr std::size_t multiple = 16;
  std::size_t words = 0;        ///< A whole number of the widest vectors.
  buffer<std::int32_t> values;  ///< By row, not position.
  buffer<std::int32_t> half_norms;
};

/// For the 16-bit filter. With `full_rows`, a pair's key is the larger of its two keys.
struct sieve_packet : packet {
  const sieve_rows* rows = nullptr;
  buffer<std::int32_t> words;  ///< By query, then by word.
  by_query<std::int32_t> half_norm{};
  const full_rows* full_points = nullptr;
  const full_rows* full_queries = nullptr;
  by_query<point_index> row{};

  /// Set when a pair counts for both its points. It then survives if it is within the limit of
  /// either. A slot's limit is the largest of those below it.
  const std::int32_t* point_limits = nullptr;
  std::int32_t* slot_limits = nullptr;
  std::size_t last_leaf = no_point;  ///< Later leaves are skipped.

  /// Takes the survivors of one leaf, and may lower the limits.
  std::function<void(std::span<const survivor>)> on_survivors;
};

}  // namespace graphdim::detail
