#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <graphdim/manifolds/detail/draws.hpp>
#include <graphdim/manifolds/paper.hpp>
#include <numbers>
#include <vector>

namespace graphdim {
namespace detail {

template <auto Sampler, std::size_t... Dimension>
matrix<double> sample_as_in_paper(std::size_t rows, std::uint64_t seed) {
  return add_redundant_coordinates(Sampler(rows, Dimension..., seed));
}

}  // namespace detail

GRAPHDIM_INLINE matrix<double> sample_moebius_band(std::size_t rows, std::uint64_t seed) {
  return detail::sample_rows(rows, 3, seed, [](random_source& random, auto point) {
    const double across = random.uniform(-0.5, 0.5);
    const double along = random.uniform(0, 2 * std::numbers::pi);
    detail::place_on_moebius_band(along, across, point);
  });
}

GRAPHDIM_INLINE matrix<double> sample_mixture_swiss_roll(std::size_t rows, std::uint64_t seed) {
  return detail::sample_rows(rows, 3, seed, [](random_source& random, auto point) {
    const auto draw = [&] {
      const double center = random.chance(0.5) ? 7.5 : 12.5;
      return center + random.normal();
    };
    const double turn = draw();
    point[0] = turn * std::cos(turn);
    point[1] = draw();
    point[2] = turn * std::sin(turn);
  });
}

GRAPHDIM_INLINE matrix<double> sample_paraboloid(std::size_t rows, std::size_t dimension,
                                                 std::uint64_t seed) {
  return detail::sample_rows(rows, dimension + 1, seed, detail::draw_on_paraboloid);
}

GRAPHDIM_INLINE matrix<double> add_redundant_coordinates(const matrix<double>& points) {
  const std::size_t columns = points.columns();
  matrix<double> wider(points.rows(), 3 * columns);
  for (std::size_t i = 0; i < points.rows(); ++i) {
    std::ranges::copy(points.row(i), wider.row(i).begin());
    detail::fill_redundant_coordinates(wider.row(i));
  }
  return wider;
}

GRAPHDIM_INLINE std::vector<manifold> paper_manifolds() {
  using detail::sample_as_in_paper;
  return {
      {"paper-s3", 3, sample_as_in_paper<sample_sphere, 3>},
      {"paper-s6", 6, sample_as_in_paper<sample_sphere, 6>},
      {"paper-s9", 9, sample_as_in_paper<sample_sphere, 9>},
      {"paper-p3", 3, sample_as_in_paper<sample_paraboloid, 3>},
      {"paper-p6", 6, sample_as_in_paper<sample_paraboloid, 6>},
      {"paper-p9", 9, sample_as_in_paper<sample_paraboloid, 9>},
      {"paper-swiss-roll", 2, sample_as_in_paper<sample_mixture_swiss_roll>},
      {"paper-moebius", 2, sample_as_in_paper<sample_moebius_band>},
  };
}

}  // namespace graphdim
