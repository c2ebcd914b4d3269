// Regenerates the classifiers' built-in calibration:
//
//     calibrate_classifier simulate [SEED] > cubes.txt
//     calibrate_classifier fit < cubes.txt >
//     include/graphdim/estimators/calibration/cube_models.hpp

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cmath>
#include <graphdim/core/parallel.hpp>
#include <graphdim/estimators/calibration/calibration.hpp>
#include <graphdim/estimators/calibration/surface.hpp>
#include <graphdim/statistics/summaries.hpp>
#include <iomanip>
#include <iostream>
#include <string>
#include <vector>

namespace {

using namespace graphdim;
using detail::cube_model;

struct named_statistic {
  const char* source;
  graph_statistic statistic;
};

constexpr std::array<named_statistic, 4> statistics{{
    {"reach()", graph_statistic::reach()},
    {"reach(2, 4, graph_direction::directed)",
     graph_statistic::reach(2, 4, graph_direction::directed)},
    {"mst_degree()", graph_statistic::mst_degree()},
    {"mutual_neighbors()", graph_statistic::mutual_neighbors()},
}};

/// One statistic on the samples of one dimension and size.
struct cell {
  double dimension = 0, points = 0, repeats = 0, mean = 0, variance = 0;
};

void simulate_cell(int dimension, std::size_t points, std::uint64_t seed) {
  // About equally many points in every cell, so that each mean is as precise as the next.
  const std::size_t total = dimension == 1 ? 1'048'576 : 262'144;
  const std::size_t repeats = std::min<std::size_t>(total / points, 1000);
  matrix<double> values(statistics.size(), repeats);
  const std::uint64_t cell_seed = random_source(seed, points * 64 + std::size_t(dimension)).bits();
  for (std::size_t repeat = 0; repeat < repeats; ++repeat) {
    const run_options run{.threads = 1, .seed = cell_seed + repeat};
    const dataset data(sample_cube(points, std::size_t(dimension), run.seed), run);
    data.neighbors(6, run);
    for (std::size_t s = 0; s < statistics.size(); ++s)
      values(s, repeat) = measure(data, statistics[s].statistic, run);
  }
  for (std::size_t s = 0; s < statistics.size(); ++s) {
    const calibrated_dimension found = detail::summarize_samples(dimension, values.row(s));
    std::cout << s << ' ' << dimension << ' ' << points << ' ' << repeats << ' ' << found.mean
              << ' ' << found.deviation * found.deviation << '\n';
  }
}

void simulate(std::uint64_t seed) {
  std::vector<std::size_t> sizes{detail::smallest_builtin_sample, 43};
  for (std::size_t n = 64; n <= detail::largest_builtin_sample; n *= 2) sizes.push_back(n);
  for (const std::size_t points : sizes)
    for (const int dimension : {1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 18, 22, 27, 33, 40})
      simulate_cell(dimension, points, seed);
}

/// Weighted least squares. Returns the covariance of the coefficients.
template <class Surface>
Eigen::MatrixXd fit(Surface& surface, const std::vector<cell>& cells, auto target, auto weight) {
  const auto size = static_cast<Eigen::Index>(surface.coefficients.size());
  Eigen::MatrixXd normal = Eigen::MatrixXd::Zero(size, size);
  Eigen::VectorXd right = Eigen::VectorXd::Zero(size);
  for (const cell& c : cells) {
    const Eigen::VectorXd basis =
        Eigen::VectorXd::Map(Surface::basis(c.dimension, c.points).data(), size);
    normal += weight(c) * basis * basis.transpose();
    right += weight(c) * target(c) * basis;
  }
  Eigen::MatrixXd covariance = normal.ldlt().solve(Eigen::MatrixXd::Identity(size, size));
  Eigen::VectorXd::Map(surface.coefficients.data(), size) = covariance * right;
  return covariance;
}

void fit_line(cube_model& model, const std::vector<cell>& cells) {
  double total = 0, x = 0, y = 0, xx = 0, xy = 0, squares = 0, freedom = 0;
  for (const cell& c : cells) {
    const double weight = c.repeats * c.points;
    total += weight;
    x += weight / c.points;
    y += weight * c.mean;
    xx += weight / (c.points * c.points);
    xy += weight * c.mean / c.points;
    if (c.points < 100) continue;  // the variance is its limit's from there on
    squares += (c.repeats - 1) * c.variance * c.points;
    freedom += c.repeats - 1;
  }
  model.line_ends = (total * xy - x * y) / (total * xx - x * x);
  model.line_limit = (y - model.line_ends * x) / total;
  model.line_variance = squares / freedom < 1e-12 ? 0 : squares / freedom;
}

void fit_surfaces(cube_model& model, const std::vector<cell>& cells) {
  // Sample variances are gamma distributed: Fisher scoring, since a logarithm would bias the few.
  const auto freedom = [](const cell& c) { return std::min(c.repeats - 1, 500.0); };
  fit(
      model.log_variance, cells,
      [](const cell& c) { return std::log(c.variance * c.points + 0.01); }, freedom);
  for (int round = 0; round < 30; ++round) {
    const auto last = model.log_variance;
    const auto score = [&](const cell& c) {
      const double expected = last(c.dimension, c.points);
      return expected + c.variance * c.points / std::exp(expected) - 1;
    };
    fit(model.log_variance, cells, score, freedom);
  }
  const auto variance = [&](const cell& c) {
    return std::exp(model.log_variance(c.dimension, c.points)) / c.points;
  };
  // Means of many small samples are more precise than they need to be: do not let them rule.
  const auto precision = [&](const cell& c) { return std::min(c.repeats, 400.0) / variance(c); };
  const Eigen::MatrixXd covariance =
      fit(model.mean, cells, [](const cell& c) { return c.mean; }, precision);

  const auto log_fit_variance = [&](const cell& c) {
    const auto terms = model.mean.basis(c.dimension, c.points);
    const Eigen::VectorXd basis = Eigen::VectorXd::Map(terms.data(), covariance.rows());
    return std::log(basis.dot(covariance * basis) / variance(c));
  };
  fit(model.log_fit_variance, cells, log_fit_variance, [](const cell&) { return 1.0; });

  double misfit = 0;
  for (const cell& c : cells)
    misfit += precision(c) * std::pow(c.mean - model.mean(c.dimension, c.points), 2);
  std::cerr << model.statistic.name() << ": chi-square " << misfit << " on "
            << cells.size() - model.mean.coefficients.size() << " degrees of freedom\n";
}

void print(const auto& surface) {
  std::cout << "{{";
  for (const double& x : surface.coefficients)
    std::cout << x << (&x == &surface.coefficients.back() ? "" : ", ");
  std::cout << "}},\n";
}

void fit_all() {
  std::array<std::vector<cell>, statistics.size()> lines;
  std::array<std::vector<cell>, statistics.size()> cubes;
  std::size_t s = 0;
  for (cell c; std::cin >> s >> c.dimension >> c.points >> c.repeats >> c.mean >> c.variance;)
    (c.dimension == 1 ? lines : cubes).at(s).push_back(c);

  std::cout << std::setprecision(7)
            << "#pragma once\n\n// Written by tools/calibrate/classifier.cpp. Do not edit.\n\n"
               "#include <array>\n#include <graphdim/estimators/calibration/surface.hpp>\n\n"
               "namespace graphdim::detail {\n\n"
               "inline constexpr auto cube_models = std::to_array<cube_model>({\n";
  for (s = 0; s < statistics.size(); ++s) {
    cube_model model{};
    model.statistic = statistics[s].statistic;
    fit_line(model, lines[s]);
    fit_surfaces(model, cubes[s]);
    std::cout << "{graph_statistic::" << statistics[s].source << ", " << model.line_limit << ", "
              << model.line_ends << ", " << model.line_variance << ",\n";
    print(model.mean);
    print(model.log_variance);
    print(model.log_fit_variance);
    std::cout << "},\n";
  }
  std::cout << "});\n\n}  // namespace graphdim::detail\n";
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  std::cout << std::setprecision(12);
  if (!words.empty() && words[0] == "simulate") {
    simulate(words.size() > 1 ? std::stoull(words[1]) : 2013);
  } else if (words == std::vector<std::string>{"fit"}) {
    fit_all();
  } else {
    std::cerr << "usage: calibrate_classifier simulate [SEED] | fit\n";
    return 2;
  }
}
