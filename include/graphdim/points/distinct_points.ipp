#pragma once

#include <algorithm>
#include <cmath>
#include <graphdim/core/parallel.hpp>
#include <graphdim/core/random.hpp>
#include <graphdim/points/bucket_sort.hpp>
#include <graphdim/points/distinct_points.hpp>
#include <graphdim/points/row_kernels.hpp>
#include <graphdim/points/varying_columns.hpp>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// A seeded shuffle of the points' ranks by squared distance from their centroid. Those ranks
/// survive shifts, rotations, scaling and reordering, and so do the ties and subsamples that
/// follow.
inline std::vector<point_index> geometric_shuffle(std::span<const double> squares,
                                                  std::uint64_t seed) {
  std::vector<keyed_row> ranked(squares.size());
  for (point_index i = 0; i < ranked.size(); ++i) ranked[i] = {ordered_bits(squares[i]), i};
  sort_by_key(ranked, {.threads = 1});
  auto order = random_source(seed).choose(ranked.size(), ranked.size());
  for (point_index& rank : order) rank = ranked[rank].second;
  return order;
}

/// Of each of the `chosen` points, from the centroid of those.
template <class Scalar>
std::vector<double> squares_from_centroid(matrix_view<Scalar> points,
                                          std::span<const point_index> chosen,
                                          const run_options& run) {
  return squares_from(centroid_of(points, chosen, run), points, chosen, run);
}

/// The same, less the square of the centroid, which changes no rank.
inline std::vector<double> squares_from_centroid(const sparse_points& points,
                                                 std::span<const point_index> chosen) {
  std::vector<double> centroid(points.columns);
  for (const point_index i : chosen)
    for (const auto [column, value] : points.rows[i])
      centroid[column] += value / real(chosen.size());
  std::vector<double> squares(chosen.size());
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    for (const auto [column, value] : points.rows[chosen[i]])
      squares[i] += unfused(value * (value - 2 * centroid[column]));
  }
  return squares;
}

/// The steps of `find_distinct_points` from the rows that are not identical on.
class point_preparation {
 public:
  point_preparation(const point_source& source, row_classes classes, std::size_t at_most,
                    const run_options& run)
      : source_(source),
        run_(run),
        rows_(std::move(classes.distinct)),
        first_copy_(std::move(classes.first_copy)),
        origin_{.rows = source.rows(),
                .columns = source.columns(),
                .duplicates = source.rows() - rows_.size()} {
    rows_.resize(std::min(rows_.size(), at_most));
    non_zeros_ = find_varying_columns(source, rows_, origin_.varying_columns);
    direction_ = key_direction(columns());
    placed_.resize(rows_.size());
  }

  bool suits_sparse() const {
    return source_.is_sparse() && suits_sparse_form(rows_.size(), columns(), non_zeros_);
  }

  template <class Scalar>
  distinct_points dense() && {
    require_room_for_dense(source_, rows_.size(), columns());
    matrix<Scalar> points(rows_.size(), columns());
    gather_rows(source_, rows_, origin_, points, run_);
    bool is_float = true;
    // Float needs no unit, as its squares fit in double.
    if constexpr (std::is_same_v<Scalar, double>) {
      const value_range range = range_of(points.values());
      is_float = range.has_float_precision;
      origin_.unit = unit_for(range.largest);
      if (origin_.unit != 1)
        for (double& x : points.values()) x /= origin_.unit;
    }
    const auto project = GRAPHDIM_KERNEL(run_, project_row<Scalar>);
    parallel_for(rows_.size(), rows_per_chunk(columns()), run_, "reading", [&](std::size_t i) {
      const auto [key, square] = project(points.row(i).data(), direction_.data(), columns());
      place(i, key, square);
    });
    const auto left = merge(is_float, [&](const placed_row& a, const placed_row& b) {
      return euclidean_distance<Scalar>(points.row(a.index), points.row(b.index));
    });
    shuffle(left, squares_from_centroid(points.view(), left, run_));
    // Reading the rows again costs no more than moving them, and needs no second copy.
    if (left.size() < points.rows()) points = matrix<Scalar>(left.size(), columns());
    gather_rows(source_, origin_.row_of_point, origin_, points, run_);
    return {point_block(std::move(points)), std::move(origin_)};
  }

  distinct_points sparse() && {
    sparse_points points{std::vector<sparse_row>(rows_.size()), columns(), source_.fits_float()};
    read_varying_entries(
        source_, rows_, origin_, run_,
        [&](std::size_t i, const sparse_row& entries) { points.rows[i] = entries; });
    double largest = 0;
    for (const sparse_row& row : points.rows)
      for (const sparse_entry& entry : row) largest = std::max(largest, std::abs(entry.value));
    if (!points.fits_float) origin_.unit = unit_for(largest);
    bool is_float = true;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      double key = 0;
      double square = 0;
      for (auto& [column, value] : points.rows[i]) {
        value /= origin_.unit;
        key += unfused(value * direction_[column]);
        square += unfused(value * value);
        is_float = is_float && has_float_precision(value);
      }
      place(i, key, square);
    }
    const auto left = merge(is_float, [&](const placed_row& a, const placed_row& b) {
      return sparse_distance(points.rows[a.index], points.rows[b.index]);
    });
    const auto order = shuffle(left, squares_from_centroid(points, left));
    std::vector<sparse_row> shuffled(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) shuffled[i].swap(points.rows[order[i]]);
    points.rows.swap(shuffled);
    return {{}, std::move(origin_), std::move(points)};
  }

 private:
  std::size_t columns() const { return origin_.varying_columns.size(); }

  void place(std::size_t i, double key, double square) {
    placed_[i] = {key, std::sqrt(square), rows_[i], static_cast<point_index>(i)};
  }

  /// Returns the points that are left.
  std::vector<point_index> merge(bool is_float, placed_distance distance) {
    auto left = merge_near_points(std::move(placed_), is_float, first_copy_, distance);
    origin_.near_duplicates = rows_.size() - left.size();
    origin_.duplicates += origin_.near_duplicates;
    origin_.first_copy = std::make_shared<std::vector<point_index>>(std::move(first_copy_));
    return left;
  }

  /// Returns those points in their final order, and records their rows.
  std::vector<point_index> shuffle(std::span<const point_index> left,
                                   std::span<const double> squares) {
    std::vector<point_index> order = geometric_shuffle(squares, run_.seed);
    origin_.row_of_point.resize(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
      order[i] = left[order[i]];
      origin_.row_of_point[i] = rows_[order[i]];
    }
    return order;
  }

  const point_source& source_;
  const run_options& run_;
  std::vector<point_index> rows_;  ///< Of the points, before any are merged or shuffled.
  std::vector<point_index> first_copy_;
  provenance origin_;
  std::size_t non_zeros_ = 0;
  std::vector<double> direction_;
  std::vector<placed_row> placed_;
};

GRAPHDIM_INLINE distinct_points find_distinct_points(const point_source& source,
                                                     std::size_t at_most, const run_options& run,
                                                     bool may_stay_sparse) {
  refuse_distance_matrix(source);
  point_preparation steps(source, classify_rows(source, run), at_most, run);
  if (may_stay_sparse && steps.suits_sparse()) return std::move(steps).sparse();
  return source.fits_float() ? std::move(steps).dense<float>() : std::move(steps).dense<double>();
}

}  // namespace graphdim::detail
