#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/detail/linalg/leading_components.hpp>
#include <graphdim/statistics/detail/count_rows.hpp>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

// The coordinates in which the default method measures counts.

namespace graphdim::detail::joint {

struct count_coordinates {
  matrix<double> points;
  std::vector<point_index> rows;  ///< For each point, its row of the source.
  std::size_t shallow_rows = 0;   ///< Left out, as they have too few counts.
};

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
  constexpr std::size_t most_columns = 2000;
  constexpr std::size_t most_components = 100;
  if (rows.size() < fewest_rows) return {};
  const count_rows counts(source, format, rows, run);
  if (counts.rows().size() < fewest_rows) return {};
  const count_columns columns = choose_columns(counts, most_columns, run);
  const matrix<double> points =
      centered_rows(point_block(count_logarithms(counts, columns.chosen, run)));
  leading_components components = find_leading_components(points, most_components, run);
  if (!has_counting_noise(components, columns.noise)) return {};
  return {{std::move(components.scores), counts.rows(), rows.size() - counts.rows().size()}};
}

}  // namespace graphdim::detail::joint
