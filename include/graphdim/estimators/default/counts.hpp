#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <graphdim/detail/linalg/leading_components.hpp>
#include <graphdim/estimators/default/count_format.hpp>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

// Counts in coordinates where their noise is nearly even and the depth of a row leaves no trace.

namespace graphdim::detail::joint {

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

struct count_coordinates {
  matrix<double> points;
  std::vector<point_index> rows;  ///< For each point, its row of the source.
  std::size_t shallow_rows = 0;   ///< Left out, as they have too few counts.
};

/// Reads some rows as counts, thinned to one depth. It leaves out rows that are far below it.
class count_rows {
 public:
  count_rows(const point_source& source, count_format format, std::span<const point_index> wanted,
             const run_options& run)
      : source_(source), format_(format), rows_(wanted.begin(), wanted.end()) {
    constexpr double most_kept = 1.8;  // the variance grows without bound towards 2
    std::vector<double> depths(rows_.size());
    read(rows_.size(), run, [&](std::size_t i, const sparse_row& counts) {
      for (const sparse_entry& entry : counts) depths[i] += entry.value;
    });
    const double usual = ranked(depths, 0.5);
    const double common = std::clamp(1.5 * ranked(depths, 0.05), usual / 8, usual / 2);
    rows_.clear();
    for (std::size_t i = 0; i < depths.size(); ++i) {
      if (most_kept * depths[i] <= common) continue;
      rows_.push_back(wanted[i]);
      thinning_.push_back(common / depths[i]);
    }
  }

  const std::vector<point_index>& rows() const { return rows_; }

  /// Calls `visit(i, column, logarithm, noise)` for each non-zero of the first `count` rows, with
  /// an estimate of the variance that Poisson noise gives that logarithm.
  void for_each_entry(std::size_t count, const run_options& run, const auto& visit) const {
    read(count, run, [&](std::size_t i, const sparse_row& counts) {
      const thinned_logarithm logarithm(thinning_[i]);
      for (const auto [column, x] : counts)
        visit(i, column, logarithm(x), x * std::pow(logarithm(x) - logarithm(x - 1), 2));
    });
  }

 private:
  void read(std::size_t count, const run_options& run, const auto& visit) const {
    read_sparse_rows(
        source_, count, run, [&](std::size_t i) { return rows_[i]; },
        [&](std::size_t i, const sparse_row& stored) { visit(i, format_.counts_of(stored)); });
  }

  const point_source& source_;
  count_format format_;
  std::vector<point_index> rows_;
  std::vector<double> thinning_;
};

/// The columns that vary most, and the Poisson noise that each is expected to have.
struct count_columns {
  std::vector<point_index> chosen;
  std::vector<double> noise;
};

inline count_columns choose_columns(const count_rows& counts, std::size_t columns,
                                    const run_options& run) {
  constexpr std::size_t most_columns = 2000;
  constexpr std::size_t surveyed_rows = 4000;
  const std::size_t rows = std::min(counts.rows().size(), surveyed_rows);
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

/// Whether the late components hold as much variance as counting would put there. Smooth data that
/// was merely rounded to whole numbers leaves far less.
inline bool has_counting_noise(const leading_components& components,
                               std::span<const double> noise) {
  const double total = std::accumulate(noise.begin(), noise.end(), 0.0);
  const double noisy_axes =
      std::min(total * total / squared_length(noise), real(components.scores.rows()));
  const auto head = std::min(components.count(), static_cast<std::size_t>(noisy_axes / 3));
  return components.variance_past(head) > 0.2 * total;
}

/// The leading components of the given rows, which are in random order. Empty if fewer than
/// `fewest_rows` are deep enough, or if the numbers prove not to be counts. Of the zeros, it
/// touches only those in the chosen columns.
inline std::optional<count_coordinates> read_counts(const point_source& source, count_format format,
                                                    std::span<const point_index> rows,
                                                    std::size_t fewest_rows,
                                                    const run_options& run) {
  constexpr std::size_t most_components = 100;
  if (rows.size() < fewest_rows) return {};
  const count_rows counts(source, format, rows, run);
  if (counts.rows().size() < fewest_rows) return {};
  const count_columns columns = choose_columns(counts, source.columns(), run);

  const std::size_t dropped = columns.chosen.size();
  std::vector<std::size_t> place(source.columns(), dropped);
  for (std::size_t c = 0; c < columns.chosen.size(); ++c) place[columns.chosen[c]] = c;
  matrix<double> points(counts.rows().size(), columns.chosen.size());
  counts.for_each_entry(points.rows(), run, [&](std::size_t i, std::size_t c, double x, double) {
    if (place[c] != dropped) points(i, place[c]) = x;
  });
  points = centered_rows(point_block(points.view()));

  leading_components components = find_leading_components(points, most_components, run);
  if (!has_counting_noise(components, columns.noise)) return {};
  return {{std::move(components.scores), counts.rows(), rows.size() - counts.rows().size()}};
}

}  // namespace graphdim::detail::joint
