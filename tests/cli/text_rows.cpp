#include <cmath>

#include "cli/tables.hpp"
#include "io/labels.hpp"
#include "support/catch.hpp"

// No row vanishes or appears, and time is no coordinate.

namespace graphdim::cli::testing {
namespace {

TEST_CASE("time is left out of simulations' logs, restarted or joined") {
  const values points = random_values(400, 3);
  const auto check = [&](const std::string& above, const std::string& separator, const auto& clock,
                         const std::string& below = "") {
    CAPTURE(above);
    const std::string run =
        written(points, {.above = above,
                         .separator = separator,
                         .before = [&](auto i) { return text(clock(i), separator); },
                         .below = below});
    CHECK((values_of(read(run)) == points));
    CHECK_THAT(notes_of(read(run)), says(": time."));
    values twice = points;
    twice.insert(twice.end(), points.begin(), points.end());
    CHECK((values_of(read(run + run)) == twice));
  };
  const auto restarted = [](std::size_t i) {
    return 0.2 * static_cast<double>(i < 200 ? i : i - 50);
  };
  const auto joined = [](std::size_t i) { return 0.5 * static_cast<double>(i % 100); };
  check("#! FIELDS time a b c\n#! SET min_a -pi\n", " ", restarted);
  check(
      "# made by gmx\n@ title \"Projection\"\n@ xaxis label \"Time (ps)\"\n@TYPE xy\n@ legend box "
      "on\n",
      " ", joined, "&\n");
  check("# Time (ps) a b c\n", " ", joined);
  check("#Frame a b c\n", " ", [](std::size_t i) { return i / 4 * 10; });
  for (const char* name : {"Time (ps)", "t [s]", "t_ns", "simTime", "Elapsed Time (s)", "Step"})
    check(text(name, ",a,b,c\n"), ",", joined);
  check("time,a,b,c\n", ",", [](std::size_t i) { return 0.5 * static_cast<double>(i * 37 % 101); });
  check(R"x(#"Progress (%)","Step","Time (ps)","Speed (ns/day)","a","b","c")x"
        "\n",
        ",", [](std::size_t i) {
          return text(i / 4, ".0%,", 500 * i, ",", 2 * i, ",", 90 + i * 7 % 5);
        });
}

TEST_CASE("a sentence that begins with 'time' costs no column") {
  const values points = random_values(100, 3);
  CHECK((values_of(read(written(points, {.above = "# time series data\n", .separator = " "}))) ==
         points));
}

TEST_CASE("GROMACS' legends name the columns, and sets below each other are not guessed at") {
  const std::string above = "@ xaxis label \"Time (ps)\"\n@ s0 legend \"Rg X\"\n";
  const std::string set = written(
      random_values(30, 1), {.before = [](auto i) { return text(i, ".5 "); }, .below = "&\n"});
  CHECK(read(above + set).file_columns.names == std::vector<std::string>{"Time (ps)", "Rg X"});
  CHECK_THROWS_WITH(read(above + set + set), says("line 33, '&', begins another data set"));
}

TEST_CASE("a row keeps its place whatever its name") {
  const values points = random_values(60, 3);
  const std::string separator = GENERATE(" ", "\t", ",");
  const std::string odd = GENERATE("#", "%", "@", "&", "#of", "\"", "\"\"\"", "\"a", "a\"", "sum");
  const std::size_t first = GENERATE(0U, 8U, 58U);
  const auto name = [&](std::size_t i) {
    // Vocabularies hold numbers too.
    return (i == first || i == first + 1 || i == 40 ? odd
            : i == 20                               ? "1990"
                                                    : text("w", i)) +
           separator;
  };
  CAPTURE(separator, odd, first);
  CHECK((values_of(read(written(points, {.separator = separator, .before = name}))) == points));
}

TEST_CASE("names like comments are rows, with a note, and comments among them are not") {
  const table input =
      read(",a,b\n# of reads,1.5,2\ng1,3,4\n# a remark, no row\n% change,5,6\ng2,7,8\n",
           {.keep_row_names = true});
  CHECK(input.row_names == std::vector<std::string>{"# of reads", "g1", "% change", "g2"});
  CHECK_THAT(notes_of(input), says("Used 2 rows whose name begins like a comment"));
}

TEST_CASE("a lone quote in the last column joins no rows") {
  CHECK(values_of(read("1.5,2,\"\n3,4,b\n5,6,\"\n")) == values{{1.5, 2}, {3, 4}, {5, 6}});
  const table input = read("x,y,note\n1.5,2,\"a, \"\"b\"\"\nc\"\n3,4,d\n", {.labels = "note"});
  CHECK(input.labels == std::vector<std::string>{"a, \"b\"\nc", "d"});
}

TEST_CASE("word2vec's size line is no point and no header") {
  for (const std::size_t columns : {2U, 3U, 50U}) {
    const values points = random_values(40, columns);
    const table input = read(written(points, {.above = text("40 ", columns, "\n"),
                                              .separator = " ",
                                              .before = [](auto i) { return text("w", i, " "); },
                                              .ending = " \n"}));
    CHECK((values_of(input) == points));
    CHECK(input.file_columns.names.empty());
  }
}

TEST_CASE("no level of pandas' header is a point") {
  const values points = random_values(50, 4);
  const auto numbered = [](std::size_t i) { return text(i, ","); };
  const auto named = [](std::size_t i) { return text("r", i, ","); };
  for (const style& how : std::vector<style>{
           {.above = "a,a,b,b\n1,2,1,2\n"},
           {.above = "a,a,b,b\n10,50,10,20\n"},
           {.above = "a,a,b,b\n0.1,0.2,0.1,0.2\n"},
           {.above = "a,,b,\n1,2,1,2\n"},
           {.above = "0,0,1,1\nx,y,x,y\n"},
           {.above = "0,0,1,1\n0,1,0,1\n"},
           {.above = "a,a,b,b\nx,x,x,x\n1,2,1,2\n"},
           {.above = ",a,a,b,b\n,1,2,1,2\n", .before = numbered},
           {.above = ",a,a,b,b\n,1,2,1,2\nrow,,,,\n", .before = numbered},
           {.above = "dose,a,a,b,b\nday,1,2,1,2\nwell,,,,\n", .before = named},
           {.above = ",a,a,b,b\n,x,y,x,y\nwell,,,,\n", .before = named},
       }) {
    CAPTURE(how.above);
    CHECK((values_of(read(written(points, how))) == points));
  }
  CHECK((values_of(read(written(points, {.above = "a,a,b,b\n"}))) == points));
  CHECK(read(written(points, {.above = "a,a,b,b\n"}), {.columns = {"b"}}).numbers.columns() == 2);
  const std::string counts = "a,a,b,b\n1,2,1,2\n7,0,3,1\n2,5,0,9\n";
  CHECK_THROWS_WITH(read(counts), says("--header or --no-header"));
  CHECK(read(counts, {.header = true}).numbers.rows() == 2);
}

TEST_CASE("pandas' numbers for names show by how they are written, in one column too") {
  const std::string halves = "1.0\n0.5\n2.0\n3.0\n";
  const values column{{1}, {0.5}, {2}, {3}};
  CHECK(values_of(read("0\n" + halves)) == column);
  CHECK(read("0.0\n" + halves).numbers.rows() == 5);
  CHECK(read("0,1\n" + replaced(halves, "\n", ",4.0\n")).numbers.rows() == 4);
  CHECK(values_of(read(",a\n,1\n0,1.0\n1,0.5\n2,2.0\n3,3.0\n")) == column);
}

TEST_CASE("a lone number that could be a name or a point is a point, with the way out") {
  for (const char* content : {"0\n3\n1\n4\n", "gene,0\na,3\nb,1\nc,4\n"}) {
    CHECK(read(content).numbers.rows() == 4);
    CHECK_THAT(notes_of(read(content)), says("--skip-lines 1"));
    CHECK(values_of(read(content, {.skip_lines = 1})) == values{{3}, {1}, {4}});
  }
  CHECK_THAT(notes_of(read("a\n1\n0.5\n2.5\n3.5\n")), says("--skip-lines 2"));
  for (const char* content : {"3\n0\n1\n4\n", "x\n0\n3\n1\n4\n", "0.0\n0.5\n2.0\n"})
    CHECK(notes_of(read(content)).empty());
  CHECK(notes_of(read("0\n3\n1\n4\n", {.header = false})).empty());
}

TEST_CASE("half a distance matrix is read as distances only, in any of its forms") {
  const std::vector<double> places{0, 1.5, 4, 9, 11, 20};
  values whole;
  for (const double from : places) {
    whole.emplace_back();
    for (const double to : places) whole.back().push_back(std::abs(from - to));
  }
  const bool is_lower = GENERATE(true, false);
  const bool has_diagonal = GENERATE(true, false);
  const bool is_padded = GENERATE(true, false);
  const std::string names = GENERATE("", "words", "numbers");
  std::string content = names == "words" ? "6\n" : "";
  for (std::size_t i = 0; i < whole.size(); ++i) {
    if (!names.empty()) content += text(names == "words" ? "p" : "", i + 1, ",");
    for (std::size_t j = 0; j < whole.size(); ++j) {
      const bool is_given = i == j ? has_diagonal : (j < i) == is_lower;
      if (is_given || is_padded) content += (is_given ? shortest(whole[i][j]) : "") + ",";
    }
    content += "\n";
  }
  CAPTURE(content);
  CHECK(values_of(read(content, {.is_distance_matrix = true})) == whole);
  CHECK_THROWS_WITH(read(content, {.skip_bad_rows = true}), says("--input distances"));
}

TEST_CASE("labels in text are one a line, or the column that is named") {
  using words = std::vector<std::string>;
  const auto labels = [](const char* content, const char* column, std::size_t rows) {
    return read_text_labels(content, column, rows).labels;
  };
  CHECK(labels("T cell, CD4\nB cell\n", "", 2) == words{"T cell, CD4", "B cell"});
  CHECK(labels("type\na\n\nb\n\n", "", 3) == words{"a", "", "b"});
  CHECK(labels(",type\n0,a\n1,b\n", "", 2) == words{"a", "b"});
  CHECK(labels("\"type\"\n\"1\" \"a b\"\n\"2\" \"c\"\n", "", 2) == words{"a b", "c"});
  CHECK(labels("9007199254740993\n9007199254740992\n", "", 2)[0] == "9007199254740993");
  const char* const several = "cell,type,batch\nc1,a,1\nc2,b,1\n";
  CHECK_THROWS_WITH(labels(several, "", 2), says("'type' and 'batch'") && says("FILE:'type'"));
  CHECK(labels(several, "type", 2) == words{"a", "b"});
  CHECK(labels(several, "3", 2) == words{"1", "1"});
}

TEST_CASE("labels follow row names where both files have them, and else the order") {
  const auto attached = [](const label_list& list) {
    table input = read(",x\nc1,1.5\nc2,2\n", {.keep_row_names = true});
    attach_labels(input, list);
    return joined(input.labels);
  };
  CHECK(attached({{"a", "b", "c"}, {"c2", "c0", "c1"}}) == "c, a");
  CHECK(attached({{"a", "b"}, {"0", "1"}}) == "a, b");
  CHECK_THROWS_WITH(attached({{"a", "b", "c"}}), says("3 labels for 2 rows"));
}

}  // namespace
}  // namespace graphdim::cli::testing
