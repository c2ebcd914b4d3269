#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/danco/statistics.hpp>
#include <graphdim/manifolds/basic.hpp>
#include <unsupported/Eigen/SpecialFunctions>

namespace graphdim::detail {

GRAPHDIM_INLINE danco_statistics simulate_danco(std::size_t dimension, std::size_t size,
                                                std::size_t k, std::size_t queries,
                                                const run_options& run) {
  const std::size_t samples = (queries + size - 1) / size;
  random_source seeds(run.seed, dimension * max_rows + size);
  danco_statistics average;
  for (std::size_t sample = 0; sample < samples; ++sample) {
    const dataset ball(sample_ball(size, dimension, seeds.bits()), run);
    const auto found = ball.query(first_indices(std::min(queries, ball.size())),
                                  first_indices(ball.size()), k + 2, run);
    neighbor_graph graph(found.size(), k + 1);  // without each query itself
    for (std::size_t i = 0; i < graph.size(); ++i) {
      std::ranges::copy(found.neighbors(i).subspan(1), graph.neighbors_to_fill(i).begin());
      std::ranges::copy(found.distances(i).subspan(1), graph.distances_to_fill(i).begin());
    }
    const danco_statistics measured = danco_terms(ball, graph, run).summary();
    average.distance_dimension += measured.distance_dimension / real(samples);
    average.mean_angle += measured.mean_angle / real(samples);
    average.concentration += measured.concentration / real(samples);
  }
  return average;
}

GRAPHDIM_INLINE double angle_divergence(const danco_statistics& data,
                                        const danco_statistics& ball) {
  const double own = data.concentration;
  const double other = ball.concentration;
  const double i0 = Eigen::numext::bessel_i0e(own);
  return std::log(Eigen::numext::bessel_i0e(other) / i0) + other - own +
         Eigen::numext::bessel_i1e(own) / i0 *
             (own - other * std::cos(data.mean_angle - ball.mean_angle));
}

}  // namespace graphdim::detail
