#include <cmath>

#include "cli/workspace.hpp"

namespace graphdim::cli::testing {
namespace {

TEST_CASE("the answer comes first, in a sentence") {
  const auto [status, out, err] =
      workspace().run("graphdim sample sphere-3 -n 500 | graphdim estimate -");
  CHECK(status == 0);
  CHECK(out.starts_with("The dimension of standard input is "));
  CHECK_THAT(out, says(" 3 (estimate ") && says("95% interval") && says("500 points in 4 columns"));
  CHECK(err.empty());
}

TEST_CASE("JSON has one line for each file and method, with the fixed keys") {
  const workspace here;
  here.save_npy("a.npy", random_values(300, 3));
  here.save("b.csv", written(random_values(300, 3),
                             {.above = ",x,y,z\n", .before = [](auto i) { return text(i, ","); }}));
  const auto lines = here.results("graphdim estimate a.npy b.csv --method all --seed 7");
  REQUIRE(lines.size() == 44);
  for (std::size_t i = 0; i < 22; ++i) {
    const json& line = lines[i];
    CAPTURE(line.dump());
    for (const char* key : {"file", "method", "dimension", "value", "interval", "statistic",
                            "points", "columns", "notes", "posterior", "scale", "rows_used",
                            "duplicates", "verdict", "parts", "parameters", "seed", "version"})
      CHECK(line.contains(key));
    CHECK(line["points"] == 300);
    CHECK(line["columns"] == 3);
    CHECK(line["seed"] == 7);
    CHECK(line["dimension"] == std::lround(line["value"].get<double>()));
    CHECK(lines[22 + i]["value"] == line["value"]);
    CHECK(lines[22 + i]["notes"].back()["code"] == "columns-left-out");
    if (line["method"] == "reach") CHECK(line["statistic"].is_number());
  }
  CHECK(lines[0] == here.results("graphdim estimate a.npy --seed 7 --threads 1")[0]);
}

TEST_CASE("a mixed cloud's parts are in the sentence, the JSON and the CSV") {
  const workspace here;
  values square = random_values(2000, 2);
  for (std::size_t i = 0; i < 600; ++i) square[i][1] = 0;
  here.save_npy("a.npy", square);
  const json line = here.results("graphdim estimate a.npy").at(0);
  CHECK(line["verdict"] == "mixed");
  REQUIRE(line["parts"].size() == 2);
  CHECK(line["parts"][1]["dimension"] == 1);
  CHECK(line["parts"][1]["share"].get<double>() == Approx(0.3).margin(0.04));
  CHECK_THAT(here.run("graphdim estimate a.npy").out, says("mixed") && says("%"));
  CHECK_THAT(here.run("graphdim estimate a.npy --csv").out, says(",mixed,"));
}

TEST_CASE("--set reaches every method that has the option, or the one named") {
  const workspace here;
  here.save_npy("a.npy", random_values(200, 3));
  const auto lines =
      here.results("graphdim estimate --set k=9 --set mle.k=12 -m lb,mle,twonn a.npy");
  CHECK(lines.at(0)["parameters"]["k"] == 9);
  CHECK(lines.at(1)["parameters"]["k"] == 12);
  CHECK(lines.at(0)["value"] != here.value("graphdim estimate -m lb a.npy"));
  CHECK_THAT(here.run("graphdim methods").out, says("mst-degree") && says("k=5"));
}

TEST_CASE("wrong usage exits with 2 before any file is read") {
  const auto [arguments, cause] = GENERATE(Catch::Generators::table<const char*, const char*>({
      {"", "name a command"},
      {"estimate", "FILE"},
      {"estimate x --nonsense", "--nonsense"},
      {"estimate x --method nonsense", "twonn"},
      {"estimate x --method lb --set j=2", "the options are: k"},
      {"estimate x --method lb --set k=many", "whole number"},
      {"estimate x --set k", "OPTION=VALUE"},
      {"estimate x --threads -1", "at least 0"},
      {"estimate x --seed 1.5", "whole number"},
      {"estimate x --metric nonsense", "cosine"},
      {"estimate x --period 360 --standardize", "--period"},
      {"estimate x --squared", "--input"},
      {"estimate - -", "only once"},
      {"graph x -k 0", "at least 1"},
      {"report x", "--output"},
      {"sample nonsense", "swiss-roll"},
      {"calibrate --candidates 3", "candidates"},
  }));
  CHECK_THAT(workspace().refusal(2, text("graphdim ", arguments)), says(cause));
}

TEST_CASE("help has examples") {
  for (const char* name :
       {"", "estimate", "scales", "local", "report", "graph", "sample", "calibrate"}) {
    const auto [status, out, err] = workspace().run(text("graphdim ", name, " --help"));
    CHECK(status == 0);
    CHECK_THAT(out, says("Example"));
  }
}

TEST_CASE("a bad file or a failing method does not lose the others") {
  const workspace here;
  values points = random_values(200, 3);
  here.save_npy("good.npy", points);
  points[4][1] = std::nan("");
  here.save_npy("nan.npy", points);
  here.save("empty.csv", "");
  const auto result =
      here.run("graphdim estimate nan.npy none.csv empty.csv . good.npy -m lb --json");
  CHECK(result.status == 1);
  CHECK(result.lines().size() == 1);
  CHECK_THAT(result.err, says("nan.npy: row 5, column 2") && says("none.csv: cannot be read") &&
                             says("empty.csv: is empty") && says(".: is a folder"));
  const auto partly = here.run("graphdim estimate good.npy -m lb,twonn --set k=500 --json");
  CHECK(partly.status == 1);
  CHECK(partly.lines().at(0)["method"] == "twonn");
  CHECK(here.results("graphdim estimate nan.npy -m lb --skip-bad-rows")[0]["points"] == 199);
}

TEST_CASE("every command refuses too few points, NaN and a distance matrix") {
  const workspace here;
  const std::string command = GENERATE("estimate", "estimate -m all", "scales", "local",
                                       "report -o page.html", "graph -o arrays");
  values distances(40, std::vector<double>(40));
  for (std::size_t i = 0; i < 1600; ++i)
    distances[i / 40][i % 40] =
        std::abs(std::sin(detail::real(i / 40)) - std::sin(detail::real(i % 40)));
  here.save_npy("matrix.npy", distances);
  here.save("one.csv", "x,y\n1.5,2\n");
  distances[35][2] = HUGE_VAL;
  distances[0][0] = 9;
  here.save_npy("infinite.npy", distances);
  CHECK_THAT(here.refusal(1, "graphdim " + command + " matrix.npy --standardize"),
             says("--input distances"));
  CHECK_THAT(here.refusal(1, "graphdim " + command + " one.csv"), says("points"));
  CHECK_THAT(here.refusal(1, "graphdim " + command + " infinite.npy"), says("row 36, column 3"));
  CHECK(here.names().size() == 3);
}

TEST_CASE("headers that claim too much are refused under a memory cap") {
  const workspace here;
  // Sanitizers reserve terabytes of addresses, so under them the cap cannot be set.
  const std::string cap = "ulimit -v 1000000; ";
  const std::string start = here.run(cap + "graphdim --version").status == 0 ? cap : "";
  here.save("huge.npy", npy_file("'<f8'", "(2000000000, 4000, 4000)", "12345678", true));
  CHECK_THAT(here.refusal(1, start + "graphdim estimate huge.npy"), says("cut short"));
  here.save_npy("a.npy", random_values(50, 2));
  CHECK_THAT(here.refusal(1, start + "graphdim graph a.npy -k 4000000000"), says("only 49"));
  here.save("table.txt",
            "graphdim-calibration 1 statistic reach j 2 k 4 graph undirected "
            "points 100 candidates 4000000000");
  CHECK_THAT(here.refusal(1, start + "graphdim estimate a.npy --calibration table.txt"),
             says("limit"));
}

TEST_CASE("--standardize reaches the estimate and the graph") {
  const workspace here;
  values points = random_values(300, 3);
  here.save_npy("even.npy", points);
  for (auto& row : points) row[0] *= 1024;
  here.save_npy("uneven.npy", points);
  CHECK(here.value("graphdim estimate uneven.npy -m mle --standardize") ==
        Approx(here.value("graphdim estimate even.npy -m mle --standardize")));
  here.run("graphdim graph even.npy --standardize; graphdim graph uneven.npy --standardize");
  CHECK(here.load_values("uneven.graph/neighbors.npy") ==
        here.load_values("even.graph/neighbors.npy"));
}

TEST_CASE("over many files each kind of note and each refusal is said once") {
  const workspace here;
  for (std::size_t file = 1; file <= 6; ++file) {
    values points = random_values(80, 2, file);
    points.insert(points.end(), file, values::value_type(points[0]));
    here.save_npy(text("cloud_", file, ".npy"), points);
  }
  const auto once = [](const std::string& shown, const char* words) {
    return shown.find(words) != std::string::npos && shown.find(words) == shown.rfind(words);
  };
  const auto [status, out, err] = here.run("graphdim estimate *.npy -m all --metric manhattan");
  CHECK(status == 0);
  CHECK(once(out, "Merged"));
  CHECK(once(err, "cloud_1.npy and 5 more: pca is not valid"));
  CHECK(once(here.run("graphdim scales *.npy").out, "Merged"));
  CHECK(once(here.run("graphdim local *.npy --csv").err, "Merged"));
}

TEST_CASE("--stack-axis gives a cloud for each index, and is named when it is left out") {
  const workspace here;
  const values flat = random_values(120, std::size_t{12} * 4);
  values layer;
  std::string content = npy_header("f8", {120, 12, 4});
  for (const auto& row : flat) {
    content += bytes_of(row);
    layer.emplace_back(row.begin() + 40, row.begin() + 44);
  }
  here.save("h.npy", content);
  here.save_npy("layer.npy", layer);
  const auto lines = here.results("graphdim estimate h.npy --stack-axis 1 -m mle");
  REQUIRE(lines.size() == 12);
  CHECK(lines[10]["array"] == "10");
  CHECK(lines[10]["input"]["stack-axis"] == 1);
  CHECK(lines[10]["value"] == here.value("graphdim estimate layer.npy -m mle"));
  CHECK(lines[10]["value"] ==
        here.results("graphdim estimate h.npy --stack-axis -2 -m mle --threads 1")[10]["value"]);
  CHECK_THAT(here.run("graphdim estimate h.npy -m mle").out,
             says("(120, 12, 4)") && says("--stack-axis"));
}

TEST_CASE("a note about a column or a row names it as the file does") {
  const workspace here;
  values points = random_values(300, 3);
  for (auto& row : points) row[1] *= 1000;
  here.save("a.csv",
            written(points, {.above = "id,x,mass,z\n", .before = [](auto) { return "p,"; }}));
  CHECK_THAT(here.run("graphdim estimate a.csv").out, says("Column 3 ('mass')"));
  points = random_values(300, 3);
  points[0][0] = std::nan("");
  points[99][0] = 1e6;
  here.save_npy("far.npy", points);
  const json far = here.results("graphdim estimate far.npy -m pca --skip-bad-rows")[0]["notes"][0];
  CHECK(far["row"] == 99);
  CHECK_THAT(far["text"].get<std::string>(), says("Row 100 (index 99) "));
}

TEST_CASE("a calibration made by the command is used by it") {
  const workspace here;
  const json line = here.results(
      "graphdim calibrate --reference ball --candidates 1-4,6 -n 300 --repeats 8 -k 5 -o "
      "balls.txt\n"
      "graphdim sample ball-3 -n 300 -o a.npy && graphdim estimate a.npy --calibration balls.txt")
                        [0];
  CHECK(line["method"] == "reach");
  CHECK(line["dimension"] == 3);
  CHECK_THAT(here.load("balls.txt"), says("k 5\n") && says("candidates 5\n"));
  CHECK_THAT(here.refusal(2, "graphdim estimate a.npy --calibration balls.txt -m lb"),
             says("reach"));
}

TEST_CASE("a sample is the same as CSV and as .npy, and follows its seed") {
  const workspace here;
  here.run(
      "graphdim sample swiss-roll -n 40 -o a.npy; graphdim sample swiss-roll -n 40 >a.csv\n"
      "graphdim sample swiss-roll -n 40 --seed 1 -o b.npy");
  CHECK(here.load_values("a.npy").size() == 40);
  CHECK(here.load_values("a.npy") == here.load_values("a.csv"));
  CHECK(here.load_values("a.npy") != here.load_values("b.npy"));
  CHECK_THAT(here.run("graphdim sample").out, says("sphere-N") && says("N + 1"));
}

}  // namespace
}  // namespace graphdim::cli::testing
