#pragma once

#include <algorithm>
#include <cmath>

#include "latent.hpp"
#include "maps.hpp"

// The activations of deep networks with random weights.

namespace prior {

/// A linear layer whose singular values fall as a power of their rank, as trained ones do.
inline cloud faded(dice& d, const cloud& x, Index width, float fading) {
  const Index rank = std::min(x.cols(), width);
  const column gains = column::LinSpaced(rank, 1, count(rank)).pow(-fading);
  const cloud inner = d.normals(rank, width).colwise() * gains;
  const Eigen::MatrixXf weights = d.normals(x.cols(), rank).matrix() * inner.matrix();
  return (x.matrix() * weights).array() / std::sqrt(count(x.cols()) * gains.square().sum());
}

inline cloud standardized_columns(cloud x) {
  x.rowwise() -= x.colwise().mean().eval();
  return x.rowwise() / (x.square().colwise().mean().sqrt() + 1e-6F).eval();
}

inline cloud layer_normalized(cloud x) {
  x.colwise() -= x.rowwise().mean().eval();
  return unit_rows(x) * std::sqrt(count(x.cols()));
}

inline cloud logistic(const cloud& x) { return (1 + (x / 2).tanh()) / 2; }

/// Blocks with or without skips, normalised by row or by column, with or without gates. A `boost`
/// above 1 makes them fold their input more.
inline cloud deep_network(dice& d, const cloud& input, Index width, Index blocks, float boost = 1) {
  const bool skips = d.chance(0.7), by_column = d.chance(0.4), gated = d.chance(0.3);
  const Index kind = d.below(4);
  const float fading = d.uniform(0, 0.6), gain = boost * d.log_uniform(0.7, 2.2);
  const float branch = boost * d.log_uniform(0.3, 1.5), threshold = d.uniform(-0.2, 1);
  cloud x = plus_row(mixed(d, input, width), d.normals(1, width) * d.log_uniform(0.3, 3));
  for (; blocks > 0; --blocks) {
    const cloud normal = by_column ? standardized_columns(x) : layer_normalized(x);
    cloud h = plus_row(gain * faded(d, normal, width, fading / 2),
                       0.4F * d.normals(1, width) - threshold);
    h = kind == 0 ? cloud(h.tanh()) : kind == 1 ? cloud(h * logistic(1.7F * h)) : cloud(h.max(0));
    if (gated) h *= logistic(2 * mixed(d, mixed(d, normal, 8), width));
    const bool ends_rectified = blocks == 1 && !skips;
    x = ends_rectified ? h : faded(d, h / std::sqrt(h.square().mean()), width, fading);
    if (skips) x = normal + branch * x;
  }
  return d.chance(0.3) ? layer_normalized(x) : x;
}

/// A few units that are far larger than the rest, as most language models have.
inline void add_huge_units(dice& d, cloud& x) {
  const float size = std::sqrt(count(x.cols())) * d.log_uniform(0.3, 4);
  for (Index left = d.log_between(1, 6); left > 0; --left) {
    auto unit = x.col(d.below(x.cols()));
    unit = (unit - unit.mean()) * size * d.log_uniform(0.3, 1) + unit.mean();
  }
}

/// Keeps 8 significant bits, as bfloat16 does.
inline void round_to_16_bits(cloud& x) {
  for (float& value : x.reshaped()) {
    int exponent = 0;
    const float fraction = std::frexp(value, &exponent);
    value = std::ldexp(std::round(256 * fraction), exponent - 8);
  }
}

/// Features of many frequencies, each of some of the inputs, as the filters of a trained network
/// are. `rough_waves` makes only curvature that the sample can follow; this goes on past it.
inline cloud filter_bank(dice& d, const cloud& z, Index width) {
  const float density = d.chance(0.5) ? 1 : d.log_uniform(1.5 / count(z.cols()), 1);
  cloud weights =
      d.normals(z.cols(), width) * (d.uniforms(z.cols(), width, 0, 1) < density).cast<float>();
  for (Index c = 0; c < width; ++c) weights(c % z.cols(), c) += d.normal();
  weights.rowwise() /= weights.square().colwise().sum().sqrt().eval();
  const cloud frequency =
      d.uniforms(1, width, std::log(d.uniform(0.3, 1.2)), std::log(d.log_uniform(1.3, 9))).exp();
  const cloud angles = times_row((z.matrix() * weights.matrix()).array(), frequency);
  cloud x = plus_row(angles, d.uniforms(1, width, 0, turn)).sin();
  if (d.chance(0.3)) x = (x - d.uniform(-0.3, 0.5)).max(0);
  x = times_row(x, frequency.pow(-d.uniform(0.2, 1.5)));
  return d.chance(0.5) ? faded(d, x, d.log_between(width / 2, width), d.uniform(0, 0.6)) : x;
}

/// The mean of a few words' vectors. Rare words are many, topics share words, and some texts are
/// variations of an earlier one, so there is new variation at every scale.
inline cloud bags_of_words(dice& d, Index n, Index width) {
  const Index words = d.log_between(500, 3000), topics = d.log_between(1, n / 4);
  const Index longest = d.log_between(6, 40);
  const float topical = d.uniform(0.1, 0.7), variations = d.uniform(0, 0.35);
  const cloud fading =
      column::LinSpaced(width, 1, count(width)).pow(-d.uniform(0.1, 0.6)).transpose();
  const cloud by_word = times_row(d.normals(words, width), fading).transpose();
  cloud by_text = cloud::Zero(width, n);
  for (Index i = 0; i < n; ++i) {
    const Index length = d.log_between(longest / 3, longest);
    const Index topic = d.log_between(1, topics) * 7919;
    for (Index word = 0; word < length; ++word) {
      const Index rank = d.log_between(1, words) - 1;
      by_text.col(i) += by_word.col(d.chance(topical) ? (topic + rank % 97) % words : rank);
    }
    by_text.col(i) /= count(length);
    if (i > 0 && d.chance(variations)) {
      const float change = d.log_uniform(0.1, 0.7);
      by_text.col(i) = change * by_text.col(i) + (1 - change / 2) * by_text.col(d.below(i));
    }
  }
  return mixed(d, by_text.transpose(), width);
}

/// Clusters within clusters, each level in ever more directions, about a fading Gaussian.
inline cloud nested_clusters(dice& d, Index n, Index width) {
  const column rank = column::LinSpaced(width, 1, count(width));
  cloud x = times_row(d.normals(n, width), cloud(rank.pow(-d.uniform(0.35, 0.75)).transpose()));
  x = standardized(x.colwise() * column((d.uniform(0, 0.3) * d.normals(n, 1)).exp()));
  for (Index clusters = d.log_between(2, 12); 3 * clusters < n && d.chance(0.75); clusters *= 5) {
    const cloud fading = rank.pow(-d.uniform(0.3, 0.9)).transpose();
    const cloud centers = standardized(times_row(d.normals(clusters, width), fading));
    const float apart = d.log_uniform(0.3, 1.3);
    for (Index i = 0; i < n; ++i) x.row(i) += apart * centers.row(i * clusters / n);
  }
  return mixed(d, x, width);
}

}  // namespace prior
