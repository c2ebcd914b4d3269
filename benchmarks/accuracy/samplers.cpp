// The library's manifolds, as C functions for accuracy.py.

#include <algorithm>
#include <graphdim/manifolds/paper.hpp>
#include <graphdim/manifolds/standard.hpp>
#include <string>

namespace {

struct drawn {
  std::string name;
  std::size_t dimension = 0;
  graphdim::matrix<double> points;
};

drawn draw(const auto& manifolds, std::size_t which, std::size_t rows, std::size_t seed) {
  const auto& manifold = manifolds[which];
  return {std::string(manifold.name), static_cast<std::size_t>(manifold.dimension),
          manifold.sample(rows, seed)};
}

}  // namespace

extern "C" {

using receiver = void (*)(const char* name, std::size_t dimension, const double* points,
                          std::size_t columns);

/// Hands a sample of one of the 24 standard manifolds, or of the paper's 8, to `receive`.
void sample(bool from_paper, std::size_t which, std::size_t rows, std::size_t seed,
            receiver receive) {
  const drawn result = from_paper ? draw(graphdim::paper_manifolds(), which, rows, seed)
                                  : draw(graphdim::standard_manifolds(), which, rows, seed);
  receive(result.name.c_str(), result.dimension, result.points.data(), result.points.columns());
}
}
