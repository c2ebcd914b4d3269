#pragma once

#include <Eigen/Core>
#include <cmath>
#include <graphdim/core/random.hpp>
#include <initializer_list>
#include <numbers>

namespace prior {

using Eigen::Index;
using graphdim::random_source;

/// Rows are points. Float, because Eigen vectorises its sines.
using cloud = Eigen::ArrayXXf;
using column = Eigen::ArrayXf;

inline constexpr float turn = 2 * std::numbers::pi_v<float>;

/// Random draws in the types that clouds use.
struct dice {
  random_source source;

  float uniform(double low, double high) { return static_cast<float>(source.uniform(low, high)); }
  float log_uniform(double low, double high) {
    return static_cast<float>(source.log_uniform(low, high));
  }
  float normal(double sd = 1) { return static_cast<float>(sd * source.normal()); }
  float gamma(double shape) { return static_cast<float>(source.gamma(shape)); }
  bool chance(double probability) { return source.chance(probability); }
  Index below(Index count) {
    return static_cast<Index>(source.below(static_cast<std::size_t>(count)));
  }
  /// From `low` to `high` inclusive, small values more often.
  Index log_between(Index low, Index high) {
    return static_cast<Index>(
        source.log_uniform(static_cast<double>(low), static_cast<double>(high + 1)));
  }

  cloud fill(Index rows, Index columns, const auto& draw) {
    cloud values(rows, columns);
    for (float& x : values.reshaped()) x = draw();
    return values;
  }
  cloud normals(Index rows, Index columns) {
    return fill(rows, columns, [&] { return normal(); });
  }
  cloud uniforms(Index rows, Index columns, double low, double high) {
    return fill(rows, columns, [&] { return uniform(low, high); });
  }

  /// One of the options, each with its weight.
  template <class Option>
  Option pick(std::initializer_list<std::pair<double, Option>> options) {
    double total = 0;
    for (const auto& option : options) total += option.first;
    double left = source.uniform(0, total);
    for (const auto& [weight, option] : options) {
      left -= weight;
      if (left < 0) return option;
    }
    return options.begin()->second;
  }
};

inline float count(Index n) { return static_cast<float>(n); }

inline cloud beside(const cloud& left, const cloud& right) {
  cloud both(left.rows(), left.cols() + right.cols());
  both.leftCols(left.cols()) = left;
  both.rightCols(right.cols()) = right;
  return both;
}

/// Centred, with a mean squared coordinate of 1.
inline cloud standardized(cloud x) {
  x.rowwise() -= x.colwise().mean().eval();
  return x / std::sqrt(x.square().mean());
}

/// Random linear combinations of the columns, each about as wide as one column.
inline cloud mixed(dice& d, const cloud& x, Index width) {
  return (x.matrix() * d.normals(x.cols(), width).matrix()).array() / std::sqrt(count(x.cols()));
}

inline cloud plus_row(const cloud& x, const cloud& row) { return x.rowwise() + row.row(0); }
inline cloud times_row(const cloud& x, const cloud& row) { return x.rowwise() * row.row(0); }
inline column row_sums(const cloud& x) { return x.rowwise().sum(); }
inline cloud unit_rows(const cloud& x) { return x.colwise() / row_sums(x.square()).sqrt().eval(); }

}  // namespace prior
