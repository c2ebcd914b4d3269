#pragma once

#include <algorithm>
#include <vector>

#include "latent.hpp"

// Manifolds made by products of coordinates. They are curved in every direction and leave few
// columns to spare, so they are the ones most easily taken for solid.

namespace prior {

/// The dimension of these families follows from their shape, and is only near the one asked for.
struct sample {
  Index dimension = 0;
  cloud points;
  float noise = 0;  ///< The standard deviation in each coordinate.
};

/// Each row of the result is the outer product of those rows of `a` and `b`.
inline cloud outer(const cloud& a, const cloud& b) {
  cloud products(a.rows(), a.cols() * b.cols());
  for (Index c = 0; c < a.cols(); ++c)
    products.middleCols(c * b.cols(), b.cols()) = b.colwise() * a.col(c);
  return products;
}

/// For each point, `vectors` orthonormal vectors of the given length.
inline std::vector<cloud> orthonormal(dice& d, Index n, Index length, Index vectors) {
  std::vector<cloud> basis;
  while (std::ssize(basis) < vectors) {
    cloud next = d.normals(n, length);
    for (const cloud& earlier : basis) next -= earlier.colwise() * row_sums(earlier * next);
    basis.push_back(unit_rows(next));
  }
  return basis;
}

/// The number of vectors in a random matrix of about m degrees of freedom.
inline Index random_rank(dice& d, Index m) {
  return 1 + d.below(static_cast<Index>(std::sqrt(1.5 * count(m))));
}

inline sample frames(dice& d, Index n, Index m) {
  const Index q = 1 + random_rank(d, m), k = std::max(q, (m + q * (q + 2) / 2) / q);
  const float variety = d.chance(0.5) ? 0 : d.uniform(0, 0.4);
  cloud x(n, 0);
  for (const cloud& vector : orthonormal(d, n, k, q))
    x = beside(x, vector * std::exp(d.normal(variety)));
  return {k * q - q * (q + 1) / 2, x};
}

/// Symmetric matrices with random eigenvectors. Their eigenvalues are equal, distinct or random.
inline sample symmetric_matrices(dice& d, Index n, Index m) {
  const Index q = random_rank(d, m), k = std::min<Index>(q + 1 + m / q, 14), kind = d.below(3);
  cloud x = cloud::Zero(n, k * k);
  float step = 0;
  for (const cloud& vector : orthonormal(d, n, k, q)) {
    step += d.uniform(0.6, 1.4);
    const column value =
        kind == 2 ? column(d.uniforms(n, 1, 0.3, 1.5)) : column::Constant(n, kind == 0 ? 1 : step);
    x += outer(vector, vector).colwise() * value;
  }
  return {kind == 0 ? q * (k - q) : k * q - q * (q + 1) / 2 + (kind == 2 ? q : 0), x};
}

inline sample low_rank_matrices(dice& d, Index n, Index m) {
  const Index r = std::min<Index>(random_rank(d, m), 4),
              sides = std::clamp<Index>(m / r + r, 2 * r + 2, 30);
  const Index a = r + 1 + d.below(sides / 2 - r), b = sides - a;
  const auto factors = d.pick<latent_family>({{2, gaussian}, {1, cube}});
  const float offset = d.chance(0.6) ? 0 : d.uniform(0, 2);
  const auto factor = [&](Index length) {
    return plus_row(factors(d, n, length), offset * d.normals(1, length));
  };
  cloud x = cloud::Zero(n, a * b);
  for (Index term = 0; term < r; ++term) x += outer(factor(a), factor(b));
  return {r * (a + b - r), x};
}

/// Each column is a short sum of products of two inputs, or the root of a short sum of squares.
inline sample sparse_products(dice& d, Index n, Index m) {
  const cloud plain =
      d.pick<latent_family>({{3, gaussian}, {2, cube}, {1, sphere}, {1, sphere_product}})(d, n, m);
  const Index p = plain.cols(), terms = d.log_between(2, 2 + p / 2);
  const bool lengths = d.chance(0.3);
  const float offset = d.chance(0.4) ? 0 : d.uniform(0, 1.2);
  const cloud z = plus_row(plain, offset * d.normals(1, p));
  cloud x = cloud::Zero(n, d.log_between(p + 2 + p / 4, 4 * p));
  for (Index c = 0; c < x.cols(); ++c) {
    for (Index term = 0; term < terms; ++term) {
      const Index first = term == 0 ? c % p : d.below(p);
      const auto a = z.col(first), b = z.col((first + 1 + d.below(p - 1)) % p);
      const float weight = d.uniform(0.7, 1.3) * (d.chance(0.5) ? 1.0F : -1.0F);
      x.col(c) += lengths ? column((a + weight * b).square()) : column(weight * a * b);
    }
  }
  return {m, lengths ? x.sqrt() : x};
}

inline sample algebraic_manifold(dice& d, Index n, Index m) {
  if (m >= 6 && d.chance(0.12)) {
    const Index part = 3 + d.below(m - 5);
    const sample a = algebraic_manifold(d, n, part), b = algebraic_manifold(d, n, m - part);
    return {a.dimension + b.dimension, beside(a.points, b.points)};
  }
  using family = sample (*)(dice&, Index, Index);
  sample drawn = d.pick<family>(
      {{2, frames}, {2, symmetric_matrices}, {2, low_rank_matrices}, {3, sparse_products}})(d, n,
                                                                                            m);
  drawn.points = standardized(drawn.points);
  return drawn;
}

}  // namespace prior
