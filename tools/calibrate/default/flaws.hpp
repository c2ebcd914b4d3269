#pragma once

#include <algorithm>
#include <cmath>

#include "cloud.hpp"

// What happens to a sample between the manifold and the file.

namespace prior {

/// The mean distance to the 10th neighbour, over a few points.
inline float spacing(const cloud& x) {
  constexpr Index probes = 12;
  float sum = 0;
  for (Index i = 0; i < probes; ++i) {
    column squares = column::Zero(x.rows());
    for (Index c = 0; c < x.cols(); ++c)
      squares += (x.col(c) - x(i * x.rows() / probes, c)).square();
    std::nth_element(squares.begin(), squares.begin() + 10, squares.end());
    sum += std::sqrt(squares(10));
  }
  return sum / probes;
}

inline float radius(const cloud& x) {
  return std::sqrt((x.rowwise() - x.colwise().mean().eval()).square().rowwise().sum().mean());
}

/// Adds some columns that will hold only noise, and returns a standard deviation for each
/// coordinate.
inline float prepare_for_noise(dice& d, cloud& x) {
  if (d.chance(0.45))
    x = beside(x, cloud::Zero(x.rows(), d.log_between(1, d.chance(0.8) ? 40 : 200)));
  const float length = d.pick<float>(
      {{5, spacing(x) * d.uniform(0.1, 0.7)},
       {1.2, spacing(x) * d.log_uniform(0.001, 0.1)},
       {2.5, radius(x) * d.log_uniform(0.005, std::min(0.06 * std::sqrt(count(x.cols())), 0.3))}});
  return length / std::sqrt(count(x.cols()));
}

/// Nearly isotropic. Returns the standard deviation in each coordinate.
inline float add_noise(dice& d, cloud& x) {
  const float sd = prepare_for_noise(d, x);
  cloud noise =
      d.chance(0.85) ? d.normals(x.rows(), x.cols()) : d.uniforms(x.rows(), x.cols(), -1.73, 1.73);
  if (d.chance(0.06)) noise = times_row(noise, (0.25F * d.normals(1, x.cols())).exp());
  if (d.chance(0.06)) noise.colwise() *= column((0.3F * d.normals(x.rows(), 1)).exp());
  x += sd * noise;
  return sd;
}

/// As instruments make it: stronger in some columns, in some directions or in some places.
inline float add_uneven_noise(dice& d, cloud& x) {
  if (x.cols() < 200 && d.chance(0.5)) x = mixed(d, x, 2 * x.cols() + d.log_between(3, 150));
  const float sd = prepare_for_noise(d, x);
  const Index p = x.cols();
  cloud noise = d.normals(x.rows(), p);
  if (d.chance(0.2)) noise *= d.normals(x.rows(), p);  // heavy tails
  switch (d.below(4)) {
    case 0:
      noise = times_row(noise, (d.uniform(0.25, 1) * d.normals(1, p)).exp());
      break;
    case 1:
      noise = times_row(
          noise, cloud(column::LinSpaced(p, 1, count(p)).transpose()).pow(-d.uniform(0.15, 0.8)));
      noise = d.chance(0.5) ? noise : mixed(d, noise, p);
      break;
    case 2:  // as with counts, it grows with the signal
      noise *= (plus_row(x, -x.colwise().minCoeff()) + 0.01F * radius(x) / std::sqrt(count(p)))
                   .pow(d.uniform(0.4, 1));
      break;
    default:  // as with pixels, it is there only in some columns at a time
      noise *= plus_row(mixed(d, standardized(x), p), d.normals(1, p) - d.uniform(0, 1)).max(0.02F);
  }
  x += sd * standardized(noise);
  return sd;
}

/// Returns the standard deviation of the rounding error.
inline float round_off(dice& d, cloud& x) {
  const float coarsest = std::min(1.2F * spacing(x), 0.8F * radius(x)) / std::sqrt(count(x.cols()));
  const float step = coarsest * d.log_uniform(0.02, 1);
  x = (x / step).round() * step;
  return step / std::sqrt(12.0F);
}

/// Outliers near enough to escape the estimator's own filter.
inline void add_outliers(dice& d, cloud& x) {
  if (d.chance(0.4)) x = beside(x, cloud::Zero(x.rows(), d.log_between(1, 30)));
  const float sd = radius(x) * d.log_uniform(0.5, 6) / std::sqrt(count(x.cols()));
  for (Index left = d.log_between(1, 1 + x.rows() / 40); left > 0; --left)
    x.row(d.below(x.rows())) += sd * d.normals(1, x.cols());
}

inline void add_near_duplicates(dice& d, cloud& x) {
  const float sd = spacing(x) * d.log_uniform(0.001, 0.15) / std::sqrt(count(x.cols()));
  const Index copies = std::lround(count(x.rows()) * d.log_uniform(0.02, 0.7));
  const Index originals = x.rows() - copies;
  for (Index i = originals; i < x.rows(); ++i)
    x.row(i) = x.row(d.below(originals)) + sd * d.normals(1, x.cols());
}

}  // namespace prior
