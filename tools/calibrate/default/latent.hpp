#pragma once

#include <algorithm>
#include <cmath>

#include "cloud.hpp"

// Distributions of n points with m degrees of freedom, in m or more columns.

namespace prior {

inline cloud cube(dice& d, Index n, Index m) { return d.uniforms(n, m, -1.73, 1.73); }
inline cloud gaussian(dice& d, Index n, Index m) { return d.normals(n, m); }
inline cloud sphere(dice& d, Index n, Index m) {
  return unit_rows(d.normals(n, m + 1)) * std::sqrt(count(m + 1));
}
inline cloud ball(dice& d, Index n, Index m) { return sphere(d, n, m + 1).leftCols(m); }

inline cloud skewed(dice& d, Index n, Index m) {
  const float a = d.log_uniform(0.4, 10), b = d.log_uniform(0.4, 10);
  const bool bounded = d.chance(0.65);
  return standardized(d.fill(n, m, [&] {
    const float g = d.gamma(bounded ? a : a + 0.6);
    return bounded ? g / (g + d.gamma(b)) : g;
  }));
}

inline cloud heavy_tailed(dice& d, Index n, Index m) {
  const float shape = d.log_uniform(1.2, 12);
  const auto scale = [&] { return std::sqrt(shape / d.gamma(shape)); };
  if (d.chance(0.3)) return d.normals(n, m) * d.fill(n, m, scale);
  return d.normals(n, m).colwise() * column(d.fill(n, 1, scale));
}

inline cloud mixture(dice& d, Index n, Index m) {
  const Index parts = d.log_between(2, 14);
  const cloud centers = d.normals(parts, m) * d.log_uniform(0.4, 6);
  const cloud sizes = (d.normals(parts, 1) * d.uniform(0, 0.6)).exp();
  cloud x = d.normals(n, m);
  for (auto point : x.rowwise()) {
    const Index part = d.below(parts);
    point = point * sizes(part) + centers.row(part);
  }
  return standardized(x);
}

/// Coordinates that share a factor and are squashed into a box, so they crowd near its corners.
inline cloud correlated(dice& d, Index n, Index m) {
  const float shared = d.uniform(0.05, 0.8);
  const auto source = [&](Index columns) {
    return d.chance(0.5) ? gaussian(d, n, columns) : skewed(d, n, columns);
  };
  const cloud x =
      (source(m) * std::sqrt(1 - shared)).colwise() + column(source(1) * std::sqrt(shared));
  return standardized((x * d.uniform(0.3, 1.3) + d.normal(0.4)).tanh());
}

/// The boundary of the unit ball of a random p-norm.
inline cloud convex_surface(dice& d, Index n, Index m) {
  const float p = d.log_uniform(1, 12);
  const cloud x =
      d.fill(n, m + 1, [&] { return std::pow(d.gamma(1 + 1 / p), 1 / p) * d.uniform(-1, 1); });
  return standardized(x.colwise() / row_sums(x.abs().pow(p)).pow(1 / p).eval());
}

inline cloud sphere_product(dice& d, Index n, Index m) {
  const Index largest = d.log_between(1, m);
  const float variety = d.uniform(0, 0.35);
  cloud x(n, 0);
  for (Index left = m, part = 0; left > 0; left -= part) {
    part = std::min(left, 1 + largest / 2 + d.below((largest + 1) / 2));
    x = beside(x, sphere(d, n, part) * std::exp(d.normal(variety)));
  }
  return x;
}

/// The points of a sphere that satisfy some random quadratic equations: curved in every direction,
/// with no boundary. Newton steps on one equation at a time bring a sample onto it.
inline cloud variety(dice& d, Index n, Index m) {
  const Index equations = 1 + d.below(std::min<Index>(1 + m / 2, 14));
  const Index p = m + 1 + equations;
  cloud x = unit_rows(d.normals(n, p));
  const dice same_equations{random_source(d.source.bits())};
  for (int sweep = 0; sweep < 25; ++sweep) {
    dice e = same_equations;
    for (Index equation = 0; equation < equations; ++equation) {
      const auto pairs = e.source.choose(static_cast<std::size_t>(p), static_cast<std::size_t>(p));
      cloud gradient = cloud::Zero(n, p);
      for (std::size_t i = 0; i + 1 < pairs.size(); i += 2) {
        const float weight = e.uniform(0.6, 1.4) * (e.chance(0.5) ? 1.0F : -1.0F);
        gradient.col(pairs[i]) = weight * x.col(pairs[i + 1]);
        gradient.col(pairs[i + 1]) = weight * x.col(pairs[i]);
      }
      const column step = row_sums(gradient * x) / (2 * row_sums(gradient.square()) + 1e-6F);
      x -= gradient.colwise() * step;
    }
    x = unit_rows(x);
  }
  return standardized(x);
}

/// A grid, exact or jittered, or an even sequence without a grid; some axes close into circles.
inline cloud evenly_spaced(dice& d, Index n, Index m) {
  const bool grid = d.chance(0.75) && std::pow(2.0, m) <= 4 * count(n);
  const bool square = d.chance(0.6);
  const float jitter = d.chance(0.5) ? 0 : d.uniform(0, 1);
  const float closed = d.chance(0.5) ? 0.0F : d.uniform(0.4, 1.5);
  // Too small a sample for the coarsest grid takes random cells of it.
  const auto rows = static_cast<std::size_t>(n);
  const auto cell = d.source.choose(
      rows, grid ? std::max(rows, std::size_t{1} << static_cast<std::size_t>(m)) : rows);
  cloud x(n, 0);
  Index period = 1;
  for (Index axis = 0; axis < m; ++axis) {
    const double cells = std::pow(count(n) / count(period), 1.0 / count(m - axis));
    const Index side = std::max<Index>(
        2, std::lround(std::ceil(cells * (axis + 1 < m && !square ? d.uniform(0.75, 1.15) : 1))));
    const double step = d.source.uniform();
    column u(n);
    for (Index i = 0; i < n; ++i) {
      u(i) = grid ? (count(cell[static_cast<std::size_t>(i)] / period % side) +
                     jitter * d.uniform(0, 1)) /
                        count(side)
                  : static_cast<float>(axis == 0 ? count(i) / count(n)
                                                 : std::fmod(count(i) * step, 1.0));
    }
    period *= side;
    x = beside(x,
               d.chance(closed)
                   ? 1.4F * beside((turn * u).cos(), (turn * u).sin())
                   : cloud((u - 0.5F) * 3.46F *
                           (grid && square ? count(side) / std::pow(count(n), 1 / count(m)) : 1)));
  }
  return x;
}

/// Points kept apart from each other, as a scanner or a mesher leaves them.
inline cloud repelled(dice& d, Index n, Index m) {
  const bool closed = d.chance(0.5);
  const Index tries = d.log_between(3, 12);
  const cloud pool = closed ? sphere(d, n * tries, m) : cube(d, n * tries, m);
  cloud x = pool.topRows(n);
  for (Index i = 1; i < n; ++i) {
    float best = -1;
    for (Index t = 0; t < tries; ++t) {
      const auto candidate = pool.row(t * n + i);
      column squares = column::Zero(i);
      for (Index c = 0; c < x.cols(); ++c) squares += (x.col(c).head(i) - candidate(c)).square();
      if (squares.minCoeff() > best) best = squares.minCoeff(), x.row(i) = candidate;
    }
  }
  return x;
}

using latent_family = cloud (*)(dice&, Index, Index);

inline cloud product(dice& d, Index n, Index m);

inline latent_family pick_latent(dice& d, Index n, Index m) {
  const double even = m <= 3 ? 3.5 : m <= 6 ? 1.5 : m <= 13 ? 0.6 : 0;
  return d.pick<latent_family>({{5, cube},
                                {3.5, gaussian},
                                {2.5, sphere},
                                {1.2, ball},
                                {2, skewed},
                                {1, heavy_tailed},
                                {2.2, mixture},
                                {m > 1 ? 2 : 0, correlated},
                                {1, convex_surface},
                                {1.8, sphere_product},
                                {m >= 3 && m <= 60 ? 1.8 : 0, variety},
                                {m > 1 ? 1 : 0, product},
                                {even, evenly_spaced},
                                {n <= 3000 && m > 1 && m <= 6 ? even / 5 : 0, repelled}});
}

inline cloud product(dice& d, Index n, Index m) {
  const Index first = 1 + d.below(m - 1);
  const auto factor = [&](Index dimension) {
    const cloud x = pick_latent(d, n, dimension)(d, n, dimension);
    const auto rows = static_cast<std::size_t>(n);
    return cloud(x(d.source.choose(rows, rows), Eigen::indexing::all));
  };
  return beside(factor(first), factor(m - first));
}

}  // namespace prior
