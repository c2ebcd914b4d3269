#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <graphdim/detail/search/euclidean/kd_tree.hpp>
#include <graphdim/detail/search/query_list.hpp>
#include <graphdim/detail/simd/loops.hpp>
#include <limits>
#include <numeric>
#include <span>

namespace graphdim::detail {

/// The largest relative error of one operation in float.
inline constexpr double float_rounding = 0x1p-24;

inline constexpr std::int32_t no_limit = std::numeric_limits<std::int32_t>::max();

/// One bit for each query of a packet.
using query_set = std::uint32_t;

template <class Value>
using by_query = std::array<Value, leaf_size>;

/// The set that holds query q alone.
inline constexpr auto single_bits = [] {
  by_query<std::int32_t> bits{};
  for (std::size_t q = 0; q < leaf_size; ++q) bits[q] = static_cast<std::int32_t>(1U << q);
  return bits;
}();

inline constexpr auto query_numbers = [] {
  by_query<std::int32_t> numbers{};
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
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
  const point_index* slot_labels = nullptr;   ///< See `kd_tree::label_slots`.

  point_index label_of(point_index position) const {
    return point_labels ? point_labels[position] : position;
  }
};

GRAPHDIM_ALWAYS_INLINE std::size_t first_of(query_set queries) {
  return static_cast<std::size_t>(std::countr_zero(queries));
}

constexpr query_set first_queries(std::size_t count) {
  return ~query_set{0} >> (leaf_size - count);
}

/// The queries of a job, lined up so that consecutive ones are near each other.
class packet_queries : public query_list {
 public:
  /// `order` is the kd order of the job's outside points if it has any, and else that of the tree.
  packet_queries(const search_job& job, const kd_tree& tree, std::span<const point_index> order)
      : query_list(job, order),
        tree_(tree),
        slot_labels_(job.component ? tree.label_slots(job.component) : buffer<point_index>()) {}

  /// Sets what all the packets of this job share.
  void equip(packet& queries) const {
    queries.tree = &tree_;
    queries.scattered = job().is_outside();
    queries.coordinates = buffer<float>(leaf_size * tree_.columns, 0);
    queries.point_labels = job().component;
    queries.slot_labels = slot_labels_.data();
  }

 private:
  const kd_tree& tree_;
  buffer<point_index> slot_labels_;
};

}  // namespace graphdim::detail
