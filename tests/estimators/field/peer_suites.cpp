// The numbers that the test suites of scikit-dimension and DADApy pin, on their own data.

#include <algorithm>
#include <fstream>
#include <graphdim/graphdim.hpp>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/real_data.hpp"

using namespace graphdim;

namespace {

/// Every number under "expected" in one case of a peer's expected.json, in order.
std::vector<double> pinned_values(const std::string& peer, const std::string& id) {
  std::ifstream file(support::real_data_path("peer-values/" + peer + "/expected.json").value());
  const std::string json(std::istreambuf_iterator<char>(file), {});
  const std::size_t begin = json.find("\"expected\"", json.find("\"id\": \"" + id + "\""));
  REQUIRE(begin != std::string::npos);
  std::string words = json.substr(begin, json.find("\"tolerance\"", begin) - begin);
  std::ranges::replace_if(words, [](char c) { return c != '.' && (c < '0' || c > '9'); }, ' ');
  std::istringstream numbers(words);
  return {std::istream_iterator<double>(numbers), {}};
}

Approx skdim_pin(const std::string& id, std::size_t at = 0) {
  return Approx(pinned_values("skdim", id).at(at)).epsilon(1e-6);
}

}  // namespace

TEST_CASE("scikit-dimension's pinned values", "[real-data]") {
  const auto points = support::real_data("peer-values/skdim/ball5_30x10.npy");
  if (!points) return;
  const dataset ball(*points);
  CHECK(mle(ball).value == skdim_pin("mle"));
  CHECK(mle(ball, {.k = 5}).value == skdim_pin("mle_k5"));
  CHECK(mle(ball, {.unbiased = true}).value == skdim_pin("mle_unbiased"));
  CHECK(mle(ball, {.pool = pooling::mean}).value == skdim_pin("mle_mean"));
  CHECK(mle(ball, {.shortest_pairs = true}).value == skdim_pin("mle_pooled"));
  // The peer integrates to 1%. This is SciPy's value at its default tolerance.
  CHECK(mle(ball, {.noise = 0.1}).value == Approx(3.272733133).epsilon(1e-6));
  CHECK(mle(ball, {.noise = 0.1}).value == skdim_pin("mle_noise").epsilon(1e-3));
  // Its two pins predate its own correction of the empirical distribution to i / n.
  CHECK(twonn(ball).value == Approx(4.522312).epsilon(1e-6));
  CHECK(twonn(ball, {.discard = 0.05}).value == Approx(4.634033).epsilon(1e-6));
  CHECK(corrint(ball).value == skdim_pin("corrint"));
  CHECK(mind(ball).value == skdim_pin("mind_mlk"));
  CHECK(mind(ball, {.integer = true}).value == skdim_pin("mind_mli"));
  CHECK(pca(ball).value == skdim_pin("pca_fukunaga_olsen"));
  CHECK(pca(ball, {.rule = rank_rule::fan}).value == skdim_pin("pca_fan"));
  CHECK(pca(ball, {.rule = rank_rule::max_gap}).value == skdim_pin("pca_maxgap"));
  for (const auto& [form, id] : {std::pair{ess_form::area, "ess_a1"},
                                 {ess_form::projection, "ess_b1"},
                                 {ess_form::volume, "ess_a2"}}) {
    const auto result = ess(ball, {.k = 0, .form = form});
    CHECK(result.value == skdim_pin(id));
    CHECK(*result.statistic == skdim_pin(id, 1).epsilon(1e-5));
  }
  const auto by_row = local_dimensions(ball, {.estimator = local_method::tle}).rows;
  for (std::size_t row = 0; row < 30; ++row)
    CHECK(by_row[row].value == skdim_pin("tle_pointwise", row).margin(1e-4));
}

TEST_CASE("scikit-dimension's pinned values of DANCo", "[real-data]") {
  const std::string dimension = std::to_string(GENERATE(range(2, 11)));
  const auto ball = support::real_data("peer-values/skdim/danco_ball_100x" + dimension + ".npy");
  if (!ball) return;
  CHECK(danco(*ball, {.max_dimension = 11, .integer = true}).value ==
        skdim_pin("danco_" + dimension));
}

TEST_CASE("DADApy's pinned values", "[real-data]") {
  const auto two = support::real_data("peer-values/dadapy/2gaussians_in_2d.npy");
  const auto normal = support::real_data("peer-values/dadapy/normal_1000x2.npy");
  if (!two || !normal) return;
  const auto pin = [](const std::string& id, std::size_t at, double margin) {
    return Approx(pinned_values("dadapy", id).at(at)).margin(margin);
  };
  CHECK(twonn(*two).value == pin("2nn", 0, 0.01));
  CHECK(twonn(*two, {.form = twonn_form::bayes}).value == pin("2nn_bayes", 0, 1e-4));

  const auto by_rank = dimension_over_scale(*two).scales;
  REQUIRE(by_rank.size() == 6);
  for (std::size_t i = 0; i < 6; ++i) {
    CHECK(by_rank[i].value == pin("gride", i, 1e-3));
    CHECK(by_rank[i].radius == pin("gride", 12 + i, 1e-3));
    CHECK(gride(*two, {.n1 = std::size_t{1} << i}).value == by_rank[i].value);
  }
  const auto thinned = dimension_over_scale(*two, {.by = scale_ladder::thinning}).scales;
  REQUIRE(thinned.size() == 4);
  CHECK(thinned[0].value == pin("2nn_decimation", 0, 1e-4));
  CHECK(thinned[0].radius == pin("2nn_decimation", 8, 1e-4));
  for (std::size_t i = 1; i < 4; ++i)  // other random subsamples
    CHECK(thinned[i].radius == pin("2nn_decimation", 8 + i, 0).epsilon(0.25));

  const auto binomial = abide(*two, {.k = 5, .adaptive = false, .ratio = 0.5});
  CHECK(binomial.value == pin("binomial_k", 0, 1e-6));
  CHECK(*binomial.scale == pin("binomial_k", 2, 1e-4));
  const dataset searched(*normal);
  for (std::size_t rounds = 1; rounds <= 3; ++rounds) {
    CHECK(abide(searched, {.k = 999, .rounds = rounds, .start = 5}).value ==
          pin("kstar_binomial", rounds - 1, 0.005));
  }
}
