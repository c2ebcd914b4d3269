#include <graphdim/estimators/pca/noise_rules.hpp>

#include "samples.hpp"

using namespace samples;

TEST_CASE("the median of the bulk gives Gavish and Donoho's published factors") {
  // Their table of omega(beta), the threshold over the median singular value.
  const auto omega = [](double b) {
    return std::sqrt((2 * (b + 1) + 8 * b / (b + 1 + std::sqrt(b * b + 14 * b + 1))) /
                     detail::bulk_median(b));
  };
  CHECK(omega(1) == Approx(2.858).margin(1e-3));
  CHECK(omega(0.5) == Approx(2.171).margin(1e-3));
}

TEST_CASE("each rule for noise finds a clear rank, with noise or without") {
  const auto rule =
      GENERATE(rank_rule::marchenko_pastur, rank_rule::gavish_donoho, rank_rule::kritchman_nadler,
               rank_rule::minka, rank_rule::parallel, rank_rule::denoised);
  CAPTURE(option_names(rule)[static_cast<std::size_t>(rule)]);
  for (const cloud& signal : {low_rank(300, 40, 4), low_rank(50, 200, 4)}) {
    CHECK(pca(noisy(signal, 0.5), {.rule = rule, .draws = 20}).dimension == 4);
    CHECK(pca(signal, {.rule = rule, .draws = 20}).dimension == 4);
  }
}

TEST_CASE("a known variance of the noise is in the caller's unit") {
  const cloud points =
      changed(noisy(low_rank(300, 40, 4), 1), [](double x, auto...) { return 1e100 * x; });
  CHECK(pca(points, {.rule = rank_rule::gavish_donoho, .noise_variance = 1e200}).dimension == 4);
  CHECK(pca(points, {.rule = rank_rule::gavish_donoho, .noise_variance = 1e204}).dimension == 0);
  CHECK_THROWS_AS(pca(points, {.rule = rank_rule::parallel, .k = 20}), option_error);
}

TEST_CASE("many rows give the same result where they lie as when they are prepared") {
  const cloud plain = noisy(low_rank(2500, 12, 3), 0.3);
  const auto with = [&](const auto& change) { return changed(plain, change); };
  for (const cloud& points :
       {plain, with([&](double x, auto i, auto c) { return i == 9 ? plain(2000, c) : x; }),
        with([&](double x, auto i, auto c) { return i == 9 ? plain(2000, c) * (1 + 1e-15) : x; }),
        with([](double x, auto i, auto) { return i == 1234 ? 1e3 * x : x; }),
        with([](double x, auto, auto c) { return c == 5 ? 2 : x; }),
        with([](double x, auto, auto c) { return c == 5 ? 1e3 * x : x; }),
        with([](double x, auto i, auto c) { return c == 5 ? detail::real(i) : x; }),
        with([](double x, auto...) { return x + 1e9; })}) {
    const pca_options options{.rule = rank_rule::participation};
    const auto direct = pca(points, options);
    const auto prepared = pca(dataset(points), options);
    CHECK(direct.value == Approx(prepared.value).epsilon(1e-9));
    CHECK(direct.rows_used == prepared.rows_used);
    CHECK(direct.points == 2500);
    REQUIRE(direct.notes.size() == prepared.notes.size());
    for (const note& remark : prepared.notes) CHECK(has_note(direct, remark.code));
  }
}

TEST_CASE("many rows are refused with the first that is not finite, in the sample or not") {
  cloud points = noisy(low_rank(2500, 12, 3), 0.3);
  const std::size_t step = GENERATE(1U, 2500U);
  const double bad = GENERATE(NAN, -INFINITY);
  for (std::size_t row = 1234; row < points.rows(); row += step) points(row, 7) = bad;
  CHECK_THROWS_WITH(pca(points), says("row 1234, column 7"));
}
