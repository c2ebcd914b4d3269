#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/core/parallel.hpp>
#include <graphdim/detail/search/query_list.hpp>
#include <graphdim/points/distance.hpp>
#include <nanoflann.hpp>
#include <span>
#include <utility>
#include <vector>

static_assert(NANOFLANN_VERSION >= 0x140, "graphdim needs nanoflann 1.4 or later");

namespace graphdim::detail {

/// The plain search, on nanoflann. It shares no filter with the tuned ones.
class general_searcher final : public searcher {
 public:
  explicit general_searcher(point_block points)
      : cloud_(std::move(points)),
        order_(first_indices(cloud_.points.rows())),
        tree_(static_cast<int>(cloud_.points.columns()), cloud_) {}

  std::span<const point_index> order() const override { return order_; }

  double distance(point_index a, point_index b) const override {
    return measure(cloud_.points, a, b);
  }

  void search(const search_job& job, const run_options& run) const override {
    const point_block& queries = job.queries ? *job.queries : cloud_.points;
    const std::vector<point_index> outside = first_indices(job.queries ? queries.rows() : 0);
    const query_list asked(job, job.queries ? outside : order_);
    parallel_chunks(asked.size(), 256, run, job.stage(), [&](loop_chunk share) {
      const nearest_lists lists(1, job.k, order_.data());
      nearest_list& found = lists[0];
      const buffer<double> scaled(queries.columns());
      for (std::size_t i = share.begin; i < share.end; ++i) {
        const search_query query = asked[i];
        // A far query is pulled in, so that its squares fit. That only shortens its distances.
        for (std::size_t c = 0; c < scaled.size(); ++c)
          scaled[c] = std::clamp(queries(query.row, c) * cloud_.scale, -0x1p400, 0x1p400);
        found.clear();
        exact_results results{*this, job, queries, query, found};
        tree_.findNeighbors(results, scaled.data(), {});  // the defaults are exact in every version
        job.answer(query.name, found.result());
      }
    });
  }

 private:
  /// nanoflann sees the points scaled to at most 1, so that no square overflows.
  struct cloud {
    explicit cloud(point_block block) : points(std::move(block)) {
      double largest = 0x1p-1000;  // any smaller, and the scale would overflow
      for (std::size_t i = 0; i < points.rows(); ++i)
        for (std::size_t c = 0; c < points.columns(); ++c)
          largest = std::max(largest, std::abs(points(i, c)));
      scale = std::ldexp(0.5, -std::ilogb(largest));
    }
    std::size_t kdtree_get_point_count() const { return points.rows(); }
    double kdtree_get_pt(std::size_t i, std::size_t c) const { return points(i, c) * scale; }
    bool kdtree_get_bbox(auto&) const { return false; }

    point_block points;
    double scale;
  };

  /// A nanoflann result set that keeps exact distances, and widens its radius to catch ties.
  struct exact_results {
    using DistanceType = double;
    using IndexType = point_index;

    static bool full() { return true; }
    static void sort() {}
    std::size_t size() const { return found.size(); }
    double worstDist() const {
      constexpr double rounding = 1e-7;       // far above that of nanoflann's own sums
      constexpr double underflow = 0x1p-990;  // squares near this have lost their digits
      const double scale = owner.cloud_.scale;
      const double denormal_step = scale > 0x1p500 ? 0x1p-70 : 0;  // 2^-1074 at the largest scale
      const double reach = std::min(query.radius, found.radius()) * scale + denormal_step;
      return reach * reach * (1 + rounding) + underflow;
    }
    bool addPoint(double, point_index other) {
      if (job.label_of(other) != query.label)
        found.add(other, owner.measure(from, query.row, other));
      return true;
    }

    const general_searcher& owner;
    const search_job& job;
    const point_block& from;
    search_query query;
    nearest_list& found;
  };

  double measure(const point_block& from, std::size_t row, point_index other) const {
    return from.visit([&]<class Scalar>(matrix_view<Scalar> view) {
      return euclidean_distance(view.row(row), cloud_.points.as<Scalar>().row(other));
    });
  }

  cloud cloud_;
  std::vector<point_index> order_;
  nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, cloud>, cloud> tree_;
};

}  // namespace graphdim::detail
