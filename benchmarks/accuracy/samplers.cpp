// The library's manifolds, as a C function for accuracy.py.

#include <graphdim/manifolds/paper.hpp>
#include <graphdim/manifolds/standard.hpp>

using receiver = void (*)(const char* name, std::size_t dimension, const double* points,
                          std::size_t columns);

/// Hands a sample of one of the 24 standard manifolds, or of the paper's 8, to `receive`.
extern "C" void sample(bool from_paper, std::size_t which, std::size_t rows, std::size_t seed,
                       receiver receive) {
  const auto shape =
      (from_paper ? graphdim::paper_manifolds() : graphdim::standard_manifolds()).at(which);
  const auto points = shape.sample(rows, seed);
  receive(shape.name.c_str(), shape.dimension, points.data(), points.columns());
}
