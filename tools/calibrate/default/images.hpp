#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "activations.hpp"

// Small rendered images and signals. Each column of `z` is a factor of about unit variance.

namespace prior {

/// The pixels' places in the unit square, as two rows.
struct canvas {
  cloud x, y;

  canvas(Index across, Index down) : x(1, across * down), y(1, across * down) {
    for (Index i = 0; i < x.cols(); ++i) {
      x(0, i) = (count(i % across) + 0.5F) / count(across);
      y(0, i) = down == 1 ? 0.5F : (count(i / across) + 0.5F) / count(down);
    }
  }
};

/// Objects on a grid, whose places, sizes, shades and poses are the factors. With one row of
/// pixels they are the peaks of a spectrum. `sharp` ones are thin, finely drawn, and mostly move
/// and turn, which curves the manifold far more than a change of shade does.
inline cloud objects(dice& d, const cloud& z, bool sharp) {
  enum trait { across, size, shade, down, angle, aspect, traits };
  const Index n = z.rows(), m = z.cols();
  const bool flat = !sharp && m <= 24 && d.chance(0.25);
  const Index most = flat ? 3 : traits;
  const Index each = std::max(1 + d.below(std::min(m, most)), std::min((m + 11) / 12, most));
  const Index things = (m + each - 1) / each;
  const auto per_side = flat ? things : static_cast<Index>(std::ceil(std::sqrt(count(things))));
  const Index side = flat ? d.log_between(20, 30) * (things + 2)
                          : std::min<Index>(13 + 2 * per_side, 21) + (sharp ? 5 : 0);
  const canvas pixels(side, flat ? 1 : side);
  auto order = d.source.choose(static_cast<std::size_t>(each), static_cast<std::size_t>(most));
  if (sharp && d.chance(0.8)) order = {across, down, angle, shade, size, aspect};
  const float cell = 1 / count(per_side), radius = cell * d.uniform(0.18, 0.4);
  const float travel = radius * d.log_uniform(sharp ? 0.3 : 0.15, 0.8), edge = d.log_uniform(2, 7);
  const bool blobs = flat || d.chance(sharp ? 0.15 : 0.4), covers = !blobs && d.chance(0.6);
  const std::array<float, traits> range{
      travel, d.uniform(0.1, 0.35), d.uniform(0.1, 0.35), travel, d.uniform(sharp ? 0.6 : 0.3, 0.9),
      0.2F};
  const bool scattered = blobs && !flat && d.chance(0.4);

  cloud image = cloud::Zero(n, pixels.x.cols());
  for (Index thing = 0; thing < things; ++thing) {
    cloud pose = cloud::Zero(n, traits);
    for (Index j = 0; j < each && thing * each + j < m; ++j) {
      const auto which = order[static_cast<std::size_t>(j)];
      pose.col(which) = range[which] * z.col(thing * each + j).max(-2.5F).min(2.5F);
    }
    const auto offsets = [&](const cloud& places, Index slot, Index moved) {
      const float center = scattered ? d.uniform(0.1, 0.9) : (count(slot) + 0.5F) * cell;
      return cloud((places - center).replicate(n, 1).colwise() - pose.col(moved));
    };
    const cloud x = offsets(pixels.x, thing % per_side, across);
    const cloud y = flat ? cloud(0 * x) : offsets(pixels.y, thing / per_side, down);
    const column turned = pose.col(angle) + (flat ? 0 : d.uniform(0, turn));
    const column cos = turned.cos(), sin = turned.sin();
    const column length = radius * pose.col(size).exp();
    const column breadth = (sharp ? d.uniform(0.35, 0.6) : 0.6F) * length * pose.col(aspect).exp();
    const cloud squares = ((x.colwise() * cos + y.colwise() * sin).colwise() / length).square() +
                          ((y.colwise() * cos - x.colwise() * sin).colwise() / breadth).square();
    const cloud mask = blobs ? cloud((-squares).exp()) : logistic(edge * (1 - squares.sqrt()));
    if (covers) image *= 1 - mask;
    image += mask.colwise() * pose.col(shade).exp();
  }
  return image;
}

/// A texture under a smooth warp, whose modes are the factors.
inline cloud warped_texture(dice& d, const cloud& z) {
  const Index n = z.rows(), m = z.cols(), side = d.log_between(13, 20);
  const canvas pixels(side, side);
  const auto wave = [&](const cloud& x, const cloud& y, float pitch) {
    const float along_x = d.normal(pitch), along_y = d.normal(pitch);
    return cloud((along_x * x + along_y * y + d.uniform(0, turn)).sin());
  };
  const float pitch = d.uniform(4, 10), smoothness = d.uniform(1, 2) * std::sqrt(count(m) + 4);
  const float shift = d.log_uniform(0.2, 1.3) / pitch / std::sqrt(count(m));
  const auto moved = [&](const cloud& places) {
    cloud modes(m, places.cols());
    for (Index i = 0; i < m; ++i) modes.row(i) = wave(pixels.x, pixels.y, smoothness);
    return plus_row(1.4F * shift * (z.matrix() * modes.matrix()).array(), places);
  };
  const cloud x = moved(pixels.x), y = moved(pixels.y);
  cloud image = cloud::Zero(n, x.cols());
  for (int i = 0; i < 5; ++i) image += wave(x, y, pitch);
  return logistic(d.log_uniform(0.5, 2) * image);
}

inline cloud rendered(dice& d, const cloud& z) {
  return z.cols() > 40 || d.chance(0.35) ? warped_texture(d, z) : objects(d, z, false);
}

/// Shot noise and 8-bit levels.
inline cloud photographed(dice& d, const cloud& image) {
  const cloud light = d.uniform(0, 30) + d.uniform(80, 220) * image / image.maxCoeff();
  const float gain = d.log_uniform(0.05, 1.2);
  return (light + gain * light.sqrt() * d.normals(light.rows(), light.cols()))
      .round()
      .max(0)
      .min(255);
}

}  // namespace prior
