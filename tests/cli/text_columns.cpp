#include "cli/tables.hpp"
#include "support/catch.hpp"

namespace graphdim::cli::testing {
namespace {

/// Three columns of data after one made by `cell`.
std::string after_column(const std::string& name,
                         const std::function<std::string(std::size_t)>& cell,
                         std::size_t rows = 100) {
  return written(random_values(rows, 3),
                 {.above = name + ",x,y,z\n", .before = [&](auto i) { return cell(i) + ","; }});
}

TEST_CASE("columns that are not coordinates are left out and named") {
  const auto check = [](const std::string& name, const auto& cell, const std::string& reason) {
    const table input = read(after_column(name, [&](std::size_t i) { return text(cell(i)); }));
    CHECK((values_of(input) == random_values(100, 3)));
    CHECK_THAT(notes_of(input), says("column 1 ('" + name + "'): " + reason));
  };
  check("n", [](auto i) { return i + 1; }, "row numbers");
  check("X", [](auto i) { return text(i, ".0"); }, "row numbers");
  check("shuffled", [](auto i) { return i * 37 % 100; }, "row numbers");
  check("index", [](auto i) { return i % 50; }, "identifiers");
  check("cell_id", [](auto i) { return 5000 + i * 37 % 1009; }, "identifiers");
  check("donorID", [](auto i) { return i / 30; }, "identifiers");
  check("Time (ps)", [](auto i) { return 0.002 * static_cast<double>(i); }, "time");
  check("dose", [](auto i) { return text(i % 3 * 12, "h"); }, "text");
  check("hash", [](auto i) { return i == 5 ? "1e5" : text("a", i); }, "text");
  check("when", [](auto) { return "2024-03-01 10:00:00.5"; }, "text");
  check("flag", [](auto i) { return i % 2 == 0 ? "True" : "False"; }, "text");
  check("blank", [](auto) { return ""; }, "without values");
}

TEST_CASE("columns of data are kept, however regular") {
  const auto check = [](const std::string& name, const auto& cell) {
    CAPTURE(name);
    const table input = read(after_column(name, [&](std::size_t i) { return text(cell(i)); }));
    CHECK(input.numbers.columns() == 4);
    return notes_of(input);
  };
  CHECK(check("row", [](auto i) { return i % 10; }).empty());
  CHECK(check("step", [](auto i) { return i * 37 % 101 / 4; }).empty());
  CHECK(check("grid", [](auto i) { return i / 10; }).empty());
  CHECK(check("HUMID", [](auto i) { return i * 37 % 1009; }).empty());
  CHECK(check("constant", [](auto) { return 7; }).empty());
  CHECK(check("sorted", [](auto i) { return 0.1 * static_cast<double>(i * i); }).empty());
  CHECK(check("reaction time", [](auto i) {
          return 0.5 * static_cast<double>(i * 37 % 101);
        }).empty());
  CHECK(check("counts", [](auto i) { return i * 37 % 1009; }).empty());
  CHECK_THAT(check("t", [](auto i) { return 0.25 * static_cast<double>(i); }),
             says("--exclude 't'"));
  CHECK_THAT(check("label", [](auto i) { return i % 3; }), says("may be labels"));

  values ranks;
  for (int i = 0; i < 100; ++i) ranks.push_back({1.0 * (i * 37 % 100), 1.0 * (i * 13 % 100)});
  CHECK((values_of(read(written(ranks))) == ranks));
}

TEST_CASE("whole numbers that only rise are not guessed at") {
  const std::string content = after_column("n", [](auto i) { return text(i * i); });
  CHECK_THROWS_WITH(read(content), says("column 1 ('n')") && says("--exclude 'n'"));
  CHECK(read(content, {.exclude = {"n"}}).numbers.columns() == 3);
  CHECK(read(content, {.columns = {"1-"}}).numbers.columns() == 4);
}

TEST_CASE("an unnamed first column of fractions is an index only if it rises") {
  CHECK(read(after_column("", [](auto i) { return text(i * i, ".5"); })).numbers.columns() == 3);
  const std::string content = after_column("", [](auto i) { return text(i % 7, ".5"); });
  CHECK_THROWS_WITH(read(content), says("has no name") && says("--exclude 1"));
  CHECK(read(content, {.columns = {"-"}}).numbers.columns() == 4);
}

TEST_CASE("a column of numbers with units or signs is never dropped as text") {
  for (std::string form : {"2.5 mm", "2.5mm", "12 kg", "$12", "45%", "(3.2)", "3.2-", "<0.1",
                           "1 234.5", "\"[0.1, 0.2]\"", "１２", "np.float64(0.5)"}) {
    CHECK_THROWS_WITH(read(after_column("w", [&](auto) { return form; })),
                      says("line 2 (row 1), column 1 ('w')"));
  }
}

TEST_CASE("a column's kind is judged on the whole file") {
  const auto late = [](const char* early) {
    return after_column("w", [=](auto i) { return i < 1200 ? early : text(i % 7, ".5"); }, 3000);
  };
  for (const char* early : {"", "pending"}) {
    CHECK_THROWS_WITH(read(late(early)), says("1,200 such cells"));
    CHECK(values_of(read(late(early), {.skip_bad_rows = true})).size() == 1800);
  }
}

TEST_CASE("columns are chosen by name, number, range and pattern") {
  const std::string content = "id,PC1,PC2,type,\"a,b\",a-b\n7,1.5,2,u,3,4\n";
  const auto chosen = [&](const std::vector<std::string>& columns,
                          const std::vector<std::string>& exclude = {}) {
    return values_of(read(content, {.columns = columns, .exclude = exclude}))[0];
  };
  using row = std::vector<double>;
  CHECK(chosen({"PC1,5"}) == row{1.5, 3});
  CHECK(chosen({"PC*"}) == row{1.5, 2});
  CHECK(chosen({"PC2:a-b"}) == row{2, 3, 4});
  CHECK(chosen({"2-"}, {"a,b", "a-b"}) == row{1.5, 2});
  CHECK_THROWS_WITH(chosen({"PC3"}), says("no column 'PC3'") && says("'PC2'"));
  CHECK_THROWS_WITH(chosen({"0"}), says("numbered 1 to 6"));
  CHECK_THROWS_WITH(chosen({"type"}), says("holds 'u'"));
  CHECK_THROWS_WITH(chosen({}, {"1-"}), says("no column of numbers"));
}

TEST_CASE("a transposed table takes its row names from the header") {
  const table input = read("gene,c1,c2,c3\nA,1,2,3\nB,4,5,6\n", {.transpose = true});
  CHECK(values_of(input) == values{{1, 4}, {2, 5}, {3, 6}});
  CHECK(input.row_names == std::vector<std::string>{"c1", "c2", "c3"});
  CHECK(input.file_columns.names == std::vector<std::string>{"A", "B"});
}

TEST_CASE("labels and names follow their rows past skipped ones") {
  const table input = read("name,x,y,kind\na,1.5,2,u\nb,1\nc,,3,v\nd,4,5,w\n",
                           {.skip_bad_rows = true, .labels = "kind", .keep_row_names = true});
  CHECK(values_of(input) == values{{1.5, 2}, {4, 5}});
  CHECK(input.labels == std::vector<std::string>{"u", "w"});
  CHECK(input.row_names == std::vector<std::string>{"a", "d"});
  CHECK(input.kept_rows == std::vector<std::size_t>{0, 3});
  CHECK_THAT(notes_of(input), says("Skipped 2 of 4 rows"));
}

}  // namespace
}  // namespace graphdim::cli::testing
