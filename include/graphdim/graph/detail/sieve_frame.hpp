#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <graphdim/core/random.hpp>
#include <graphdim/graph/detail/kd_order.hpp>
#include <graphdim/graph/detail/principal_axes.hpp>
#include <graphdim/points/point_block.hpp>
#include <span>
#include <vector>

namespace graphdim::detail {

/// Shifts and scales points into a ball that 16-bit integers can hold. Far points are pulled in
/// onto it, which never lengthens a distance, so one outlier does not cost the rest their digits.
class sieve_frame {
 public:
  static constexpr float radius = 30'000;

  explicit sieve_frame(const point_block& points)
      : half_centre_(points.columns()), scale_(typical_scale(points)) {
    const auto rows =
        random_source(0).choose(std::min<std::size_t>(points.rows(), 200), points.rows());
    points.visit([&](auto view) { find_centre(view, rows); });
    std::vector<float> offsets(points.columns());
    std::vector<double> norms;
    for (const point_index row : rows) {
      const double norm = points.visit([&](auto view) { return centre(view.row(row), offsets); });
      norms.insert(std::ranges::upper_bound(norms, norm), norm);
    }
    const double reach = std::min(1.5 * norms.back(), 8 * norms[norms.size() * 97 / 100]);
    zoom_ = radius / std::max(reach, 0x1p-20);
  }

  std::size_t columns() const { return half_centre_.size(); }
  /// A distance in the frame is at most the true one times `scale() * zoom()`, before rounding.
  double scale() const { return scale_; }
  double zoom() const { return zoom_; }

  matrix<float> place(const point_block& points, std::span<const point_index> rows) const {
    matrix<float> placed(rows.size(), points.columns());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const std::span<float> out = placed.row(i);
      const double norm = points.visit([&](auto view) { return centre(view.row(rows[i]), out); });
      const auto factor = static_cast<float>(norm * zoom_ > radius ? radius / norm : zoom_);
      for_each_fast(out.size(), [&](std::size_t c) { out[c] *= factor; });
    }
    return placed;
  }

 private:
  /// The median of three means, which ignores an outlier.
  template <class Scalar>
  void find_centre(matrix_view<Scalar> points, std::span<const point_index> rows) {
    constexpr std::size_t each = 32;
    matrix<double> means(3, points.columns());
    for (std::size_t i = 0; i < 3 * each; ++i) {
      const auto row = points.row(rows[i % rows.size()]);
      for (std::size_t c = 0; c < row.size(); ++c)
        means(i % 3, c) += (row[c] * 0.5 - points(rows[0], c) * 0.5) / each;
    }
    for (std::size_t c = 0; c < points.columns(); ++c) {
      const auto [low, high] = std::minmax(means(0, c), means(1, c));
      half_centre_[c] = points(rows[0], c) * 0.5 + std::clamp(means(2, c), low, high);
    }
  }

  /// Writes the scaled offset from the centre, and returns its length.
  template <class Scalar>
  double centre(std::span<const Scalar> row, std::span<float> out) const {
    std::array<double, 8> squares{};
    const double factor = 2 * scale_;
    const double* half_centre = half_centre_.data();
    in_eights(row.size(), [&](std::size_t c, std::size_t lane) {
      const double x =
          std::min(std::max((row[c] * 0.5 - half_centre[c]) * factor, -0x1p60), 0x1p60);
      squares[lane] += x * x;
      out[c] = static_cast<float>(x);
    });
    double sum = 0;
    for (const double square : squares) sum += square;
    return std::sqrt(sum);
  }

  std::vector<double> half_centre_;
  double scale_;
  double zoom_ = 1;
};

}  // namespace graphdim::detail
