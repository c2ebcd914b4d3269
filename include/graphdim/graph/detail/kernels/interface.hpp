#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <graphdim/detail/buffer.hpp>
#include <graphdim/graph/detail/kd_tree.hpp>
#include <graphdim/points/point_block.hpp>
#include <limits>
#include <span>

// What the kernels take and give. No vector type crosses this line.

namespace graphdim::detail {

inline constexpr std::int32_t no_limit = std::numeric_limits<std::int32_t>::max();

/// One bit for each query of a packet.
using query_set = std::uint32_t;

template <class Value>
using by_query = std::array<Value, leaf_size>;

inline constexpr auto single_bits = [] {
  by_query<std::int32_t> bits{};
  for (std::size_t q = 0; q < leaf_size; ++q) bits[q] = static_cast<std::int32_t>(1U << q);
  return bits;
}();

/// Queries that go through a kd-tree together. A filter compares *keys*: integers that rise with
/// the squared distance.
struct packet {
  const kd_tree* tree = nullptr;
  query_set active = 0;
  bool scattered = false;          ///< The queries may lie far apart.
  buffer<float> coordinates;       ///< By query, then by column of the tree.
  by_query<std::int32_t> limit{};  ///< The largest key that can still matter.
  by_query<point_index> label{};   ///< A query skips the points that carry its own label.
  const point_index* point_labels = nullptr;  ///< If null, a point's label is its position.
  const point_index* slot_labels = nullptr;

  point_index label_of(point_index position) const {
    return point_labels ? point_labels[position] : position;
  }
};

/// A point that a filter could not rule out for a query.
struct survivor {
  std::uint32_t query;
  point_index position;
  std::int32_t key;
};

/// A list of keys up to this long stays in registers. A longer one takes keys a batch at a time.
inline constexpr std::size_t longest_short_list = 12;
inline constexpr std::size_t batch_size = 8;

/// For the float filter. A key is the bits of a squared distance, with the lowest replaced by the
/// number of an entry in the log. The queries form groups of one vector each.
struct walk_packet : packet {
  std::size_t k = 0;

  /// The filter sees x as float((x / 2 - half_origin) * 2 * scale), or as it is if this is empty.
  buffer<double> half_origin;
  buffer<float> converted;  ///< Room for one leaf.
  buffer<float> by_column;  ///< `coordinates` again: by column, then by query.

  /// A point may beat one at the computed square s only if its own is at most s * growth + slack.
  float growth = 1;
  by_query<float> slack{};

  std::int32_t entry_mask = 0;        ///< One less than the length of a group's log.
  buffer<std::int32_t> log_keys;      ///< By group, then by entry, then by lane.
  buffer<point_index> log_positions;  ///< By group, then by entry.
  std::size_t ranks = 0;              ///< k in whole batches, and one that waits.
  buffer<std::int32_t> best;          ///< The smallest keys: by group, then by rank, then by lane.
  buffer<point_index> nearest;        ///< The positions of the k best: by rank, then by query.
  by_query<std::int32_t> found{};     ///< How many of them are within the limit.
  std::size_t leaves_scanned = 0;     ///< Summed over the queries.

  /// Points within the limit but not among the k best: all are counted, and the first are kept.
  static constexpr std::size_t most_close = 512;
  buffer<point_index> close;
  by_query<std::uint32_t> close_count{};

  void add_close(std::size_t q, point_index position) {
    if (close_count[q] < most_close) close[q * most_close + close_count[q]] = position;
    ++close_count[q];
  }
  std::span<const point_index> close_to(std::size_t q) const {
    return {&close[q * most_close], close_count[q]};
  }
};

/// Points rounded to 16-bit integers, two to a word. Keys are half their squared distances.
struct sieve_rows {
  std::size_t words = 0;
  buffer<std::int32_t> values;  ///< By run of two vectors of points, then by word, then by point.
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

  /// Set when a pair also counts for the point that is found: the limits of points and of slots.
  const std::int32_t* point_limits = nullptr;
  std::int32_t* slot_limits = nullptr;
  std::size_t last_leaf = no_point;  ///< Later leaves are skipped.

  /// Takes the survivors of one leaf, and may lower the limits.
  std::function<void(std::span<const survivor>)> on_survivors;
};

/// One instruction set's copy of the kernels.
struct kernel_set {
  std::size_t lanes;
  std::size_t fanout;
  /// `euclidean_distance` from one row of `from` to each of the given rows of `to`.
  void (*measure)(const point_block& from, std::size_t row, const point_block& to,
                  std::span<const point_index> rows, double* out);
  /// The same for a tree of at most 8 columns, from `leaf_size` queries, given by column, to
  /// `count` positions each. Only answers that pass `is_safe_distance` are right.
  void (*measure_in_tree)(const double* from, const kd_tree& tree, const point_index* positions,
                          std::size_t count, double* out);
  /// False if a log filled up. The limits stay valid.
  bool (*walk)(walk_packet&);
  /// Searches below one node, of height 1 or more.
  void (*sieve)(sieve_packet&, std::size_t height, std::size_t node);
};

}  // namespace graphdim::detail
