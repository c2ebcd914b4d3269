// Tables 1 to 8 and the data of Figures 1 to 3 of Brito, Quiroz and Yukich (2013), as Markdown.
// Each cell reads "reproduced / printed". `--quick` takes a few samples where the paper takes many.

#include <array>
#include <cmath>
#include <cstdio>
#include <graphdim/estimators/classifier.hpp>
#include <graphdim/estimators/costa_hero.hpp>
#include <graphdim/estimators/farahmand.hpp>
#include <graphdim/estimators/levina_bickel.hpp>
#include <graphdim/estimators/sricharan.hpp>
#include <graphdim/graph/minimum_spanning_tree.hpp>
#include <graphdim/manifolds/paper.hpp>
#include <string_view>

namespace {

using namespace graphdim;

/// For dimensions 2 to 12: the mean and the standard deviation of reach, Mn and U.
constexpr double printed_table_1[11][6] = {
    {12.58, 0.161, 4.452, 0.0172, 0.319, 0.0176}, {15.02, 0.202, 4.637, 0.0219, 0.360, 0.0235},
    {17.01, 0.249, 4.758, 0.0303, 0.392, 0.0233}, {18.75, 0.273, 4.860, 0.0341, 0.425, 0.0251},
    {20.27, 0.312, 4.940, 0.0434, 0.452, 0.0275}, {21.76, 0.334, 5.010, 0.0429, 0.489, 0.0310},
    {23.14, 0.346, 5.081, 0.0405, 0.529, 0.0303}, {24.48, 0.398, 5.155, 0.0472, 0.571, 0.0342},
    {25.65, 0.404, 5.220, 0.0504, 0.608, 0.0419}, {26.98, 0.399, 5.302, 0.0633, 0.645, 0.0452},
    {28.13, 0.487, 5.371, 0.0648, 0.690, 0.0459},
};

/// For each manifold at n = 250, 500 and 1000: the mean squared error before and after rounding.
constexpr double printed_errors[7 * 8][6] = {
    // Table 2: CGH
    {0.62, 1, 0.665, 1, 0.659, 1},
    {7.311, 9, 7.096, 9, 6.97, 9},
    {25.703, 25, 24.298, 25, 24.205, 25},
    {0.62, 1, 1.001, 1, 0.85, 1},
    {13.838, 16, 11.445, 9.467, 10.032, 9},
    {46.98, 49, 40.186, 37.733, 35.147, 36},
    {0.059, 0, 0.053, 0, 0.047, 0},
    {0.043, 0, 0.099, 0, 0.147, 0},
    // Table 3: FSA
    {0.298, 0.5, 0.287, 0.567, 0.286, 0.633},
    {0.331, 0.5, 0.35, 0.667, 0.566, 1},
    {0.085, 0.067, 0.098, 0.1, 0.105, 0.1},
    {0.298, 0.5, 0.048, 0, 0.086, 0},
    {1.904, 1.5, 0.871, 1, 0.311, 0.733},
    {16.041, 16.3, 8.97, 9, 5.245, 4.167},
    {1.025, 1, 1.017, 1, 0.722, 1},
    {0.624, 1, 0.224, 0.333, 0.122, 0},
    // Table 4: LB
    {0.016, 0, 0.009, 0, 0.007, 0},
    {0.115, 0.133, 0.09, 0.033, 0.037, 0},
    {1.056, 1.067, 0.612, 0.767, 0.468, 0.767},
    {0.016, 0, 0.033, 0, 0.021, 0},
    {2.362, 2.8, 1.634, 1, 1.101, 1},
    {13.007, 13.433, 9.019, 8.833, 6.681, 7.667},
    {0.277, 0.533, 0.261, 0.333, 0.285, 0.367},
    {0.009, 0, 0.004, 0, 0.002, 0},
    // Table 5: SRH
    {0.112, 0.167, 0.096, 0.1, 0.071, 0},
    {0.154, 0.233, 0.19, 0.333, 0.15, 0.167},
    {0.401, 0.567, 0.286, 0.367, 0.164, 0.133},
    {0.112, 0.167, 0.037, 0.033, 0.012, 0},
    {5.317, 4.967, 2.987, 3.3, 1.592, 1.3},
    {29.097, 28.733, 18.592, 18.167, 11.464, 10.867},
    {0.184, 0.3, 0.144, 0.167, 0.123, 0.033},
    {0.297, 0.5, 0.095, 0.067, 0.039, 0},
    // Table 6: reach
    {0.003, 0, 0.009, 0.033, 0, 0},
    {0.672, 0.867, 0.454, 0.633, 0.036, 0.033},
    {6.558, 6.667, 4.049, 4, 3.722, 4},
    {0.003, 0, 0, 0, 0, 0},
    {3.734, 3.767, 1.075, 1.1, 0.122, 0.2},
    {26.792, 26.467, 13.906, 14.367, 4.324, 4.333},
    {0.31, 0.333, 0.166, 0.2, 0.064, 0.067},
    {0.098, 0.133, 0, 0, 0, 0},
    // Table 7: Mn
    {0.186, 0.267, 0.015, 0.033, 0.001, 0},
    {2.284, 2.333, 1.323, 1.4, 0.801, 0.967},
    {12.571, 12.767, 9.827, 10.2, 7.577, 8.367},
    {0.186, 0.267, 0.014, 0, 0, 0},
    {1.107, 1.167, 0.435, 0.6, 0.388, 0.467},
    {5.393, 5.567, 1.2, 1.467, 0.542, 0.567},
    {0.078, 0.1, 0.042, 0.067, 0, 0},
    {0.186, 0.2, 0, 0, 0, 0},
    // Table 8: U
    {0.709, 0.667, 0.128, 0.167, 0.164, 0.2},
    {2.388, 2.4, 2.231, 2.033, 1.728, 1.8},
    {10.005, 9.967, 11.877, 12.067, 10.906, 10.8},
    {0.709, 0.667, 0.371, 0.367, 0.235, 0.333},
    {1.09, 1.067, 0.579, 0.633, 0.365, 0.567},
    {4.293, 4.733, 3.185, 3.4, 2.717, 2.433},
    {1.104, 1.233, 0.461, 0.5, 0.146, 0.167},
    {1.398, 1.5, 0.241, 0.333, 0.058, 0.1},
};

using calibrations = std::array<calibration, 3>;

/// Figures 2 and 3 plot the means of Mn and U.
void show_table_1(const calibrations& tables) {
  std::printf("## Table 1, Figures 2 and 3\n\n| d | reach | sd | Mn | sd | U | sd |\n");
  std::printf("|---|---|---|---|---|---|---|\n");
  for (std::size_t row = 0; row < 11; ++row) {
    std::printf("| %zu |", row + 2);
    for (std::size_t s = 0; s < 3; ++s) {
      const calibrated_dimension& found = tables[s].candidates[row];
      std::printf(" %.3f / %g | %.3f / %g |", found.mean, printed_table_1[row][2 * s],
                  found.deviation, printed_table_1[row][2 * s + 1]);
    }
    std::printf("\n");
  }
}

void show_figure_1(std::size_t samples) {
  std::printf("\n## Figure 1: the tree's share of each degree (the paper prints no numbers)\n\n");
  std::printf("| d | 1 | 2 | 3 | 4 | 5 | 6 | 7 |\n|---|---|---|---|---|---|---|---|\n");
  for (std::size_t dimension = 2; dimension <= 8; ++dimension) {
    std::array<double, 8> shares{};
    for (std::size_t seed = 0; seed < samples; ++seed) {
      auto counts = degree_distribution(minimum_spanning_tree(sample_cube(1000, dimension, seed)));
      counts.resize(shares.size());
      for (std::size_t degree = 1; degree < shares.size(); ++degree)
        shares[degree] += static_cast<double>(counts[degree]) / static_cast<double>(1000 * samples);
    }
    std::printf("| %zu |", dimension);
    for (std::size_t degree = 1; degree < shares.size(); ++degree)
      std::printf(" %.4f |", shares[degree]);
    std::printf("\n");
  }
}

constexpr std::array<const char*, 8> titles{"Table 2: CGH as printed",
                                            "Table 3: FSA",
                                            "Table 4: LB",
                                            "Table 5: SRH",
                                            "Table 6: reach",
                                            "Table 7: Mn",
                                            "Table 8: U",
                                            "CGH without replacement, beside Table 2"};

/// The paper keeps its posterior whether or not the statistic fits a candidate, so a statistic
/// beyond the calibration counts as the nearest one.
std::array<double, 8> estimate_all(const dataset& data, const calibrations& tables) {
  const auto by = [&](const calibration& table) {
    return std::clamp(classify(data, table, {.cap = false}).value, 2.0, 12.0);
  };
  return {costa_hero(data, {.draws = 4, .with_replacement = true}).value,
          farahmand(data).value,
          levina_bickel(data).value,
          sricharan(data).value,
          by(tables[0]),
          by(tables[1]),
          by(tables[2]),
          costa_hero(data).value};
}

void show_errors(const calibrations& tables, std::size_t samples) {
  double errors[8][8][6] = {};  // method, manifold, and the columns of `printed_errors`
  const auto manifolds = paper_manifolds();
  std::uint64_t seed = 0;
  for (std::size_t m = 0; m < manifolds.size(); ++m) {
    for (std::size_t size = 0; size < 3; ++size) {
      for (std::size_t sample = 0; sample < samples; ++sample) {
        const auto values =
            estimate_all(dataset(manifolds[m].sample(250U << size, ++seed)), tables);
        const auto error = [&](double value) {
          return std::pow(value - static_cast<double>(manifolds[m].dimension), 2) /
                 static_cast<double>(samples);
        };
        for (std::size_t method = 0; method < values.size(); ++method) {
          errors[method][m][2 * size] += error(values[method]);
          errors[method][m][2 * size + 1] += error(std::round(values[method]));
        }
      }
    }
  }
  for (std::size_t method = 0; method < titles.size(); ++method) {
    std::printf("\n## %s\n\n| | n = 250 | rounded | n = 500 | rounded | n = 1000 | rounded |\n",
                titles[method]);
    std::printf("|---|---|---|---|---|---|---|\n");
    for (std::size_t m = 0; m < manifolds.size(); ++m) {
      std::printf("| %s |", manifolds[m].name.c_str());
      for (std::size_t c = 0; c < 6; ++c)
        std::printf(" %.3f / %g |", errors[method][m][c], printed_errors[method % 7 * 8 + m][c]);
      std::printf("\n");
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  const bool quick = argc > 1 && argv[1] == std::string_view("--quick");
  const std::size_t repeats = quick ? 3 : 100;
  const calibrations tables{
      calibrate({.statistic = graph_statistic::reach(), .repeats = repeats}),
      calibrate({.statistic = graph_statistic::mst_degree(), .repeats = repeats}),
      calibrate({.statistic = graph_statistic::mutual_neighbors(), .repeats = repeats})};
  show_table_1(tables);
  show_figure_1(quick ? 2 : 50);
  show_errors(tables, quick ? 1 : 30);
}
