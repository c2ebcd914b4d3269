#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/estimators/detail/cautions.hpp>
#include <graphdim/estimators/detail/radii.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/graph/dataset.hpp>
#include <graphdim/statistics/detail/column_variances.hpp>
#include <graphdim/statistics/outliers.hpp>
#include <graphdim/statistics/row_counter.hpp>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

// A column or a row that decides an answer, and is more likely bookkeeping, a slip of units or a
// mistake than part of the cloud. Each check reads a small sample, or every point once.

namespace graphdim::detail {

inline constexpr std::size_t fewest_screened = 64;

/// The first points, which are a random sample: 500 of narrow data, and down to 64 of wide data.
template <class Scalar>
matrix_view<Scalar> screened_rows(matrix_view<Scalar> points) {
  constexpr std::size_t cells = 1U << 16U;
  const std::size_t rows = std::clamp<std::size_t>(cells / points.columns(), fewest_screened, 500);
  return {points.data(), std::min(rows, points.rows()), points.columns()};
}

/// A share as a whole percentage that does not round up to all.
inline int percent_below(double share) { return std::min(static_cast<int>(100 * share), 99); }

/// `sample` holds the first points, in the user's varying columns.
template <class Scalar>
std::optional<note> suspect_column(matrix_view<Scalar> sample, const provenance& origin) {
  constexpr std::size_t fewest_rows = 20;  // fewer can count, or line up, by chance
  constexpr double dominant_share = 0.95;
  if (sample.columns() < 2 || sample.rows() < fewest_rows) return {};
  // One wild cell is the fault of its row, and would hide the column that drowns the others.
  std::vector<point_index> rows = without_outliers(sample);
  const std::vector<double> variances = column_variances(sample, rows);

  std::ranges::sort(rows, {}, [&](point_index i) { return origin.row_of_point[i]; });
  // So many different whole numbers have a variance of at least (n^2 - 1) / 12.
  const double counter_variance = real(rows.size()) * real(rows.size()) / 13;
  std::vector<double> values(rows.size());
  for (std::size_t c = 0; c < sample.columns(); ++c) {
    if (variances[c] < counter_variance) continue;
    for (std::size_t i = 0; i < rows.size(); ++i) values[i] = sample(rows[i], c);
    if (origin.unit == 1 && counts_rows(values, origin.rows) != row_counting::none) {
      return note_on_column("row-counter", origin.varying_columns[c],
                            "counts the rows. Leave it out unless it is a coordinate.");
    }
  }

  const auto widest = std::ranges::max_element(variances);
  const double share = *widest / std::accumulate(variances.begin(), variances.end(), 0.0);
  if (!(share > dominant_share)) return {};
  return note_on_column(
      "dominant-column",
      origin.varying_columns[static_cast<std::size_t>(widest - variances.begin())],
      text(
          "holds over ", percent_below(share),
          "% of the variance and drowns the rest. Standardise the columns if their units differ."));
}

/// On a column that counts the rows, or holds nearly all the variance.
inline std::optional<note> suspect_column(const dataset& data) {
  std::optional<point_block> points = data.given_columns();
  constexpr std::size_t most_sparse_columns = 1U << 18U;  // their dense sample takes 134 MB
  if (!points && data.offers().coordinates &&
      data.origin().varying_columns.size() <= most_sparse_columns)
    points = data.sample(fewest_screened).coordinates();
  if (!points) return {};
  return points->visit(
      [&](auto view) { return suspect_column(screened_rows(view), data.origin()); });
}

/// The points whose `size_of(i)` is above a limit, and their share of the sum over all.
struct far_rows {
  std::size_t count = 0;
  std::size_t farthest = 0;
  double share = 0;

  far_rows(std::size_t points, double limit, const auto& size_of) {
    double total = 0;
    double largest = 0;
    for (std::size_t i = 0; i < points; ++i) {
      const double size = size_of(i);
      total += size;
      if (size <= limit) continue;
      ++count;
      share += size;
      if (size <= largest) continue;
      largest = size;
      farthest = i;
    }
    share /= total;
  }

  /// `whole` is what they hold a share of, and `effect` what that does.
  note describe(const dataset& data, const char* whole, const char* effect) const {
    const std::string finding = count == 1 ? "lies far outside the cloud and holds"
                                           : text("is the farthest of ", count,
                                                  " rows that lie far outside the cloud and hold");
    return note_on_row(
        "far-row", data.origin().row_of_point[farthest],
        text(finding, ' ', share < 0.01 ? "under 1" : text("over ", percent_below(share)), "% of ",
             whole, ". ", effect, " Leave such rows out unless they belong."));
  }
};

/// On outliers that could pass for one of so many principal components, or drown them.
inline std::optional<note> far_row_by_variance(const dataset& data, double components) {
  if (!data.offers().coordinates) return {};
  const far_rows found = data.coordinates().visit([](auto points) {
    const cloud_bulk bulk = find_bulk(screened_rows(points));
    const auto squares =
        squares_from(bulk.center, points, first_indices(points.rows()), {.threads = 1});
    return far_rows(points.rows(), bulk.squared_limit, [&](std::size_t i) { return squares[i]; });
  });
  // The least that counts as a component by default: a twentieth of another.
  if (!(20 * found.share * std::max(1.0, components) > 1)) return {};
  return found.describe(data, "the variance", "That can decide the principal components.");
}

/// On rows whose neighbours are several widths of the cloud away. All their neighbours are about
/// equally far, so their own dimension is huge, and it lifts any mean over the points.
inline std::optional<note> far_row_by_neighbors(const dataset& data, const neighbor_graph& graph) {
  constexpr double least_share = 0.02;
  if (graph.size() == 0) return {};
  const auto beyond = [&](double limit) {
    return far_rows(graph.size(), limit, [&](std::size_t i) { return graph.distances(i).back(); });
  };
  const double usual_radius = ranked(last_radii(graph, probed_points), 0.9);
  if (!(beyond(outlier_factor * usual_radius).share > least_share)) return {};

  // The thin tail of a Gaussian has long distances too, but not beside the cloud's width. A table
  // of neighbours does not tell the width, so there it is taken to be a few neighbourhoods.
  double width = outlier_factor * usual_radius;
  if (data.offers().any_distance) {
    std::vector<double> pairs(std::min<std::size_t>(data.size() - 1, 128));
    for (std::size_t i = 0; i < pairs.size(); ++i) pairs[i] = data.distance(i, i + 1);
    width = std::max(usual_radius, ranked(std::move(pairs), 0.5));
  }
  const far_rows found = beyond(outlier_factor * width);
  if (!(found.share > least_share)) return {};
  return found.describe(data, "all distance to neighbours",
                        "That can decide a mean over the rows, such as the value or the scale.");
}

}  // namespace graphdim::detail
