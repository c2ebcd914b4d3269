// The forward passes, against those of the code that fitted the tables.

#include <cmath>
#include <graphdim/estimators/default/arbiter.hpp>
#include <graphdim/estimators/default/reader.hpp>
#include <vector>

#include "pinned.hpp"
#include "support/catch.hpp"

namespace {

namespace joint = graphdim::detail::joint;
using graphdim::detail::real;

joint::feature_list made_up(const joint::feature_scaling& scaling, double phase) {
  joint::feature_list list;
  for (std::size_t c = 0; c < scaling.means.size(); ++c)
    list.add(scaling.means[c] + std::sin(1.3 * real(c) + phase) / 2 / scaling.gains[c]);
  return list;
}

/// The same as in tools/calibrate/default/pin.py.
std::vector<joint::features> made_up_views(const joint::feature_scaling& of_views,
                                           const joint::feature_scaling& of_candidates) {
  std::vector<joint::features> views{
      {{}, {1, 2, 3, 4, 6, 9}, {}}, {{}, {2, 3, 4}, {}}, {{}, {3, 4, 5, 6}, {}}};
  for (std::size_t v = 0; v < views.size(); ++v) {
    views[v].sample = made_up(of_views, real(v));
    for (const std::size_t d : views[v].dimensions)
      views[v].candidates.push_back(made_up(of_candidates, real(v) + 0.1 * real(d)));
  }
  return views;
}

void check_probabilities(const joint::distribution& found, std::span<const double> expected) {
  REQUIRE(found.size() == expected.size());
  for (std::size_t i = 0; i < found.size(); ++i)
    CHECK(found[i].probability == Approx(expected[i]).epsilon(1e-3));
}

}  // namespace

TEST_CASE("the reader computes what the fitting code does") {
  const auto& model = joint::shipped_reader();
  const auto read =
      joint::read(made_up_views(model.sample_scaling, model.candidate_scaling)[0], {});
  check_probabilities(read.posterior, pinned::reader_probabilities);
  for (std::size_t i = 0; i < read.noise.size(); ++i) {
    CHECK(read.noise[i].log_odds == Approx(pinned::reader_noise[2 * i]).margin(1e-4));
    CHECK(read.noise[i].log_size == Approx(pinned::reader_noise[2 * i + 1]).margin(1e-4));
  }
}

TEST_CASE("the arbiter computes what the fitting code does") {
  const auto& model = joint::shipped_arbiter();
  const auto views = made_up_views(model.view_scaling, model.candidate_scaling);
  // The fitting code finds the reader's probability among a candidate's features.
  joint::distribution as_given = joint::with_no_probability(views[0].dimensions);
  for (std::size_t i = 0; i < as_given.size(); ++i)
    as_given[i].probability = views[0].candidates[i].values.end()[-4];
  const auto ruled = joint::arbitrate(views, as_given, {});
  check_probabilities(ruled.posterior, pinned::arbiter_probabilities);
  CHECK(ruled.log_odds_of_none == Approx(pinned::arbiter_log_odds[0]).margin(1e-4));
}
