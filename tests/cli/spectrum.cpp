#include <graphdim/core/random.hpp>

#include "cli/workspace.hpp"

namespace graphdim::cli::testing {
namespace {

/// Two axes in noise that grows from column to column.
values two_axes() {
  random_source random(1);
  values rows(300);
  for (auto& row : rows) {
    const double a = random.normal();
    const double b = random.normal();
    for (double c = 1; c <= 20; ++c)
      row.push_back(a * std::sin(c) + b * std::cos(3 * c) + c / 20 * random.normal());
  }
  return rows;
}

TEST_CASE("spectrum gives the rank as text, JSON and CSV, and writes the coordinates") {
  const workspace here;
  here.save_npy("x.npy", two_axes());
  CHECK_THAT(here.run("graphdim spectrum x.npy").out,
             says("2 principal components of x.npy stand above"));
  const json found = here.results("graphdim spectrum x.npy --coordinates pc.npy").at(0);
  CHECK(found["signal_rank"] == 2);
  CHECK(found["eigenvalues"][1] > found["noise_edge"]);
  CHECK(found["eigenvalues"][2] < found["noise_edge"]);
  CHECK(here.load_values("pc.npy").size() == 300);
  CHECK(here.load_values("pc.npy")[0].size() == 2);
  CHECK(here.results("graphdim spectrum x.npy --set adapt=false").at(0)["signal_rank"] > 2);
  CHECK_THAT(here.run("graphdim spectrum x.npy --csv").out, says("file,component,eigenvalue"));
  CHECK_THAT(here.run("graphdim spectrum x.npy x.npy").out, says("signal rank"));
  CHECK_THAT(here.run("graphdim report x.npy -m twonn -o -").out,
             says("2 principal components stand above"));

  CHECK_THAT(here.refusal(2, "graphdim spectrum x.npy --coordinates x.npy"), says("x.npy"));
  CHECK_THAT(here.refusal(2, "graphdim spectrum x.npy --coordinates pc.csv"), says(".npy"));
  CHECK_THAT(here.refusal(1, "graphdim spectrum x.npy --set max_cells=1"), says("max_cells"));
  here.save("short.csv", "1,2\n3,5\n");
  CHECK_THAT(here.refusal(1, "graphdim spectrum short.csv"), says("at least 4"));
}

TEST_CASE("the discrete methods and the Hamming distance go by name") {
  const workspace here;
  random_source random(1);
  values bits(400, std::vector<double>(40));
  for (auto& row : bits)
    for (double& x : row) x = random.chance(0.5) ? 1 : 0;
  here.save_npy("bits.npy", bits);
  CHECK(here.value("graphdim estimate bits.npy -m bid") == Approx(40).epsilon(0.05));
  CHECK(here.value("graphdim estimate bits.npy -m i3d --metric hamming") ==
        here.value("graphdim estimate bits.npy -m i3d"));
  CHECK_THAT(here.run("graphdim methods").out, says("i3d") && says("bid") && says("max_cells"));
}

}  // namespace
}  // namespace graphdim::cli::testing
