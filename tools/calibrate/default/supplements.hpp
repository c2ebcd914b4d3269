#pragma once

#include <algorithm>
#include <cmath>

#include "world.hpp"

// The other parts of the arbiter's prior: kinds of data that the world's mixture has too few of.

namespace prior {

inline sample sharp_images(dice& d, Index n) {
  const Index m = d.log_between(3, 24);
  const cloud image = objects(d, cube(d, n, m), true);
  return {m, d.chance(0.25) ? photographed(d, image) : image};
}

/// Networks that respond sharply to some factors, as vision models do to position.
inline sample sharp_activations(dice& d, Index n) {
  const Index m = d.log_between(3, 26), width = d.log_between(160, 380);
  cloud z = d.chance(0.6) ? cube(d, n, m) : factors(d, n, m);
  const Index kind = d.below(3);
  if (kind == 0) {
    const float sharpest = 1 + d.uniform(2, 12) / count(m);
    const cloud sharpness = d.uniforms(1, m, 0, std::log(sharpest)).exp();
    const cloud fine = standardized(filter_bank(d, times_row(z, sharpness), width));
    const cloud coarse = standardized(measured(d, z, fine.cols()));
    return {m, as_stored(d, fine + d.log_uniform(0.2, 1.5) * coarse)};
  }
  if (kind == 1) z = standardized(d.chance(0.6) ? objects(d, z, true) : warped_texture(d, z));
  const float boost = d.uniform(1, 1.8);
  return {m, as_stored(d, deep_network(d, z, width, d.log_between(2, 7), boost))};
}

/// Several regimes of one process, each with thick noise in a subspace of its own.
inline sample regimes(dice& d, Index n) {
  const Index m = d.log_between(1, 6), pieces = d.log_between(2, std::min<Index>(n / 30, 10));
  const Index noisy_axes = m + d.log_between(4, 14), width = noisy_axes + d.log_between(2, 25);
  const float thickness = d.log_uniform(0.05, 0.3), apart = d.uniform(0.3, 2.5);
  const float uneven = d.uniform(0, 0.25);
  cloud x(n, width);
  for (Index piece = 0; piece < pieces; ++piece) {
    const Index first = piece * n / pieces, rows = (piece + 1) * n / pieces - first;
    const Index axes = d.chance(0.5) ? noisy_axes : width;
    cloud signal = measured(d, factors(d, rows, m), axes);
    signal *= std::sqrt(count(m)) / radius(signal);
    const auto turned = orthonormal(d, 1, width, noisy_axes);
    cloud frame(noisy_axes, width);
    for (Index axis = 0; axis < noisy_axes; ++axis)
      frame.row(axis) = turned[static_cast<std::size_t>(axis)];
    cloud noise = times_row(d.normals(rows, noisy_axes), (uneven * d.normals(1, noisy_axes)).exp());
    noise = (thickness * noise.matrix() * frame.matrix()).array();
    if (axes < width) signal = (signal.matrix() * frame.matrix()).array();
    const cloud center = d.normals(1, width) * apart * std::sqrt(count(m) / count(width));
    x.middleRows(first, rows) = plus_row(signal * std::exp(d.normal(0.25)) + noise, center);
  }
  return {m, x + d.normals(n, width) * thickness * d.log_uniform(0.003, 0.2)};
}

/// Shallow reads of a tissue: unequal types, in which ever weaker programs fade into the noise.
inline sample tissue(dice& d, Index n) {
  const Index width = d.log_between(250, 600), types = d.log_between(3, 20), programs = 40;
  const cloud marks =
      d.normals(types, width) * (d.uniforms(types, width, 0, 1) < 0.3F).cast<float>();
  const cloud fading =
      column::LinSpaced(programs, 1, programs).pow(-d.uniform(0.4, 0.9)).transpose();
  cloud effect = standardized(mixed(d, times_row(heavy_tailed(d, n, programs), fading), width));
  effect *= d.uniform(0.15, 0.5);
  const float apart = d.uniform(0.5, 1.5);
  for (auto row : effect.rowwise()) row += apart * marks.row(d.log_between(1, types) - 1);
  return {bottomless, counted(d, effect, false, 30)};
}

/// Principal components of normalised counts, which keep a trace of each row's depth.
inline sample count_components(dice& d, Index n) {
  return counts_after(d, n, analysis::components);
}

/// A few incommensurate tones, in time order. They cover a torus more evenly than chance would.
inline sample tones(dice& d, Index n) {
  const Index m = d.log_between(2, 5), frames = std::min<Index>(4 * n, 10'000);
  const Eigen::MatrixXf time = column::LinSpaced(frames, 0, count(frames) * d.log_uniform(0.08, 1));
  const cloud angles = (time * d.uniforms(1, m, 0.5, 1.5).matrix()).array();
  const cloud z = standardized(beside(angles.cos(), angles.sin()));
  return {m, measured(d, z, z.cols() + d.log_between(1, 40) - 1)};
}

/// Clouds on which neighbour distances read too high, because the manifold bends, or the noise is
/// thick, at the scale of the points' spacing.
inline sample draw_rough_sample(std::uint64_t seed, std::uint64_t number) {
  dice d = world_dice(seed, 1, number);
  const Index n = d.pick<Index>({{2, d.log_between(250, 1500)}, {3, d.log_between(1500, 3300)}});
  return d.pick<world_family>({{18, sharp_images},
                               {48, sharp_activations},
                               {12, regimes},
                               {6, tissue},
                               {13, count_components},
                               {3, tones}})(d, n);
}

/// Objects on a turntable, each photographed at even steps, and perhaps from several heights.
/// They differ in size, in symmetry and in how much one step changes the picture.
inline sample draw_turntable_sample(std::uint64_t seed, std::uint64_t number) {
  dice d = world_dice(seed, 2, number);
  const Index heights = d.chance(0.7) ? 1 : d.log_between(4, 9), steps = d.log_between(24, 120);
  const Index poses = heights * steps, things = d.log_between(2, std::max<Index>(2500 / poses, 2));
  const Index width = d.log_between(60, 200), waves = 80;
  const float fading = d.uniform(0.3, 1), noise = d.log_uniform(0.01, 0.15);
  const cloud shared = d.normals(width, width).colwise() *
                       column(column::LinSpaced(width, 1, count(width)).pow(-d.uniform(0.2, 0.7)));
  cloud x(things * poses, width);
  for (Index thing = 0; thing < things; ++thing) {
    const Index symmetry = d.pick<Index>({{5, 1}, {3, 2}, {1, 4}});
    const float asymmetry = d.log_uniform(0.15, 1), own_fading = fading * d.uniform(0.6, 1.3);
    cloud terms(poses, waves);
    for (Index wave = 0; wave < waves; ++wave) {
      const Index harmonic = d.log_between(1, steps / 2);
      const float phase = d.uniform(0, turn),
                  tilt = d.normal(turn * count(harmonic) / count(steps));
      const float size =
          std::pow(count(harmonic), -own_fading) * (harmonic % symmetry == 0 ? 1 : asymmetry);
      for (Index i = 0; i < poses; ++i) {
        terms(i, wave) = size * std::sin(turn * count(harmonic * (i % steps)) / count(steps) +
                                         tilt * count(i / steps) + phase);
      }
    }
    const cloud piece = mixed(d, standardized(terms), width) * std::exp(d.normal(0.6));
    x.middleRows(thing * poses, poses) = plus_row(piece, d.normals(1, width) * d.uniform(0.7, 2));
  }
  x = standardized((x.matrix() * shared.matrix()).array());
  return {heights == 1 ? 1 : 2, x + noise * d.normals(x.rows(), width) / 2};
}

/// Tight clusters that fill their columns. The way from one to the next is no dimension, and what
/// is inside them is no noise.
inline sample far_clusters(dice& d, Index n) {
  const Index m = d.log_between(2, 40), clusters = d.log_between(2, std::min<Index>(n / 20, 25));
  const cloud centers = d.normals(clusters, m) * d.log_uniform(2, 25);
  const cloud sizes = (d.normals(clusters, 1) * (d.chance(0.6) ? 0 : d.uniform(0, 0.5))).exp();
  cloud x = d.chance(0.8) ? gaussian(d, n, m) : cube(d, n, m);
  for (Index i = 0; i < n; ++i)
    x.row(i) = x.row(i) * sizes(i % clusters) + centers.row(i % clusters);
  return {m, d.chance(0.25) ? measured(d, standardized(x), d.log_between(m, 4 * m)) : x};
}

/// Clouds on which the reader should have the last word.
inline sample draw_plain_sample(std::uint64_t seed, std::uint64_t number) {
  dice d = world_dice(seed, 3, number);
  const Index n = d.log_between(200, 3300);
  return d.chance(0.2) ? far_clusters(d, n) : textbook(d, n);
}

}  // namespace prior
