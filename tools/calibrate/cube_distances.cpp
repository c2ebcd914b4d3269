// Regenerates what the distances to neighbours read on cubes, which the classifiers are checked by:
//
//     calibrate_cube_distances > include/graphdim/estimators/calibration/cube_distances.hpp

#include <array>
#include <cstdio>
#include <graphdim/estimators/detail/radii.hpp>
#include <graphdim/graph/knn_graph.hpp>
#include <graphdim/manifolds/basic.hpp>
#include <vector>

namespace {

using namespace graphdim;

constexpr std::size_t rank = 4;
constexpr std::array<std::size_t, 12> dimensions{1, 2, 3, 4, 5, 6, 8, 11, 15, 21, 29, 40};
constexpr std::array<std::size_t, 7> sizes{30, 64, 256, 1024, 4096, 16'384, 65'536};

struct entry {
  double inverse_reading = 0;
  double spread = 0;
};

/// Every entry rests on as many points as the largest sample, which gives a reading an error of
/// 0.3%.
entry simulate(std::size_t dimension, std::size_t size) {
  const std::size_t samples = sizes.back() / size;
  random_source seeds(2013, dimension * max_rows + size);
  entry mean;
  for (std::size_t sample = 0; sample < samples; ++sample) {
    const neighbor_graph graph = knn_graph(sample_cube(size, dimension, seeds.bits()), rank);
    mean.inverse_reading +=
        1 / detail::dimension_between(graph, 1, rank, size) / detail::real(samples);
    mean.spread += detail::log_radius_spread(graph, rank) / detail::real(samples);
  }
  return mean;
}

void print_table(const char* comment, const char* name, const std::vector<entry>& entries,
                 const auto& value_of) {
  std::printf("\n/// %s\ninline constexpr table %s{{\n", comment, name);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const std::size_t column = i % dimensions.size();
    std::printf("%s%.4g%s", column == 0 ? "    {" : "", value_of(entries[i]),
                column + 1 == dimensions.size() ? "},\n" : ", ");
  }
  std::printf("}};\n");
}

void print_axis(const char* name, const auto& knots) {
  std::printf("inline constexpr std::array<double, %zu> %s{\n   ", knots.size(), name);
  for (const std::size_t knot : knots)
    std::printf(" %zu%s", knot, knot == knots.back() ? "};\n" : ",");
}

}  // namespace

int main() {
  std::printf(
      "#pragma once\n\n// Written by tools/calibrate/cube_distances.cpp. Do not edit.\n\n"
      "#include <array>\n#include <cstddef>\n\nnamespace graphdim::detail::cube_distances {\n\n"
      "// clang-format off\ninline constexpr std::size_t rank = %zu;\n",
      rank);
  print_axis("dimensions", dimensions);
  print_axis("sizes", sizes);
  std::printf(
      "/// For each size, each dimension.\nusing table = std::array<std::array<double, %zu>, "
      "%zu>;\n",
      dimensions.size(), sizes.size());

  std::vector<entry> entries;
  for (const std::size_t size : sizes)
    for (const std::size_t dimension : dimensions) entries.push_back(simulate(dimension, size));
  print_table("The dimension that r_rank / r_1 shows. Boundaries keep it below the true one.",
              "readings", entries, [](const entry& e) { return 1 / e.inverse_reading; });
  print_table("The standard deviation of ln r_rank.", "spreads", entries,
              [](const entry& e) { return e.spread; });
  std::printf("// clang-format on\n\n}  // namespace graphdim::detail::cube_distances\n");
}
