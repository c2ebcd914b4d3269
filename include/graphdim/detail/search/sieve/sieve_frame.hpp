#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/core/random.hpp>
#include <graphdim/detail/buffer.hpp>
#include <graphdim/detail/search/euclidean/typical_scale.hpp>
#include <graphdim/detail/search/keyed_index.hpp>
#include <graphdim/detail/simd/loops.hpp>
#include <graphdim/points/distance.hpp>
#include <graphdim/points/matrix.hpp>
#include <graphdim/points/point_block.hpp>
#include <span>

namespace graphdim::detail {

/// Shifts and scales points into a ball that 16-bit integers can hold. Far points are pulled in
/// onto it, which never lengthens a distance, so one outlier does not cost the rest their digits.
class sieve_frame {
 public:
  /// Below 2^15, with room for rounding; and any key, at most 2 radius^2, fits 31 bits.
  static constexpr float radius = 30'000;

  explicit sieve_frame(const point_block& points)
      : half_center_(points.columns()), scale_(typical_scale(points)) {
    random_source random(0);
    const std::size_t count = std::min<std::size_t>(points.rows(), sample_size);
    const std::size_t step = points.rows() / count;
    const buffer<keyed_index> sample(count);
    for (std::size_t i = 0; i < count; ++i) sample[i] = i * step + random.below(step);
    points.visit([&](auto view) { find_center(view, sample); });
    matrix<float> offsets(count, points.columns());
    for (std::size_t i = 0; i < count; ++i)
      sample[i] =
          entry_of(length_key(offset_from_center(points, sample[i], offsets.row(i).data())), i);
    sort_keys(sample, buffer<keyed_index>(count).data());
    const auto norm = [&](std::size_t rank) { return length_above(key_in(sample[rank])); };
    // The ball holds the sample with room to spare, unless its farthest few are outliers.
    const double extent = std::min(1.5 * norm(count - 1), 8 * norm(count * 96 / 100));
    zoom_ = radius / std::max(extent, smallest_extent);

    // Rounding moves a distance by up to sqrt(columns). A typical pair must be well above that for
    // its much shorter distances to neighbours to show.
    const double resolved = 40 * std::sqrt(real(columns()));
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t partner = (i + count / 2 + i % 7) % count;  // at no fixed step
      const double apart = euclidean_distance<float>(offsets.row(i), offsets.row(partner));
      const bool blurred = apart * zoom_ < resolved || norm(i) * zoom_ > 2 * radius;
      blurred_share_ += blurred ? 1 / real(count) : 0;
    }
  }

  /// Roughly, the share of pairs too near each other, or too far out, for 16 bits to judge.
  double blurred_share() const { return blurred_share_; }
  std::size_t columns() const { return half_center_.size(); }
  /// A distance in the frame is at most the true one times `scale() * zoom()`, before rounding.
  double scale() const { return scale_; }
  double zoom() const { return zoom_; }

  /// The given rows, in the frame.
  matrix<float> place(const point_block& points, std::span<const point_index> rows) const {
    matrix<float> placed(rows.size(), points.columns());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const std::span<float> out = placed.row(i);
      const double norm = offset_from_center(points, rows[i], out.data());
      const auto factor = static_cast<float>(norm * zoom_ > radius ? radius / norm : zoom_);
      for_each_fast(out.size(), [&](std::size_t c) { out[c] *= factor; });
    }
    return placed;
  }

 private:
  static constexpr std::size_t sample_size = 128;
  static constexpr double smallest_extent = 0x1p-20;  ///< For a sample of identical rows.
  static constexpr double largest_offset = 0x1p50;    ///< Keeps an offset well within a float.

  /// The median of three means, which ignores an outlier.
  template <class Scalar>
  void find_center(matrix_view<Scalar> points, std::span<const keyed_index> rows) {
    constexpr std::size_t each = 16;
    const Scalar* sample[3][each];
    for (std::size_t i = 0; i < 3 * each; ++i)
      sample[i % 3][i / 3] = points.row(rows[i * rows.size() / (3 * each)]).data();
    for (std::size_t c = 0; c < points.columns(); ++c) {
      const double first = sample[0][0][c] * 0.5;
      double means[3] = {};
      for (std::size_t group = 0; group < 3; ++group)
        for (const Scalar* row : sample[group]) means[group] += (row[c] * 0.5 - first) / each;
      half_center_[c] =
          first + std::clamp(means[2], std::min(means[0], means[1]), std::max(means[0], means[1]));
    }
  }

  /// Writes a row's scaled offset from the centre, and returns its length.
  [[gnu::noinline]] double offset_from_center(const point_block& points, std::size_t row,
                                              float* out) const {
    const double factor = 2 * scale_;
    const double* half_center = half_center_.data();
    points.visit([&](auto view) {
      const auto* from = view.row(row).data();
      for_each_fast(columns(), [&](std::size_t c) {
        const double x = (from[c] * 0.5 - half_center[c]) * factor;
        const double capped = x < largest_offset ? x : largest_offset;
        out[c] = static_cast<float>(capped > -largest_offset ? capped : -largest_offset);
      });
    });
    return std::sqrt(sum_of_squares(columns(), [&](std::size_t c) { return double{out[c]}; }));
  }

  buffer<double> half_center_;  ///< A difference of halves cannot overflow.
  double scale_;
  double zoom_ = 1;
  double blurred_share_ = 0;
};

}  // namespace graphdim::detail
