#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <graphdim/estimators/default/features.hpp>
#include <string_view>

#include "algebraic.hpp"
#include "flaws.hpp"
#include "latent.hpp"
#include "maps.hpp"

namespace prior {

/// `kinds` chooses the families, and `d` their parameters and points. With `thin`, some
/// directions may be far thinner than others.
inline cloud connected_manifold(dice kinds, dice& d, Index n, Index m, bool thin) {
  const float detail = m == 1 ? count(n) : std::pow(count(n), 1 / count(m));
  const latent_family latent = pick_latent(kinds, n, m);
  cloud x = latent(d, n, m);
  if (latent == evenly_spaced && kinds.chance(0.25)) return standardized(x);  // keeps its ties
  if (kinds.chance(0.3)) x = standardized(stretched(d, x, thin && kinds.chance(0.2)));
  x = pick_map(kinds, x, m)(d, x, detail);
  if (x.cols() <= 40 && kinds.chance(0.2)) {
    const auto gentle =
        kinds.pick<map_family>({{3, few_inputs}, {1, graph_of_function}, {1, network}});
    x = gentle(d, standardized(x) * d.uniform(0.3, 0.8), 1);
  }
  if (x.cols() > 2 * m + 1 && kinds.chance(0.06))
    x = unit_rows(plus_row(standardized(x), d.normals(1, x.cols())));
  if (kinds.chance(0.16)) x = stretched(d, x, thin && kinds.chance(0.6));
  if (kinds.chance(0.12)) x = mixed(d, x, x.cols() + d.log_between(1, x.cols() + 20));
  return standardized(x);
}

/// A few settings swept in steps and seen through a rough map, as in a series of photographs.
inline cloud swept_manifold(dice kinds, dice& d, Index n, Index m) {
  const float detail = std::pow(count(n), 1 / count(m));
  const cloud settings = kinds.chance(m == 1 ? 0.8 : 0.4) ? evenly_spaced(d, n, m) : cube(d, n, m);
  return standardized(rough_waves(d, stretched(d, settings, false), detail * d.uniform(1, 2.5)));
}

/// One manifold, or several of the same families and dimension, each placed at random.
inline cloud manifold(dice& d, Index n, Index m, bool thin) {
  const dice kinds{random_source(d.source.bits())};
  const bool swept = m <= 4 && d.chance(0.08);
  const auto draw_piece = [&](Index rows) {
    return swept ? swept_manifold(kinds, d, rows, m) : connected_manifold(kinds, d, rows, m, thin);
  };
  const bool divided = n >= 60 && d.chance(swept ? 0.5 : 0.13);
  const Index parts = divided ? d.log_between(2, std::min<Index>(n / 30, m <= 4 ? 40 : 8)) : 1;
  if (parts == 1) return draw_piece(n);
  const float apart = d.log_uniform(0.5, 20), variety = d.uniform(0, 0.8);
  const Index spare = d.chance(0.5) ? 0 : d.log_between(1, 60);
  cloud x(n, 0);
  for (Index part = 0; part < parts; ++part) {
    const Index first = part * n / parts, rows = (part + 1) * n / parts - first;
    const cloud piece = draw_piece(rows) * std::exp(d.normal(variety));
    if (part == 0) x = cloud::Zero(n, piece.cols() + spare);
    const bool as_drawn = piece.cols() == x.cols();
    x.middleRows(first, rows) =
        plus_row(as_drawn ? piece : mixed(d, piece, x.cols()), apart * d.normals(1, x.cols()));
  }
  return x;
}

/// A linear image of independent factors.
inline cloud flat_manifold(dice& d, Index n, Index m) {
  cloud x = d.pick<latent_family>(
      {{4, gaussian}, {3, cube}, {1, skewed}, {1, mixture}, {1, heavy_tailed}})(d, n, m);
  const bool stretch = d.chance(0.5);
  if (stretch) x = stretched(d, x, d.chance(0.6));
  if (!stretch || d.chance(0.3))
    x = mixed(d, x, m + d.log_between(1, std::min<Index>(4 * m, 300)) - 1);
  return standardized(x);
}

/// The prior is four parts, each simulated on its own.
enum class part { general, uneven_noise, flat, algebraic };

constexpr std::array<std::string_view, 4> option_names(part /*value*/) {
  return {"general", "uneven-noise", "flat", "algebraic"};
}

inline sample clean_sample(part from, dice& d, Index n, Index m, bool noisy) {
  if (from == part::flat) return {m, flat_manifold(d, n, m)};
  // A direction thinner than the noise cannot be seen, and would teach the networks to guess high.
  if (from != part::algebraic) return {m, manifold(d, n, m, !noisy || d.chance(0.15))};
  sample drawn = algebraic_manifold(d, n, d.log_between(3, 50));
  if (d.chance(0.2)) drawn.points = stretched(d, drawn.points, false);
  if (d.chance(0.1)) drawn.points = mixed(d, drawn.points, 2 * drawn.points.cols());
  return drawn;
}

inline sample draw_sample(part from, std::uint64_t seed, std::uint64_t number) {
  namespace joint = graphdim::detail::joint;
  dice d{random_source(seed, static_cast<std::uint64_t>(from) << 32U | number)};
  const Index m = d.chance(from == part::flat ? 0.5 : 0.87)
                      ? d.log_between(1, 36)
                      : d.log_between(20, joint::max_dimension);
  // Large samples are slow to measure, above all in high dimensions, so they are rarer.
  const Index n = d.pick<Index>(
      {{2, d.log_between(joint::min_points, 200)},
       {6.5, d.log_between(200, 3200)},
       {m <= 36 ? 1.0 : 0.5, std::min<Index>(d.log_between(3200, 14'000), joint::max_points)}});
  const bool noisy = from == part::uneven_noise ||
                     (from != part::flat && d.chance(from == part::general ? 0.36 : 0.5));
  sample drawn = clean_sample(from, d, n, m, noisy);
  if (noisy)
    drawn.noise = (from == part::uneven_noise ? add_uneven_noise : add_noise)(d, drawn.points);
  if (d.chance(0.05)) drawn.noise = std::hypot(drawn.noise, round_off(d, drawn.points));
  if (d.chance(0.04)) add_outliers(d, drawn.points);
  if (d.chance(0.03)) add_near_duplicates(d, drawn.points);
  return drawn;
}

}  // namespace prior
