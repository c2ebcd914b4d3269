// Prints L2N2's table:
//
//     calibrate_l2n2 [SEED] > include/graphdim/estimators/l2n2/table.hpp

#include <cmath>
#include <cstddef>
#include <cstdio>
#include <graphdim/estimators/l2n2.hpp>
#include <graphdim/manifolds/basic.hpp>
#include <graphdim/statistics/summaries.hpp>
#include <string>
#include <vector>

namespace {

using namespace graphdim;
using detail::mean, detail::real;

constexpr std::size_t largest_dimension = 20;
constexpr std::size_t first_power = 4;
constexpr std::size_t last_power = 15;
/// The points behind each mean, which leave it a standard error of 0.01.
constexpr std::size_t points_in_all = std::size_t{1} << last_power;

double mean_statistic(std::size_t points, std::size_t dimension, random_source& seeds) {
  std::vector<double> means(points_in_all / points);
  for (double& each : means)
    each = mean(
        detail::log_log_ratios(knn_graph(sample_gaussian(points, dimension, seeds.bits()), 2)));
  return mean(means);
}

/// The least-squares line through the mean statistic at each ln d.
void print_line(std::size_t points, random_source& seeds) {
  std::vector<double> x(largest_dimension), y(largest_dimension);
  for (std::size_t i = 0; i < largest_dimension; ++i) {
    x[i] = std::log(real(i + 1));
    y[i] = mean_statistic(points, i + 1, seeds);
  }
  double xy = 0;
  for (std::size_t i = 0; i < x.size(); ++i) xy += (x[i] - mean(x)) * y[i] / real(x.size());
  const double slope = xy / std::pow(detail::spread(x), 2);
  std::printf("    {%.4f, %.4f},  // %zu\n", slope, mean(y) - slope * mean(x), points);
}

}  // namespace

int main(int argc, char** argv) {
  const std::string seed = argc > 1 ? argv[1] : "0";
  std::printf(
      "#pragma once\n\n"
      "// Written by tools/calibrate/l2n2.cpp with seed %s.\n\n"
      "#include <array>\n#include <cstddef>\n\n"
      "namespace graphdim::detail {\n\n"
      "/// The mean of -ln ln(r2 / r1) on a Gaussian of dimension d is `slope` ln d + `offset`.\n"
      "struct l2n2_line {\n  double slope, offset;\n};\n\n"
      "inline constexpr std::size_t l2n2_largest_dimension = %zu;\n"
      "inline constexpr std::size_t l2n2_first_power = %zu;\n\n"
      "/// For each number of points that is a power of two, from the first.\n"
      "inline constexpr std::array<l2n2_line, %zu> l2n2_table{{\n",
      seed.c_str(), largest_dimension, first_power, last_power - first_power + 1);
  random_source seeds(std::stoull(seed));
  for (std::size_t power = first_power; power <= last_power; ++power)
    print_line(std::size_t{1} << power, seeds);
  std::printf("}};\n\n}  // namespace graphdim::detail\n");
}
