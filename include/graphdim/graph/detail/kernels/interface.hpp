#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <graphdim/graph/detail/buffer.hpp>
#include <graphdim/graph/detail/kd_tree.hpp>
#include <graphdim/points/point_block.hpp>
#include <limits>
#include <span>
#include <vector>

// What the kernels take and give. No vector type crosses this line.

namespace graphdim::detail {

inline constexpr point_index no_point = std::numeric_limits<point_index>::max();
inline constexpr std::int32_t no_limit = std::numeric_limits<std::int32_t>::max();
inline constexpr std::size_t max_lanes = 16;
inline constexpr std::size_t walk_leaf = 16;
inline constexpr std::size_t sieve_leaf = 32;

/// A query skips the points that carry its own label.
struct kd_labels {
  const point_index* of_point = nullptr;  ///< If null, a point's label is its position.
  const point_index* of_node = nullptr;   ///< The label of all its points, or `no_point`.
};

/// A point that a filter could not rule out for the query in `lane`.
struct survivor {
  std::uint32_t lane;
  point_index position;
  std::int32_t key;
};

/// Queries that walk a kd-tree together, one in each vector lane. Squared distances are held as
/// *keys*: the bits of a float, with the lowest replaced by the number of a slot in the log.
struct walk_packet {
  const kd_tree* tree = nullptr;
  kd_labels labels;
  std::size_t k = 0;
  std::uint32_t home_leaf = 0;

  /// The filter sees x as float((x / 2 - half_origin) * 2 * scale), or as it is if `direct`.
  bool direct = false;
  buffer<double> half_origin;  ///< Repeated for each row of a leaf.
  buffer<float> converted;     ///< Room for one leaf.
  buffer<float> queries;       ///< By column, then by lane.
  std::array<point_index, max_lanes> label{};

  /// A point may beat one at the computed square s only if its own is at most s * growth + slack.
  float growth = 1;
  std::array<float, max_lanes> slack{};
  std::array<std::int32_t, max_lanes> limit{};  ///< The largest key that can still matter.

  std::int32_t slot_mask = 0;
  buffer<std::int32_t> log_keys;  ///< By slot, then by lane.
  buffer<point_index> log_positions;
  buffer<std::int32_t> best;    ///< The smallest keys: by rank, then by lane.
  std::vector<survivor> close;  ///< Not among the k best keys, but within the limit.
  std::size_t leaves_scanned = 0;
};

[[gnu::noinline]] inline void add_close(walk_packet& packet, std::uint32_t lane, std::size_t slot) {
  packet.close.push_back({lane, packet.log_positions[slot], 0});
}

/// Points rounded to 16-bit integers, two to a word. Keys are half their squared distances.
struct sieve_rows {
  std::size_t words = 0;
  buffer<std::int32_t> values;
  buffer<std::int32_t> half_norms;
};

/// One leaf's worth of queries on their way through a tree of `sieve_rows`.
struct sieve_packet {
  const kd_tree* tree = nullptr;
  const sieve_rows* rows = nullptr;
  kd_labels labels;

  /// A pair may also count for the point that is found. If not, these are all -1, and null.
  const std::int32_t* point_limits = nullptr;
  std::int32_t* node_limits = nullptr;
  std::uint32_t last_leaf = no_point;  ///< Later leaves are skipped.

  buffer<std::int32_t> queries;  ///< By group of two vectors, then by word, then by lane.
  buffer<float> leading;         ///< The tree's columns: by column, then by lane.
  std::array<std::int32_t, sieve_leaf> half_norm{}, limit{};
  std::array<point_index, sieve_leaf> label{};

  /// Measures the survivors of one leaf, and lowers the limits.
  std::function<void(std::span<const survivor>)> on_survivors;
};

/// Whether the packet's middle query is nearer to the centre of the node's left child.
inline bool is_left_nearer(const sieve_packet& packet, kd_node node) {
  const matrix_view<float> boxes = packet.tree->boxes.as<float>();
  const std::size_t columns = packet.tree->columns;
  float lead = 0;
  for (std::size_t c = 0; c < columns; ++c) {
    const float query = 2 * packet.leading[c * sieve_leaf + sieve_leaf / 2];
    const float left = boxes(node.left().id, c) + boxes(node.left().id, columns + c) - query;
    const float right = boxes(node.right().id, c) + boxes(node.right().id, columns + c) - query;
    lead += right * right - left * left;
  }
  return lead > 0;
}

/// One instruction set's copy of the kernels.
struct kernel_set {
  std::size_t lanes;
  /// `euclidean_distance` from one row of `from` to each of the given rows of `to`.
  void (*measure)(const point_block& from, std::size_t row, const point_block& to,
                  std::span<const point_index> rows, double* out);
  /// False if the log filled up. The limits stay valid.
  bool (*walk)(walk_packet&);
  void (*sieve)(sieve_packet&, kd_node);
};

}  // namespace graphdim::detail
