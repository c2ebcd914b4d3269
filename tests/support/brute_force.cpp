#include "support/brute_force.hpp"

#include <algorithm>
#include <cmath>
#include <graphdim/core/random.hpp>
#include <graphdim/points/distance.hpp>
#include <utility>

namespace brute_force {
namespace {

constexpr double skipped = -1;

/// Whether a list holds the k least (distance, index) pairs, in order. `distances` is by index.
bool is_nearest_list(const neighbor_graph& graph, std::size_t line,
                     const std::vector<double>& distances) {
  std::pair<double, point_index> last{skipped, 0};
  for (std::size_t j = 0; j < graph.k(); ++j) {
    const std::pair entry(graph.distances(line)[j], graph.neighbors(line)[j]);
    if (entry.first < 0 || entry.first != distances.at(entry.second) || entry <= last) return false;
    last = entry;
  }
  std::size_t up_to_last = 0;
  for (std::size_t i = 0; i < distances.size(); ++i) {
    if (distances[i] == skipped) continue;
    if (distances[i] < last.first || (distances[i] == last.first && i <= last.second)) ++up_to_last;
  }
  return up_to_last == graph.k();
}

/// Prim's algorithm over all pairs.
std::vector<edge> tree_of(std::size_t size, const distance& between) {
  std::vector<edge> edges;
  std::vector<edge> best(size, {0, 0, std::numeric_limits<double>::infinity()});
  std::vector<bool> joined(size);
  for (point_index last = 0; edges.size() + 1 < size;) {
    joined[last] = true;
    point_index next = last;
    for (point_index j = 0; j < size; ++j) {
      if (joined[j]) continue;
      best[j] = std::min(best[j], {std::min(j, last), std::max(j, last), between(j, last)});
      if (next == last || best[j] < best[next]) next = j;
    }
    edges.push_back(best[last = next]);
  }
  std::sort(edges.begin(), edges.end());
  return edges;
}

/// Folds the differences in the columns, each taken the short way round.
distance folded(const matrix<double>& points, std::vector<double> periods,
                double (*add)(double sum, double step)) {
  periods.resize(points.columns());
  return [&points, periods, add](std::size_t i, std::size_t j) {
    double sum = 0;
    for (std::size_t c = 0; c < points.columns(); ++c) {
      const double step = points(i, c) - points(j, c);
      sum = add(sum, std::abs(periods[c] > 0 ? std::remainder(step, periods[c]) : step));
    }
    return sum;
  };
}

/// Holds the dataset's own distances to `between`, and then the list to those, bit for bit.
std::string fault_in_list(const dataset& data, const distance& between, const neighbor_graph& graph,
                          std::size_t line, point_index query, std::span<const point_index> among,
                          bool skips_self) {
  const provenance& origin = data.origin();
  std::vector<double> distances(among.size(), skipped);
  for (std::size_t i = 0; i < among.size(); ++i) {
    const double expected = between(origin.row_of_point[query], origin.row_of_point[among[i]]);
    if ((skips_self && among[i] == query) || expected == forbidden) continue;
    distances[i] = data.distance(query, among[i]);
    if (!(std::abs(distances[i] * origin.unit - expected) <= 1e-9 * expected))
      return detail::text("a distance is ", distances[i] * origin.unit, ", not ", expected);
  }
  return is_nearest_list(graph, line, distances) ? "" : detail::text("list ", line, " is wrong");
}

}  // namespace

template <class Scalar>
matrix<Scalar> awkward_points(std::string_view kind, std::size_t rows, std::size_t columns,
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
      const double center = group.normal();
      const double a = shared.normal();
      const double b = shared.normal();
      if (kind == "lattice") return std::round(2 * x);
      if (kind == "copies") return u < 0.2 ? x : std::round(center);
      if (kind == "identical") return a;
      if (kind == "offset") return x + 1e-3 / epsilon;
      if (kind == "clusters") return 10 * center + size * x;
      if (kind == "tight clusters") return center + 100 * epsilon * x;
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

template <class Scalar>
std::size_t first_wrong_list(const neighbor_graph& graph, const matrix<Scalar>& points,
                             const matrix<Scalar>& queries, std::size_t step) {
  std::vector<double> distances(points.rows());
  for (std::size_t i = 0; i < queries.rows(); i += step) {
    for (std::size_t j = 0; j < points.rows(); ++j)
      distances[j] = euclidean_distance(queries.row(i), points.row(j));
    if (&points == &queries) distances[i] = skipped;
    if (!is_nearest_list(graph, i, distances)) return i;
  }
  return queries.rows();
}

template <class Scalar>
std::vector<edge> tree(const matrix<Scalar>& points) {
  return tree_of(points.rows(), [&](std::size_t i, std::size_t j) {
    return euclidean_distance(points.row(i), points.row(j));
  });
}

template matrix<float> awkward_points(std::string_view, std::size_t, std::size_t, std::uint64_t);
template std::size_t first_wrong_list(const neighbor_graph&, const matrix<float>&,
                                      const matrix<float>&, std::size_t);
template std::vector<edge> tree(const matrix<float>&);
template matrix<double> awkward_points(std::string_view, std::size_t, std::size_t, std::uint64_t);
template std::size_t first_wrong_list(const neighbor_graph&, const matrix<double>&,
                                      const matrix<double>&, std::size_t);
template std::vector<edge> tree(const matrix<double>&);

double distance_between(std::span<const double> a, std::span<const double> b) {
  return euclidean_distance(a, b);
}

distance euclidean(const matrix<double>& points, const std::vector<double>& periods) {
  if (periods.empty())
    return [&points](std::size_t i, std::size_t j) {
      return euclidean_distance(points.row(i), points.row(j));
    };
  const distance squares =
      folded(points, periods, [](double sum, double step) { return sum + step * step; });
  return [squares](std::size_t i, std::size_t j) { return std::sqrt(squares(i, j)); };
}

distance manhattan(const matrix<double>& points, const std::vector<double>& periods) {
  return folded(points, periods, [](double sum, double step) { return sum + step; });
}

distance chebyshev(const matrix<double>& points, const std::vector<double>& periods) {
  return folded(points, periods, [](double sum, double step) { return std::max(sum, step); });
}

matrix<double> square_matrix(std::size_t size, const distance& between) {
  matrix<double> square(size, size);
  for (std::size_t i = 0; i < size; ++i)
    for (std::size_t j = 0; j < size; ++j) square(i, j) = between(i, j);
  return square;
}

std::string fault_in_graph(const dataset& data, const distance& between,
                           const neighbor_graph& graph, std::size_t lists) {
  const std::vector<point_index> all = detail::first_indices(data.size());
  std::string fault;
  for (point_index i = 0; i < lists && fault.empty(); ++i)
    fault = fault_in_list(data, between, graph, i, i, all, true);
  return fault;
}

std::string fault_in_space(const dataset& data, const distance& between, const run_options& run) {
  std::string fault = fault_in_graph(data, between, data.neighbors(7, run), data.size());
  if (!fault.empty()) return "in the graph, " + fault;

  const auto queries = random_source(1).choose(20, data.size());
  const auto among = random_source(2).choose(data.size() * 2 / 3, data.size());
  const neighbor_graph found = data.query(queries, among, 3, run);
  for (std::size_t q = 0; q < queries.size(); ++q) {
    fault = fault_in_list(data, between, found, q, queries[q], among, false);
    if (!fault.empty()) return "in a query, " + fault;
  }

  const dataset part = data.subset(among);
  fault = fault_in_graph(part, between, part.neighbors(2, run), 6);
  if (!fault.empty()) return "in a subset, " + fault;

  if (!data.offers().tree) return "";
  const auto own_distance = [&](std::size_t i, std::size_t j) { return data.distance(i, j); };
  return data.tree(run).edges() == tree_of(data.size(), own_distance) ? "" : "the tree is wrong";
}

}  // namespace brute_force
