#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <graphdim/detail/search/euclidean/packet.hpp>
#include <span>

namespace graphdim::detail {

/// A list of keys up to this long stays in registers. A longer one takes keys a batch at a time.
inline constexpr std::size_t longest_short_list = 12;
inline constexpr std::size_t batch_size = 8;

/// For the float filter. A key is the bits of a squared distance in float, whose lowest bits are
/// replaced by the number of its entry in the log, so that a key also names its point. A *group* is
/// as many queries as a vector has lanes.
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
  std::size_t ranks = 0;              ///< The length of a list in `best`, with a waiting batch.
  buffer<std::int32_t> best;          ///< The smallest keys: by group, then by rank, then by lane.
  buffer<point_index> nearest;        ///< The positions of the k best: by rank, then by query.
  by_query<std::int32_t> found{};     ///< How many of them are within the limit.
  std::function<void()> on_scan = [] {};
  std::size_t leaves_scanned = 0;  ///< Summed over the queries.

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

}  // namespace graphdim::detail
