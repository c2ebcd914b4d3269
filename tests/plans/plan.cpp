#include <algorithm>
#include <cmath>
#include <graphdim/points/selected_rows.hpp>
#include <utility>
#include <vector>

#include "plans/clouds.hpp"

namespace plan_tests {
namespace {

using names = std::vector<std::string>;

TEST_CASE("what a method lists gives the same estimate when given back") {
  const dataset data(sample_sphere(80, 3, 1));  // too few for the largest default k
  for (const method& each : methods()) {
    CAPTURE(each.name);
    const option_list listed = each.options({});
    CHECK(each.options(listed) == listed);
    CHECK(each.estimate(data, listed, {}).value == each.estimate(data, {}, {}).value);
  }
}

TEST_CASE("estimate_each equals estimate where the default takes a sample") {
  const matrix<double> points = sample_sphere(900, 4, 2);
  const std::vector<method_call> calls{{"twonn"}, {"auto", {{"max_rows", 300}}}};
  const auto outcomes = estimate_each(points, calls);
  CHECK(outcomes[0].get().value == twonn(points).value);
  CHECK(outcomes[1].get().value == estimate(points, {.max_rows = 300}).value);
}

TEST_CASE("a plan of the default alone reads no more than estimate does") {
  const matrix<double> points = sample_cube(3000, 2, 3);
  std::size_t reads = 0;
  const auto counted = point_source::from_rows(3000, 2, false, [&](std::size_t row, auto out) {
    ++reads;
    std::ranges::copy(points.row(row), out.begin());
  });
  estimate(counted, {.max_rows = 100}, {.threads = 1});
  const std::size_t alone = std::exchange(reads, 0);
  run_plan({"", counted}, make_plan({}, {{"max_rows", 100}}), {.threads = 1});
  CHECK(reads == alone);
}

TEST_CASE("an option reaches every method that has it, and a method's own outranks it") {
  const estimate_plan plan = make_plan({"lb,mle", "twonn", "lb"}, {{"k", 9}, {"mle.k", 12}});
  REQUIRE(plan.calls.size() == 3);
  CHECK(plan.calls[0].options == settings{{"k", 9}});
  CHECK(plan.calls[1].options == settings{{"k", 12}});
  CHECK(plan.calls[2].options.empty());
  CHECK(make_plan({"lb", "fsa"}, {{"k", 9}, {"fsa.k", 12}}).calls[1].options ==
        settings{{"k", 12}});
  CHECK(!plan.all_methods);
  CHECK(make_plan({"mle,all"}).calls.size() == methods().size());
  CHECK(make_plan({"mle,all"}).all_methods);
  CHECK(make_plan({}).calls.at(0).name == methods()[0].name);
}

TEST_CASE("a faulty plan is an option_error") {
  CHECK_THROWS_AS(make_plan({"two-nn"}), option_error);
  CHECK_THROWS_WITH(make_plan({"lb"}, {{"j", 2}}), says("the options are: k"));
  CHECK_THROWS_WITH(make_plan({"lb"}, {{"mle.k", 2}}), says("'mle' is not among"));
  CHECK_THROWS_WITH(make_plan({"lb"}, {{"k", "many"}}), says("lb: k takes a whole number"));
  const matrix<double> points = sample_cube(50, 2, 0);
  CHECK_THROWS_AS(run_plan({"", points}, {.geometry = {.squared = true}}), option_error);
}

TEST_CASE("a failed outcome keeps the kind of its error") {
  const matrix<double> points = sample_cube(60, 2, 0);
  estimate_plan plan = make_plan({"pca", "lb", "mle", "twonn"}, {{"lb.k", 0}, {"mle.k", 500}});
  plan.geometry.metric = metric_kind::manhattan;
  const auto outcomes = run_plan({"", points}, plan);
  CHECK_THROWS_AS(outcomes[0].get(), unsupported_input);
  CHECK_THROWS_AS(outcomes[1].get(), option_error);
  CHECK_THROWS_AS(outcomes[2].get(), data_error);
  CHECK(outcomes[3].kind == error_kind::none);
  CHECK(outcomes[3].parameters == find_method("twonn").options({}));
  const auto failures = failures_of(outcomes, "a", plan);
  REQUIRE(failures.size() == 3);
  CHECK(!failures[0].is_expected);
  plan.all_methods = true;
  CHECK(failures_of(outcomes, "a", plan)[0].is_expected);
}

TEST_CASE("a cloud that cannot be used fails every call, and is named once") {
  matrix<double> points = sample_cube(60, 2, 0);
  points(7, 1) = NAN;
  const estimate_plan plan = make_plan({"all"});
  const auto outcomes = run_plan({"a", points}, plan);
  REQUIRE(outcomes.size() == methods().size());
  CHECK(outcomes.back().kind == error_kind::data);
  const auto failures = failures_of(outcomes, "a", plan);
  REQUIRE(failures.size() == 1);
  CHECK(!failures[0].is_expected);
  CHECK_THAT(failures[0].text(), says("a: row 7"));
}

TEST_CASE("a plan classifies by its calibration") {
  const calibration table = calibrate({.candidates = {1, 2, 3, 4}, .points = 200, .repeats = 6});
  const matrix<double> points = sample_cube(200, 3, 9);
  const auto outcomes = run_plan({"", points}, make_plan({}, {{"cap", false}}, table));
  CHECK(outcomes.at(0).name == "reach");
  CHECK(outcomes[0].get().value == classify(points, table, {.cap = false}).value);
  CHECK_THROWS_WITH(make_plan({"lb"}, {}, table), says("is for reach"));
  CHECK_THROWS_WITH(make_plan({}, {{"k", 3}}, table), says("priors, cap"));
}

TEST_CASE("groups come in natural order, each with what estimate_groups gives") {
  const matrix<double> points = sample_cube(305, 3, 4);
  const names kinds{"t10", "10", "t9", "-1", "9"};
  named_cloud cloud{"a", points};
  for (std::size_t i = 0; i < 305; ++i) cloud.labels.push_back(i < 300 ? kinds[i % 5] : "rare");
  const estimate_plan plan = make_plan({"lb", "mle"});
  const auto outcomes = run_plan(cloud, plan);
  names order;
  for (const plan_outcome& each : outcomes)
    if (each.name == "mle") order.push_back(*each.group);
  CHECK(order == names{"-1", "9", "10", "rare", "t9", "t10"});
  const auto by_mle = [](const data_source& group, const run_options& run) {
    return mle(group, {}, run);
  };
  CHECK(outcomes[1].get().value == estimate_groups(points, cloud.labels, by_mle)[0].get().value);
  const auto failures = failures_of(outcomes, "a", plan);
  REQUIRE(!failures.empty());
  CHECK(failures[0].subject == "a, group 'rare'");
  CHECK(failures[0].is_expected);
}

TEST_CASE("the default reads each group as if its rows were given alone, dense or sparse") {
  const matrix<double> points = sample_sphere(400, 3, 6);
  named_cloud cloud{"a", points};
  std::vector<std::vector<double>> second;
  std::vector<std::size_t> offsets{0};
  std::vector<int> columns;
  for (std::size_t i = 0; i < 400; ++i) {
    cloud.labels.emplace_back(i % 4 == 0 ? "a" : "b");
    if (i % 4 != 0) second.emplace_back(points.row(i).begin(), points.row(i).end());
    columns.insert(columns.end(), {0, 1, 2, 3});
    offsets.push_back(columns.size());
  }
  const bool is_sparse = GENERATE(false, true);
  if (is_sparse) cloud.points = csr_view(offsets, columns, points.values(), 4);
  CHECK(detail::select_rows(cloud.points, {3, 1}).is_sparse() == is_sparse);
  estimate_plan plan = make_plan({});
  CHECK(run_plan(cloud, plan)[1].get().value == estimate(second).value);
  CHECK(estimate_groups(cloud.points, cloud.labels)[1].get().value == estimate(second).value);

  plan.groups.equal_size = true;
  const dimension_estimate sampled = run_plan(cloud, plan)[1].get();
  CHECK(sampled.points == 300);
  CHECK(sampled.rows_used == 100);
  CHECK(sampled.value == estimate_groups(points, cloud.labels, plan.groups)[1].get().value);
}

TEST_CASE("a note on a group's row counts the rows of the whole cloud") {
  const matrix<double> points = sample_cube(20, 2, 0);
  std::vector<int> labels(20);
  labels[13] = labels[17] = 1;
  const auto about_second_row = [](const data_source& /*group*/, const run_options& /*run*/) {
    return dimension_estimate{.notes = {note_on_row("far-row", 1, "is far.")}};
  };
  const auto groups = detail::estimate_unprepared_groups(points, detail::groups_of(labels),
                                                         about_second_row, {}, {});
  CHECK(groups[1].get().notes[0].text == "Row 17 (counted from 0) is far.");
}

TEST_CASE("over several embeddings each method says where the dimension levels off") {
  const matrix<double> series = two_tones(3000);
  estimate_plan plan = make_plan({"mle", "lb"});
  plan.geometry.embed = {1, 2, 3, 4, 5, 6};
  const auto outcomes = run_plan({"", series}, plan);
  REQUIRE(outcomes.size() == 12);
  const delay_curve curve = dimension_over_delays(series.values(), {.max_delays = 6});
  for (std::size_t i = 0; i < 6; ++i) {
    CHECK(outcomes[2 * i].delays == i + 1);
    CHECK(outcomes[2 * i].get().value == curve.steps[i].estimate.value);
  }
  CHECK(outcomes[9].get().notes.back().code == "delay-embedding");
  CHECK(outcomes[10].get().notes.back().code == "delay-plateau");
  CHECK(outcomes[11].get().notes.back().code == "delay-plateau");
}

TEST_CASE("notes are put in the cloud's terms, and the cloud's own are added") {
  matrix<double> points = sample_cube(200, 3, 5);
  for (std::size_t i = 0; i < 200; ++i) points(i, 1) *= 1000;
  const named_cloud cloud{
      .name = "a",
      .points = points,
      .notes = {{"mine", "Mine."}},
      .restate = [](const note& remark) { return restated(remark, "Column 'mass'"); }};
  const std::vector<note> notes = run_plan(cloud, make_plan({"mle"}))[0].get().notes;
  const auto dominant = std::ranges::find(notes, "dominant-column", &note::code);
  REQUIRE(dominant != notes.end());
  CHECK(dominant->column == 1U);
  CHECK(dominant->text.starts_with("Column 'mass' "));
  CHECK(codes_of(notes).back() == "mine");
}

}  // namespace
}  // namespace plan_tests
