#pragma once

#include <algorithm>
#include <cmath>
#include <graphdim/detail/search/nearest_list.hpp>

namespace graphdim::detail {

/// The size of a search, and what each way of doing it would cost. Costs are rough counts of cycles
/// for the whole search, fitted on a Zen 5. A wrong one can make a search slow, never wrong.
struct workload {
  double points, columns, queries, k;
  bool symmetric;  ///< The queries are the points, so one look at a pair serves both.
  bool is_for_tree = false;
  /// Of the kernels. `choose_searcher` sets them.
  double lanes = 16;
  bool has_quad_products = false;

  /// To measure one pair. Rows that do not all fit the cache take longer.
  double exact_cost() const { return 20 + columns * (points * columns > 3e5 ? 0.5 : 3 / lanes); }

  /// To order the points and copy them into the walk's tree.
  double walk_setup_cost() const { return points * (100 + columns * (10 + std::log2(points))); }

  /// For a walk in which each query scans `share` of the points.
  double walk_cost(double share) const {
    const double scan_one = (10 + 2.4 * columns) / lanes;
    const double keep_one = 20 + 1.5 * columns + 1.5 * std::sqrt(k);
    return queries * (share * points * scan_one + k * keep_one);
  }

  /// That share, if the points fill a cube evenly.
  double even_share() const { return std::min(1.0, (k + 32) * std::pow(1.55, columns) / points); }

  /// For a sieve whose first filter has `width` coordinates of so many bits, and lets so many false
  /// survivors through for each point that enters a list.
  double sieve_cost(double width, int bits, double false_survivors) const {
    const double compare_one = (12 + width * bits / 45) / lanes;
    const double survivors =
        (symmetric ? 0.7 : 1) * std::min(points, entries() * (1 + false_survivors));
    const double refine_one = 25 + columns * 2 / lanes;
    constexpr double shortlist_one = 25;
    const double sketch_one = 1000 + 14 * columns;
    return queries * (points * (symmetric ? 0.5 : 1) * compare_one + survivors * refine_one +
                      entries() * shortlist_one + k * (40 + exact_cost())) +
           points * sketch_one;
  }

  double projection_cost(double axes) const { return points * columns * axes * 0.7 / lanes; }

  /// How many points enter one shortlist as it improves. In random order it would be about
  /// k (1 + ln(points / k)); the tree brings near points first.
  double entries() const { return std::min(points, (k + 3) * (2 + 0.6 * std::log(points / k))); }

  /// For the Gram search's keys, if each query computes its own with `share` of the points.
  double fresh_keys_cost(double share) const {
    return queries * points * share * (7 + columns * 0.3) / lanes;
  }

  /// Stored keys take up to 256 MB, or as much as the points do in float.
  bool may_store_keys() const {
    return symmetric && 2 * points * points <= std::max(0x1p28, 4 * points * columns);
  }
  double stored_keys_cost() const { return fresh_keys_cost(0.5) + 1.2 * points * points; }

  double measuring_cost() const { return queries * (1.1 * k + 1) * exact_cost(); }
  /// To measure every pair once instead.
  double table_cost() const {
    return symmetric ? points * points * (14 + columns * 1.4 / lanes) : unbounded;
  }

  /// With the sketches.
  double keys_cost(double share = 1) const {
    return std::min(fresh_keys_cost(share), may_store_keys() ? stored_keys_cost() : unbounded) +
           points * columns;
  }

  double gram_cost(double share = 1) const {
    const double pass_one = points > 1e5 ? 16 : 6;  // a panel's keys outgrow the last cache
    const double select_one = 600 + share * points * pass_one / lanes + 40 * k;
    return std::min(keys_cost(share) + measuring_cost(), table_cost()) + queries * select_one +
           points * (200 + columns);
  }
};

}  // namespace graphdim::detail
