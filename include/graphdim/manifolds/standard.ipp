#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <graphdim/manifolds/detail/draws.hpp>
#include <graphdim/manifolds/standard.hpp>
#include <initializer_list>
#include <numbers>
#include <span>
#include <vector>

namespace graphdim {
namespace detail::standard {

using row = std::span<double>;
using std::numbers::pi;

inline void assign(row out, std::initializer_list<double> coordinates) {
  std::ranges::copy(coordinates, out.begin());
}

/// Fills the row with copies of its first `count` coordinates.
inline void repeat(row out, std::size_t count) {
  for (std::size_t c = count; c < out.size(); ++c) out[c] = out[c - count];
}

inline std::vector<double> unit_cube(random_source& random, std::size_t dimension) {
  std::vector<double> u(dimension);
  for (double& x : u) x = random.uniform();
  return u;
}

inline void sphere(random_source& random, std::size_t /*d*/, row out) {
  draw_on_sphere(random, out);
}

inline void gaussian(random_source& random, std::size_t /*d*/, row out) {
  for (double& x : out) x = random.normal();
}

inline void cube(random_source& random, std::size_t /*d*/, row out) {
  for (double& x : out) x = random.uniform(-2.5, 2.5);
}

inline void cube_surface(random_source& random, std::size_t d, row out) {
  for (double& x : out) x = random.uniform();
  const std::size_t face = random.below(2 * (d + 1));
  out[face / 2] = real(face % 2);
}

inline void skewed_box(random_source& random, std::size_t d, row out) {
  const auto u = unit_cube(random, d);
  const double a = 4 * u[0], b = 4 * u[1], c = 4 * u[2];
  assign(out, {1.2 * a - 0.5 * b + 3, 0.5 * a + 0.9 * b - 1, -0.5 * a - 0.2 * b + c,
               0.4 * a - 0.9 * b - 0.1 * c, 1.1 * a - 0.3 * b + 8});
}

inline void concentrated(random_source& random, std::size_t d, row out) {
  const auto u = unit_cube(random, d);
  const auto square = [](double x) { return x * x; };
  assign(out, {square(u[1]) * std::cos(2 * pi * u[0]), square(u[2]) * std::sin(2 * pi * u[0]),
               u[1] + u[2] + square(u[1] - u[3]), u[1] - 2 * u[2] + square(u[0] - u[3]),
               -u[1] - 2 * u[2] + square(u[2] - u[3]),
               square(u[0]) - square(u[1]) + square(u[2]) - square(u[3])});
}

/// Each parameter is the angle of one circle and the radius of the one before.
inline void linked_circles(random_source& random, std::size_t d, row out) {
  const auto u = unit_cube(random, d);
  for (std::size_t i = 0; i < d; ++i) {
    out[2 * i] = u[(i + 1) % d] * std::cos(2 * pi * u[i]);
    out[2 * i + 1] = u[(i + 1) % d] * std::sin(2 * pi * u[i]);
  }
  repeat(out, 2 * d);
}

inline void closed_helix(random_source& random, std::size_t /*d*/, row out) {
  const double t = random.uniform(0, 2 * pi);
  const double radius = 2 + std::cos(8 * t);
  assign(out, {radius * std::cos(t), radius * std::sin(t), std::sin(8 * t)});
}

inline void helicoid(random_source& random, std::size_t /*d*/, row out) {
  const double radius = random.uniform(0, 10 * pi);
  const double t = random.uniform(0, 10 * pi);
  assign(out, {radius * std::cos(t), radius * std::sin(t), t / 2});
}

inline void roll(random_source& random, std::size_t /*d*/, row out) {
  const double t = random.uniform(1.5 * pi, 4.5 * pi);
  assign(out, {t * std::cos(t), random.uniform(0, 21), t * std::sin(t)});
}

inline void twisted_band(random_source& random, std::size_t /*d*/, row out) {
  const double t = random.uniform(0, 2 * pi);
  const double across = random.uniform(-0.5, 0.5);
  place_on_moebius_band(t, across, out);
}

inline void s_curve(random_source& random, std::size_t /*d*/, row out) {
  const double t = random.uniform(-1.5 * pi, 1.5 * pi);
  assign(out, {std::sin(t), random.uniform(0, 2), std::copysign(1 - std::cos(t), -t)});
}

inline void tight_spring(random_source& random, std::size_t /*d*/, row out) {
  const double t = random.uniform(0, 10 * pi);
  assign(out, {100 * std::cos(t), 100 * std::sin(t), t});
}

inline void beta_curves(random_source& random, std::size_t d, row out) {
  for (std::size_t i = 0; i < d; ++i) {
    const double gamma = random.gamma(10);
    const double x = gamma / (gamma + random.gamma(0.5));
    out[i] = x * std::sin(std::cos(2 * pi * x));
    out[d + i] = x * std::cos(std::sin(2 * pi * x));
  }
  repeat(out, 2 * d);
}

inline void tangents(random_source& random, std::size_t d, row out) {
  const auto u = unit_cube(random, d);
  for (std::size_t i = 0; i < d; ++i) {
    out[i] = std::tan(u[i] * std::cos(u[d - 1 - i]));
    out[d + i] = std::atan(u[d - 1 - i] * std::sin(u[i]));
  }
  repeat(out, 2 * d);
}

inline void paraboloid(random_source& random, std::size_t d, row out) {
  draw_on_paraboloid(random, out.first(d + 1));
  fill_redundant_coordinates(out);
}

struct recipe {
  const char* name;
  std::size_t dimension;
  std::size_t columns;
  /// Writes one point into a row of zeros.
  void (*draw)(random_source&, std::size_t dimension, row out);

