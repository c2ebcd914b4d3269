#include <graphdim/graphdim.hpp>

#include "cli/workspace.hpp"

namespace graphdim::cli::testing {
namespace {

/// Writes a sample with the command, and returns the same points.
matrix<double> sampled(const workspace& here, const std::string& file, const std::string& name,
                       std::size_t rows, std::uint64_t seed) {
  here.run(text("graphdim sample ", name, " -n ", rows, " --seed ", seed, " -o ", file));
  return find_manifold(name).sample(rows, seed);
}

TEST_CASE("local answers at queries, with their shape") {
  const workspace here;
  const auto points = sampled(here, "a.npy", "sphere-2", 300, 1);
  const auto queries = sampled(here, "q.csv", "sphere-2", 20, 2);
  const local_estimate expected = local_dimensions(points, queries, {.k = 12, .normals = true});
  const std::string command = "graphdim local a.npy --queries q.csv -k 12 --normals --tangents";
  const json line = here.results(command)[0];
  REQUIRE(line["value"].size() == 20);
  CHECK(line["value"][7] == expected.rows[7].value);
  CHECK(line["normal"][7][2] == expected.normals(7, 2));
  CHECK(line["tangents"][7][0].size() == 3);
  CHECK(line["input"]["queries"] == "q.csv");
  CHECK_THAT(here.run(command + " --csv").out, says("radius,normal_1,normal_2,normal_3,tangent_1"));
  CHECK_THAT(here.run(command).out, says("q.csv among a.npy"));
  CHECK_THAT(here.refusal(2, command + " -o q.csv"), says("q.csv"));
  CHECK_THAT(here.refusal(1, "graphdim local a.npy --queries none.csv"), says("none.csv"));

  here.run("graphdim graph a.npy --queries q.csv -k 12 -o near");
  CHECK(here.results("graphdim local near/distances.npy --input neighbors")[0]["value"] ==
        line["value"]);
  const json parts = here.results("graphdim local a.npy -m twonn --radius 1 --parts")[0];
  CHECK(parts["parameters"]["method"] == "twonn");
  CHECK(parts["parts"][0]["dimension"] == 2);
  CHECK(parts["part"].size() == 300);
}

TEST_CASE("graph finds the points within a radius of each query") {
  const workspace here;
  here.save("a.csv", "x,y\n0,0\n1,1\n3,0\n");
  here.save("q.csv", "x,y\n0,1\n9,9\n2.5,0\n");
  here.save("swapped.csv", "y,x\n0,1\n9,9\n");
  REQUIRE(here.run("graphdim graph a.csv --queries q.csv --radius 1 --metric manhattan").status ==
          0);
  CHECK(here.load_values("a.graph/offsets.npy") == values{{0}, {2}, {2}, {3}});
  CHECK(here.load_values("a.graph/neighbors.npy") == values{{0}, {1}, {2}});
  CHECK_THAT(here.refusal(2, "graphdim graph a.csv --radius 1"), says("need --queries"));
  CHECK_THAT(here.refusal(1, "graphdim graph a.csv --queries swapped.csv -k 1"),
             says("another order"));
}

TEST_CASE("compare takes two views or a stack") {
  const workspace here;
  const auto a = sampled(here, "a.npy", "cube-3", 200, 1);
  const auto b = sampled(here, "b.csv", "cube-2", 200, 2);
  sampled(here, "short.npy", "cube-2", 100, 2);
  const comparison expected = compare(a, b, {.k = 9});
  const json line = here.results("graphdim compare a.npy b.csv -k 9").at(0);
  CHECK(line["overlap"] == expected.overlap);
  CHECK(line["imbalance"] == expected.imbalance);
  CHECK(here.results("graphdim compare a.npy b.csv a.npy").size() == 3);
  CHECK_THAT(here.run("graphdim compare a.npy a.npy").out, says("overlap by 100%"));
  CHECK_THAT(here.run("graphdim compare a.npy b.csv a.npy").out, says("from row to column"));
  CHECK_THAT(here.run("graphdim compare a.npy b.csv --csv").out, says("\n\"a.npy\",\"b.csv\",0."));
  CHECK_THAT(here.refusal(1, "graphdim compare a.npy short.npy"), says("the same rows"));
  CHECK_THAT(here.refusal(2, "graphdim compare a.npy"), says("two or more views"));
}

}  // namespace
}  // namespace graphdim::cli::testing
