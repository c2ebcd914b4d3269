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

inline constexpr std::size_t most_survivors = leaf_size * leaf_size;  ///< Of one leaf.

/// The memory of some shortlists.
struct shortlist_table {
  std::size_t length, capacity;  ///< Of each list. The capacity is a whole number of vectors.
  buffer<std::int32_t> entries;  ///< By list: its keys, and then its positions.
  buffer<std::int32_t> limits;

  std::int32_t* keys(std::size_t list) const { return &entries[2 * list * capacity]; }
  std::int32_t* positions(std::size_t list) const { return keys(list) + capacity; }
};

/// What the first filter sees of the points: their principal axes or their columns, rounded to 16
/// bits or to 8. Its keys are half the squared distances between those.
struct sieve_rows {
  std::size_t words = 0;
  buffer<std::int32_t> values;  ///< By stripe, then by word, then by point.
  buffer<std::int32_t> half_norms;
  /// In the place of `half_norms` for a query. It makes up for the sign that bytes lose.
  buffer<std::int32_t> query_terms;
  float byte_step = 0;   ///< One unit of 8 bits in units of the frame, or 0 for 16 bits.
  float byte_error = 0;  ///< The farthest that rounding to 8 bits moved a point, in those units.
};

/// All the columns in 16 bits, for the second filter.
struct full_rows {
  static constexpr std::size_t multiple = 16;
  std::size_t words = 0;        ///< A whole number of the widest vectors.
  buffer<std::int32_t> values;  ///< By row, not position.
  buffer<std::int32_t> half_norms;
};

/// For the sieve's two filters. A pair's key is that of the second.
struct sieve_packet : packet {
  const sieve_rows* rows = nullptr;
  const sieve_rows* query_rows = nullptr;
  by_query<const std::int32_t*> words{};  ///< Where each query starts in `query_rows`.
  by_query<std::int32_t> term{};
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
