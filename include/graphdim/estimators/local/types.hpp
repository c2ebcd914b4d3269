#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <graphdim/estimators/detail/search_depth.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/graph/dataset.hpp>
#include <graphdim/points/matrix.hpp>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

// What `local_dimensions` takes and gives.

namespace graphdim {

/// `automatic` reads the shape of each neighbourhood where the distance is locally Euclidean. It is
/// `mle` elsewhere, and at queries. The others are the values that the methods of those names pool.
enum class local_method { automatic, mle, mom, tle, ess, pca, fsa };

constexpr std::array<std::string_view, 7> option_names(local_method /*value*/) {
  return {"auto", "mle", "mom", "tle", "ess", "pca", "fsa"};
}

struct local_options {
  local_method estimator = local_method::automatic;
  /// With neither this nor `radius`, `automatic` chooses a neighbourhood for each point, and the
  /// others take their method's default.
  std::optional<std::size_t> k{};
  /// Gives each point the median of itself and its 16 nearest. If empty, only `automatic` does.
  std::optional<bool> smooth{};
  /// A neighbourhood is then all the points within it, but at least 4 and at most `k`.
  std::optional<double> radius{};

  // Each of these fills the result's member of its name.
  bool eigenvalues = false;
  bool tangents = false;
  bool normals = false;
  bool parts = false;

  /// Takes the place of `estimator`: any global method, which is given each neighbourhood as a
  /// cloud. Several threads call it at once.
  std::function<dimension_estimate(const dataset&, const run_options&)> method{};

  void for_each_option(auto visit) {
    visit("estimator", estimator);
    visit("k", k);
    visit("smooth", smooth);
    visit("radius", radius);
    visit("eigenvalues", eigenvalues);
    visit("tangents", tangents);
    visit("normals", normals);
    visit("parts", parts);
  }
  std::size_t default_k() const {
    if (method) return 100;
    if (estimator == local_method::automatic) return 64;  // the largest size that it tries
    if (estimator == local_method::fsa) return 10;
    return estimator == local_method::mle || estimator == local_method::tle ? 20 : 100;
  }
  std::size_t neighbors() const { return detail::neighbors_to_search(k.value_or(default_k())); }
};

struct local_point {
  int dimension = 0;  ///< The nearest integer to `value`.
  double value = 0;
  dimension_interval interval{};  ///< The sampling error, and the spread among its neighbours.
  double radius = 0;              ///< Of the neighbourhood that was read, in the user's unit.
  std::size_t k = 0;              ///< The neighbours in it, or in the sample of it that was read.
};

struct local_estimate {
  std::vector<local_point> rows{};  ///< One for each row or query, in order; copies of a row agree.
  std::size_t k = 0;                ///< The neighbourhood size; a row may have used another.
  double median = 0;                ///< Over the distinct points, or over the queries.
  std::size_t points = 0;           ///< Rows or queries given.
  std::size_t columns = 0;
  std::size_t rows_used = 0;   ///< The distinct points that could be neighbours.
  std::size_t duplicates = 0;  ///< Rows merged into one of those.
  std::vector<note> notes{};
  /// The values of a series from one row to the next, if a plan embedded it.
  std::size_t stride = 1;

  // These have a row for each of `rows`, if they were asked for. They come from the covariance of
  // the neighbourhood that was read, with the point itself unless that is a query. The largest
  // component of each axis is positive.

  matrix<double> eigenvalues{};  ///< Variances along the principal axes, from largest to smallest.
  /// The first `dimension` of those axes, end to end, and then zeros. See `tangent`.
  matrix<double> tangents{};
  matrix<double> normals{};  ///< The axis of least variance.

  /// The default method's parts, the largest first. A cloud that is not mixed has one.
  std::vector<dimension_part> parts{};
  std::vector<point_index> part_of_row{};  ///< A place in `parts`, for each row.

  std::span<const double> tangent(std::size_t row, std::size_t axis) const {
    return tangents.row(row).subspan(axis * columns, columns);
  }
};

}  // namespace graphdim
