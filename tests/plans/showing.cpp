#include <cmath>
#include <graphdim/report/detail/cloud_cards.hpp>
#include <graphdim/report/report.hpp>
#include <vector>

#include "plans/clouds.hpp"

namespace plan_tests {
namespace {

std::size_t count_in(const std::string& page, const std::string& words) {
  std::size_t count = 0;
  for (auto at = page.find(words); at != std::string::npos; at = page.find(words, at + 1)) ++count;
  return count;
}

TEST_CASE("the sentence follows the verdict") {
  dimension_estimate result{.dimension = 3, .value = 3.016, .interval = {{3, 3}}};
  CHECK(sentence_of(result) == "The dimension is 3 (estimate 3.02, 95% interval 3 to 3).");
  CHECK(verdict_text(result).empty());
  result.verdict = verdict_kind::single;
  result.interval = {2, 3.5};
  CHECK(sentence_of(result, "a.csv") ==
        "The dimension of a.csv is about 3 (estimate 3.02, 95% interval 2.00 to 3.50).");
  result.verdict = verdict_kind::unresolved;
  CHECK_THAT(sentence_of(result), says("stands still at no scale that this sample reaches") &&
                                      says("the sample resolves is about 3 (estimate 3.02"));
  result.verdict = verdict_kind::mixed;
  result.parts = {{3, 0.55}, {2, 0.304}, {1, 0.146}};
  CHECK(sentence_of(result, "a.csv") ==
        "The dimension of a.csv is mixed: 3 for 55% of the points, 2 for 30% and 1 for 15%.");
  CHECK(verdict_text(result) == "mixed: 3 (55%), 2 (30%), 1 (15%)");
}

TEST_CASE("the report's headline follows the verdict") {
  const auto card = [](const dimension_estimate& result) {
    return detail::page::answer_card({.name = "a", .methods = {{{"auto", result}}}}, "a");
  };
  CHECK_THAT(card({.dimension = 3, .verdict = verdict_kind::mixed, .parts = {{3, 0.6}, {1, 0.4}}}),
             says(">3 · 1<") && says("<h2>The dimension of a is mixed: 3 for 60%"));
  CHECK_THAT(card({.dimension = 23, .value = 23.4, .verdict = verdict_kind::unresolved}),
             says(">~23<") && says("<h2>The dimension of a stands still at no scale"));
}

TEST_CASE("over many clouds each kind of note is said once") {
  footnotes by_kind(true);
  footnotes by_text(false);
  for (int i = 0; i < 200; ++i) {
    const std::vector<note> notes{
        {"merged", wording::text("Merged ", i, ".")}, {"left", "Left a."}, {"left", "Left b."}};
    CHECK(by_kind.add(notes, wording::text("layer ", i)) == "1,2,3");
    by_text.add(notes, "");
  }
  CHECK(by_kind.texts() ==
        std::vector<std::string>{
            "Merged 0. (That is for layer 0; the details vary in 199 more results.)", "Left a.",
            "Left b."});
  CHECK(by_kind.texts_with_subjects()[1] == "layer 0 and 199 more: Left a.");
  CHECK(by_text.texts().size() == 202);
}

TEST_CASE("the report's headline is the sentence of estimate, and its panels say if they sample") {
  const matrix<double> points = sample_sphere(400, 2, 1);
  report_plan plan = make_report_plan({"auto", "mle"}, {{"max_rank", 16}, {"local.k", 12}});
  CHECK(plan.scales.max_rank == 16);
  CHECK(plan.local.k == 12U);
  plan.panel_points = 150;
  const std::string page = html_report({"", points}, plan);
  CHECK(count_in(page, "<h2>" + sentence_of(estimate(points)) + "</h2>") == 1);
  CHECK(count_in(page, "On 150 sampled points.") == 2);
  CHECK(count_in(page, "<svg") == 4);
}

TEST_CASE("the report draws every method across the clouds, and names a bad one as text") {
  const matrix<double> square = sample_cube(150, 2, 1);
  const matrix<double> few = sample_cube(15, 3, 1);  // enough for twonn, and not for mle
  const matrix<double> one(1, 3);
  const std::vector<named_cloud> clouds{
      {"run/a.npy", square}, {"<b>", one}, {"run/b.npy", few}, {"run/c.npy", square}};
  const report_plan plan = make_report_plan({"mle", "twonn", "lb"}, {{"mle.k", 20}});
  const std::string page = html_report(clouds, plan, {.noun = "layer"}, {.threads = 3});
  CHECK(page == html_report(clouds, plan, {.noun = "layer"}, {.threads = 1}));
  for (const char* words : {"Across layers", "<title>a, mle: ", "<title>b, twonn: ",
                            "<title>c, lb: ", "Could not be used", "<li>&#60;b&#62;: "})
    CHECK(count_in(page, words) == 1);
  for (const char* words : {"<title>b, mle: ", "<b>", "nan"}) CHECK(count_in(page, words) == 0);
  CHECK_THROWS_WITH(html_report({"one", one}), says("points"));
}

}  // namespace
}  // namespace plan_tests
