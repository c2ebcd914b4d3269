#pragma once

#include <cmath>
#include <cstddef>
#include <functional>
#include <graphdim/core/error.hpp>
#include <graphdim/core/index.hpp>
#include <graphdim/core/parallel.hpp>
#include <graphdim/points/adaptors.hpp>
#include <graphdim/points/point_block.hpp>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

namespace graphdim {
namespace detail {

/// Throws at the first NaN or infinity.
template <class Scalar>
void require_finite(std::span<const Scalar> coordinates, std::size_t row) {
  for (std::size_t column = 0; column < coordinates.size(); ++column) {
    if (std::isfinite(coordinates[column])) continue;
    fail("row ", row, ", column ", column, " (counted from 0) is ",
         std::isnan(coordinates[column]) ? "NaN" : "infinite", "; remove or fill in that row");
  }
}

/// Rows to a chunk of a loop that touches each coordinate once.
inline std::size_t rows_per_chunk(std::size_t columns) { return 1 + (1U << 17U) / (columns + 1); }

}  // namespace detail

/// Any point container with its type erased, so that the rest of the library is compiled once.
/// Containers convert to it implicitly. It borrows the container, as `std::string_view` does.
class point_source {
 public:
  template <class Points>
  point_source(const Points& points) {  // NOLINT(google-explicit-constructor)
    if constexpr (detail::eigen_expression<Points>) {
      auto evaluated = std::make_shared<const typename Points::PlainObject>(points);
      borrow(*evaluated);
      evaluated_ = std::move(evaluated);
    } else if constexpr (point_container<Points>) {
      borrow(points);
    } else {
      detail::explain_missing_traits<Points>();
    }
  }

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  /// Whether float holds every coordinate exactly.
  bool fits_float() const { return fits_float_; }

  /// Copies one row into `out`. Throws if it holds NaN or infinity.
  void read(std::size_t row, std::span<double> out) const {
    read_(row, out);
    detail::require_finite<double>(out, row);
  }

  /// All the points, checked. Copies them unless they are dense, row-major float or double.
  point_block block(const run_options& run) const {
    if (!dense_) return fits_float_ ? convert<float>(run) : convert<double>(run);
    dense_->visit([&](auto view) {
      detail::parallel_for(rows_, detail::rows_per_chunk(columns_), run, "checking",
                           [&](std::size_t row) { detail::require_finite(view.row(row), row); });
    });
    return *dense_;
  }

  /// All the points, checked and copied.
  template <class Scalar>
  point_block convert(const run_options& run) const {
    matrix<Scalar> points(rows_, columns_);
    const auto copy_rows = [&](detail::chunk share) {
      std::vector<double> buffer(columns_);
      for (std::size_t row = share.begin; row < share.end; ++row) {
        read(row, buffer);
        for (std::size_t c = 0; c < columns_; ++c) points(row, c) = static_cast<Scalar>(buffer[c]);
      }
    };
    detail::parallel_chunks(rows_, detail::rows_per_chunk(columns_), run, "reading", copy_rows);
    return point_block(std::move(points));
  }

 private:
  template <class Points>
  void borrow(const Points& points) {
    using traits = point_traits<Points>;
    using scalar = detail::coordinate_type<Points>;
    rows_ = static_cast<std::size_t>(traits::rows(points));
    columns_ = static_cast<std::size_t>(traits::columns(points));
    check_shape();
    if constexpr (requires { traits::check(points); }) traits::check(points);
    fits_float_ = std::is_arithmetic_v<scalar> &&
                  std::numeric_limits<scalar>::digits <= std::numeric_limits<float>::digits;
    read_ = [&points](std::size_t row, std::span<double> out) {
      for (std::size_t column = 0; column < out.size(); ++column)
        out[column] = static_cast<double>(traits::coordinate(points, row, column));
    };
    if constexpr (requires { traits::data(points); } &&
                  (std::is_same_v<scalar, float> || std::is_same_v<scalar, double>)) {
      if (const scalar* data = traits::data(points))
        dense_.emplace(matrix_view(data, rows_, columns_));
    }
  }

  void check_shape() const {
    detail::require(rows_ <= max_rows, rows_, " rows are more than the limit of ", max_rows);
    detail::require(columns_ <= max_columns, columns_, " columns are more than the limit of ",
                    max_columns);
    detail::require(rows_ == 0 || columns_ > 0, "the points have no columns");
  }

  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  bool fits_float_ = false;
  std::function<void(std::size_t, std::span<double>)> read_;
  std::optional<point_block> dense_;
  std::shared_ptr<const void> evaluated_;
};

}  // namespace graphdim
