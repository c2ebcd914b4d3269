#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <graphdim/core/config.hpp>
#include <graphdim/core/error.hpp>
#include <graphdim/core/index.hpp>
#include <graphdim/core/parallel.hpp>
#include <graphdim/detail/simd/loops.hpp>
#include <graphdim/points/adaptors.hpp>
#include <graphdim/points/float16.hpp>
#include <graphdim/points/point_block.hpp>
#include <graphdim/points/row_passes.hpp>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace graphdim {

struct sparse_entry {
  std::uint32_t column = 0;
  double value = 0;

  friend bool operator==(const sparse_entry&, const sparse_entry&) = default;
};

/// The non-zeros of one row, by rising column.
using sparse_row = std::vector<sparse_entry>;

namespace detail {

[[noreturn]] void refuse_non_finite(double value, std::size_t row, std::size_t column);

/// Throws at the first NaN or infinity.
template <class Scalar>
void require_finite(std::span<const Scalar> coordinates, std::size_t row) {
  constexpr std::size_t worth_a_call = 8;
  if (coordinates.size() >= worth_a_call && are_finite(coordinates)) return;
  for (std::size_t column = 0; column < coordinates.size(); ++column)
    if (!std::isfinite(coordinates[column])) refuse_non_finite(coordinates[column], row, column);
}

/// Whether a float holds every value of this type.
template <class Scalar>
constexpr bool is_exact_in_float() {
  if constexpr (std::is_arithmetic_v<Scalar> && std::numeric_limits<Scalar>::is_specialized) {
    return std::numeric_limits<Scalar>::digits <= std::numeric_limits<float>::digits;
  } else {  // a 16-bit float; braces refuse a conversion that narrows
    return sizeof(Scalar) == 2 && requires(const Scalar& x) { float{x}; };
  }
}

/// A container, or a type that is plainly meant as one and so earns a message on what it lacks.
template <class Points>
concept meant_as_points =
    copied_first<Points> || has_rows<Points> || has_columns<Points> || has_coordinate<Points> ||
    nanoflann_adaptor<Points> || range_of_structs<Points>;

}  // namespace detail

/// Any point container with its type erased, so that the rest of the library is compiled once.
/// Containers convert to it implicitly. It borrows the points, as `std::string_view` does, and
/// converts a row only when that row is read.
class point_source {
 public:
  /// Eigen expressions are evaluated, and column-major sparse matrices copied to row-major ones.
  template <detail::meant_as_points Points>
  point_source(const Points& points) {  // NOLINT(google-explicit-constructor)
    if constexpr (detail::copied_first<Points>) {
      keep<typename detail::readable_copy<Points>::type>(points, nullptr);
    } else if constexpr (detail::is_view<Points>) {
      keep<Points>(points, nullptr);
    } else if constexpr (point_container<Points>) {
      borrow(points);
    } else {
      detail::explain_missing_traits<Points>();
    }
  }

  /// A source that borrows nothing. It keeps `points`, and `owner`: whatever holds the memory that
  /// they refer to, if they are a view. Both live as long as any copy of the source or its `block`.
  template <point_container Points>
  static point_source owning(Points points, std::shared_ptr<const void> owner = nullptr) {
    point_source source;
    source.keep<Points>(std::move(points), std::move(owner));
    return source;
  }

  /// Fills `out` with the given row. Several threads call it at once, and a row may be asked for
  /// more than once.
  using row_reader = std::function<void(std::size_t row, std::span<double> out)>;

  /// Points that are computed or fetched a row at a time. The source keeps `read_row`. With
  /// `fits_float` the library holds the coordinates in float.
  static point_source from_rows(std::size_t rows, std::size_t columns, bool fits_float,
                                row_reader read_row);

  /// The same for sparse rows. `read_row` replaces `out` with a row's entries.
  static point_source from_sparse_rows(
      std::size_t rows, std::size_t columns, bool fits_float,
      std::function<void(std::size_t row, sparse_row& out)> read_row);

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  /// Whether float holds every coordinate exactly.
  bool fits_float() const { return fits_float_; }
  /// Whether `read_non_zeros` costs by the row's non-zeros, and not by its columns.
  bool is_sparse() const { return read_sparse_ != nullptr; }

  /// Copies one row into `out`, of `columns()` numbers. Throws if it holds NaN or infinity.
  void read(std::size_t row, std::span<double> out) const;
  /// Replaces `out` with the row's non-zeros, from any container. Throws as `read` does.
  void read_non_zeros(std::size_t row, sparse_row& out) const;

  /// The row where the container holds it, unchecked, if it is a run of `Scalar`. Otherwise null.
  template <class Scalar>
  const Scalar* stored_row(std::size_t row) const {
    if (first_row_ == nullptr || fits_float_ != std::is_same_v<Scalar, float>) return nullptr;
    return static_cast<const Scalar*>(first_row_) + static_cast<std::ptrdiff_t>(row) * row_step_;
  }

