#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <graphdim/detail/search/gram/candidate_queue.hpp>
#include <graphdim/detail/search/gram/gram_matrix.hpp>
#include <limits>
#include <numeric>
#include <vector>

namespace graphdim::detail {

/// One thread's share of a Gram search, a panel of queries at a time. docs/search-engine.md derives
/// the margins.
class gram_worker {
 public:
  [[gnu::noinline]] gram_worker(const gram_matrix& gram, const seating& from, const search_job& job,
                                const kernel_set& kernels)
      : gram_(gram),
        own_(gram.own()),
        from_(from),
        job_(job),
        kernels_(kernels),
        // The extra half panel keeps the lines from falling in the same sets of the cache.
        keys_(leaf_size * (own_.seats() + leaf_size / 2)),
        norms_(own_.seats()),
        rows_(own_.seats()),
        least_(own_.seats()),
        masks_(own_.panels() + 1),
        candidates_(own_.seats()),
        queue_(job, own_.points, gram.table(), kernels) {
    const std::size_t columns = own_.points.columns();
    const double rounding =
        std::sqrt(real(std::min(columns, block_sketch::block_columns))) / 2 / block_sketch::length;
    product_error_ = static_cast<float>(
        2.002 * rounding + real(block_sketch::blocks_for(columns) + 16) * float_rounding);
    // More groups give a tighter limit, which saves measuring, and take longer to sort.
    const double groups =
        real(job.k) * std::sqrt(2.5 + (gram.table().empty() ? real(columns) / 30 : 0));
    groups_ = round_up(static_cast<std::size_t>(groups), 2 * kernels.lanes);
  }

  void search(std::size_t panel, query_set asking) {
    const std::size_t first = panel * leaf_size;
    by_query<float> radii{};
    for (query_set rest = asking; rest != 0; rest &= rest - 1) {
      const std::size_t q = first_of(rest);
      radii[q] = radius_of(first + q);
      if (from_.is_sketched(first + q)) continue;
      asking &= ~(1U << q);
      std::iota(candidates_.begin(), candidates_.end(), 0);
      queue_.add(from_.rows[first + q], {candidates_.data(), own_.points.rows()});
    }
    if (asking == 0) return;
    gram_.list_panels(from_, panel, asking, radii, listed_);
    if (job_.component) drop_own_component(panel, asking);
    const std::size_t size = listed_.size() * leaf_size;
    const std::size_t stride = size + leaf_size / 2;
    gram_.write_keys(from_, panel, asking, listed_, keys_.data(), stride);
    for (std::size_t i = 0; i < listed_.size(); ++i) {
      std::copy_n(&own_.norms[listed_[i] * leaf_size], leaf_size, &norms_[i * leaf_size]);
      std::copy_n(&own_.rows[listed_[i] * leaf_size], leaf_size, &rows_[i * leaf_size]);
    }
    const auto own_place = std::ranges::lower_bound(listed_, panel) - listed_.begin();
    for (query_set rest = asking; rest != 0; rest &= rest - 1) {
      const std::size_t q = first_of(rest);
      std::int32_t* keys = &keys_[q * stride];
      if (job_.component) {
        hide_component(job_.component[from_.rows[first + q]], {keys, size});
      } else if (!job_.queries) {
        keys[static_cast<std::size_t>(own_place) * leaf_size + q] = infinite_key;
      }
      select(first + q, {keys, norms_.data(), size, product_error_ * from_.norms[first + q]},
             radii[q]);
    }
  }

  void finish() { queue_.flush(); }

 private:
  /// Beside the error of its product, a key is off by up to these shares of itself and of the
  /// query's squared offset.
  static constexpr float key_growth = 0x1p-18F;
  static constexpr float offset_slack = 0x1p-19F;

  float radius_of(std::size_t seat) const {
    const double given = job_.radius ? job_.radius(from_.rows[seat]) : unbounded;
    const auto radius = static_cast<float>(given * gram_.centers().scale());
    return job_.component ? radius : std::min(radius, gram_.sure_radius(from_, seat, job_.k));
  }

  /// The component that all these points of a panel are in, or `no_point`.
  point_index component_of(std::size_t panel, query_set points) const {
    by_query<point_index> labels{};
    std::size_t count = 0;
    for (; points != 0; points &= points - 1)
      labels[count++] = job_.component[own_.rows[panel * leaf_size + first_of(points)]];
    return shared_label({labels.data(), count});
  }

  void drop_own_component(std::size_t panel, query_set asking) {
    if (labels_.empty()) labels_ = buffer<point_index>(own_.seats());
    const point_index shared = component_of(panel, asking);
    std::erase_if(listed_, [&](point_index other) {
      return shared != no_point &&
             shared == component_of(other, first_queries(own_.points_in(other)));
    });
    point_index* label = labels_.data();
    for (const point_index other : listed_)
      for (const point_index row : std::span(&own_.rows[other * leaf_size], leaf_size))
        *label++ = row == no_point ? no_point : job_.component[row];
  }

  void hide_component(point_index label, std::span<std::int32_t> keys) const {
    const point_index* labels = labels_.data();
    for_each_fast(keys.size(),
                  [&](std::size_t i) { keys[i] = labels[i] == label ? infinite_key : keys[i]; });
  }

  /// The k-th least of the groups' least keys is a limit that k points are sure to be within.
  void select(std::size_t seat, const key_line& line, float radius) {
    const float slack = offset_slack * from_.norms[seat] * from_.norms[seat];
    float reach = radius * radius / 2;
    if (const std::size_t groups = std::min(groups_, line.size); groups >= job_.k) {
      kernels_.least_by_group(line, groups, least_.data());
      if (job_.k == 1) {
        std::int32_t least = no_limit;
        for_each_fast(
            groups, [&, keys = least_.data()](std::size_t i) { least = std::min(least, keys[i]); });
        least_[0] = least;
      } else {
        kernels_.sort(least_.data(), groups);
      }
      const auto kth = std::bit_cast<float>(std::clamp(least_[job_.k - 1], 0, infinite_key));
      reach = std::min(reach, (kth + slack) * (1 + key_growth));
    }
    const float limit =
        std::min(reach * (1 + key_growth) + slack, std::numeric_limits<float>::max());
    const std::span<point_index> found(
        candidates_.data(), kernels_.places_within(line, limit, masks_.data(), candidates_.data()));
    for (point_index& place : found) place = rows_[place];
    queue_.add(from_.rows[seat], found);
  }

  const gram_matrix& gram_;
  const seating& own_;
  const seating& from_;
  const search_job& job_;
  kernel_set kernels_;
  float product_error_;  ///< As a share of the product of the two offsets' lengths.
  std::size_t groups_;
  std::vector<point_index> listed_;

  // By *place*: a seat's number among those of the listed panels.
  buffer<std::int32_t> keys_;  ///< First by query.
  buffer<float> norms_;
  buffer<point_index> rows_, labels_;

  buffer<std::int32_t> least_;
  buffer<std::uint64_t> masks_;
  buffer<point_index> candidates_;
  candidate_queue queue_;
};

}  // namespace graphdim::detail
