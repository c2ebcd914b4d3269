#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/graph/detail/euclidean_space.hpp>
#include <graphdim/inputs/detail/direction.hpp>
#include <graphdim/inputs/detail/periodic_space.hpp>
#include <graphdim/inputs/detail/wrapping.hpp>
#include <graphdim/inputs/metric.hpp>
#include <graphdim/points/standardize.hpp>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// A metric as a map and a norm. The map *places* a row: standardises it, takes its direction or
/// wraps it into the box. It is fixed by the first points, so later ones are placed alike.
class metric_frame {
 public:
  /// Expects at least one point.
  metric_frame(const point_source& points, const metric_options& options, const run_options& run)
      : metric_(options.metric), columns_(points.columns()) {
    if (!options.period.empty()) {
      require<option_error>(
          !options.standardize && metric_ != metric_kind::cosine && metric_ != metric_kind::hamming,
          "a period does not go with standardising, the cosine or the Hamming distance");
      periods_ = period_of_each_column(options.period, columns_);
      std::ranges::replace(periods_, 0.0, unbounded);
    }
    if (options.standardize) scales_ = column_scales(points, run);
    is_float_ = points.fits_float() && scales_.empty() && periods_.empty();
  }

  /// Whether the first points are placed in float.
  bool is_float() const { return is_float_; }
  /// Whether the norm is that of `euclidean_distance`.
  bool is_euclidean() const {
    return periods_.empty() &&
           (metric_ == metric_kind::euclidean || metric_ == metric_kind::cosine);
  }
  /// Empty, or one for each column, and infinite where it does not wrap.
  const std::vector<double>& periods() const { return periods_; }

  void require_columns(std::size_t columns) const {
    require(columns == columns_, "the queries have ", columns, " columns, but the points have ",
            columns_);
  }

  /// `number` is the row's, for an error.
  void place(std::span<double> row, std::size_t number) const {
    for (std::size_t c = 0; c < scales_.size(); ++c)
      row[c] = (row[c] - scales_[c].center) / scales_[c].spread;
    for (std::size_t c = 0; c < periods_.size(); ++c) row[c] = std::remainder(row[c], periods_[c]);
    if (metric_ != metric_kind::cosine) return;
    is_float_ ? write_direction<float>(row, number, row)
              : write_direction<double>(row, number, row);
  }

  /// The rows as placed. The result borrows them and this frame.
  point_source placed(const point_source& rows) const {
    require_columns(rows.columns());
    if (scales_.empty() && periods_.empty() && metric_ != metric_kind::cosine) return rows;
    return point_source::from_rows(rows.rows(), columns_, is_float_,
                                   [this, rows](std::size_t i, std::span<double> row) {
                                     rows.read(i, row);
                                     place(row, i);
                                   });
  }

  /// Returns `use.operator()<Norm, Periodic>()`.
  auto with_norm(const auto& use) const {
    const auto with_box = [&]<column_norm Norm>() {
      return periods_.empty() ? use.template operator()<Norm, false>()
                              : use.template operator()<Norm, true>();
    };
    if (metric_ == metric_kind::hamming)
      return use.template operator()<column_norm::hamming, false>();
    if (metric_ == metric_kind::manhattan)
      return with_box.template operator()<column_norm::manhattan>();
    if (metric_ == metric_kind::chebyshev)
      return with_box.template operator()<column_norm::chebyshev>();
    return with_box.template operator()<column_norm::euclidean>();
  }

  /// Expects `!is_euclidean()`.
  column_metric norm() const {
    return with_norm([&]<column_norm Norm, bool Periodic>() {
      if constexpr (Periodic || Norm == column_norm::euclidean) {
        return column_metric::periodic<Norm>(periods_);
      } else {
        return column_metric::plain<Norm>();
      }
    });
  }

  /// Of placed points. Unlike those of a `dataset`, they may repeat.
  std::shared_ptr<const space> space_of(point_block points) const {
    if (is_euclidean()) return std::make_shared<euclidean_space>(std::move(points));
    if (metric_ != metric_kind::euclidean)
      return std::make_shared<metric_space>(std::move(points), norm(),
                                            "a norm that is not Euclidean");
    std::vector<bool> closed(columns_);
    for (std::size_t c = 0; c < columns_; ++c) closed[c] = periods_[c] < unbounded;
    return std::make_shared<periodic_space>(std::move(points), periods_, std::move(closed));
  }

 private:
  metric_kind metric_;
  std::size_t columns_;
  bool is_float_ = false;
  std::vector<column_scale> scales_;
  std::vector<double> periods_;
};

}  // namespace graphdim::detail
