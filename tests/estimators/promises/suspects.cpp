// A column or a row that decides an answer is named, by every method in the list.

#include <cmath>
#include <vector>

#include "every_method.hpp"

using namespace promises;

namespace {

/// With `values` as the third column, after one that is constant.
row_list with_column(row_list rows, const std::vector<point_index>& values) {
  for (std::size_t i = 0; i < rows.size(); ++i)
    rows[i].insert(rows[i].begin() + 1, {5, static_cast<double>(values[i])});
  return rows;
}

row_list with_far_row(row_list rows, double distance) {
  rows.emplace_back(rows[0].size(), distance);
  return rows;
}

bool names_column(const std::vector<note>& notes, std::string_view code, std::size_t column) {
  const note* found = find_note(notes, code);
  return found != nullptr && found->column == column && !found->row;
}

bool names_row(const std::vector<note>& notes, std::size_t row) {
  const note* found = find_note(notes, "far-row");
  return found != nullptr && found->row == row && !found->column;
}

}  // namespace

TEST_CASE("a column of identifiers or of row numbers is named") {
  FOR_EVERY_METHOD(method);
  const row_list points = bent_cube(600);
  random_source random(1);
  const auto identified = result_of(method, with_column(points, random.choose(600, 100'000)));
  CHECK(names_column(identified.notes, "dominant-column", 2));
  for (const auto& numbers : {detail::first_indices(600), random.choose(600, 600)}) {
    // Row numbers space the points so evenly that some methods have no value.
    const auto counted = outcome_of(method, with_column(points, numbers));
    if (counted.result) CHECK(names_column(counted.result->notes, "row-counter", 2));
    if (!counted.result)
      CHECK_THAT(counted.error, says("Column 2 (counted from 0) counts the rows"));
  }
}

TEST_CASE("a column is named over scale, at each point, in another metric and beside a far row") {
  const row_list points = with_column(bent_cube(), random_source(1).choose(260, 100'000));
  CHECK(names_column(dimension_over_scale(points).notes, "dominant-column", 2));
  CHECK(names_column(local_dimensions(points).notes, "dominant-column", 2));
  CHECK(names_column(mle(with_manhattan_distance(points)).notes, "dominant-column", 2));
  CHECK(names_column(mle(with_far_row(points, 1e9)).notes, "dominant-column", 2));
}

TEST_CASE("one far row leaves the answer right, or is named") {
  FOR_EVERY_METHOD(method);
  const row_list points = bent_cube(800);
  const auto plain = result_of(method, points);
  for (const double distance : {5.0, 1000.0, 1e9}) {
    CAPTURE(distance);
    const auto outcome = outcome_of(method, with_far_row(points, distance));
    if (!outcome.result) {
      CHECK_THAT(outcome.error, says("Row 800 (counted from 0) lies far"));
    } else if (!names_row(outcome.result->notes, 800)) {
      check_honest(outcome, 3);
      CHECK(outcome.result->scale.value_or(0) == Approx(plain.scale.value_or(0)).epsilon(0.1));
    }
  }
}

TEST_CASE("a far row is named by the linear methods, over scale, at each point and in a table") {
  const row_list points = with_far_row(rows_of(sample_cube(800, 3)), 1000);
  CHECK(names_row(pca(points).notes, 800));
  CHECK(names_row(fishers(points).notes, 800));
  CHECK(names_row(ess(points, {.k = 0}).notes, 800));
  CHECK(names_row(dimension_over_scale(points).notes, 800));
  CHECK(names_row(local_dimensions(points).notes, 800));
  CHECK(find_note(pca(points).notes, "dominant-column") == nullptr);

  const neighbor_graph graph = knn_graph(points, 10);
  std::vector<std::span<const double>> table(points.size());
  for (std::size_t i = 0; i < table.size(); ++i) table[i] = graph.distances(i);
  CHECK(names_row(levina_bickel(from_neighbor_distances(table, {})).notes, 800));
}

TEST_CASE("rows with a marker for a missing value leave the answer right, or a note says why not") {
  FOR_EVERY_METHOD(method);
  row_list points = bent_cube(800);
  for (std::size_t i = 0; i < 30; ++i) points[i][0] = -9999;
  check_honest(outcome_of(method, points), 3, {{"far-row", "long-edges"}});
}

TEST_CASE("no column or row of a plain cloud is suspected") {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    const std::size_t dimension = 1 + seed % 5 * (seed % 4);
    // Whole numbers with a range just below the number of rows, as a shuffled counter has.
    const row_list readings =
        mapped(rows_of(sample_cube(700, 3, seed)), [](double x) { return std::floor(650 * x); });
    for (const dataset& data :
         {dataset(sample_gaussian(400, dimension, seed)), dataset(readings)}) {
      for (const auto& notes : {levina_bickel(data).notes, pca(data).notes})
        CHECK(std::ranges::none_of(notes, [](const note& n) { return n.column || n.row; }));
    }
  }
}

TEST_CASE("a note is restated with the caller's name for its subject") {
  const note remark = note_on_row("far-row", 7, "lies far.");
  CHECK(remark.text == "Row 7 (counted from 0) lies far.");
  CHECK(restated(remark, "Cell 'AAC'").text == "Cell 'AAC' lies far.");
  CHECK(restated(restated(remark, "Line 9"), "Line 10").text == "Line 10 lies far.");
  CHECK(restated({"few-points", "Too few."}, "Line 9").text == "Too few.");
}
