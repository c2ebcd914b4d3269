// Times TwoNN from an array in memory to the estimate, for compare.py:
//
//     benchmark_metrics INPUT ROWS COLUMNS < raw float64
//
// Prints the seconds and the estimate.

#include <chrono>
#include <cstdio>
#include <graphdim/estimators/twonn.hpp>
#include <graphdim/inputs/cosine.hpp>
#include <graphdim/inputs/distance_matrix.hpp>
#include <graphdim/inputs/norms.hpp>
#include <graphdim/inputs/periodic.hpp>
#include <string>

using namespace graphdim;

static dataset prepare(const std::string& input, const matrix<double>& values) {
  if (input == "cosine") return with_cosine_distance(values);
  if (input == "manhattan") return with_manhattan_distance(values);
  if (input == "chebyshev") return with_chebyshev_distance(values);
  if (input == "periodic") return with_periods(values, {1});
  return from_distance_matrix(values);
}

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  matrix<double> values(std::stoul(argv[2]), std::stoul(argv[3]));
  const std::size_t count = values.values().size();
  if (std::fread(values.data(), sizeof(double), count, stdin) != count) return 1;

  const auto start = std::chrono::steady_clock::now();
  const double value = twonn(prepare(argv[1], values)).value;
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  std::printf("%.6f %.9f\n", taken.count(), value);
}
