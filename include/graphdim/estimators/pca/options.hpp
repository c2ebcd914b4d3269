#pragma once

#include <array>
#include <cstddef>
#include <graphdim/estimators/detail/search_depth.hpp>
#include <optional>
#include <string_view>

namespace graphdim {

/// How to read a dimension off the eigenvalues of a covariance matrix.
enum class rank_rule {
  fukunaga_olsen,
  variance,
  participation,
  max_gap,
  fan,
  kaiser,
  broken_stick,
  // The rest count the eigenvalues above even, independent noise. See `spectrum` for other noise.
  marchenko_pastur,
  gavish_donoho,
  kritchman_nadler,
  minka,
  parallel,
  denoised
};

constexpr std::array<std::string_view, 13> option_names(rank_rule /*value*/) {
  return {"fukunaga-olsen", "variance",     "participation",    "max-gap",       "fan",
          "kaiser",         "broken-stick", "marchenko-pastur", "gavish-donoho", "kritchman-nadler",
          "minka",          "parallel",     "denoised"};
}

/// How parallel analysis takes the correlations out of the columns.
enum class null_model { permute, flip_signs };

constexpr std::array<std::string_view, 2> option_names(null_model /*value*/) {
  return {"permute", "flip-signs"};
}

struct pca_options {
  rank_rule rule = rank_rule::fukunaga_olsen;
  std::size_t k = 0;  ///< 0 for the whole cloud; else the mean over patches of k neighbours.
  /// `fukunaga_olsen` counts eigenvalues above this share of the largest.
  double threshold = 0.05;
  double share = 0.95;  ///< Of the variance: what `variance` keeps, and `fan` takes for signal.
  double fan_gap = 10;
  double fan_share = 0.8;
  /// Of the noise in a column, for `marchenko_pastur`, `gavish_donoho`, `kritchman_nadler` and
  /// `denoised`. If empty, it is measured on the spectrum.
  std::optional<double> noise_variance{};
  double alpha = 0.05;      ///< The level of `kritchman_nadler`: 0.1, 0.05, 0.01, 0.005 or 0.001.
  std::size_t draws = 100;  ///< This and the next two are those of `parallel`.
  double quantile = 0.95;
  null_model null = null_model::permute;

  void for_each_option(auto visit) {
    visit("rule", rule);
    visit("k", k);
    visit("threshold", threshold);
    visit("share", share);
    visit("fan_gap", fan_gap);
    visit("fan_share", fan_share);
    visit("noise_variance", noise_variance);
    visit("alpha", alpha);
    visit("draws", draws);
    visit("quantile", quantile);
    visit("null", null);
  }
  std::size_t neighbors() const { return k == 0 ? 0 : detail::neighbors_to_search(k); }
};

}  // namespace graphdim
