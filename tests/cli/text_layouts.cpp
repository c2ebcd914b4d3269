#include <cmath>
#include <map>

#include "cli/tables.hpp"
#include "support/catch.hpp"

namespace graphdim::cli::testing {
namespace {

std::string with_comma(double x) { return replaced(shortest(x), ".", ","); }

std::map<std::string, style> ways_to_save() {
  const auto from = [](std::size_t first, const std::string& prefix, const std::string& suffix) {
    return [=](std::size_t i) { return text(prefix, i + first, suffix); };
  };
  return {
      {"bare", {}},
      {"header", {.above = "x,y,z\n"}},
      {"semicolons", {.above = "x;y;z\n", .separator = ";"}},
      {"decimal commas", {.separator = ";", .number = with_comma}},
      {"decimal commas and tabs", {.separator = "\t", .number = with_comma}},
      {"decimal commas and spaces", {.separator = " ", .number = with_comma}},
      {"quoted decimal commas", {.number = [](double x) { return '"' + with_comma(x) + '"'; }}},
      {"pipes", {.separator = "|"}},
      {"aligned", {.separator = " \t  ", .before = [](auto) { return "   "; }, .ending = " \n"}},
      {"space after commas", {.above = "x, y, z\n", .separator = ", "}},
      {"CRLF and a mark", {.above = "\xEF\xBB\xBF", .ending = "\r\n"}},
      {"CR", {.above = "x,y,z\r", .ending = "\r"}},
      {"empty rows", {.above = "\n\nx,y,z\n\n", .ending = "\n \n", .below = ",,\n,,"}},
      {"trailing separator", {.above = "x,y,z\n", .ending = ",\n"}},
      {"title", {.above = "Run 7, \"final\nSecond line\",,\n,,\nx,y,z\n"}},
      {"title of as many words", {.above = "My own points\nx y z\n", .separator = " "}},
      {"title of one word fewer", {.above = "My points\n", .separator = " "}},
      {"settings above", {.above = "rate,100,\ngain,2.5,\n\nx,y,z\n"}},
      {"comments", {.above = "# it's 5\" wide\n#1,2,3\n", .ending = "\n# 4,5,6\n"}},
      {"Excel's hint", {.above = "sep=;\nx;y;z\n", .separator = ";"}},
      {"units", {.above = "x,y,z\nm,-,kg\n"}},
      {"units of dashes", {.above = "x,y,z\n-,-,-\n"}},
      {"groups above the names", {.above = "place,,mass\nx,y,z\n"}},
      {"numpy.savetxt", {.above = "# x y z\n", .separator = " "}},
      {"pandas", {.above = ",0,1,2\n", .before = from(0, "", ",")}},
      {"pandas without index", {.above = "0,1,2\n"}},
      {"pandas without header", {.before = from(0, "", ",")}},
      {"pandas, named and not", {.above = "x,0,1\n"}},
      {"pandas twice",
       {.above = ",Unnamed: 0,x,y,z\n",
        .before = [](auto i) { return text(i, ",", i * 7 % 200, ","); }}},
      {"pandas after a filter",
       {.above = ",x,y,z\n", .before = [](auto i) { return text(i * i % 97, ","); }}},
      {"pandas with a named index", {.above = "cell,0,1,2\n", .before = from(0, "c", ",")}},
      {"pandas with two index levels",
       {.above = ",,x,y,z\n", .before = [](auto i) { return text(i / 4, ",", i % 4, ","); }}},
      {"R write.csv", {.above = "\"\",\"V1\",\"V2\",\"V3\"\n", .before = from(1, "\"", "\",")}},
      {"R write.table",
       {.above = "\"V1\" \"V2\" \"V3\"\n", .separator = " ", .before = from(1, "\"", "\" ")}},
      {"R without quotes",
       {.above = "V1\tV2\tV3\n", .separator = "\t", .before = from(1, "", "\t")}},
      {"R after a filter",
       {.above = "\"a\" \"b\" \"c\"\n",
        .separator = " ",
        .before = [](auto i) { return text('"', i * 7 % 211, "\" "); }}},
      {"R write.csv2",
       {.above = "\"\";\"a\";\"b\";\"c\"\n",
        .separator = ";",
        .before = from(1, "\"", "\";"),
        .number = with_comma}},
      {"labels with spaces and numbers", {.separator = "\t", .before = from(1, "cluster ", "\t")}},
      {"labels with line breaks",
       {.above = "note,x,y,z\n", .before = from(1, "\"a,\n1,2,", "\",")}},
      {"names like comments", {.above = "name,x,y,z\n", .before = from(1, "#c", ",")}},
      {"dates",
       {.above = "day,x,y,z\n", .before = [](auto i) { return text(10 + i % 9, ".01.2024,"); }}},
      {"PLUMED",
       {.above = "#! FIELDS time a b c\n#! SET min_a -pi\n",
        .separator = " ",
        .before = from(0, " ", ".5 ")}},
      {"totals", {.above = "name,x,y,z\n", .before = from(1, "p", ","), .below = "Total,1,2,3\n"}},
      {"footer", {.above = "x,y,z\n", .below = "\nSource: our lab,,\nEnd of file\n# bye\n"}},
      {"names with units", {.above = "2.5 nm,5 nm,7.5 nm\n"}},
      {"R with numbers for names", {.above = "\"7\",\"2\",\"5\"\n"}},
      {"wavelengths", {.above = "400.5,410.5,420.5\n"}},
      {"typographic minus", {.number = [](double x) { return replaced(shortest(x), "-", "−"); }}},
      {"Fortran",
       {.separator = "  ",
        .number = [](double x) { return text(x < 0 ? "" : "+", shortest(x), "D+00"); }}},
  };
}

TEST_CASE("the same points are read from every way of saving them") {
  const std::size_t rows = GENERATE(12U, 60U, 1500U);
  const values points = random_values(rows, 3, rows);
  for (const auto& [name, how] : ways_to_save()) {
    DYNAMIC_SECTION(name << ", " << rows << " rows") {
      const table input = read(written(points, how));
      CAPTURE(notes_of(input), input.numbers.rows(), input.numbers.columns());
      CHECK((values_of(input) == points));
    }
  }
}

TEST_CASE("whole numbers are read from every way of saving them") {
  values points = random_values(200, 3);
  for (auto& row : points)
    for (double& x : row) x = std::round(x) + 0.0;
  for (const auto& [name, how] : ways_to_save()) {
    if (name == "pandas, named and not") continue;  // as likely a point with a wrong cell
    DYNAMIC_SECTION(name) { CHECK((values_of(read(written(points, how))) == points)); }
  }
}

TEST_CASE("UTF-16 with a byte-order mark is read") {
  CHECK(values_of(read(bytes_of<char16_t>(
            {0xFEFF, u'µ', u'\t', u'y', u'\n', u'5', u'\t', u'7'}))) == values{{5, 7}});
}

TEST_CASE("a first row of numbers is a point unless it looks like names") {
  values points = random_values(50, 3);
  for (const auto& first : values{{0, 0, 0}, {1, 1, 1}, {1, 2, 3}, {0, 1, 1.05}, {900, 3, 800}}) {
    points[0] = first;
    CHECK((values_of(read(written(points))) == points));
  }
  points[0] = {0, 1, 2};
  CHECK_THAT(notes_of(read(written(points))), says("--no-header"));
  CHECK((values_of(read(written(points), {.header = false})) == points));
  points[0] = {5, 3, 4};
  CHECK(read(written(points), {.header = true}).file_columns.names[1] == "3");
}

TEST_CASE("one column is read, with either decimal mark") {
  CHECK(values_of(read("x\n1.5\n-2\n3e2")) == values{{1.5}, {-2}, {300}});
  CHECK(values_of(read("1,5\n2,25\n", {.separator = ';'})) == values{{1.5}, {2.25}});
  CHECK(values_of(read("1\n2\n3\n4\n5\n6\n")).size() == 6);
}

TEST_CASE("marks between thousands are read where they can mean one thing only") {
  CHECK(values_of(read("a;b\n1.234,5;2\n7,25;1.000\n")) == values{{1234.5, 2}, {7.25, 1000}});
  CHECK(values_of(read("a,b\n\"1,234.5\",2\n7.25,\"1,000\"\n")) ==
        values{{1234.5, 2}, {7.25, 1000}});
  CHECK(values_of(read("a;b\n1\xC2\xA0"
                       "234,5;2\n")) == values{{1234.5, 2}});
  CHECK(values_of(read("a;b\n1,250;2,500\n")) == values{{1.25, 2.5}});
  const std::string either = "a;b\n1,250;2\n980;3\n";
  CHECK_THROWS_WITH(read(either), says("line 2, column 1") && says("--decimal"));
  CHECK(values_of(read(either, {.decimal_mark = '.'})) == values{{1250, 2}, {980, 3}});
  CHECK(values_of(read(either, {.decimal_mark = ','})) == values{{1.25, 2}, {980, 3}});
}

TEST_CASE("a long file is read alike on any number of threads, with line breaks in cells") {
  const values points = random_values(40'000, 3);
  const std::string content =
      written(points, {.above = "note,x,y,z\n", .before = [](auto i) {
                         return i % 2 == 0 ? "a," : "\"b\n7,8,9,1\n\n\"\"c\"\"\n\",";
                       }});
  for (const int threads : {1, 3}) {
    CHECK((values_of(read(content, {}, threads)) == points));
    CHECK_THROWS_WITH(read(content + "a,1,2\n", {}, threads), says("line 120002 has 3 cells"));
  }
}

}  // namespace
}  // namespace graphdim::cli::testing
