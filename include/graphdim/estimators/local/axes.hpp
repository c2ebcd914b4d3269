#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/local/reader.hpp>
#include <graphdim/estimators/local/types.hpp>
#include <graphdim/statistics/patch_axes.hpp>
#include <optional>
#include <span>
#include <vector>

namespace graphdim::detail {

inline bool wants_axes(const local_options& options) {
  return options.eigenvalues || options.tangents || options.normals;
}

/// Before any work is spent on the dimensions.
inline void check_axes(const dataset& data, const local_options& options) {
  if (!wants_axes(options)) return;
  require<unsupported_input>(data.offers().covers(needs::embedding),
                             "local eigenvalues and axes are not valid for ", data.description());
  require<unsupported_input>(
      !(options.tangents || options.normals) || euclidean_columns(data).has_value(),
      "tangents and normals need dense Euclidean coordinates, not ", data.description());
}

/// Fills in a result's eigenvalues, tangents and normals, in the caller's columns and unit.
class axes_writer {
 public:
  /// Expects the result's `rows` and `k`.
  axes_writer(const dataset& data, const local_options& options, local_estimate& result)
      : data_(data), origin_(data.origin()), points_(euclidean_columns(data)), result_(result) {
    const std::size_t rows = result.rows.size();
    const std::size_t columns = origin_.columns;
    const std::size_t rank = columns > 0 ? std::min(columns, result.k) : result.k;
    require<unsupported_input>(!options.normals || columns <= result.k + 1, "a neighbourhood of ",
                               result.k + 1, " points has no single normal in ", columns,
                               " columns; raise k, or ask for the tangents");
    if (options.eigenvalues) result.eigenvalues = {rows, rank};
    if (options.normals) result.normals = {rows, columns};
    if (!options.tangents) return;
    for (const local_point& row : result.rows)
      tangents_ = std::max(tangents_, std::min(rank, static_cast<std::size_t>(row.dimension)));
    result.tangents = {rows, tangents_ * columns};
  }

  /// Threads may write different rows at once. `center` is a point near the members.
  void write(std::size_t row, std::size_t center, std::span<const point_index> members,
             const run_options& run) const {
    if (!points_) {
      const auto products = patch_products(data_, center, members, 1, run);
      write_variances(row, patch_spectrum(centered_products(products, members.size(), run), run),
                      1 / real(members.size() - 1));
      return;
    }
    const std::size_t tangents =
        std::min(tangents_, static_cast<std::size_t>(result_.rows[row].dimension));
    const bool has_normals = result_.normals.rows() > 0;
    const patch_axes patch(*points_, members, has_normals ? points_->columns() : tangents, run);
    write_variances(row, patch.variances, 1);
    for (std::size_t axis = 0; axis < std::min(tangents, patch.axes.rows()); ++axis)
      write_axis(patch.axes.row(axis), &result_.tangents(row, axis * origin_.columns));
    if (has_normals) write_normal(row, patch);
  }

  void copy(std::size_t from, std::size_t to) const {
    for (matrix<double>* table : {&result_.eigenvalues, &result_.tangents, &result_.normals})
      if (table->rows() > 0) std::ranges::copy(table->row(from), table->row(to).begin());
  }

 private:
  void write_variances(std::size_t row, std::span<const double> values, double factor) const {
    for (std::size_t j = 0; j < std::min(values.size(), result_.eigenvalues.columns()); ++j)
      result_.eigenvalues(row, j) = std::max(values[j], 0.0) * factor * origin_.unit * origin_.unit;
  }

  void write_axis(std::span<const double> axis, double* out) const {
    const double sign =
        std::copysign(1.0, std::ranges::max(axis, {}, [](double x) { return std::abs(x); }));
    for (std::size_t c = 0; c < axis.size(); ++c) out[origin_.varying_columns[c]] = sign * axis[c];
  }

  /// A constant column has the least variance of all. A patch that has fewer points than columns
  /// has no single normal, and keeps its zeros.
  void write_normal(std::size_t row, const patch_axes& patch) const {
    const std::vector<std::size_t>& varying = origin_.varying_columns;
    if (varying.size() < origin_.columns) {
      std::size_t constant = 0;
      while (constant < varying.size() && varying[constant] == constant) ++constant;
      result_.normals(row, constant) = 1;
    } else if (patch.axes.rows() == varying.size()) {
      write_axis(patch.axes.row(varying.size() - 1), &result_.normals(row, 0));
    }
  }

  const dataset& data_;
  const provenance& origin_;
  std::optional<point_block> points_;
  local_estimate& result_;
  std::size_t tangents_ = 0;  ///< The most that a row has.
};

}  // namespace graphdim::detail
