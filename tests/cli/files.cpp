#include <algorithm>
#include <cmath>
#include <cstdint>

#include "cli/packing.hpp"
#include "cli/workspace.hpp"

// What only the whole command shows of reading and writing files.

namespace graphdim::cli::testing {
namespace {

TEST_CASE("the arrays of one file are clouds of their own, named in every result") {
  const workspace here;
  here.save_npy("flat.npy", random_values(200, 2));
  here.save_npy("solid.npy", random_values(200, 3));
  here.save("a.npz", zipped({{"layer_10.npy", here.load("solid.npy")},
                             {"layer_2.npy", here.load("flat.npy")}}));
  const std::vector<json> results = here.results("graphdim estimate a.npz -m twonn");
  REQUIRE(results.size() == 2);
  CHECK((results[0]["file"] == "a.npz" && results[0]["array"] == "layer_2"));
  CHECK(results[0]["value"] == here.value("graphdim estimate flat.npy -m twonn"));
  for (const char* picked : {"a.npz:layer_10", "a.npz --arrays '*10'"})
    CHECK(results[1]["value"] == here.value(text("graphdim estimate -m twonn ", picked)));
  CHECK_THAT(here.refusal(1, "graphdim graph a.npz"), says("--arrays"));
  CHECK_THAT(here.refusal(2, "graphdim estimate a.npz:layer_2 -o a.npz"), says("an input"));
}

TEST_CASE("a matrix of genes x cells beside its barcodes gives the answer of its cells") {
  const workspace here;
  const values cells = random_values(120, 3);
  std::string matrix = "%%MatrixMarket matrix coordinate real general\n%\n5 120 360\n";
  std::string barcodes;
  std::string types = "barcode,type,batch\n";
  for (std::size_t i = 0; i < cells.size(); ++i) {
    for (std::size_t gene = 0; gene < 3; ++gene)
      matrix += text(2 * gene + 1, " ", i + 1, " ", shortest(cells[i][gene]), "\n");
    barcodes += text("AC", i, "-1\n");
    types += text("AC", 119 - i, "-1,", i < 50 ? "B" : "T", ",1\n");
  }
  here.save_npy("cells.npy", cells);
  here.save("s1_matrix.mtx.gz", gzipped(matrix));
  here.save("s1_barcodes.tsv.gz", gzipped(barcodes));
  here.save("types.csv", types);
  const std::string run = "graphdim estimate s1_matrix.mtx.gz -m twonn";
  CHECK(std::abs(here.value(run) - here.value("graphdim estimate cells.npy -m twonn")) < 1e-9);
  CHECK_THAT(here.refusal(1, run + " --group-by types.csv"), says("'type' and 'batch'"));
  here.save_npy("b.npy", {cells.begin() + 70, cells.end()});
  const std::vector<json> groups = here.results(run + " --group-by types.csv:type");
  const auto b = std::ranges::find_if(groups, [](const json& one) { return one["group"] == "B"; });
  REQUIRE((groups.size() == 2 && b != groups.end()));
  CHECK(std::abs((*b)["value"].get<double>() - here.value("graphdim estimate b.npy -m twonn")) <
        1e-9);
}

TEST_CASE("labels above 2^53 make groups of their own") {
  const workspace here;
  here.save_npy("a.npy", random_values(120, 2));
  std::vector<std::int64_t> labels(120, std::int64_t{1} << 53U);
  std::fill_n(labels.begin(), 60, labels[0] + 1);
  here.save("y.npy", npy_header("i8", {120}) + bytes_of(labels));
  CHECK(here.results("graphdim estimate a.npy -m twonn --group-by y.npy").size() == 2);
}

TEST_CASE("a graph's folder keeps no file of an earlier run, and all of the user's") {
  const workspace here;
  here.save_npy("a.npy", random_values(60, 2));
  here.run("graphdim graph a.npy -o g --skip-bad-rows; touch g/notes.txt");
  REQUIRE(std::filesystem::exists(here.path("g/rows.npy")));
  CHECK(here.run("graphdim graph a.npy -o g --no-tree; ls g").out ==
        "distances.npy\nneighbors.npy\nnotes.txt\n");
}

TEST_CASE("results never replace data that a wildcard put after -o") {
  const workspace here;
  for (const std::string name : {"a", "b"}) {
    here.save_npy(name + ".npy", random_values(60, 2));
    here.save(name + ".csv", written(random_values(60, 2)));
  }
  here.run("cp a.npy array");
  for (const char* arguments : {"estimate -o *.npy", "local -o *.csv", "report -o *.npy",
                                "scales b.npy -o array", "sample cube-2 -o new.npz"})
    CHECK_THAT(here.refusal(2, text("graphdim ", arguments)), says("choose another name"));
  for (const char* name : {"a.npy", "a.csv", "array"})
    CHECK(here.load_values(name) == random_values(60, 2));
  const std::string run = "graphdim estimate -m lb -o results.csv a.csv";
  CHECK(here.run(run + " && " + run).status == 0);
}

TEST_CASE("the line that converts a file works, whatever the file's name") {
  const workspace here;
  const values points = random_values(60, 3);
  const auto vertex = [](std::size_t) { return "v  "; };
  here.save("it's a.obj",
            written(points, {.separator = " ", .before = vertex, .below = "f 1 2 3\n"}));
  const std::string message = here.refusal(1, "graphdim estimate *.obj");
  constexpr std::string_view lead = "convert it with: ";
  REQUIRE(contains(message, lead));
  here.run(message.substr(message.find(lead) + lead.size()));
  CHECK(here.load_values("it's a.obj.txt") == points);
}

}  // namespace
}  // namespace graphdim::cli::testing
