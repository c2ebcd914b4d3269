#pragma once

#include <algorithm>
#include <functional>
#include <graphdim/points/point_source.hpp>

namespace graphdim {

GRAPHDIM_INLINE void detail::refuse_non_finite(double value, std::size_t row, std::size_t column) {
  fail("row ", row, ", column ", column, " (counted from 0) is ",
       std::isnan(value) ? "NaN" : "infinite", "; remove or fill in that row");
}

GRAPHDIM_INLINE void detail::require_room_for_dense(const point_source& source, std::size_t rows,
                                                    std::size_t columns) {
  constexpr double most_bytes = 8e9;
  const double bytes =
      real(rows) * real(columns) * real(source.fits_float() ? sizeof(float) : sizeof(double));
  if (!source.is_sparse() || bytes <= most_bytes) return;
  fail<unsupported_input>("this call needs ", rows, " sparse rows of ", columns,
                          " columns as a dense array of ", bytes_in_words(bytes),
                          ", and the limit is ", bytes_in_words(most_bytes),
                          "; give fewer rows or columns, or use a method that reads Euclidean or "
                          "cosine distances, such as mle");
}

GRAPHDIM_INLINE void detail::read_rows(
    const point_source& source, std::size_t count, const run_options& run,
    function_ref<std::size_t(std::size_t)> row_at,
    function_ref<void(std::size_t, std::span<const double>)> visit) {
  run_chunks(count, rows_per_chunk(source.columns()), run, "reading", [&](loop_chunk share) {
    std::vector<double> coordinates(source.columns());
    for (std::size_t i = share.begin; i < share.end; ++i) {
      source.read(row_at(i), coordinates);
      visit(i, coordinates);
    }
  });
}

GRAPHDIM_INLINE void detail::read_sparse_rows(
    const point_source& source, std::size_t count, const run_options& run,
    function_ref<std::size_t(std::size_t)> row_at,
    function_ref<void(std::size_t, const sparse_row&)> visit) {
  constexpr std::size_t grain = 256;
  run_chunks(count, grain, run, "reading", [&](loop_chunk share) {
    sparse_row non_zeros;
    for (std::size_t i = share.begin; i < share.end; ++i) {
      source.read_non_zeros(row_at(i), non_zeros);
      visit(i, non_zeros);
    }
  });
}

GRAPHDIM_INLINE point_source::point_source(std::size_t rows, std::size_t columns, bool fits_float,
                                           std::shared_ptr<const void> reader)
    : owner_(std::move(reader)), rows_(rows), columns_(columns), fits_float_(fits_float) {
  check_shape();
}

GRAPHDIM_INLINE point_source point_source::from_rows(std::size_t rows, std::size_t columns,
                                                     bool fits_float, row_reader read_row) {
  point_source source(rows, columns, fits_float,
                      std::make_shared<const row_reader>(std::move(read_row)));
  source.read_dense_ = [](const point_source& self, std::size_t row, std::span<double> out) {
    (*static_cast<const row_reader*>(self.owner_.get()))(row, out);
    // Rounded here, so that rows which are equal in float count as equal.
    if (self.fits_float_)
      for (double& x : out) x = static_cast<float>(x);
  };
  return source;
}

GRAPHDIM_INLINE point_source
point_source::from_sparse_rows(std::size_t rows, std::size_t columns, bool fits_float,
                               std::function<void(std::size_t, sparse_row&)> read_row) {
  using reader = decltype(read_row);
  point_source source(rows, columns, fits_float,
                      std::make_shared<const reader>(std::move(read_row)));
  source.read_sparse_ = [](const point_source& self, std::size_t row, sparse_row& out) {
    (*static_cast<const reader*>(self.owner_.get()))(row, out);
    for (auto& [column, value] : out) {
      if (column >= self.columns_) self.refuse_entry(row, detail::text(column));
      if (self.fits_float_) value = static_cast<float>(value);
    }
  };
  return source;
}

GRAPHDIM_INLINE void point_source::refuse_entry(std::size_t row, const std::string& column) const {
  detail::fail("row ", row, " of the sparse matrix has an entry in column ", column,
               " (counted from 0), but there are ", columns_, " columns");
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
    return;
  }
  if (const auto* floats = stored_row<float>(row)) {
    detail::for_each_fast(out.size(), [&](std::size_t c) { out[c] = floats[c]; });
  } else if (const auto* doubles = stored_row<double>(row)) {
    detail::for_each_fast(out.size(), [&](std::size_t c) { out[c] = doubles[c]; });
  } else {
    read_dense_(*this, row, out);
  }
  detail::require_finite<double>(out, row);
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
  detail::require_room_for_dense(*this, rows_, columns_);
  matrix<Scalar> points(rows_, columns_);
  detail::read_rows(*this, rows_, run, std::identity(), [&](std::size_t row, auto coordinates) {
    Scalar* const out = points.row(row).data();
    detail::for_each_fast(coordinates.size(),
                          [&](std::size_t c) { out[c] = static_cast<Scalar>(coordinates[c]); });
  });
  return point_block(std::move(points));
}

GRAPHDIM_INLINE point_block point_source::unchecked_block(const run_options& run) const {
  if (!is_one_block()) return fits_float_ ? convert<float>(run) : convert<double>(run);
  return fits_float_ ? point_block(matrix_view(stored_row<float>(0), rows_, columns_), owner_)
                     : point_block(matrix_view(stored_row<double>(0), rows_, columns_), owner_);
}

GRAPHDIM_INLINE point_block point_source::block(const run_options& run) const {
  point_block stored = unchecked_block(run);
  if (!is_one_block()) return stored;  // the copy was checked
  parallel_chunks(rows_, detail::rows_per_chunk(columns_), run, "checking", [&](loop_chunk share) {
    stored.visit([&](auto view) {
      const std::span all(view.row(share.begin).data(), (share.end - share.begin) * columns_);
      if (detail::are_finite(all)) return;
      for (std::size_t row = share.begin; row < share.end; ++row)
        detail::require_finite(view.row(row), row);
    });
  });
  return stored;
}

}  // namespace graphdim
