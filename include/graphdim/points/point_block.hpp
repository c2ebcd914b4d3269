#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/core/index.hpp>
#include <graphdim/points/matrix.hpp>
#include <graphdim/points/views.hpp>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

namespace graphdim {

/// Immutable dense points in float or double: the only forms that the kernels are compiled for.
/// A block shares its storage with its copies, or borrows the caller's.
class point_block {
 public:
  point_block() = default;
  /// `owner`, if given, is kept alive for as long as the block or a copy of it is.
  template <class Scalar>
  explicit point_block(matrix_view<Scalar> borrowed, std::shared_ptr<const void> owner = nullptr)
      : data_(borrowed.data()),
        rows_(borrowed.rows()),
        columns_(borrowed.columns()),
        is_float_(std::is_same_v<Scalar, float>),
        owner_(std::move(owner)) {
    static_assert(std::is_same_v<Scalar, float> || std::is_same_v<Scalar, double>);
  }
  template <class Scalar>
  [[gnu::noinline]] explicit point_block(matrix<Scalar> points) {
    const auto owned = std::make_shared<const matrix<Scalar>>(std::move(points));
    *this = point_block(owned->view(), owned);
  }

  /// Calls `function` with a `matrix_view<float>` or a `matrix_view<double>`.
  template <class Function>
  auto visit(const Function& function) const {
    if (is_float()) return function(as<float>());
    return function(as<double>());
  }

  /// Expects a block of that type.
  template <class Scalar>
  matrix_view<Scalar> as() const {
    return {static_cast<const Scalar*>(data_), rows_, columns_};
  }

  bool is_float() const { return is_float_; }
  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  double operator()(std::size_t row, std::size_t column) const {
    return is_float_ ? as<float>()(row, column) : as<double>()(row, column);
  }

  /// A copy of the given rows, in that order.
  [[gnu::noinline]] point_block select(std::span<const point_index> rows) const {
    return visit([&]<class Scalar>(matrix_view<Scalar> view) {
      matrix<Scalar> chosen(rows.size(), view.columns());
      for (std::size_t i = 0; i < rows.size(); ++i)
        std::ranges::copy(view.row(rows[i]), chosen.row(i).begin());
      return point_block(std::move(chosen));
    });
  }

 private:
  const void* data_ = nullptr;
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  bool is_float_ = false;
  std::shared_ptr<const void> owner_;
};

namespace detail {

/// It borrows them.
inline point_block some_rows(const point_block& points, index_range rows) {
  return points.visit([&](auto view) {
    return point_block(
        matrix_view(view.row(rows.begin).data(), rows.end - rows.begin, view.columns()));
  });
}

}  // namespace detail
}  // namespace graphdim
