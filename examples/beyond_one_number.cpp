// One prepared data set, many questions: by method, over scale, at each point and by group.

#include <graphdim/graphdim.hpp>
#include <iostream>
#include <string>
#include <vector>

int main() {
  auto points = graphdim::sample_cube(3000, 3);
  std::vector<std::string> labels(points.rows(), "solid");
  for (std::size_t i = 0; i < 1000; ++i) {
    points(i, 2) = 2;
    labels[i] = "lid";
  }

  const graphdim::run_options run{.threads = 2, .seed = 7};
  const graphdim::dataset data(points, run);
  data.neighbors(64, run);  // the largest k below: this is the only search of all the points

  std::cout << "TwoNN " << graphdim::twonn(data, {}, run).value << '\n'
            << "MLE   " << graphdim::mle(data, {.k = 30}, run).value << '\n';

  for (const auto& scale : graphdim::dimension_over_scale(data, {}, run).scales)
    std::cout << "at radius " << scale.radius << ": " << scale.value << '\n';

  const auto local = graphdim::local_dimensions(data, {}, run);
  std::cout << "first row " << local.rows.front().dimension << ", last row "
            << local.rows.back().dimension << '\n';

  const auto groups = graphdim::estimate_groups(data, labels, {.equal_size = true}, run);
  for (const auto& group : groups)
    std::cout << group.name << ": " << group.result.value().dimension << '\n';
  return groups[0].result->dimension == 2 && groups[1].result->dimension == 3 ? 0 : 1;
}
