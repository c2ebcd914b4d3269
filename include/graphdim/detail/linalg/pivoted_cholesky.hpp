#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/linalg/vector_sums.hpp>
#include <span>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// Rows F with F^T F close to a positive semidefinite matrix, one at a time. Each takes in the
/// matrix's row `pivot()`, so the rest of the matrix need never exist. The caller decides when to
/// stop.
class pivoted_cholesky {
 public:
  explicit pivoted_cholesky(std::vector<double> diagonal) : residuals_(std::move(diagonal)) {}

  const std::vector<std::vector<double>>& rows() const { return rows_; }
  /// What the rows so far leave of the diagonal.
  const std::vector<double>& residuals() const { return residuals_; }
  /// Where the largest residual is.
  std::size_t pivot() const {
    return static_cast<std::size_t>(std::ranges::max_element(residuals_) - residuals_.begin());
  }

  /// `entries` is the matrix's row `pivot`, whose residual must be positive. `in_parts(work)` calls
  /// `work(begin, end)` on ranges that cover the columns, from any threads.
  void add_row(std::size_t pivot, std::vector<double> entries, const auto& in_parts) {
    const double height = std::sqrt(residuals_[pivot]);
    in_parts([&](std::size_t begin, std::size_t end) {
      for (const std::vector<double>& earlier : rows_)
        add_multiple(&entries[begin], &earlier[begin], end - begin, -earlier[pivot]);
      for (std::size_t i = begin; i < end; ++i) {
        entries[i] /= height;
        residuals_[i] -= entries[i] * entries[i];
      }
    });
    rows_.push_back(std::move(entries));
  }
  void add_row(std::size_t pivot, std::span<const double> entries) {
    add_row(pivot, {entries.begin(), entries.end()},
            [&](const auto& work) { work(0, entries.size()); });
  }

 private:
  std::vector<double> residuals_;
  std::vector<std::vector<double>> rows_;
};

}  // namespace graphdim::detail
