#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <graphdim/statistics/detail/count_format.hpp>
#include <span>
#include <vector>

// Counts in coordinates where their noise is nearly even and the depth of a row leaves no trace.

namespace graphdim::detail {

/// A logarithm of counts whose mean does not depend on the row's depth. Keep each counted event
/// with probability q, and take the harmonic number of what is left: for a count x, the mean of
/// that is the sum of (1 - (1 - q)^j) / j over j from 1 to x. Of a Poisson count with rate r, its
/// mean depends on q r alone. So a q in inverse proportion to the depth removes the depth, which
/// ln(1 + q x) does only for large counts. The sum converges for q up to 2.
class thinned_logarithm {
 public:
  explicit thinned_logarithm(double q) : q_(q) {
    double power = 1;
    for (std::size_t j = 1; j < table_.size(); ++j) {
      power *= 1 - q;
      table_[j] = table_[j - 1] + (1 - power) / real(j);
    }
  }

  double operator()(double count) const {
    const double last = real(table_.size() - 1);
    if (count <= last) return table_[static_cast<std::size_t>(count)];
    // The table goes on as a logarithm does. The offset keeps that close for a small q too.
    const double offset = 0.5 + std::exp(-q_ * last / 2) / q_;
    return table_.back() + std::log((count + offset) / (last + offset));
  }

 private:
  double q_;
  std::array<double, 512> table_{};
};

/// Reads some rows as counts, thinned to one depth. It leaves out rows that are far below it.
class count_rows {
 public:
  count_rows(const point_source& source, count_format format, std::span<const point_index> wanted,
             const run_options& run)
      : source_(source), format_(format), rows_(wanted.begin(), wanted.end()) {
    std::vector<double> depths(rows_.size());
    read(rows_.size(), run, [&](std::size_t i, const sparse_row& counts) {
      for (const sparse_entry& entry : counts) depths[i] += entry.value;
    });
    const double usual = ranked(depths, 0.5);
    common_depth_ = std::clamp(1.5 * ranked(depths, 0.05), usual / 8, usual / 2);
    rows_.clear();
    for (std::size_t i = 0; i < depths.size(); ++i) {
      if (most_kept * depths[i] <= common_depth_) continue;
      rows_.push_back(wanted[i]);
      thinning_.push_back(common_depth_ / depths[i]);
    }
  }

  const std::vector<point_index>& rows() const { return rows_; }
  std::size_t columns() const { return source_.columns(); }

  /// Calls `visit(i, column, logarithm, noise)` for each non-zero of the first `count` rows, with
  /// an estimate of the variance that Poisson noise gives that logarithm.
  void for_each_entry(std::size_t count, const run_options& run, const auto& visit) const {
    read(count, run, [&](std::size_t i, const sparse_row& counts) {
      const thinned_logarithm logarithm(thinning_[i]);
      for (const auto [column, x] : counts)
        visit(i, column, logarithm(x), x * std::pow(logarithm(x) - logarithm(x - 1), 2));
    });
  }

  /// The logarithms of any row's counts. One that is too shallow is thinned as little as can be.
  sparse_row logarithms_of(sparse_row counts) const {
    double depth = 0;
    for (const sparse_entry& entry : counts) depth += entry.value;
    const thinned_logarithm logarithm(std::min(most_kept, common_depth_ / std::max(depth, 1.0)));
    for (sparse_entry& entry : counts) entry.value = logarithm(entry.value);
    return counts;
  }

 private:
  static constexpr double most_kept = 1.8;  // the variance grows without bound towards 2

  void read(std::size_t count, const run_options& run, const auto& visit) const {
    read_sparse_rows(
        source_, count, run, [&](std::size_t i) { return rows_[i]; },
        [&](std::size_t i, const sparse_row& stored) { visit(i, format_.counts_of(stored)); });
  }

  const point_source& source_;
  count_format format_;
  std::vector<point_index> rows_;
  std::vector<double> thinning_;
  double common_depth_ = 0;
};

/// The columns that vary most, and the Poisson noise that each is expected to have.
struct count_columns {
  std::vector<point_index> chosen;
  std::vector<double> noise;
};

inline count_columns choose_columns(const count_rows& counts, std::size_t most_columns,
                                    const run_options& run) {
  constexpr std::size_t surveyed_rows = 4000;
  const std::size_t rows = std::min(counts.rows().size(), surveyed_rows);
  const std::size_t columns = counts.columns();
  std::vector<double> means(columns), variances(columns), noise(columns);
  const auto add = [&](std::size_t, std::size_t column, double x, double variance) {
    means[column] += x / real(rows);
    variances[column] += x * x / real(rows);
    noise[column] += variance / real(rows);
  };
  counts.for_each_entry(rows, nested(run, 0), add);
  for (std::size_t c = 0; c < columns; ++c) variances[c] -= means[c] * means[c];

  count_columns result{first_indices(columns), {}};
  std::erase_if(result.chosen, [&](point_index c) { return means[c] == 0; });
  std::ranges::stable_sort(result.chosen, std::greater(),
                           [&](point_index c) { return variances[c]; });
  result.chosen.resize(std::min(result.chosen.size(), most_columns));
  for (const point_index c : result.chosen) result.noise.push_back(noise[c]);
  return result;
}

/// The thinned logarithms in the chosen columns. It touches no zero of the other columns.
inline matrix<double> count_logarithms(const count_rows& counts,
                                       std::span<const point_index> chosen,
                                       const run_options& run) {
  const std::size_t dropped = chosen.size();
  std::vector<std::size_t> place(counts.columns(), dropped);
  for (std::size_t c = 0; c < chosen.size(); ++c) place[chosen[c]] = c;
  matrix<double> points(counts.rows().size(), chosen.size());
  counts.for_each_entry(points.rows(), run, [&](std::size_t i, std::size_t c, double x, double) {
    if (place[c] != dropped) points(i, place[c]) = x;
  });
  return points;
}

}  // namespace graphdim::detail
