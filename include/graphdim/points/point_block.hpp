#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/core/index.hpp>
#include <graphdim/points/matrix.hpp>
#include <graphdim/points/views.hpp>
#include <memory>
#include <span>
#include <utility>
#include <variant>

namespace graphdim {

/// Immutable dense points in float or double: the only forms that the kernels are compiled for.
/// A block shares its storage with its copies, or borrows the caller's.
class point_block {
 public:
  point_block() = default;
  /// `owner`, if given, is kept alive for as long as the block or a copy of it is.
  template <class Scalar>
  explicit point_block(matrix_view<Scalar> borrowed, std::shared_ptr<const void> owner = nullptr)
      : view_(borrowed), owner_(std::move(owner)) {}
  template <class Scalar>
  explicit point_block(matrix<Scalar> points) {
    auto owned = std::make_shared<const matrix<Scalar>>(std::move(points));
    view_ = owned->view();
    owner_ = std::move(owned);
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
    return std::get<matrix_view<Scalar>>(view_);
  }

  bool is_float() const { return std::holds_alternative<matrix_view<float>>(view_); }
  std::size_t rows() const {
    return visit([](auto view) { return view.rows(); });
  }
  std::size_t columns() const {
    return visit([](auto view) { return view.columns(); });
  }
  double operator()(std::size_t row, std::size_t column) const {
    return visit([&](auto view) { return static_cast<double>(view(row, column)); });
  }

  /// A copy of the given rows, in that order.
  point_block select(std::span<const point_index> rows) const {
    return visit([&]<class Scalar>(matrix_view<Scalar> view) {
      matrix<Scalar> chosen(rows.size(), view.columns());
      for (std::size_t i = 0; i < rows.size(); ++i)
        std::ranges::copy(view.row(rows[i]), chosen.row(i).begin());
      return point_block(std::move(chosen));
    });
  }

 private:
  std::variant<matrix_view<double>, matrix_view<float>> view_;
  std::shared_ptr<const void> owner_;
};

}  // namespace graphdim
