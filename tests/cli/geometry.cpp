#include <algorithm>
#include <cmath>
#include <numbers>

#include "cli/workspace.hpp"

namespace graphdim::cli::testing {
namespace {

values distances_of(const values& points) {
  values distances(points.size());
  for (std::size_t i = 0; i < points.size(); ++i)
    for (const auto& other : points)
      distances[i].push_back(
          std::hypot(points[i][0] - other[0], points[i][1] - other[1], points[i][2] - other[2]));
  return distances;
}

TEST_CASE("graph writes the neighbours and the tree that brute force finds") {
  const workspace here;
  const values points = random_values(80, 3);
  const values distances = distances_of(points);
  here.save_npy("a.npy", points);
  REQUIRE(here.run("graphdim graph a.npy -k 4").status == 0);
  const values neighbors = here.load_values("a.graph/neighbors.npy");
  const values lengths = here.load_values("a.graph/distances.npy");
  for (std::size_t i = 0; i < points.size(); ++i) {
    std::vector<double> sorted = distances[i];
    std::ranges::sort(sorted);
    for (std::size_t j = 0; j < 4; ++j) {
      CHECK(distances[i][static_cast<std::size_t>(neighbors.at(i).at(j))] == sorted[j + 1]);
      CHECK(lengths.at(i).at(j) == Approx(sorted[j + 1]));
    }
  }
  double prim = 0;
  std::vector<double> gaps = distances[0];
  for (std::size_t step = 1; step < points.size(); ++step) {
    const auto next =
        std::ranges::min_element(gaps, {}, [](double gap) { return gap > 0 ? gap : HUGE_VAL; });
    prim += *next;
    std::ranges::transform(gaps, distances[static_cast<std::size_t>(next - gaps.begin())],
                           gaps.begin(), std::ranges::min);
  }
  double by_edges = 0;
  double by_lengths = 0;
  for (const auto& edge : here.load_values("a.graph/tree_edges.npy"))
    by_edges += distances[static_cast<std::size_t>(edge[0])][static_cast<std::size_t>(edge[1])];
  for (const auto& length : here.load_values("a.graph/tree_lengths.npy")) by_lengths += length[0];
  CHECK(by_edges == Approx(prim));
  CHECK(by_lengths == Approx(prim));
}

TEST_CASE("points, their distance matrix and their neighbour table give one estimate") {
  const workspace here;
  const values points = random_values(120, 3);
  const values distances = distances_of(points);
  values condensed;
  for (std::size_t i = 0; i < points.size(); ++i)
    for (std::size_t j = i + 1; j < points.size(); ++j)
      condensed.push_back({distances[i][j] * distances[i][j]});
  const auto row_number = [](std::size_t i) { return text(i, ","); };
  here.save_npy("a.npy", points);
  here.save("square.csv", written(distances, {.before = row_number}));
  here.save_npy("condensed.npy", condensed);
  here.run("graphdim graph a.npy -k 5 -o g");
  here.save("with_self.csv",
            written(here.load_values("g/distances.npy"), {.before = [](auto) { return "0,"; }}));
  here.save("indices.csv", written(here.load_values("g/neighbors.npy"), {.before = row_number}));
  const auto expected = Approx(here.value("graphdim estimate -m lb a.npy"));
  for (const char* input :
       {"square.csv --input distances", "condensed.npy --input distances --squared",
        "g/distances.npy --input neighbors",
        "g/distances.npy --input neighbors --indices g/neighbors.npy --no-self-column",
        "with_self.csv --input neighbors --indices indices.csv --self-column"})
    CHECK(here.value(text("graphdim estimate -m lb ", input)) == expected);
}

TEST_CASE("the metric and the period change what is measured") {
  const workspace here;
  values points = random_values(600, 3);
  here.save_npy("a.npy", points);
  CHECK(here.results("graphdim estimate a.npy --metric cosine")[0]["dimension"] == 2);
  for (const char* metric : {"manhattan", "chebyshev"}) {
    const std::string command = text("graphdim estimate a.npy --metric ", metric);
    CHECK(here.results(command + " -m mle")[0]["dimension"] == 3);
    CHECK_THAT(here.refusal(1, command), says("not valid") && says("twonn"));
    CHECK(here.results(command + " -m all").size() >= 5);
  }
  const auto wrapped = Approx(here.value("graphdim estimate a.npy -m mle --period 2pi,0,360"));
  for (auto& row : points) row[0] += 2 * std::numbers::pi * std::round(row[1] * 50);
  here.save_npy("turned.npy", points);
  CHECK(here.value("graphdim estimate turned.npy -m mle --period 2pi,0,360") == wrapped);
  for (const char* metric : {"manhattan", "chebyshev"}) {
    const std::string options = text(".npy -m mle --period 2pi,0,360 --metric ", metric);
    CHECK(here.value("graphdim estimate turned" + options) ==
          Approx(here.value("graphdim estimate a" + options)));
  }
}

TEST_CASE("a series is embedded with each number of delays") {
  const workspace here;
  values series;
  for (int t = 0; t < 4000; ++t)
    series.push_back({0.1 * t, std::sin(0.31 * t) + std::sin(0.31 * std::numbers::phi * t)});
  here.save("wave.csv", written(series, {.above = "time,x\n"}));
  const auto lines = here.results("graphdim estimate wave.csv --embed 1-6 -m mle");
  REQUIRE(lines.size() == 6);
  CHECK(lines[0]["dimension"] == 1);
  CHECK(lines[5]["delays"] == 6);
  CHECK(lines[5]["dimension"] == 2);
  CHECK(lines[5]["notes"].back()["code"] == "delay-plateau");
  CHECK_THAT(here.refusal(1, "graphdim estimate wave.csv --embed 3 --columns 1-2"),
             says("one series"));
}

/// A line and, far from it, a larger solid.
values line_and_solid() {
  values points = random_values(700, 3);
  for (std::size_t i = 0; i < 200; ++i) points[i] = {points[i][0], 500, 500};
  return points;
}

TEST_CASE("groups come from a column or a file, at equal size if asked") {
  const workspace here;
  const auto label = [](std::size_t i) { return i < 200 ? "10" : i < 695 ? "9" : "rare"; };
  here.save("a.csv", written(line_and_solid(), {.above = "kind,x,y,z\n", .before = [&](auto i) {
                                                  return text(label(i), ",");
                                                }}));
  here.save_npy("a.npy", line_and_solid());
  here.save("kinds.txt", written(values(700), {.before = label}));
  for (const char* input : {"a.csv --group-by kind", "a.npy --group-by kinds.txt"}) {
    const auto result = here.run(text("graphdim estimate -m mle --json --equal-size ", input));
    const auto lines = result.lines();
    REQUIRE(lines.size() == 2);
    CHECK(lines[0]["group"] == "9");
    CHECK(lines[0]["dimension"] == 3);
    CHECK(lines[0]["rows_used"] == 200);
    CHECK(lines[1]["dimension"] == 1);
    CHECK_THAT(result.err, says("group 'rare'"));
  }
}

TEST_CASE("local keeps the file's rows, names and gaps") {
  const workspace here;
  here.save("a.csv",
            written(line_and_solid(), {.above = "name,x,y,z\nbad,1,,3\n",
                                       .before = [](auto i) { return text("p", i, ","); }}));
  const json line = here.results("graphdim local a.csv --skip-bad-rows")[0];
  REQUIRE(line["dimension"].size() == 701);
  CHECK(line["dimension"][0].is_null());
  CHECK(line["name"][201] == "p200");
  CHECK(line["dimension"][200] == 1);
  CHECK(line["dimension"][201] == 3);
  const std::string csv = here.run("graphdim local a.csv --skip-bad-rows --csv").out;
  CHECK(csv.starts_with("file,row,name,dimension,value,low,high,radius\n\"a.csv\",1,\"\",,,,,\n"));
  CHECK_THAT(csv, says(",201,\"p199\",1,"));
  CHECK_THAT(here.run("graphdim local a.csv --skip-bad-rows").out, says("median local dimension"));
}

TEST_CASE("scales gives one curve in each format") {
  const workspace here;
  const json line =
      here.results("graphdim sample sphere-2 -o a.npy; graphdim scales a.npy --set max_rank=32")[0];
  CHECK(line["plateau"]["dimension"] == 2);
  REQUIRE(line["scales"].size() == 5);
  here.run("graphdim scales a.npy --set max_rank=32 -o curve.csv");
  CHECK(values_of(read(here.load("curve.csv"), {.columns = {"value"}})).at(4)[0] ==
        line["scales"][4]["value"]);
  CHECK_THAT(here.run("graphdim scales a.npy --set by=thinning").out, says("plateau"));
}

}  // namespace
}  // namespace graphdim::cli::testing
