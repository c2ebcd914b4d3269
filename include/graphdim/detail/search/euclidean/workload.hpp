#pragma once

#include <algorithm>
#include <cmath>

namespace graphdim::detail {

/// The size of a search, and what each way of doing it would cost. Costs are rough counts of cycles
/// with AVX2, for the whole search. A wrong one can make a search slow, never wrong.
struct workload {
  double points, columns, queries, k;
  bool symmetric;  ///< The queries are the points, so one look at a pair serves both.

  /// To fetch one point and measure its exact distance.
  double exact_cost() const { return 100 + columns; }

  /// To order the points and copy them into the walk's tree.
  double walk_setup_cost() const { return points * (300 + columns * (20 + 2 * std::log2(points))); }

  /// For a walk in which each query scans `share` of the points.
  double walk_cost(double share) const {
    const double scan_one = 0.8 + 0.17 * columns;
    const double keep_one = 100 + 2.5 * columns;
    return queries * (share * points * scan_one + k * keep_one);
  }

  /// For a sieve whose sketches have `width` coordinates.
  double sieve_cost(double width) const {
    constexpr double shortlist_one = 60;
    const double compare_one = 0.35 + width / 25;
    const double sketch_one = 500 + 6 * columns;
    const double compared = points * (symmetric ? 0.5 : 1);
    return queries * (compared * compare_one + entries() * shortlist_one + k * exact_cost()) +
           points * sketch_one;
  }

  /// What projecting on `width` axes adds to that, if it lets so many false survivors through for
  /// each point that enters a list. Every survivor is compared again on all the columns.
  double projection_cost(double width, double false_survivors) const {
    const double survivors =
        (symmetric ? 0.6 : 1) * std::min(points, entries() * (1 + false_survivors));
    const double compare_again = 50 + columns / 6;
    const double project_one = columns * (2 + width / 12);
    return queries * survivors * compare_again + points * project_one;
  }

  /// How many points enter one shortlist as it improves. In random order it would be about
  /// k (1 + ln(points / k)); the tree brings near points first.
  double entries() const { return std::min(points, (k + 3) * (2 + 0.6 * std::log(points / k))); }
};

}  // namespace graphdim::detail
