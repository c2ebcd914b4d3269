// The default method, as a C function for the scripts beside it.

#include <graphdim/estimators/estimate.hpp>

/// Writes the value and the two ends of the interval.
extern "C" void estimate(const double* points, std::size_t rows, std::size_t columns, int threads,
                         unsigned seed, double* answer) {
  const auto result = graphdim::estimate(graphdim::matrix_view(points, rows, columns), {},
                                         {.threads = threads, .seed = seed});
  answer[0] = result.value;
  answer[1] = result.interval->low;
  answer[2] = result.interval->high;
}
