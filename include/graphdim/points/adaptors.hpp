#pragma once

#include <cstddef>
#include <graphdim/core/error.hpp>
#include <graphdim/points/traits.hpp>
#include <iterator>
#include <ranges>
#include <type_traits>

namespace graphdim {
namespace detail {

/// graphdim's own views and matrix, and any type of the same shape.
template <class Points>
concept matrix_like = requires(const Points& points, std::size_t i) {
  points.rows();
  points.columns();
  points(i, i);
};

/// Recognised by shape, so that this layer need not include Eigen.
template <class Points>
concept eigen_like = requires(const Points& points) {
  points.derived();
  points.cols();
  Points::IsRowMajor;
};

/// An Eigen expression with no buffer. Some, such as products, cannot be read entry by entry.
template <class Points>
concept eigen_expression = eigen_like<Points> && !requires {
  requires(static_cast<unsigned>(Points::Flags) & 0x40U) != 0;  // Eigen::DirectAccessBit
};

template <class Range>
concept indexable =
    std::ranges::random_access_range<const Range> && std::ranges::sized_range<const Range>;

template <class Range>
using element_of = std::remove_cvref_t<std::ranges::range_reference_t<const Range>>;

template <class Points>
concept range_of_points =
    !eigen_like<Points> && indexable<Points> && indexable<element_of<Points>> &&
    std::convertible_to<element_of<element_of<Points>>, double>;

template <class Range>
decltype(auto) element(const Range& range, std::size_t i) {
  return *std::ranges::next(std::ranges::begin(range), static_cast<std::ptrdiff_t>(i));
}

}  // namespace detail

template <detail::matrix_like Points>
struct point_traits<Points> {
  static std::size_t rows(const Points& points) { return points.rows(); }
  static std::size_t columns(const Points& points) { return points.columns(); }
  static auto coordinate(const Points& points, std::size_t row, std::size_t column) {
    return points(row, column);
  }
  /// Only for types that name a `dense_scalar`: another type's `data()` may be column-major.
  static auto data(const Points& points)
    requires requires { typename Points::dense_scalar; }
  {
    return points.data();
  }
};

/// Eigen matrices, arrays, maps and expressions. Rows are points.
template <detail::eigen_like Points>
struct point_traits<Points> {
  static std::size_t rows(const Points& points) { return static_cast<std::size_t>(points.rows()); }
  static std::size_t columns(const Points& points) {
    return static_cast<std::size_t>(points.cols());
  }
  static auto coordinate(const Points& points, std::size_t row, std::size_t column) {
    return points.coeff(static_cast<std::ptrdiff_t>(row), static_cast<std::ptrdiff_t>(column));
  }
  static auto data(const Points& points)
    requires(!detail::eigen_expression<Points>)
  {
    return points.colStride() == 1 && points.rowStride() == points.cols() ? points.data() : nullptr;
  }
};

/// Ranges of ranges: vectors of vectors, of arrays or of Eigen vectors.
template <detail::range_of_points Points>
struct point_traits<Points> {
  using scalar = std::ranges::range_value_t<const detail::element_of<Points>>;

  static std::size_t rows(const Points& points) { return length(points); }
  static std::size_t columns(const Points& points) {
    return rows(points) == 0 ? 0 : length(detail::element(points, 0));
  }
  static scalar coordinate(const Points& points, std::size_t row, std::size_t column) {
    return detail::element(detail::element(points, row), column);
  }
  static void check(const Points& points) {
    const std::size_t expected = columns(points);
    for (std::size_t row = 1; row < rows(points); ++row) {
      const std::size_t found = length(detail::element(points, row));
      detail::require(found == expected, "ragged rows: row ", row, " has ", found,
                      " coordinates, but row 0 has ", expected);
    }
  }

 private:
  static std::size_t length(const auto& range) {
    return static_cast<std::size_t>(std::ranges::size(range));
  }
};

}  // namespace graphdim
