#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <graphdim/estimators/default/features.hpp>
#include <graphdim/estimators/default/tables.hpp>
#include <graphdim/detail/linalg/products.hpp>
#include <span>
#include <utility>
#include <vector>

// The small networks that stand in for eq. 11's densities. tools/calibrate/default/fit.py fits
// them, and its `forward` is the same computation.

namespace graphdim::detail::joint {

/// Takes numbers from the front of a generated table.
class table_reader {
 public:
  explicit table_reader(std::span<const std::int16_t> table) : left_(table) {}

  bool done() const { return left_.empty(); }
  std::size_t size() { return static_cast<std::size_t>(take()); }
  float number() { return tables::step * static_cast<float>(take()); }

 private:
  std::int16_t take() { return std::exchange(left_, left_.subspan(1)).front(); }

  std::span<const std::int16_t> left_;
};

/// Reads one affine layer and applies it to each row.
inline matrix<float> apply_layer(table_reader& table, const matrix<float>& inputs,
                                 const run_options& run) {
  const std::size_t width = table.size();
  matrix<float> weights(table.size(), width);
  for (float& weight : weights.values()) weight = table.number();
  matrix<float> outputs = row_products(inputs.view(), weights.view(), run);
  for (std::size_t c = 0; c < outputs.columns(); ++c) {
    const float bias = table.number();
    for (std::size_t i = 0; i < outputs.rows(); ++i) outputs(i, c) += bias;
  }
  return outputs;
}

inline matrix<float> activate(matrix<float> values) {
  for (float& x : values.values()) x = (x + std::sqrt(x * x + 0.25F)) / 2 - 0.25F;
  return values;
}

/// Reads the features' means and gains, and standardises each list into a row.
inline matrix<float> standardize(table_reader& table, std::span<const feature_list> lists,
                                 std::size_t spare_columns) {
  const std::size_t width = table.size();
  require(width == lists[0].values.size(), "the default method's tables do not fit its features");
  matrix<float> rows(lists.size(), width + spare_columns);
  for (std::size_t c = 0; c < width; ++c) {
    const float mean = table.number();
    const float gain = table.number();
    for (std::size_t i = 0; i < lists.size(); ++i)
      rows(i, c) = std::clamp((lists[i].values[c] - mean) * gain, -6.0F, 6.0F);
  }
  return rows;
}

/// What the networks say about one candidate dimension.
struct verdict {
  double probability = 0;
  double noisy = 0;      ///< The log odds that there is noise, if this is the dimension.
  double log_noise = 0;  ///< Its size then, over `noise_yardstick`.
};

/// One network: a first guess from the sample's features, then a score for each candidate.
inline std::vector<verdict> judge(table_reader& table, const matrix<float>& sample,
                                  matrix<float> candidates, std::span<const std::size_t> dimensions,
                                  const run_options& run) {
  const auto next = [&](const matrix<float>& inputs) { return apply_layer(table, inputs, run); };
  const matrix<float> context = activate(next(activate(next(sample))));
  const matrix<float> guess = next(context);
  const matrix<float> steer = next(context);
  const std::size_t last = candidates.columns() - 1;
  for (std::size_t i = 0; i < dimensions.size(); ++i) {
    const double z =
        (std::log(real(dimensions[i])) - guess(0, 0) - 2) * std::exp(1.5 - guess(0, 1));
    candidates(i, last - 1) = static_cast<float>(z / std::sqrt(z * z + 4));
    candidates(i, last) = static_cast<float>(std::log1p(z * z / 4) / 2);
  }
  matrix<float> hidden = next(candidates);
  for (std::size_t i = 0; i < hidden.rows(); ++i)
    for (std::size_t c = 0; c < hidden.columns(); ++c) hidden(i, c) += steer(0, c);
  const matrix<float> out = next(activate(next(activate(std::move(hidden)))));

  std::vector<double> scores(out.rows());
  for (std::size_t i = 0; i < out.rows(); ++i) scores[i] = 3.0 * (out(i, 0) - candidates(i, last));
  const double best = std::ranges::max(scores);
  double total = 0;
  for (double& score : scores) total += score = std::exp(score - best);
  std::vector<verdict> verdicts(out.rows());
  for (std::size_t i = 0; i < out.rows(); ++i)
    verdicts[i] = {scores[i] / total, out(i, 1), out(i, 2)};
  return verdicts;
}

/// How badly an autoencoder of the simulated samples rebuilds this one. 1% of them exceed 1.
inline double measure_novelty(const matrix<float>& sample, const run_options& run) {
  table_reader table(tables::novelty);
  const auto next = [&](const matrix<float>& inputs) { return apply_layer(table, inputs, run); };
  const matrix<float> rebuilt = next(activate(next(next(activate(next(sample))))));
  double sum = 0;
  for (std::size_t c = 0; c < sample.columns(); ++c)
    sum += std::pow(rebuilt(0, c) - sample(0, c), 2);
  return sum / real(sample.columns()) / tables::novelty_limit;
}

struct judgement {
  std::vector<verdict> verdicts;  ///< For each candidate, the mean over the networks.
  double novelty = 0;
};

inline judgement judge(const features& input, const run_options& caller) {
  const run_options run = nested(caller, 0);
  table_reader scaling(tables::scaling);
  const matrix<float> sample = standardize(scaling, {&input.sample, 1}, 0);
  const matrix<float> candidates = standardize(scaling, input.candidates, 2);
  judgement result{std::vector<verdict>(input.dimensions.size()), measure_novelty(sample, run)};
  for (table_reader table(tables::classifiers); !table.done();) {
    const std::vector<verdict> verdicts = judge(table, sample, candidates, input.dimensions, run);
    for (std::size_t i = 0; i < verdicts.size(); ++i) {
      result.verdicts[i].probability += verdicts[i].probability / tables::networks;
      result.verdicts[i].noisy += verdicts[i].noisy / tables::networks;
      result.verdicts[i].log_noise += verdicts[i].log_noise / tables::networks;
    }
  }
  return result;
}

}  // namespace graphdim::detail::joint