  /// All the points, checked. Copies them unless they are dense, row-major float or double.
  point_block block(const run_options& run) const;
  /// The same, but points that need no copy may hold NaN or infinity.
  point_block unchecked_block(const run_options& run) const;

  /// All the points, checked and copied to float or double.
  template <class Scalar>
  point_block convert(const run_options& run) const;

 private:
  point_source() = default;
  point_source(std::size_t rows, std::size_t columns, bool fits_float,
               std::shared_ptr<const void> reader);

  bool is_one_block() const { return first_row_ != nullptr && std::cmp_equal(row_step_, columns_); }

  /// Builds the `Kept` in place, because Eigen 3.4 copies a sparse matrix when asked to move it.
  template <class Kept, class Points>
  void keep(Points&& points, std::shared_ptr<const void> owner) {
    const auto both = std::make_shared<const std::pair<std::shared_ptr<const void>, Kept>>(
        std::move(owner), std::forward<Points>(points));
    owner_ = both;
    borrow(both->second);
  }

  template <class Points>
  void borrow(const Points& points) {
    using traits = point_traits<Points>;
    container_ = std::addressof(points);
    rows_ = static_cast<std::size_t>(traits::rows(points));
    columns_ = static_cast<std::size_t>(traits::columns(points));
    check_shape();
    if constexpr (requires { traits::check(points); }) traits::check(points);
    if constexpr (detail::has_entries<Points>) {
      fits_float_ = detail::is_exact_in_float<detail::entry_type<Points>>();
      holds_bool_ = std::is_same_v<detail::entry_type<Points>, bool>;
      read_sparse_ = read_stored_entries<Points>;
    } else {
      using scalar = detail::coordinate_type<Points>;
      fits_float_ = detail::is_exact_in_float<scalar>();
      read_dense_ = read_coordinates<Points>;
      if constexpr (std::is_same_v<scalar, float> || std::is_same_v<scalar, double>)
        find_stored_rows(points);
    }
  }

  template <class Points>
  void find_stored_rows(const Points& points) {
    if constexpr (requires { point_traits<Points>::data(points); }) {
      first_row_ = point_traits<Points>::data(points);
      row_step_ = static_cast<std::ptrdiff_t>(columns_);
    }
  }

  template <class Scalar>
  void find_stored_rows(const strided_view<Scalar>& points) {
    if (points.steps().column == 1) first_row_ = points.first_element();
    row_step_ = points.steps().row;
  }

  template <class Points>
  static void read_coordinates(const point_source& self, std::size_t row, std::span<double> out) {
    const Points& points = *static_cast<const Points*>(self.container_);
    for (std::size_t column = 0; column < out.size(); ++column)
      out[column] = static_cast<double>(point_traits<Points>::coordinate(points, row, column));
  }

  template <class Points>
  static void read_stored_entries(const point_source& self, std::size_t row, sparse_row& out) {
    const Points& points = *static_cast<const Points*>(self.container_);
    const auto& [columns, values] = point_traits<Points>::entries(points, row);
    out.resize(values.size());
    for (std::size_t i = 0; i < out.size(); ++i) {
      const auto column = +columns[i];  // + makes a number of a char
      if (std::cmp_less(column, 0) || std::cmp_greater_equal(column, self.columns_))
        self.refuse_entry(row, detail::text(column));
      out[i] = {static_cast<std::uint32_t>(column), static_cast<double>(values[i])};
    }
  }

  void check_shape() const;
  [[noreturn]] void refuse_entry(std::size_t row, const std::string& column) const;
  void sort_and_add_up(sparse_row& entries) const;

  const void* container_ = nullptr;
  std::shared_ptr<const void> owner_;
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  bool fits_float_ = false;
  bool holds_bool_ = false;
  // One of these two is set.
  void (*read_dense_)(const point_source&, std::size_t, std::span<double>) = nullptr;
  void (*read_sparse_)(const point_source&, std::size_t, sparse_row&) = nullptr;
  const void* first_row_ = nullptr;  ///< Set if each row is a run of floats or of doubles.
  std::ptrdiff_t row_step_ = 0;
};

namespace detail {

/// Calls `visit(i, coordinates)` for the rows `row_at(0)`, ..., `row_at(count - 1)`, in parallel.
void read_rows(const point_source& source, std::size_t count, const run_options& run,
               function_ref<std::size_t(std::size_t)> row_at,
               function_ref<void(std::size_t, std::span<const double>)> visit);

/// The same with `visit(i, non_zeros)`.
void read_sparse_rows(const point_source& source, std::size_t count, const run_options& run,
                      function_ref<std::size_t(std::size_t)> row_at,
                      function_ref<void(std::size_t, const sparse_row&)> visit);

/// Throws `unsupported_input` if the source is sparse, and so much of it is too large to hold
/// dense.
void require_room_for_dense(const point_source& source, std::size_t rows, std::size_t columns);

}  // namespace detail
}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/points/point_source.ipp>
#endif
