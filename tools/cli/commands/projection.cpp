#include "commands/projection.hpp"

#include <algorithm>
#include <cmath>
#include <graphdim/detail/linalg/symmetric_eigen.hpp>

namespace graphdim::cli {

// Landmark multidimensional scaling (de Silva and Tenenbaum, 2004). The points are in random
// order, so the first ones serve as landmarks.
std::vector<std::array<double, 2>> project(const dataset& data, std::size_t count) {
  const auto landmarks = static_cast<Eigen::Index>(std::min<std::size_t>(data.size(), 200));
  const auto squares_from = [&](std::size_t point) {
    Eigen::VectorXd squares(landmarks);
    for (Eigen::Index j = 0; j < landmarks; ++j)
      squares[j] = std::pow(data.distance(point, static_cast<std::size_t>(j)), 2);
    return squares;
  };
  Eigen::MatrixXd products(landmarks, landmarks);
  for (Eigen::Index i = 0; i < landmarks; ++i)
    products.col(i) = squares_from(static_cast<std::size_t>(i));
  const Eigen::VectorXd means = products.rowwise().mean();
  const double overall = means.mean();
  for (Eigen::Index i = 0; i < landmarks; ++i)
    for (Eigen::Index j = 0; j < landmarks; ++j)
      products(j, i) = (means[i] + means[j] - overall - products(j, i)) / 2;
  const auto [values, vectors] = detail::symmetric_eigen(products, true);

  std::vector<std::array<double, 2>> places(std::min(count, data.size()));
  for (std::size_t i = 0; i < places.size(); ++i) {
    const Eigen::VectorXd offsets = means - squares_from(i);
    for (Eigen::Index axis = 0; axis < 2; ++axis) {
      if (values[axis] <= 1e-10 * values[0]) continue;  // points on a line
      places[i][static_cast<std::size_t>(axis)] =
          vectors.col(axis).dot(offsets) / (2 * std::sqrt(values[axis]));
    }
  }
  return places;
}

}  // namespace graphdim::cli
