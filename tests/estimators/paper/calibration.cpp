#include <graphdim/estimators/calibration/builtin.hpp>
#include <graphdim/estimators/calibration/text_format.hpp>
#include <graphdim/estimators/classifier.hpp>
#include <sstream>

#include "support/catch.hpp"

using namespace graphdim;

namespace {

calibration small_calibration(int threads = 0) {
  return calibrate({.statistic = graph_statistic::reach(3, 2, graph_direction::directed),
                    .candidates = {1, 3, 7},
                    .points = 50,
                    .repeats = 5,
                    .reference = sample_sphere},
                   {.threads = threads});
}

std::string saved(const calibration& table) {
  std::ostringstream out;
  save_calibration(out, table);
  return out.str();
}

calibration loaded(const std::string& text) {
  std::istringstream in(text);
  return load_calibration(in);
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

}  // namespace

TEST_CASE("the built-in calibration agrees with an independent simulation at n = 1000") {
  struct reference {
    int dimension;
    std::array<double, 4> means, deviations;
  };
  const auto expected =
      GENERATE(reference{2, {11.758, 8.875, 4.451, 0.317}, {0.172, 0.107, 0.016, 0.014}},
               reference{3, {14.260, 10.257, 4.635, 0.355}, {0.220, 0.121, 0.025, 0.015}},
               reference{6, {19.925, 12.691, 4.939, 0.429}, {0.323, 0.126, 0.037, 0.018}},
               reference{9, {24.496, 14.058, 5.160, 0.487}, {0.428, 0.110, 0.053, 0.025}},
               reference{12, {28.562, 14.938, 5.375, 0.544}, {0.579, 0.110, 0.061, 0.027}});
  const std::array statistics{graph_statistic::reach(),
                              graph_statistic::reach(2, 4, graph_direction::directed),
                              graph_statistic::mst_degree(), graph_statistic::mutual_neighbors()};
  for (std::size_t s = 0; s < 4; ++s) {
    const auto found = builtin_calibration(statistics[s], 1000)
                           ->candidates.at(static_cast<std::size_t>(expected.dimension - 1));
    CAPTURE(expected.dimension, s);
    CHECK(found.mean == Approx(expected.means[s]).margin(expected.deviations[s] / 4));
    CHECK(found.deviation == Approx(expected.deviations[s]).epsilon(0.15));
  }
}

TEST_CASE("the built-in calibration agrees with a fresh one between its simulated points") {
  const auto points = GENERATE(37U, 180U);
  const auto statistic = GENERATE(graph_statistic::reach(), graph_statistic::mst_degree(),
                                  graph_statistic::mutual_neighbors());
  const calibration builtin = *builtin_calibration(statistic, points);
  for (const auto& fresh : calibrate({statistic, {1, 7, 20, 37}, points, 100}).candidates) {
    CAPTURE(points, statistic.name(), fresh.dimension);
    CHECK(builtin.candidates.at(static_cast<std::size_t>(fresh.dimension - 1)).mean ==
          Approx(fresh.mean).margin(4 * fresh.mean_error));
  }
}

TEST_CASE("a calibration is repeatable, and survives saving to the last bit") {
  const calibration table = small_calibration(1);
  CHECK(small_calibration(2) == table);
  CHECK(loaded(saved(table)) == table);
  CHECK(loaded("\xEF\xBB\xBF" + replaced(saved(table), "\n", "\r\n")) == table);
}

TEST_CASE("a calibration that release 0.1.0 saved still opens, and gives the same answer") {
  // graphdim calibrate --candidates 2-6 -n 300 --repeats 20 --reference ball -j 3 -k 3 --directed
  // --seed 1
  const std::string text = R"(graphdim-calibration 1
statistic reach
j 3
k 3
graph directed
points 300
candidates 5
dimension mean deviation mean_error
2 9.0595 0.3259377384666052 0.07288189396438773
3 11.354166666666668 0.4414527783982738 0.09871184213546909
4 12.859833333333333 0.41945868067703834 0.09379381237462352
5 14.59416666666667 0.4583007962932649 0.10247917346540239
6 15.678833333333335 0.44409218130594913 0.09930203056762635
end
)";
  const calibration table = loaded(text);
  CHECK(table.statistic == graph_statistic::reach(3, 3, graph_direction::directed));
  CHECK(table.candidates.at(2) ==
        calibrated_dimension{4, 12.859833333333333, 0.41945868067703834, 0.09379381237462352});
  CHECK(saved(table) == text);
  CHECK(classify(sample_ball(300, 4, 7), table, {.cap = false}).value ==
        Approx(4.204958345266645).epsilon(1e-9));
}

TEST_CASE("a damaged calibration is refused with its cause") {
  const std::string text = saved(small_calibration());
  CHECK_THROWS_WITH(loaded("1,2,3"), says("not a calibration"));
  CHECK_THROWS_WITH(loaded(replaced(text, "calibration 1", "calibration 2")), says("version 2"));
  CHECK_THROWS_WITH(loaded(replaced(text, "candidates 3", "candidates 99999999999")),
                    says("limit"));
  CHECK_THROWS_WITH(loaded(replaced(text, "\n7 ", "\n2 ")), says("rising"));
  CHECK_THROWS_WITH(loaded(replaced(text, "\n7 ", "\n7 -")), says("no statistic can give"));
  CHECK_THROWS_WITH(loaded(replaced(text, "\n7 ", "\n7 nan ")), says("mean takes a number"));
  CHECK_THROWS_WITH(loaded(replaced(text, "k 2", "k 50")), says("k is 50"));
  for (std::size_t size = 0; size + 1 < text.size(); ++size)
    CHECK_THROWS_AS(loaded(text.substr(0, size)), data_error);
}

TEST_CASE("any bytes load as a usable calibration or give a printable error") {
  const std::string text = saved(small_calibration());
  random_source random(5);
  for (int trial = 0; trial < 2000; ++trial) {
    std::string damaged = text;
    const std::size_t at = random.below(text.size());
    damaged.replace(at, random.below(3), random.below(100), static_cast<char>(random.below(256)));
    try {
      const calibration table = loaded(damaged);
      REQUIRE(loaded(saved(table)) == table);
    } catch (const error& refusal) {
      REQUIRE(std::ranges::all_of(std::string(refusal.what()),
                                  [](char c) { return c >= ' ' && c <= '~'; }));
    }
  }
}

TEST_CASE("calibrate refuses what it cannot simulate") {
  CHECK_THROWS_WITH(calibrate({.candidates = {3}}), says("2 to"));
  CHECK_THROWS_WITH(calibrate({.candidates = {0, 1}}), says("positive"));
  CHECK_THROWS_WITH(calibrate({.points = 4}), says("k is 4"));
  CHECK_THROWS_AS(calibrate({.points = 4}), option_error);
  CHECK_THROWS_WITH(calibrate({.repeats = 1}), says("repeats"));
  CHECK_THROWS_WITH(calibrate({.reference = [](auto...) { return sample_cube(9, 2); }}),
                    says("gave 9"));
}
