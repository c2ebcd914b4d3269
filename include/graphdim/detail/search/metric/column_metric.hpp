#pragma once

#include <cmath>
#include <cstddef>
#include <graphdim/core/run_options.hpp>
#include <graphdim/detail/search/metric/tile_tree.hpp>
#include <graphdim/detail/simd/dispatch.hpp>
#include <graphdim/points/point_block.hpp>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// How the differences in the columns combine into a distance.
enum class column_norm { manhattan, euclidean, chebyshev, hamming };

/// Up to `tile_size` queries, as the kernels take them.
struct tile_queries {
  const tile_column* tile;
  std::size_t columns;
  const double* periods;  ///< By column, if the metric has any.
};

/// One instruction set's copy of a metric's kernels. They give *sums*: distances, or their squares
/// under the Euclidean norm.
struct metric_kernels {
  /// From one lane of the queries to each point of a tile. If none is within `limit`, it returns
  /// false and writes nothing.
  bool (*to_points)(const tile_queries&, std::size_t lane, const tile_column* points, double limit,
                    tile_column& sums);
  /// From each lane to the nearest point of a box.
  void (*to_box)(const tile_queries&, const double* box, tile_column& sums);
};

}  // namespace graphdim::detail

#define GRAPHDIM_KERNEL_FILE "graphdim/detail/search/metric/metric_kernels.inl"
#include <graphdim/detail/simd/each_instruction_set.inl>

namespace graphdim::detail {

/// A norm on coordinates, perhaps the short way round in each column. The norm is erased here, so
/// the searcher is compiled once, and a program holds the kernels of only the metrics that it
/// makes.
class column_metric {
 public:
  template <column_norm Norm>
  static column_metric plain() {
    return make<Norm, false>({});
  }
  /// Expects the points within one period. An infinite period is a column that does not wrap.
  template <column_norm Norm>
  static column_metric periodic(std::vector<double> periods) {
    return make<Norm, true>(std::move(periods));
  }

  const std::vector<double>& periods() const { return periods_; }
  metric_kernels kernels(const run_options& run) const { return kernels_(run); }

  double distance(const point_block& points, std::size_t i, std::size_t j) const {
    return length(pair_sum_(points, i, j, periods_.data()));
  }
  double length(double sum) const { return squares_ ? std::sqrt(sum) : sum; }
  /// No larger sum gives this length. Several squares can round to one root, hence the margin.
  double largest_sum(double length) const {
    return squares_ ? length * length * (1 + 0x1p-50) : length;
  }

 private:
  template <column_norm Norm, bool Periodic>
  static column_metric make(std::vector<double> periods) {
    column_metric metric;
    metric.periods_ = std::move(periods);
    metric.squares_ = Norm == column_norm::euclidean;
    metric.pair_sum_ = portable::pair_sum<Norm, Periodic>;
    metric.kernels_ = [](const run_options& run) {
      return GRAPHDIM_KERNEL(run, kernels_of<Norm, Periodic>);
    };
    return metric;
  }

  std::vector<double> periods_;
  bool squares_ = false;
  double (*pair_sum_)(const point_block&, std::size_t, std::size_t, const double*) = nullptr;
  metric_kernels (*kernels_)(const run_options&) = nullptr;
};

}  // namespace graphdim::detail
