#pragma once

#include <algorithm>
#include <cmath>

#include "cloud.hpp"

// Random maps that bend a cloud and keep its dimension. `detail` is the number of points along one
// side of the cloud: a map may be only as intricate as the sample could show.

namespace prior {

inline Index random_width(dice& d, const cloud& z) {
  const Index p = z.cols();
  const Index least = p + 1 + p / 4;
  return d.log_between(
      least, std::max(least + 20, std::min<Index>(6 * p + 60, d.chance(0.8) ? 130 : 500)));
}

inline float random_frequency(dice& d, float detail) {
  return d.log_uniform(0.25, std::min(1.5 + 0.09 * detail, 14.0));
}

inline cloud unchanged(dice& /*d*/, const cloud& z, float /*detail*/) { return z; }

inline cloud waves(dice& d, const cloud& z, float detail) {
  const Index width = random_width(d, z);
  return plus_row(mixed(d, z, width) * random_frequency(d, detail), d.uniforms(1, width, 0, turn))
      .sin();
}

/// Waves of many frequencies. Like images of a moving edge, they are curved at every scale.
inline cloud rough_waves(dice& d, const cloud& z, float detail) {
  const Index width = std::max(random_width(d, z), d.log_between(40, 260));
  const cloud frequency =
      d.uniforms(1, width, std::log(0.4),
                 std::log(1 + std::min(detail, 150.0F) * d.log_uniform(0.08, 0.7)))
          .exp();
  const cloud x =
      plus_row(times_row(mixed(d, z, width), frequency), d.uniforms(1, width, 0, turn)).sin();
  return times_row(x, frequency.pow(-d.uniform(0.35, 1.3)));
}

inline cloud network(dice& d, const cloud& z, float /*detail*/) {
  const Index kind = d.below(3);
  cloud x = z;
  for (Index layer = d.log_between(1, 3); layer > 0; --layer) {
    // Half of the rectifiers are off at any point, so they need twice the width.
    const Index width = random_width(d, z) + (kind == 0 ? 2 * z.cols() + 8 : 0);
    x = plus_row(mixed(d, x, width) * d.uniform(0.4, 1.8), d.normals(1, width) * d.uniform(0, 0.6));
    x = standardized(kind == 0 ? cloud(x.max(0.01F * x)) : cloud(x.tanh()));
  }
  return d.chance(0.4) ? mixed(d, x, random_width(d, z)) : x;
}

/// A random linear map and one squashing function, in as few columns as the cloud has, or more.
inline cloud squashed(dice& d, const cloud& z, float /*detail*/) {
  const Index width = d.chance(0.3) ? z.cols() : d.log_between(z.cols(), 8 * z.cols() + 8);
  return (mixed(d, z, std::min<Index>(width, 600)) * d.uniform(0.3, 1.5)).tanh();
}

inline cloud quadratic(dice& d, const cloud& z, float /*detail*/) {
  const Index width = random_width(d, z);
  const float linear = d.chance(0.3) ? 0 : d.log_uniform(0.3, 5);
  const auto factor = [&] { return plus_row(mixed(d, z, width), d.normals(1, width) * linear); };
  return factor() * factor();
}

/// The graph of a few smooth functions, which may depend on the distance from a point.
inline cloud graph_of_function(dice& d, const cloud& z, float detail) {
  const Index extra = d.chance(0.5) ? 1 : d.log_between(1, z.cols() + 3);
  const float frequency = random_frequency(d, detail / 2);
  cloud height =
      mixed(d, plus_row(mixed(d, z, 8) * frequency, d.uniforms(1, 8, 0, turn)).sin(), extra);
  if (d.chance(0.4))
    height.col(0) = plus_row(z, d.normals(1, z.cols()) * d.uniform(0, 2)).square().rowwise().sum();
  return beside(z, standardized(height) *
                       d.log_uniform(0.2, 2.5 * std::sqrt(count(z.cols()) / count(extra))) /
                       std::max(1.0F, frequency / 2));
}

/// Each output is a smooth function of one or two inputs, as hand-made features are.
inline cloud few_inputs(dice& d, const cloud& z, float detail) {
  const Index p = z.cols();
  const bool keeps_inputs = d.chance(0.55), paired = p > 1 && d.chance(0.55), alike = d.chance(0.7);
  const Index stride = p > 1 ? 1 + d.below(p - 1) : 0;
  const float frequency = d.log_uniform(0.25, std::min(2.0 + 0.03 * detail, 6.0));
  cloud x = keeps_inputs ? z : cloud(z.rows(), 0);
  for (Index copy = (keeps_inputs ? 1 : 2) + d.below(p > 60 ? 1 : 2); copy > 0; --copy) {
    cloud block(z.rows(), p);
    const dice start = d;
    for (Index c = 0; c < p; ++c) {
      if (alike) d = start;
      const column partner = z.col(stride % 2 == 0 ? (c + stride) % p : p - 1 - c);
      block.col(c) = (z.col(c) * frequency * d.uniform(0.6, 1.2) + d.uniform(0, turn)).sin() +
                     d.normal(0.3) * z.col(c);
      if (paired)
        block.col(c) *= d.uniform(0, 1.2) + (partner * d.uniform(0.2, 0.9) + d.normal(0.5)).sin();
    }
    x = beside(x, standardized(block) * d.log_uniform(keeps_inputs ? 0.1 : 0.5, 1.3));
  }
  return x;
}

/// Some inputs become angles, around circles whose radius depends on another input.
inline cloud polar(dice& d, const cloud& z, float /*detail*/) {
  const Index p = z.cols();
  const float sweep = d.uniform(0.6, 2.2), swell = d.uniform(0, 1),
              share = d.chance(0.6) ? 1 : d.uniform(0.2, 1);
  cloud x(z.rows(), 0);
  for (Index c = 0; c < p; ++c) {
    const column radius = 1 + swell * (0.9F * z.col((c + 1) % p)).tanh();
    const column angle = sweep * z.col(c);
    x = beside(x, d.chance(share) ? beside(radius * angle.cos(), radius * angle.sin())
                                  : cloud(0.6F * z.col(c)));
  }
  return x;
}

/// Winds the first input several times round an axis. The turns stay apart by growing outwards,
/// by climbing, or both, and the other inputs turn with it.
inline cloud coiled(dice& d, const cloud& z, float detail) {
  const bool curve = detail >= count(z.rows());
  const column t = (z.col(0) - z.col(0).minCoeff()) / (z.col(0).maxCoeff() - z.col(0).minCoeff());
  const float turns =
      d.log_uniform(0.5, std::clamp(curve ? detail / 40 : detail / 8, 1.3F, curve ? 25.0F : 7.0F));
  const float radius = d.uniform(0.5, 3), spacing = turn * turns * radius / detail;
  const float gap = std::max(d.log_uniform(curve ? 2 : 0.7, curve ? 60 : 6) * spacing, 0.02F);
  const float lean = d.pick<float>({{1, 0}, {1, turn / 4}, {0.6, d.uniform(0, turn / 4)}});
  const float step = std::min(gap, 3 * radius) * turns;
  column out = radius + step * std::cos(lean) * t, up = step * std::sin(lean) * t;
  if (z.cols() > 1) {
    const float width = d.log_uniform(0.15, 1) * (lean > 1 ? 0.6F * radius : 2 * radius);
    out -= width * std::sin(lean) * z.col(1);
    up += width * std::cos(lean) * z.col(1);
  }
  const column angle = turn * turns * t;
  return beside(beside(beside(out * angle.cos(), out * angle.sin()), up),
                z.rightCols(std::max<Index>(z.cols() - 2, 0)));
}

/// A chain of shears and twists of a slightly larger space: folds with few extra columns.
inline cloud kneaded(dice& d, const cloud& z, float detail) {
  cloud x = beside(z, cloud::Zero(z.rows(), d.log_between(z.cols() == 1 ? 2 : 1, 3)));
  const Index p = x.cols();
  const float frequency = random_frequency(d, detail / 2);
  for (Index step = 0, steps = p + d.below(p + 1); step < steps; ++step) {
    const Index a = p - 1 - step % p, b = (a + 1 + d.below(p - 1)) % p;
    Index c = d.below(p);
    if (c == a || c == b || d.chance(0.5)) {
      x.col(a) += (x.col(b) * frequency * d.uniform(0.5, 1) + d.uniform(0, turn)).sin() *
                  d.uniform(0.3, 1.5) / std::max(1.0F, frequency / 2);
    } else {
      const column angle = x.col(c) * frequency * d.uniform(0.3, 1), old = x.col(a) + d.normal();
      x.col(a) = old * angle.cos() - x.col(b) * angle.sin();
      x.col(b) = old * angle.sin() + x.col(b) * angle.cos();
    }
  }
  return x;
}

/// Sweeps the other inputs round a closed loop, turning them on the way.
inline cloud looped(dice& d, const cloud& z, float detail) {
  const column t = (z.col(0) - z.col(0).minCoeff()) / (z.col(0).maxCoeff() - z.col(0).minCoeff()) *
                   turn * d.uniform(0.85, 1);
  const column twist = t * d.log_uniform(0.5, std::clamp(detail / 5, 1.5F, 25.0F));
  const float thickness = d.uniform(0.1, 0.6);
  const column across = z.cols() > 1 ? column((0.6F * z.col(1)).tanh() * 1.3F * thickness)
                                     : column::Constant(z.rows(), thickness);
  const column out = 1 + across * twist.cos();
  return beside(beside(beside(out * t.cos(), out * t.sin()), across * twist.sin()),
                thickness * z.rightCols(std::max<Index>(z.cols() - 2, 0)));
}

using map_family = cloud (*)(dice&, const cloud&, float);

inline map_family pick_map(dice& d, const cloud& z, Index m) {
  const bool open = z.cols() == m;  // winding one column of a sphere would be another shape
  const double winding = !open ? 0 : m <= 2 ? 3 : m <= 6 ? 0.5 : 0.1;
  return d.pick<map_family>({{m <= 2 ? 2 : 5, unchanged},
                             {2, waves},
                             {1.3, rough_waves},
                             {2.5, network},
                             {z.cols() <= 600 ? 0.9 : 0, squashed},
                             {1.2, quadratic},
                             {1.8, graph_of_function},
                             {2.5, few_inputs},
                             {1.3, polar},
                             {winding, coiled},
                             {winding / 2, looped},
                             {m <= 12 ? 1.5 : 0.4, kneaded}});
}

/// Column scales, from mildly uneven to a thousandfold apart.
inline cloud stretched(dice& d, const cloud& x, bool strongly) {
  const Index p = x.cols();
  const cloud rank = column::LinSpaced(p, 1, count(p)).transpose();
  const float span = std::log(strongly ? d.log_uniform(4, 3000) : d.uniform(1.2, 4));
  switch (d.below(7) / 2) {
    case 0:
      return times_row(x, (-span * (rank - 1) / count(std::max<Index>(p - 1, 1))).exp());
    case 1:
      return times_row(x, rank.pow(-std::min(span / std::log(count(p + 1)), 2.5F)));
    case 2:
      return times_row(x, d.uniforms(1, p, -span, 0).exp());
    default:
      return times_row(
          x, (-std::min(span, 4.5F) * (rank > count(1 + d.below(p))).cast<float>()).exp());
  }
}

}  // namespace prior
