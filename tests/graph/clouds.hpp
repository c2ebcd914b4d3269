#pragma once

// Awkward point clouds, and the brute-force answers that every search must equal.

#include <algorithm>
#include <cmath>
#include <graphdim/core/random.hpp>
#include <graphdim/graph/neighbor_graph.hpp>
#include <graphdim/graph/spanning_tree.hpp>
#include <graphdim/points/distance.hpp>
#include <graphdim/points/matrix.hpp>
#include <limits>
#include <string_view>
#include <utility>
#include <vector>

namespace clouds {

using namespace graphdim;

inline constexpr std::string_view kinds[] = {
    "cube",        "lattice", "copies", "identical",      "offset",  "clusters",
    "last bits",   "huge",    "tiny",   "mixed scales",   "outlier", "constant columns",
    "heavy tails", "sheet",   "sorted", "tight clusters", "denormal"};

template <class Scalar>
matrix<Scalar> make(std::string_view kind, std::size_t rows, std::size_t columns,
                    std::uint64_t seed) {
  using limits = std::numeric_limits<Scalar>;
  const double epsilon = limits::epsilon();
  const double huge = limits::max() / 1e3;
  random_source random(seed);
  matrix<Scalar> points(rows, columns);
  for (std::size_t i = 0; i < rows; ++i) {
    const double u = random.uniform();
    const double v = random.uniform();
    random_source group(random.below(kind == "copies" ? 3 + rows / 40 : 7), 1);
    random_source shared(0, 2);
    const double size = group.log_uniform(1e-3, 1);
    const auto coordinate = [&](std::size_t c) -> double {
      const double x = random.uniform(-1, 1);
      const double centre = group.normal();
      const double a = shared.normal();
      const double b = shared.normal();
      if (kind == "lattice") return std::round(2 * x);
      if (kind == "copies") return u < 0.2 ? x : std::round(centre);
      if (kind == "identical") return a;
      if (kind == "offset") return x + 1e-3 / epsilon;
      if (kind == "clusters") return 10 * centre + size * x;
      if (kind == "tight clusters") return centre + 100 * epsilon * x;
      if (kind == "last bits") return 1 + std::round(3 * x) * epsilon;
      if (kind == "huge") return x * huge;
      if (kind == "tiny") return x * 1e3 * limits::min();
      if (kind == "denormal") return std::round(50 * x) * limits::denorm_min();
      if (kind == "mixed scales") return x * std::pow(huge, std::round(4 * u - 2) / 2);
      if (kind == "outlier") return i == rows / 2 ? huge : x;
      if (kind == "constant columns") return c % 3 == 1 ? x : a * huge / 10;
      if (kind == "heavy tails") return x / (u * u * u);
      if (kind == "sheet") return std::sin(a * u + b * v) + 1e-3 * x;
      if (kind == "sorted") return static_cast<double>(i) * a;
      return x;
    };
    for (std::size_t c = 0; c < columns; ++c) points(i, c) = static_cast<Scalar>(coordinate(c));
  }
  return points;
}

/// The number of the first wrong list, or the number of lists if all are right.
template <class Scalar>
std::size_t first_wrong_list(const neighbor_graph& graph, const matrix<Scalar>& points,
                             const matrix<Scalar>& queries, std::size_t step = 1) {
  for (std::size_t i = 0; i < queries.rows(); i += step) {
    std::vector<std::pair<double, point_index>> all;
    for (point_index j = 0; j < points.rows(); ++j)
      if (&points != &queries || j != i)
        all.emplace_back(euclidean_distance(queries.row(i), points.row(j)), j);
    std::partial_sort(all.data(), all.data() + graph.k(), all.data() + all.size());
    for (std::size_t j = 0; j < graph.k(); ++j)
      if (all[j] != std::pair(graph.distances(i)[j], graph.neighbors(i)[j])) return i;
  }
  return queries.rows();
}

/// Prim's algorithm over all pairs.
template <class Scalar>
std::vector<edge> brute_force_tree(const matrix<Scalar>& points) {
  std::vector<edge> edges;
  std::vector<edge> best(points.rows(), {0, 0, std::numeric_limits<double>::infinity()});
  std::vector<bool> joined(points.rows());
  for (point_index last = 0; edges.size() + 1 < points.rows();) {
    joined[last] = true;
    point_index next = last;
    for (point_index j = 0; j < points.rows(); ++j) {
      if (joined[j]) continue;
      best[j] = std::min(best[j], {std::min(j, last), std::max(j, last),
                                   euclidean_distance(points.row(j), points.row(last))});
      if (next == last || best[j] < best[next]) next = j;
    }
    edges.push_back(best[last = next]);
  }
  std::sort(edges.begin(), edges.end());
  return edges;
}

}  // namespace clouds
