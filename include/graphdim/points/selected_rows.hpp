#pragma once

#include <cstddef>
#include <cstdint>
#include <graphdim/points/point_source.hpp>
#include <span>
#include <utility>
#include <vector>

namespace graphdim {
namespace detail {

template <class Scalar>
struct selected_sparse_rows {
  point_source all;
  std::vector<point_index> rows;
};

}  // namespace detail

template <class Scalar>
struct point_traits<detail::selected_sparse_rows<Scalar>> {
  using selection = detail::selected_sparse_rows<Scalar>;

  static std::size_t rows(const selection& points) { return points.rows.size(); }
  static std::size_t columns(const selection& points) { return points.all.columns(); }
  static auto entries(const selection& points, std::size_t row) {
    sparse_row non_zeros;
    points.all.read_non_zeros(points.rows[row], non_zeros);
    std::pair<std::vector<std::uint32_t>, std::vector<Scalar>> found;
    found.first.reserve(non_zeros.size());
    found.second.reserve(non_zeros.size());
    for (const auto& [column, value] : non_zeros) {
      found.first.push_back(column);
      found.second.push_back(static_cast<Scalar>(value));
    }
    return found;
  }
};

namespace detail {

/// Those rows, in that order, without a copy. Sparse rows stay sparse.
inline point_source select_rows(const point_source& all, std::vector<point_index> rows) {
  if (all.is_sparse() && all.fits_float())
    return point_source::owning(selected_sparse_rows<float>{all, std::move(rows)});
  if (all.is_sparse())
    return point_source::owning(selected_sparse_rows<double>{all, std::move(rows)});
  const std::size_t count = rows.size();
  return point_source::from_rows(
      count, all.columns(), all.fits_float(),
      [all, chosen = std::move(rows)](std::size_t row, std::span<double> out) {
        all.read(chosen[row], out);
      });
}

}  // namespace detail
}  // namespace graphdim
