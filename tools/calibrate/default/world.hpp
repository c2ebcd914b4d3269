#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <graphdim/detail/linalg/leading_components.hpp>
#include <string_view>

#include "images.hpp"
#include "prior.hpp"

// The arbiter's prior: data as people have it, beside the reader's textbook manifolds.

namespace prior {

/// The `dimension` of a sample that has new variation at every scale.
inline constexpr Index bottomless = 0;

/// Factors of comparable strength, in m columns.
inline cloud factors(dice& d, Index n, Index m) {
  const cloud z =
      d.pick<latent_family>({{4, gaussian}, {5, cube}, {1, mixture}, {0.7, skewed}})(d, n, m);
  return d.chance(0.4) ? standardized(stretched(d, z, false)) : z;
}

/// The factors in `width` columns, flat or gently bent.
inline cloud measured(dice& d, const cloud& z, Index width) {
  cloud flat = width < 3 * z.cols() ? beside(z, mixed(d, z, width - z.cols())) : mixed(d, z, width);
  if (d.chance(0.3)) return flat;
  const cloud x = plus_row(flat * d.log_uniform(0.3, 1.3), d.normals(1, width) * d.uniform(0, 0.7));
  return standardized(d.chance(0.6)                              ? cloud(x.tanh())
                      : x.cols() > 4 * z.cols() && d.chance(0.5) ? cloud(x.sin())
                                                                 : cloud((1 + x.exp()).log()));
}

inline cloud leading(const cloud& x, Index components) {
  namespace detail = graphdim::detail;
  const graphdim::run_options run{.threads = 1};
  const auto centered = detail::centered_rows(graphdim::point_source(x).block(run));
  const auto scores =
      detail::find_leading_components(centered, static_cast<std::size_t>(components), run).scores;
  return Eigen::Map<const Eigen::ArrayXXd>(scores.data(), static_cast<Index>(scores.columns()),
                                           x.rows())
      .transpose()
      .cast<float>();
}

inline Index layer_width(dice& d, Index m) {
  return d.log_between(std::clamp<Index>(5 * m, 64, 260), std::clamp<Index>(12 * m, 200, 400));
}

inline cloud as_stored(dice& d, cloud x) {
  if (d.chance(0.3)) add_huge_units(d, x);
  if (d.chance(0.3)) round_to_16_bits(x);
  return x;
}

inline sample activations(dice& d, Index n) {
  const Index m = d.log_between(3, d.chance(0.85) ? 48 : 90), width = layer_width(d, m);
  const cloud z = factors(d, n, m);
  if (d.chance(0.3)) return {m, as_stored(d, filter_bank(d, z, width))};
  const cloud input = m <= 30 && d.chance(0.3) ? standardized(rendered(d, z)) : z;
  return {m, as_stored(d, deep_network(d, input, width, d.log_between(1, 6)))};
}

inline sample images(dice& d, Index n) {
  const Index m = d.log_between(2, 44);
  const cloud image = rendered(d, d.chance(0.6) ? cube(d, n, m) : factors(d, n, m));
  return {m, d.chance(0.3) ? photographed(d, image) : image};
}

inline float poisson(dice& d, float rate) {
  if (rate > 25) return std::max(std::round(rate + std::sqrt(rate) * d.normal()), 0.0F);
  float events = 0;
  float chance = std::exp(-rate);
  for (float left = d.uniform(0, 0.99999) - chance; left > 0 && chance > 0; left -= chance)
    chance *= rate / ++events;
  return events;
}

enum class analysis { any, components };

/// Counts whose log rates move by `effect`: raw, or after the usual steps of an analysis. Reads of
/// cells vary in depth, and spikes of neurons do not.
inline cloud counted(dice& d, const cloud& effect, bool neurons, Index fewest_components,
                     analysis done = analysis::any) {
  const Index n = effect.rows();
  cloud rates =
      plus_row(effect.min(3.5F), d.normals(1, effect.cols()) * (neurons ? 0.5F : 1.3F)).exp();
  if (!neurons) {
    const column depth = (d.uniform(0.15, 0.6) * d.normals(n, 1)).exp();
    rates.colwise() *= column(depth / row_sums(rates));
  }
  rates *= d.log_uniform(1, 15) / rates.mean();
  const float shape = d.chance(0.4) ? 0 : d.log_uniform(3, 30);
  for (float& x : rates.reshaped()) x = poisson(d, shape > 0 ? x * d.gamma(shape) / shape : x);
  if (done == analysis::any && d.chance(0.55)) return rates;

  const column totals = row_sums(rates).max(1);
  const column factors = totals.mean() * d.log_uniform(0.7, 5) / totals;
  cloud logs = neurons ? cloud(rates.sqrt()) : (rates.colwise() * factors).log1p();
  if (d.chance(0.4)) logs = standardized_columns(logs);
  return done == analysis::components || d.chance(0.7)
             ? leading(logs, d.log_between(fewest_components, 60))
             : logs;
}

inline sample counts_after(dice& d, Index n, analysis done) {
  const Index m = d.chance(0.85) ? d.log_between(2, 18) : 1;
  const bool neurons = m <= 8 && d.chance(0.35);
  const Index width =
      neurons ? d.log_between(18 * m, 100 + 40 * m) : d.log_between(100 + 15 * m, 350 + 15 * m);
  const cloud z = neurons && d.chance(0.6) ? sphere_product(d, n, m) : factors(d, n, m);
  const Index programs = d.log_between(4 * z.cols() + 8, 4 * z.cols() + 60);
  cloud effect = standardized(mixed(d, neurons ? z : measured(d, z, programs), width));
  if (neurons && d.chance(0.5)) effect = -plus_row(effect, d.normals(1, width)).square() / 2;
  effect = times_row(effect, d.uniforms(1, width, 0.3, 1.5)) * d.uniform(0.5, 1.3);
  if (!neurons && d.chance(0.35)) {
    const cloud types = d.normals(d.log_between(2, 12), width) * d.uniform(0.3, 1.2);
    for (auto row : effect.rowwise()) row += types.row(d.below(types.rows()));
  }
  return {m, counted(d, effect, neurons, std::max<Index>(20, 3 * m), done)};
}

inline sample counts(dice& d, Index n) { return counts_after(d, n, analysis::any); }

/// Noise that is up to a third as wide as a factor, in each of at least three spare axes.
inline sample thick_noise(dice& d, Index n) {
  const Index m = d.log_between(1, 24);
  const cloud z = d.chance(0.2) ? sphere_product(d, n, m) : factors(d, n, m);
  const Index used = z.cols() + d.log_between(1, 3 * m + 6) - 1;
  const Index width = std::max(used, z.cols() + d.log_between(3, d.chance(0.7) ? 40 : 250));
  cloud x = measured(d, z, used);
  x *= std::sqrt(count(z.cols())) / radius(x);
  x = d.chance(0.3) ? beside(x, cloud::Zero(n, width - used)) : measured(d, z, width);
  x *= std::sqrt(count(z.cols())) / radius(x);

  const Index regimes = d.chance(0.75) ? 1 : d.log_between(2, 6);
  const float uneven = d.chance(0.45) ? 0 : d.uniform(0.2, 1);
  cloud noise = d.normals(n, width);
  for (Index regime = 0; regime < regimes; ++regime) {
    const Index first = regime * n / regimes, rows = (regime + 1) * n / regimes - first;
    noise.middleRows(first, rows).rowwise() *= (uneven * d.normals(1, width)).exp().row(0).eval();
    const cloud piece =
        regime == 0 ? cloud(x.topRows(rows)) : mixed(d, x.middleRows(first, rows), width);
    x.middleRows(first, rows) = plus_row(
        piece, d.normals(1, width) * d.uniform(0, 4) * radius(piece) / std::sqrt(count(width)));
  }
  const float widest = std::sqrt(noise.square().colwise().mean().maxCoeff());
  return {m, x + noise * d.log_uniform(0.05, 0.36) /
                     std::sqrt(widest * std::sqrt(noise.square().mean()))};
}

/// What happens to the columns of a table: skew, units, rounding, clipping, gaps and thresholds.
inline sample table(dice& d, Index n) {
  const Index m = d.log_between(1, 20);
  const bool bits = m <= 10 && d.chance(0.12);
  const Index width = bits ? d.log_between(30 * m + 30, 400) : d.log_between(2 * m + 3, 8 * m + 50);
  cloud x = standardized_columns(measured(d, factors(d, n, m), width));
  if (d.chance(0.7))
    x += times_row(d.normals(n, width), (d.uniform(0, 0.7) * d.normals(1, width)).exp()) *
         d.log_uniform(0.01, 0.12 * std::sqrt(count(width) / count(m)));
  if (bits) return {m, (plus_row(x, 0.5F * d.normals(1, width)) > 0).cast<float>()};

  const auto share = [&] { return d.chance(0.3) ? d.uniform(0.2, 1) : 0; };
  const float skewed = share(), rounded = share(), clipped = share(), gapped = share();
  const float missing = d.log_uniform(0.01, 0.12), filler = d.chance(0.5) ? 0.0F : -2.5F;
  const float coarsest = std::min(0.25F * std::sqrt(count(width) / count(m)), 1.0F);
  for (auto values : x.colwise()) {
    if (d.chance(clipped)) values = values.max(d.uniform(-2, -0.3)).min(d.uniform(1, 3));
    if (d.chance(gapped) && width > 5 * m)
      for (float& value : values) value = d.chance(missing) ? filler : value;
    if (d.chance(skewed)) values = (d.uniform(0.2, 0.7) * values).exp();
    if (const float step = coarsest * d.log_uniform(0.1, 1); d.chance(rounded))
      values = (values / step).round() * step;
  }
  if (d.chance(0.55)) x = times_row(x, (d.uniform(0.5, 3) * d.normals(1, width)).exp());
  return {m, x};
}

/// Factors that drift, in time order.
inline sample trajectory(dice& d, Index n) {
  const Index m = d.log_between(2, 30), frames = std::min<Index>(5 * n, 10'000);
  const float keep = 1 - 1 / d.log_uniform(3, std::max(count(frames) / 200, 4.0F));
  cloud z = d.normals(frames, m);
  for (Index smoothings = 1 + d.below(2); smoothings > 0; --smoothings)
    for (Index t = 1; t < frames; ++t) z.row(t) = keep * z.row(t - 1) + (1 - keep) * z.row(t);
  const cloud x = measured(d, standardized(z.bottomRows(frames * 19 / 20)),
                           m + d.log_between(1, 4 * m + 20) - 1);
  return {m, x + d.normals(x.rows(), x.cols()) * (d.chance(0.5) ? 0 : d.log_uniform(0.003, 0.1))};
}

/// Most rows have the sample's dimension, and the rest another.
inline sample two_parts(dice& d, Index n) {
  const Index m = d.log_between(2, 16), other = d.log_between(1, 20);
  const Index width = d.log_between(2 * std::max(m, other) + 2, 100);
  const auto few = static_cast<Index>(count(n) * d.uniform(0.05, 0.35));
  cloud x = measured(d, factors(d, n, m), width);
  x.topRows(few) = plus_row(measured(d, factors(d, n, other), width).topRows(few),
                            d.normals(1, width) * d.uniform(0, 2));
  return {m, x + d.normals(n, width) * (d.chance(0.5) ? 0 : d.log_uniform(0.01, 0.2))};
}

/// Each row uses a few of a small dictionary's atoms.
inline sample sparse_rows(dice& d, Index n) {
  const Index m = d.log_between(2, 6), atoms = m + d.log_between(1, 5);
  cloud x = cloud::Zero(n, atoms);
  for (auto row : x.rowwise())
    for (const auto atom :
         d.source.choose(static_cast<std::size_t>(m), static_cast<std::size_t>(atoms)))
      row(atom) = d.normal();
  return {m, mixed(d, x, d.log_between(atoms, 60))};
}

inline sample endless(dice& d, Index n) {
  const Index width = d.log_between(130, 400);
  if (d.chance(0.3)) {
    const cloud effect = d.uniform(0.4, 1) * standardized(nested_clusters(d, n, width));
    return {bottomless, counted(d, effect, false, 30)};
  }
  cloud x =
      standardized(d.chance(0.65) ? bags_of_words(d, n, width) : nested_clusters(d, n, width));
  if (d.chance(0.6)) x = as_stored(d, deep_network(d, x, width, d.log_between(1, 3)));
  return {bottomless, d.chance(0.2) ? leading(x, d.log_between(30, 100)) : x};
}

inline sample textbook(dice& d, Index /*n*/) {
  const part from = d.pick<part>(
      {{70, part::general}, {14, part::uneven_noise}, {7, part::flat}, {8, part::algebraic}});
  const std::uint64_t seed = d.source.bits();
  return draw_sample(from, seed, 0);
}

using world_family = sample (*)(dice&, Index);

/// The streams are apart from those of `draw_sample`.
inline dice world_dice(std::uint64_t seed, std::uint64_t part, std::uint64_t number) {
  return {random_source(seed, (8 + part) << 32U | number)};
}

inline sample draw_world_sample(std::uint64_t seed, std::uint64_t number) {
  dice d = world_dice(seed, 0, number);
  const Index n = d.pick<Index>({{1, d.log_between(70, 400)},
                                 {4, d.log_between(400, 1500)},
                                 {3, d.log_between(1500, 3300)},
                                 {0.2, d.log_between(3300, 10'000)}});
  return d.pick<world_family>({{40, textbook},
                               {17, activations},
                               {9, images},
                               {8, counts},
                               {10, thick_noise},
                               {8, table},
                               {1.5, trajectory},
                               {1, two_parts},
                               {0.5, sparse_rows},
                               {5, endless}})(d, n);
}

}  // namespace prior
