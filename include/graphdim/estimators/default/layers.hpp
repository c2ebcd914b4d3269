#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/error.hpp>
#include <graphdim/detail/linalg/products.hpp>
#include <graphdim/points/matrix.hpp>
#include <span>
#include <utility>
#include <vector>

// The parts that the default method's networks are made of. tools/calibrate/default/layers.py has
// the same parts, and writes the tables that are read here.

namespace graphdim::detail::joint {

/// Inputs of a network.
struct feature_list {
  std::vector<float> values;

  void add(auto... more) { (values.push_back(static_cast<float>(more)), ...); }
};

/// An affine map of each row.
struct dense_layer {
  matrix<float> weights;  ///< A row for each output.
  std::vector<float> biases;

  matrix<float> operator()(const matrix<float>& inputs, const run_options& run) const {
    matrix<float> outputs = row_products(inputs.view(), weights.view(), run);
    for (std::size_t i = 0; i < outputs.rows(); ++i)
      for (std::size_t c = 0; c < biases.size(); ++c) outputs(i, c) += biases[c];
    return outputs;
  }
};

/// Brings each feature to mean 0 and variance 1 over the simulations.
struct feature_scaling {
  std::vector<float> means, gains;

  /// A row for each list, with `spare_columns` of zeros at its end.
  matrix<float> operator()(std::span<const feature_list> lists,
                           std::size_t spare_columns = 0) const {
    constexpr float most_deviations = 6;
    matrix<float> rows(lists.size(), means.size() + spare_columns);
    for (std::size_t i = 0; i < lists.size(); ++i) {
      require<error>(lists[i].values.size() == means.size(),
                     "the default method's tables do not fit its features");
      for (std::size_t c = 0; c < means.size(); ++c) {
        const float deviations = (lists[i].values[c] - means[c]) * gains[c];
        rows(i, c) = std::clamp(deviations, -most_deviations, most_deviations);
      }
    }
    return rows;
  }
};

/// Takes layers from the front of a generated table.
class table_reader {
 public:
  explicit table_reader(std::span<const std::int16_t> table) : left_(table) {}

  bool done() const { return left_.empty(); }

  /// The number of inputs and of outputs, the weights by output, and the biases.
  dense_layer layer() {
    const std::size_t inputs = size();
    const std::size_t outputs = size();
    dense_layer read{{outputs, inputs}, std::vector<float>(outputs)};
    for (float& weight : read.weights.values()) weight = number();
    for (float& bias : read.biases) bias = number();
    return read;
  }

  /// The number of features, and each one's mean and gain.
  feature_scaling scaling() {
    feature_scaling read;
    for (std::size_t left = size(); left > 0; --left) {
      read.means.push_back(number());
      read.gains.push_back(number());
    }
    return read;
  }

 private:
  static constexpr float step = 0x1p-10F;

  std::int16_t take() { return std::exchange(left_, left_.subspan(1)).front(); }
  std::size_t size() { return static_cast<std::size_t>(take()); }
  float number() { return step * static_cast<float>(take()); }

  std::span<const std::int16_t> left_;
};

/// A smooth rectifier that needs no exponential.
inline matrix<float> activate(matrix<float> values) {
  for (float& x : values.values()) x = (x + std::sqrt(x * x + 0.25F)) / 2 - 0.25F;
  return values;
}

inline matrix<float> plus_row(matrix<float> values, std::span<const float> row) {
  for (std::size_t i = 0; i < values.rows(); ++i)
    for (std::size_t c = 0; c < row.size(); ++c) values(i, c) += row[c];
  return values;
}

/// Probabilities in proportion to the exponentials of the scores.
inline std::vector<double> softmax(std::vector<double> scores) {
  const double best = std::ranges::max(scores);
  double total = 0;
  for (double& score : scores) total += score = std::exp(score - best);
  for (double& score : scores) score /= total;
  return scores;
}

/// A network's first guess at the logarithm of the dimension, before it looks at any candidate.
class first_guess {
 public:
  /// The columns that `place` fills.
  static constexpr std::size_t columns = 2;

  /// The offsets make outputs of 0 a sensible guess, which is where fitting starts.
  explicit first_guess(std::span<const float> outputs)
      : center_(outputs[0] + 2.0), width_(std::exp(outputs[1] - 1.5)) {}

  /// Writes on which side of the guess each candidate lies, and how far, into its last columns.
  void place(std::span<const std::size_t> dimensions, matrix<float>& candidates) const {
    for (std::size_t i = 0; i < dimensions.size(); ++i) {
      const double z = widths_away(dimensions[i]);
      const std::span<float> last = candidates.row(i).last(columns);
      last[0] = static_cast<float>(z / std::sqrt(z * z + 4));
      last[1] = static_cast<float>(distance(dimensions[i]));
    }
  }

  /// The log probability of a candidate, up to a constant: a Student t about the guess, corrected
  /// by the network's output for that candidate.
  double score(std::size_t dimension, double output) const {
    return 3 * (output - distance(dimension));
  }

 private:
  double widths_away(std::size_t dimension) const {
    return (std::log(real(dimension)) - center_) / width_;
  }
  double distance(std::size_t dimension) const {
    return std::log1p(std::pow(widths_away(dimension), 2) / 4) / 2;
  }

  double center_, width_;
};

}  // namespace graphdim::detail::joint
