// Times `neighbor_index` beside a prebuilt nanoflann tree, on one thread and float coordinates.
// Each figure is the median of five interleaved rounds, and nanoflann's is at its best leaf size.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <functional>
#include <graphdim/core/random.hpp>
#include <graphdim/inputs/neighbor_index.hpp>
#include <memory>
#include <nanoflann.hpp>
#include <vector>

namespace {

using namespace graphdim;

/// Gaussian points of some dimension, bent smoothly into the columns if those are more.
matrix<float> cloud(std::size_t rows, std::size_t dimension, std::size_t columns,
                    std::uint64_t seed) {
  random_source fixed(0);
  matrix<double> map(columns, dimension);
  for (double& x : map.values()) x = fixed.normal() / std::sqrt(static_cast<double>(dimension));
  random_source random(seed);
  matrix<float> points(rows, columns);
  std::vector<double> latent(dimension);
  for (std::size_t i = 0; i < rows; ++i) {
    for (double& x : latent) x = random.normal();
    for (std::size_t c = 0; c < columns; ++c) {
      const double value =
          dimension == columns
              ? latent[c]
              : std::tanh(std::inner_product(latent.begin(), latent.end(), &map(c, 0), 0.0));
      points(i, c) = static_cast<float>(value);
    }
  }
  return points;
}

template <int Columns>
struct adaptor {
  const matrix<float>& points;

  std::size_t kdtree_get_point_count() const { return points.rows(); }
  float kdtree_get_pt(std::size_t i, std::size_t c) const {
    return points.data()[i * (Columns > 0 ? std::size_t(Columns) : points.columns()) + c];
  }
  bool kdtree_get_bbox(auto&) const { return false; }
};

/// The median seconds of each job.
std::vector<double> race(const std::vector<std::function<void()>>& jobs) {
  using clock = std::chrono::steady_clock;
  std::vector<std::vector<double>> times(jobs.size());
  for (int round = 0; round < 5; ++round) {
    for (std::size_t j = 0; j < jobs.size(); ++j) {
      const auto start = clock::now();
      jobs[j]();
      times[j].push_back(std::chrono::duration<double>(clock::now() - start).count());
    }
  }
  std::vector<double> medians;
  medians.reserve(times.size());
  for (std::vector<double>& each : times) {
    std::ranges::sort(each);
    medians.push_back(each[2]);
  }
  return medians;
}

/// `Columns` is fixed when compiling, as nanoflann's users fix it, or -1. Only `singles` of the
/// 10,000 queries are asked one by one, which is all that nanoflann does with a batch too.
template <int Columns>
void compare(std::size_t rows, std::size_t dimension, std::size_t columns, std::size_t k,
             std::size_t singles) {
  using source = adaptor<Columns>;
  using metric = std::conditional_t<(Columns > 0), nanoflann::L2_Simple_Adaptor<float, source>,
                                    nanoflann::L2_Adaptor<float, source>>;
  using tree = nanoflann::KDTreeSingleIndexAdaptor<metric, source, Columns>;
  const matrix<float> points = cloud(rows, dimension, columns, 1);
  const matrix<float> queries = cloud(10'000, dimension, columns, 2);
  const source data{points};
  const tree small_leaves(static_cast<int>(columns), data, {10});
  const tree large_leaves(static_cast<int>(columns), data, {32});
  const neighbor_index index(points, {}, {.threads = 1});

  neighbor_list found;
  std::vector<std::uint32_t> neighbors(k);
  std::vector<float> squares(k);
  const auto ask = [&](const tree& peer) {
    for (std::size_t i = 0; i < singles; ++i)
      peer.knnSearch(queries.row(i).data(), k, neighbors.data(), squares.data());
  };
  const std::vector<double> seconds = race({[&] { ask(small_leaves); }, [&] { ask(large_leaves); },
                                            [&] {
                                              for (std::size_t i = 0; i < singles; ++i)
                                                index.query_one(queries.row(i), k, found);
                                            },
                                            [&] { index.query(queries, k, {.threads = 1}); }});
  const double peer = 1e6 * std::min(seconds[0], seconds[1]) / static_cast<double>(singles);
  const double single = 1e6 * seconds[2] / static_cast<double>(singles);
  const double batch = 1e6 * seconds[3] / static_cast<double>(queries.rows());
  std::printf("| %zu x %zu | %zu | %zu | %.3g | %.3g | %.1f | %.3g | %.1f |%s\n", rows, columns,
              dimension, k, peer, single, peer / single, batch, peer / batch,
              found.neighbors == neighbors ? "" : " the last answers differ");
}

}  // namespace

int main() {
  std::puts("| Points | Dimension | k | nanoflann, µs | Single, µs | Ratio | Batch, µs | Ratio |");
  compare<2>(1'000, 2, 2, 1, 10'000);
  compare<3>(67'000, 3, 3, 1, 10'000);
  compare<3>(67'000, 2, 3, 10, 10'000);
  compare<3>(67'000, 3, 3, 10, 10'000);
  compare<3>(67'000, 3, 3, 100, 5'000);
  compare<3>(1'000'000, 3, 3, 10, 10'000);
  compare<8>(67'000, 8, 8, 10, 2'000);
  compare<-1>(67'000, 3, 32, 10, 2'000);
  compare<-1>(20'000, 32, 32, 10, 100);
  compare<-1>(20'000, 10, 128, 10, 50);
  compare<-1>(10'000, 20, 768, 10, 10);
}
