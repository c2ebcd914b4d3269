#pragma once

#include <cmath>
#include <graphdim/core/random.hpp>
#include <graphdim/detail/linalg/products.hpp>
#include <graphdim/estimators/estimate.hpp>
#include <graphdim/manifolds/basic.hpp>
#include <optional>
#include <string_view>

namespace clouds {

using cloud = graphdim::matrix<double>;

/// A random linear image in more columns.
inline cloud embedded(const cloud& points, std::size_t columns) {
  const cloud mixing = graphdim::sample_gaussian(columns, points.columns(), 77);
  return graphdim::detail::row_products(points.view(), mixing.view(), {});
}

inline cloud with_noise(cloud points, double deviation) {
  graphdim::random_source random(78);
  for (double& x : points.values()) x += deviation * random.normal();
  return points;
}

/// Replaces each coordinate x by `change(x, row, column)`.
cloud changed(cloud points, const auto& change) {
  for (std::size_t i = 0; i < points.rows(); ++i)
    for (std::size_t c = 0; c < points.columns(); ++c) points(i, c) = change(points(i, c), i, c);
  return points;
}

/// The rows of `a`, and then those of `b`.
inline cloud stacked(const cloud& a, const cloud& b) {
  return changed(cloud(a.rows() + b.rows(), a.columns()), [&](double, auto i, auto c) {
    return i < a.rows() ? a(i, c) : b(i - a.rows(), c);
  });
}

/// By counting arrivals, which is quick enough for the small rates of these tests.
inline double poisson(graphdim::random_source& random, double rate) {
  double count = 0;
  for (double time = random.exponential(); time < rate; time += random.exponential()) ++count;
  return count;
}

inline std::optional<graphdim::note> find_note(const graphdim::dimension_estimate& result,
                                               std::string_view code) {
  for (const auto& note : result.notes)
    if (note.code == code) return note;
  return {};
}

}  // namespace clouds
