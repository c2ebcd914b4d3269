// Measures how often the classifiers say that points do not fit their calibration, when they are
// right and when they are wrong, and prints Markdown. The cap at the number of columns is off,
// since it would hide most errors on these clouds.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <functional>
#include <graphdim/estimators/classifier.hpp>
#include <graphdim/manifolds/catalog.hpp>
#include <vector>

namespace {

using namespace graphdim;
using sampler = std::function<matrix<double>(std::size_t, std::size_t, std::uint64_t)>;

std::vector<manifold> in_several_dimensions(const std::vector<sampler>& samplers) {
  std::vector<manifold> clouds;
  for (const sampler& sample : samplers) {
    for (const std::size_t d : {2U, 4U, 6U, 9U, 12U, 18U})
      clouds.push_back(
          {"", d, [=](std::size_t rows, std::uint64_t seed) { return sample(rows, d, seed); }});
  }
  return clouds;
}

/// Standard normal points, with each row passed through `change(random, row)`.
sampler reshaped(const auto& change) {
  return [=](std::size_t rows, std::size_t dimension, std::uint64_t seed) {
    matrix<double> points = sample_gaussian(rows, dimension, seed);
    random_source random(seed, 1);
    for (std::size_t i = 0; i < rows; ++i) change(random, points.row(i));
    return points;
  };
}

void student_3(random_source& random, std::span<double> row) {
  const double scale = std::sqrt(1.5 / random.gamma(1.5));
  for (double& x : row) x *= scale;
}

void laplace(random_source& random, std::span<double> row) {
  for (double& x : row) x = std::copysign(random.exponential(), x);
}

void log_normal(random_source& /*random*/, std::span<double> row) {
  for (double& x : row) x = std::exp(x);
}

void exponential(random_source& random, std::span<double> row) {
  for (double& x : row) x = random.exponential();
}

void three_clusters(random_source& random, std::span<double> row) {
  const auto cluster = static_cast<double>(random.below(3));
  for (double& x : row) x *= 1 + cluster;
  row[0] += 10 * cluster;
}

void logistic(random_source& random, std::span<double> row) {
  for (double& x : row) {
    const double u = random.uniform();
    x = std::log(u / (1 - u));
  }
}

void triangular(random_source& random, std::span<double> row) {
  for (double& x : row) x = std::sqrt(random.uniform());
}

void elongated(random_source& /*random*/, std::span<double> row) {
  for (std::size_t c = 0; c < row.size(); ++c) row[c] /= std::sqrt(static_cast<double>(c + 1));
}

struct tally {
  int answers = 0;
  int warned = 0;

  void print() const {
    if (answers == 0) std::printf(" none |");
    if (answers > 0) std::printf(" %.1f%% of %d |", 100.0 * warned / answers, answers);
  }
};

void print_row(const char* name, const std::vector<manifold>& clouds) {
  constexpr std::array<std::size_t, 3> sizes{300, 1000, 5000};
  constexpr std::uint64_t first_seed = 1000;
  tally right;
  std::array<tally, sizes.size()> wrong{};
  for (const manifold& cloud : clouds) {
    for (std::size_t trial = 0; trial < 10 * sizes.size(); ++trial) {
      const std::size_t size = trial % sizes.size();
      const dataset data(cloud.sample(sizes[size], first_seed + trial));
      for (const auto& result :
           {reach_classifier(data, {.cap = false}), mst_degree_classifier(data, {.cap = false}),
            mutual_neighbors_classifier(data, {.cap = false})}) {
        const bool holds =
            result.interval && result.interval->contains(static_cast<double>(cloud.dimension));
        tally& count = holds ? right : wrong[size];
        ++count.answers;
        count.warned += std::ranges::any_of(result.notes, [](const note& remark) {
          return remark.code == "poor-fit" || remark.code == "beyond-calibration";
        });
      }
    }
  }
  std::printf("| %s |", name);
  right.print();
  for (const tally& count : wrong) count.print();
  std::printf("\n");
}

}  // namespace

int main() {
  std::printf(
      "| Clouds | Right, yet noted | Wrong and noted, 300 points | 1,000 | 5,000 "
      "|\n|---|--:|--:|--:|--:|\n");
  print_row("Cubes", in_several_dimensions({sample_cube}));
  print_row("The paper's manifolds", paper_manifolds());
  print_row("Spheres", in_several_dimensions({sample_sphere}));
  print_row("Gaussians", in_several_dimensions({sample_gaussian}));
  print_row("Heavy tails: Student's t with 3 degrees, Laplace, log-normal",
            in_several_dimensions({reshaped(student_3), reshaped(laplace), reshaped(log_normal)}));
  print_row("Balls, exponentials, three unequal clusters",
            in_several_dimensions({sample_ball, reshaped(exponential), reshaped(three_clusters)}));
  print_row("Logistic, triangular, elongated Gaussian",
            in_several_dimensions({reshaped(logistic), reshaped(triangular), reshaped(elongated)}));
  print_row("The field's 24 manifolds", standard_manifolds());
}
