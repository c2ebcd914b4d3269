#include <graphdim/inputs/cosine.hpp>
#include <graphdim/inputs/distance_matrix.hpp>
#include <graphdim/inputs/neighbor_table.hpp>
#include <graphdim/inputs/norms.hpp>
#include <graphdim/inputs/periodic.hpp>
#include <graphdim/inputs/time_window.hpp>
#include <graphdim/methods.hpp>

#include "oracle.hpp"

using namespace graphdim;

namespace {

/// A sphere of dimension 3, as every kind of input.
std::vector<dataset> every_input(const matrix<double>& sphere) {
  const std::size_t n = sphere.rows();
  const neighbor_graph graph = knn_graph(sphere, 120);
  matrix<double> distances(n, graph.k());
  matrix<point_index> indices(n, graph.k());
  for (std::size_t i = 0; i < n; ++i) {
    std::ranges::copy(graph.distances(i), distances.row(i).begin());
    std::ranges::copy(graph.neighbors(i), indices.row(i).begin());
  }
  const dataset manhattan = with_manhattan_distance(sphere);
  return {with_cosine_distance(sphere),
          manhattan,
          with_chebyshev_distance(sphere),
          with_periods(sphere, {3}),
          with_time_window(sphere, 1),
          from_distance_matrix(oracle::square_matrix(n, oracle::euclidean(sphere))),
          from_distance_function(
              n, [=](std::size_t i, std::size_t j) { return manhattan.distance(i, j); }),
          from_neighbor_table(distances, indices, {.euclidean = true}),
          from_neighbor_table(distances, indices, {}),
          from_neighbor_distances(distances, {})};
}

}  // namespace

TEST_CASE("on every input, a method either finds the dimension or names those that can") {
  for (const dataset& data : every_input(sample_sphere(700, 3, 1))) {
    std::vector<std::string_view> valid;
    for (const method& each : methods())
      if (data.offers().covers(each.needs)) valid.push_back(each.name);
    for (const method& each : methods()) {
      CAPTURE(data.description(), each.name);
      if (!data.offers().covers(each.needs)) {
        CHECK_THROWS_WITH(each.estimate(data, {}, {}),
                          says("these methods are: " + detail::join(valid)));
      } else {
        const bool is_linear = each.needs.coordinates;
        CHECK(each.estimate(data, {}, {}).value == Approx(is_linear ? 4 : 3).margin(0.8));
      }
    }
  }
}
