#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <graphdim/detail/search/sieve/candidate_lists.hpp>
#include <graphdim/detail/search/sieve/shortlists.hpp>
#include <graphdim/detail/search/sieve/sketch.hpp>
#include <optional>
#include <span>

namespace graphdim::detail {

/// Points with their sketch.
struct sketched_points {
  point_block points;
  sketch sketched;
};

/// One thread's share of a sieve, a packet at a time. It shortlists by key alone, measures the
/// shortlist exactly, and searches again only for a query whose shortlist proves too short.
class sieve_worker {
 public:
  [[gnu::noinline]] sieve_worker(const sketched_points& among, const sketched_points& from,
                                 const sketcher& bounds, const packet_queries& queries,
                                 const kernel_set& kernels, std::size_t length)
      : from_(from),
        tree_(among.sketched.tree),
        bounds_(bounds),
        queries_(queries),
        kernels_(kernels),
        exact_(from.points, among.points, kernels),
        room_(length),
        entries_(shortlists::capacity(length)) {
    queries.equip(packet_);
    packet_.rows = &among.sketched.rows;
    packet_.query_rows = &from.sketched.rows;
    packet_.full_points = &among.sketched.full;
    packet_.full_queries = &from.sketched.full;
  }

  /// Takes up to `leaf_size` queries.
  void load(std::size_t first, std::size_t count) {
    count_ = count;
    packet_.active = first_queries(count);
    for (std::size_t q = 0; q < count; ++q) {
      asked_[q] = queries_[first + q];
      packet_.label[q] = asked_[q].label;
      from_.sketched.copy_to(packet_, q, asked_[q].position);
    }
  }

  /// Fills list q of `lists` for query q.
  void shortlist(shortlists& lists) {
    for (std::size_t q = 0; q < count_; ++q)
      lists.restart(q, packet_.limit[q] = bounds_.limit(asked_[q].radius));
    packet_.on_survivors = [&](std::span<const survivor> pairs) {
      survivor offers[most_survivors];
      std::size_t count = 0;
      for (const survivor& pair : pairs) {
        offers[count] = pair;
        count += is_own(pair) ? 0 : 1;
      }
      lists.offer({offers, count}, room_);
      std::copy_n(lists.limits(), leaf_size, packet_.limit.data());
    };
    kernels_.sieve(packet_, tree_.height, 0);
  }

  /// For a packet that is the given leaf: offers each pair with a point below the given nodes to
  /// the lists of both. `lists` is by position. A pair of `own_group` is taken only in one order.
  void shortlist_both(shortlists& lists, std::int32_t* slot_limits, std::size_t leaf,
                      std::size_t height, std::size_t first_node, std::size_t end_node,
                      bool own_group) {
    const std::size_t first = leaf * leaf_size;
    packet_.point_limits = lists.limits();
    packet_.slot_limits = slot_limits;
    packet_.last_leaf = own_group ? leaf : no_point;
    std::copy_n(lists.limits() + first, leaf_size, packet_.limit.data());
    packet_.on_survivors = [&, first, own_group](std::span<const survivor> pairs) {
      survivor offers[2 * most_survivors];
      std::size_t count = 0;
      const std::int32_t* limits = lists.limits();
      for (const auto [q, position, key] : pairs) {
        const auto own = static_cast<point_index>(first + q);
        const std::size_t counts = !own_group || position < own ? 1 : 0;
        offers[count] = {own, position, key};
        count += key <= limits[own] ? counts : 0;
        offers[count] = {position, own, key};
        count += key <= limits[position] ? counts : 0;
      }
      lists.offer({offers, count}, room_);
      std::copy_n(lists.limits() + first, leaf_size, packet_.limit.data());
    };
    for (std::size_t node = first_node; node < end_node; ++node)
      kernels_.sieve(packet_, height, node);
  }

  /// Query q has list `first + q`. The k-th exact distance says how large a true neighbour's key
  /// can be. If the list does not cover that, the query is searched again up to there.
  void answer(shortlists& lists, std::size_t first) {
    const search_job& job = queries_.job();
    if (!found_) found_.emplace(job.k, exact_, tree_.order.data(), kernels_);
    const std::int32_t* covered = lists.limits() + first;
    packet_.active = 0;
    for (std::size_t q = 0; q < count_; ++q) {
      found_->restart(q, asked_[q].row);
      packet_.limit[q] = bounds_.limit(asked_[q].radius);
      // The first k set a limit, which spares measuring most of the rest.
      std::size_t rank = 0;
      for (const keyed_index entry : lists.sorted(first + q, room_, entries_.data())) {
        propose(q, index_in(entry), key_in(entry));
        if (++rank == job.k) settle(q);
      }
      settle(q);
      if (packet_.limit[q] <= covered[q]) continue;
      packet_.active |= 1U << q;
      found_->restart(q, asked_[q].row);
    }
    packet_.on_survivors = [&](std::span<const survivor> pairs) {
      for (const survivor& pair : pairs)
        if (!is_own(pair)) propose(pair.query, pair.position, pair.key);
    };
    if (packet_.active != 0) kernels_.sieve(packet_, tree_.height, 0);
    for (std::size_t q = 0; q < count_; ++q) job.answer(asked_[q].name, found_->settle(q));
  }

 private:
  bool is_own(const survivor& pair) const {
    return packet_.label_of(pair.position) == packet_.label[pair.query];
  }

  void propose(std::size_t q, point_index position, std::int32_t key) {
    if (key <= packet_.limit[q] && found_->add(q, position)) settle(q);
  }

  void settle(std::size_t q) {
    const found_points nearest = found_->settle(q);
    const std::size_t k = queries_.job().k;
    if (nearest.positions.size() == k)
      packet_.limit[q] = std::min(packet_.limit[q], bounds_.limit(nearest.distances[k - 1]));
  }

  const sketched_points& from_;
  const kd_tree& tree_;
  const sketcher& bounds_;
  const packet_queries& queries_;
  const kernel_set& kernels_;
  exact_distances exact_;
  shortlists::room room_;
  buffer<keyed_index> entries_;  ///< Of the list being measured.
  sieve_packet packet_;
  std::size_t count_ = 0;
  by_query<search_query> asked_{};
  std::optional<candidate_lists> found_;  ///< Made when needed: a worker may only shortlist.
};

}  // namespace graphdim::detail
