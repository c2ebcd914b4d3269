// Prints DANCo's table:
//
//     calibrate_danco [SEED] > include/graphdim/estimators/danco/table.hpp

#include <array>
#include <cstddef>
#include <cstdio>
#include <graphdim/estimators/danco/statistics.hpp>
#include <span>
#include <string>

namespace {

constexpr std::size_t k = 10;
constexpr auto dimensions = std::to_array<std::size_t>(
    {1, 2, 3, 4, 5, 6, 8, 11, 16, 23, 32, 45, 64, 100, 160, 256, 512, 1024});
constexpr auto sizes = std::to_array<std::size_t>({12, 16, 24, 48, 128, 512, 2048, 8192, 65536});

void print_knots(const char* name, std::span<const std::size_t> knots) {
  std::printf("inline constexpr std::array<double, %zu> %s{\n    %zu", knots.size(), name,
              knots[0]);
  for (const std::size_t knot : knots.subspan(1)) std::printf(", %zu", knot);
  std::printf("};\n");
}

}  // namespace

int main(int argc, char** argv) {
  const std::string seed = argc > 1 ? argv[1] : "0";
  std::printf(
      "#pragma once\n\n"
      "// Written by tools/calibrate/danco.cpp with seed %s.\n\n"
      "#include <array>\n#include <cstddef>\n"
      "#include <graphdim/estimators/danco/statistics.hpp>\n\n"
      "namespace graphdim::detail {\n\n// clang-format off\n"
      "inline constexpr std::size_t danco_table_k = %zu;\n",
      seed.c_str(), k);
  print_knots("danco_dimensions", dimensions);
  print_knots("danco_sizes", sizes);
  std::printf("\n/// For each dimension, each size.\n");
  std::printf("inline constexpr std::array<danco_statistics, %zu> danco_table{{\n",
              dimensions.size() * sizes.size());
  for (const std::size_t dimension : dimensions) {
    std::fprintf(stderr, "dimension %zu\n", dimension);
    for (std::size_t column = 0; column < sizes.size(); ++column) {
      const std::size_t queries = dimension <= 64 ? 32768 : 8192;
      const auto ball = graphdim::detail::simulate_danco(dimension, sizes[column], k, queries,
                                                         {.seed = std::stoull(seed)});
      std::printf("%s{%.5g, %.5g, %.5g},%s", column % 3 == 0 ? "    " : " ",
                  ball.distance_dimension, ball.mean_angle, ball.concentration,
                  column % 3 == 2 ? "\n" : "");
    }
  }
  std::printf("}};\n// clang-format on\n\n}  // namespace graphdim::detail\n");
}
