// Expected values are SciPy's.

#include <graphdim/estimators/danco/statistics.hpp>
#include <graphdim/estimators/ess/skewness.hpp>
#include <graphdim/estimators/fishers/separability.hpp>
#include <graphdim/graphdim.hpp>

#include "support/catch.hpp"

using namespace graphdim;

TEST_CASE("the ratio of gamma functions, on both sides of its series") {
  const auto [n, expected] = GENERATE(table<double, double>({{1, 0.5641895835477564},
                                                             {2, 0.8862269254527579},
                                                             {7, 1.80540666735282},
                                                             {99, 7.017879628561851},
                                                             {100, 7.053412514877129},
                                                             {5000, 49.99750006258664}}));
  CHECK(detail::half_gamma_ratio(n) == Approx(expected).epsilon(1e-11));
}

TEST_CASE("quantiles of chi-squared and of Student's t") {
  CHECK(detail::chi_squared_threshold(0.05) == Approx(3.8414588206941285).epsilon(1e-12));
  CHECK(detail::chi_squared_threshold(1e-6) == Approx(23.928126976934827).epsilon(1e-12));
  CHECK(detail::chi_squared_threshold(1e-30) == Approx(132.79989270501423).epsilon(1e-12));
  CHECK(detail::student_975(1) == Approx(12.706205).epsilon(0.004));
  CHECK(detail::student_975(2) == Approx(4.302653).epsilon(0.004));
  CHECK(detail::student_975(5) == Approx(2.570582).epsilon(0.004));
  CHECK(detail::student_975(30) == Approx(2.042272).epsilon(1e-5));
}

TEST_CASE("the sphere's dimension is the one that Lambert's W gives") {
  CHECK(detail::sphere_dimension(0.01, 0.88) == Approx(5.03715386446125).epsilon(1e-12));
  CHECK(detail::sphere_dimension(1e-6, 0.6) == Approx(52.22108357850018).epsilon(1e-12));
}

TEST_CASE("the mean logarithm of a noisy distance") {
  CHECK(detail::log_shift_by_noise(1, 0.05) == Approx(-0.0012547270846414).margin(1e-9));
  CHECK(detail::log_shift_by_noise(2, 1) == Approx(-0.1255775599314207).margin(1e-5));
  CHECK(detail::log_shift_by_noise(1, 3) == Approx(0.6540173804685391).margin(1e-4));
}

TEST_CASE("DANCo's divergences, also where the closed forms cancel or overflow") {
  CHECK(detail::ratio_divergence(1, 10) == Approx(0).margin(1e-9));
  CHECK(detail::ratio_divergence(0.5, 10) == Approx(1.3326217883393368).margin(1e-5));
  CHECK(detail::ratio_divergence(1.3, 10) == Approx(0.2049179228014156).margin(1e-5));
  CHECK(detail::ratio_divergence(3, 10) == Approx(3.8913913508076674).margin(1e-5));
  CHECK(detail::ratio_divergence(1.2, 100) == Approx(0.29601279705236055).margin(1e-5));
  CHECK(detail::angle_divergence({0, 1.2, 2}, {0, 1, 3}) == Approx(0.10526653285309562));
  CHECK(detail::angle_divergence({0, 1.01, 900}, {0, 1, 1000}) == Approx(0.052848641492261095));
}
