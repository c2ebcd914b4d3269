#pragma once

#include <cstddef>
#include <graphdim/core/error.hpp>
#include <graphdim/points/traits.hpp>
#include <graphdim/points/views.hpp>
#include <iterator>
#include <ranges>
#include <span>
#include <type_traits>
#include <utility>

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

template <class Points>
concept eigen_sparse = eigen_like<Points> && requires(const Points& points) { points.toDense(); };

template <class Points>
concept eigen_dense = eigen_like<Points> && !eigen_sparse<Points>;

/// An Eigen expression with no buffer. Some, such as products, cannot be read entry by entry.
template <class Points>
concept eigen_expression = eigen_dense<Points> && !requires {
  requires(static_cast<unsigned>(Points::Flags) & 0x40U) != 0;  // Eigen::DirectAccessBit
};

template <class Points>
concept eigen_sparse_rows = eigen_sparse<Points> && requires(const Points& points) {
  requires static_cast<bool>(Points::IsRowMajor);
  points.outerIndexPtr();
} && !static_cast<bool>(Points::IsVectorAtCompileTime);

/// For a type that cannot be read in place, `type` is what it is copied to first.
template <class Points>
struct readable_copy {};

template <eigen_expression Points>
struct readable_copy<Points> {
  using type = typename Points::PlainObject;
};

/// Gives the row-major form of an `Eigen::SparseMatrix`; 1 is `Eigen::RowMajor`.
template <template <class, int, class> class Sparse, class Scalar, int Order, class Index>
Sparse<Scalar, 1, Index> by_rows(const Sparse<Scalar, Order, Index>&);

template <eigen_sparse Points>
  requires(!eigen_sparse_rows<Points> && !static_cast<bool>(Points::IsVectorAtCompileTime))
struct readable_copy<Points> {
  using type = decltype(by_rows(std::declval<typename Points::PlainObject>()));
};

template <class Points>
concept copied_first = requires { typename readable_copy<Points>::type; };

template <class Range>
concept indexable =
    std::ranges::random_access_range<const Range> && std::ranges::sized_range<const Range>;

template <class Range>
using element_of = std::remove_cvref_t<std::ranges::range_reference_t<const Range>>;

/// A string is a range of numbers too, but not a point.
template <class Range>
concept string_like = requires { typename Range::traits_type; };

template <class Points>
concept range_of_points =
    !eigen_like<Points> && indexable<Points> && indexable<element_of<Points>> &&
    !string_like<element_of<Points>> && std::convertible_to<element_of<element_of<Points>>, double>;

/// Such as a vector of the user's own point type, which only lacks its traits.
template <class Points>
concept range_of_structs =
    indexable<Points> && std::is_class_v<element_of<Points>> &&
    !std::ranges::range<element_of<Points>> && !std::convertible_to<element_of<Points>, double>;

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
template <detail::eigen_dense Points>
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

/// Eigen's row-major sparse matrices and maps, compressed or not.
template <detail::eigen_sparse_rows Points>
struct point_traits<Points> {
  static std::size_t rows(const Points& points) { return static_cast<std::size_t>(points.rows()); }
  static std::size_t columns(const Points& points) {
    return static_cast<std::size_t>(points.cols());
  }
  static auto entries(const Points& points, std::size_t row) {
    const auto first = points.outerIndexPtr()[row];
    const auto count =
        static_cast<std::size_t>(points.isCompressed() ? points.outerIndexPtr()[row + 1] - first
                                                       : points.innerNonZeroPtr()[row]);
    return std::pair(std::span(points.innerIndexPtr() + first, count),
                     std::span(points.valuePtr() + first, count));
  }
};

template <class Offset, class Index, class Scalar>
struct point_traits<csr_view<Offset, Index, Scalar>> {
  using view = csr_view<Offset, Index, Scalar>;

  static std::size_t rows(const view& points) { return points.rows(); }
  static std::size_t columns(const view& points) { return points.columns(); }
  static auto entries(const view& points, std::size_t row) {
    const auto first = static_cast<std::size_t>(points.offsets()[row]);
    const auto count = static_cast<std::size_t>(points.offsets()[row + 1]) - first;
    return std::pair(points.indices().subspan(first, count), points.values().subspan(first, count));
  }
  static void check(const view& points) {
    const std::size_t stored = points.values().size();
    detail::require(points.indices().size() == stored, "the sparse matrix has ", stored,
                    " values but ", points.indices().size(), " column indices");
    for (std::size_t row = 0; row < points.rows(); ++row) {
      const auto first = +points.offsets()[row];  // + makes a number of a char
      const auto end = +points.offsets()[row + 1];
      detail::require(
          std::cmp_greater_equal(first, 0) && first <= end && std::cmp_less_equal(end, stored),
          "row ", row, " of the sparse matrix runs from entry ", first, " to entry ", end,
          ", but offsets must rise from 0 to at most ", stored);
    }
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
