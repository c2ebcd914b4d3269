#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/core/parallel.hpp>
#include <graphdim/estimators/detail/patch.hpp>
#include <graphdim/estimators/detail/ratio_likelihood.hpp>
#include <span>
#include <vector>

// What DANCo measures, on the data and on balls alike, and how far apart two such measurements are.

namespace graphdim::detail {

struct danco_statistics {
  double distance_dimension = 0;  ///< MiND's estimate.
  double mean_angle = 0;          ///< Of the von Mises law of the angles between neighbours.
  double concentration = 0;
};

/// Best and Fisher's approximation to the x at which I_1(x) / I_0(x) is `length`.
inline double von_mises_concentration(double length) {
  const double r = std::min(length, 1 - 1e-6);
  if (r < 0.53) return r * (2 + r * r * (1 + r * r * 5 / 6));
  return r < 0.85 ? -0.4 + 1.39 * r + 0.43 / (1 - r) : 1 / (r * (1 - r) * (3 - r));
}

/// The terms of the statistics, one a point.
struct danco_terms {
  std::size_t k;
  std::vector<double> log_ratios, mean_angles, concentrations;

  /// `graph` holds the k + 1 nearest neighbours of the first points of `data`.
  danco_terms(const dataset& data, const neighbor_graph& graph, const run_options& run)
      : k(graph.k() - 1),
        log_ratios(log_radius_ratios(graph, 1, k + 1)),
        mean_angles(graph.size()),
        concentrations(graph.size()) {
    const neighbor_graph inner = graph.nearest(k);
    parallel_for(graph.size(), 256, run, "angles", [&](std::size_t i) {
      const matrix<double> cosines = patch_cosines(patch_source(data).products(inner, i, run), k);
      double cosine = 0;
      double sine = 0;
      for (std::size_t a = 0; a < k; ++a) {
        for (const double c : cosines.row(a).first(a)) {
          cosine += c;
          sine += std::sqrt(1 - c * c);
        }
      }
      mean_angles[i] = std::atan2(sine, cosine);
      concentrations[i] = von_mises_concentration(std::hypot(sine, cosine) / real(k * (k - 1) / 2));
    });
    // At the end of a curve all the angles are 0, and one such point would outweigh all the others.
    const double largest = 20 * interpolated_quantile(concentrations, 0.5);
    for (double& concentration : concentrations) concentration = std::min(concentration, largest);
  }

  /// Over one of `parts` equal shares of the points.
  danco_statistics summary(std::size_t part = 0, std::size_t parts = 1) const {
    const std::size_t begin = log_ratios.size() * part / parts;
    const std::size_t count = log_ratios.size() * (part + 1) / parts - begin;
    const auto share = [&](std::span<const double> terms) { return terms.subspan(begin, count); };
    return {ratio_likelihood{share(log_ratios), 1, k + 1}.maximum().value, mean(share(mean_angles)),
            mean(share(concentrations))};
  }
};

/// The statistics of uniform samples of `size` points in a ball, measured at about `queries`
/// points.
danco_statistics simulate_danco(std::size_t dimension, std::size_t size, std::size_t k,
                                std::size_t queries, const run_options& run);

/// The Kullback-Leibler divergence between the laws of r_1 / r_(k+1) at dimensions d and q d.
inline double ratio_divergence(double q, std::size_t k) {
  // The closed form is an alternating sum that loses every digit by k = 50. This integrates over
  // u = (r_1 / r_(k+1))^d, which is Beta(1, k), by the trapezoid rule in ln(u / (1 - u)).
  constexpr double step = 0.5;
  double sum = 0;
  for (int node = -56; node <= 16; ++node) {
    const double log_u = -std::log1p(std::exp(-node * step));
    const double log_rest = log_u - node * step;
    const double weight = step * real(k) * std::exp(log_u + real(k) * log_rest);
    sum += weight * (log_rest - std::log(-std::expm1(q * log_u)));
  }
  return (q - 1) * expected_log_ratio(1, k + 1) - std::log(q) + real(k - 1) * sum;
}

/// The same between von Mises laws, by scaled Bessel functions, which do not overflow.
double angle_divergence(const danco_statistics& data, const danco_statistics& ball);

inline double danco_divergence(const danco_statistics& data, const danco_statistics& ball,
                               std::size_t k) {
  return ratio_divergence(ball.distance_dimension / data.distance_dimension, k) +
         angle_divergence(data, ball);
}

}  // namespace graphdim::detail

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/danco/statistics.ipp>
#endif
