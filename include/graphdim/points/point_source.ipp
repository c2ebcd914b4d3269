#pragma once

#include <algorithm>
#include <functional>
#include <graphdim/points/point_source.hpp>

namespace graphdim {

GRAPHDIM_INLINE void detail::refuse_non_finite(double value, std::size_t row, std::size_t column) {
  fail("row ", row, ", column ", column, " (counted from 0) is ",
       std::isnan(value) ? "NaN" : "infinite", "; remove or fill in that row");
}

GRAPHDIM_INLINE point_source point_source::from_rows(std::size_t rows, std::size_t columns,
                                                     bool fits_float, row_reader read_row) {
  point_source source;
  source.rows_ = rows;
  source.columns_ = columns;
  source.check_shape();
  source.fits_float_ = fits_float;
  source.owner_ = std::make_shared<const row_reader>(std::move(read_row));
  source.read_dense_ = [](const point_source& self, std::size_t row, std::span<double> out) {
    (*static_cast<const row_reader*>(self.owner_.get()))(row, out);
    // Rounded here, so that rows which are equal in float count as equal.
    if (self.fits_float_)
      for (double& x : out) x = static_cast<float>(x);
  };
  return source;
}

GRAPHDIM_INLINE void point_source::check_shape() const {
  detail::require<unsupported_input>(rows_ <= max_rows, rows_, " rows are more than the limit of ",
                                     max_rows);
  detail::require<unsupported_input>(columns_ <= max_columns, columns_,
                                     " columns are more than the limit of ", max_columns);
  detail::require(rows_ == 0 || columns_ > 0, "the points have no columns");
}

/// Adds the entries of one column in their stored order and precision, as SciPy's `toarray` does,
/// except that integers do not wrap round. Leaves zeros where entries were merged.
GRAPHDIM_INLINE void point_source::sort_and_add_up(sparse_row& entries) const {
  std::stable_sort(
      entries.begin(), entries.end(),
      [](const sparse_entry& a, const sparse_entry& b) { return a.column < b.column; });
  for (std::size_t i = 1; i < entries.size(); ++i) {
    if (entries[i].column != entries[i - 1].column) continue;
    const double sum = std::exchange(entries[i - 1].value, 0) + entries[i].value;
    entries[i].value = fits_float_ ? static_cast<float>(sum) : sum;
    if (holds_bool_) entries[i].value = std::min(sum, 1.0);
  }
}

GRAPHDIM_INLINE void point_source::read(std::size_t row, std::span<double> out) const {
  if (is_sparse()) {
    sparse_row non_zeros;
    read_non_zeros(row, non_zeros);
    std::fill(out.begin(), out.end(), 0.0);
    for (const auto [column, value] : non_zeros)
      if (column < out.size()) out[column] = value;
  } else {
    read_dense_(*this, row, out);
    detail::require_finite<double>(out, row);
  }
}

GRAPHDIM_INLINE void point_source::read_non_zeros(std::size_t row, sparse_row& out) const {
  if (is_sparse()) {
    read_sparse_(*this, row, out);
    const auto out_of_order = [](const sparse_entry& a, const sparse_entry& b) {
      return a.column >= b.column;
    };
    if (std::adjacent_find(out.begin(), out.end(), out_of_order) != out.end()) sort_and_add_up(out);
  } else {
    std::vector<double> coordinates(columns_);
    read_dense_(*this, row, coordinates);
    out.resize(columns_);
    for (std::uint32_t c = 0; c < columns_; ++c) out[c] = {c, coordinates[c]};
  }
  std::erase_if(out, [](const sparse_entry& entry) { return entry.value == 0; });
  for (const auto [column, value] : out)
    if (!std::isfinite(value)) detail::refuse_non_finite(value, row, column);
}

template <class Scalar>
point_block point_source::convert(const run_options& run) const {
  matrix<Scalar> points(rows_, columns_);
  detail::read_rows(*this, rows_, run, std::identity(), [&](std::size_t row, auto coordinates) {
    for (std::size_t c = 0; c < columns_; ++c) points(row, c) = static_cast<Scalar>(coordinates[c]);
  });
  return point_block(std::move(points));
}

GRAPHDIM_INLINE point_block point_source::block(const run_options& run) const {
  if (!dense_) return fits_float_ ? convert<float>(run) : convert<double>(run);
  dense_->visit([&](auto view) {
    parallel_for(rows_, detail::rows_per_chunk(columns_), run, "checking",
                 [&](std::size_t row) { detail::require_finite(view.row(row), row); });
  });
  return *dense_;
}

}  // namespace graphdim