  matrix<double> operator()(std::size_t rows, std::uint64_t seed) const {
    return sample_rows(rows, columns, seed,
                       [&](random_source& random, row out) { draw(random, dimension, out); });
  }
};

}  // namespace detail::standard

GRAPHDIM_INLINE std::vector<manifold> standard_manifolds() {
  using namespace detail::standard;
  static constexpr std::array<recipe, 24> recipes{{
      {"M1_Sphere", 10, 11, sphere},
      {"M2_Affine_3to5", 3, 5, skewed_box},
      {"M3_Nonlinear_4to6", 4, 6, concentrated},
      {"M4_Nonlinear", 4, 8, linked_circles},
      {"M5a_Helix1d", 1, 3, closed_helix},
      {"M5b_Helix2d", 2, 3, helicoid},
      {"M6_Nonlinear", 6, 36, linked_circles},
      {"M7_Roll", 2, 3, roll},
      {"M8_Nonlinear", 12, 72, linked_circles},
      {"M9_Affine", 20, 20, cube},
      {"M10a_Cubic", 10, 11, cube_surface},
      {"M10b_Cubic", 17, 18, cube_surface},
      {"M10c_Cubic", 24, 25, cube_surface},
      {"M10d_Cubic", 70, 71, cube_surface},
      {"M11_Moebius", 2, 3, twisted_band},
      {"M12_Norm", 20, 20, gaussian},
      {"M13a_Scurve", 2, 3, s_curve},
      {"M13b_Spiral", 1, 13, tight_spring},
      {"Mbeta", 10, 40, beta_curves},
      {"Mn1_Nonlinear", 18, 72, tangents},
      {"Mn2_Nonlinear", 24, 96, tangents},
      {"Mp1_Paraboloid", 3, 12, paraboloid},
      {"Mp2_Paraboloid", 6, 21, paraboloid},
      {"Mp3_Paraboloid", 9, 30, paraboloid},
  }};
  std::vector<manifold> list;
  list.reserve(recipes.size());
  for (const recipe& each : recipes) list.push_back({each.name, each.dimension, each});
  return list;
}

}  // namespace graphdim
