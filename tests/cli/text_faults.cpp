#include "cli/tables.hpp"
#include "io/text/records.hpp"
#include "support/catch.hpp"

namespace graphdim::cli::testing {
namespace {

TEST_CASE("a bad cell is named by line and column, wherever it is") {
  const std::string cell = GENERATE("", "NA", "nan", "-inf", "#DIV/0!", "oops", "1.5x", "1e999");
  const std::string header = GENERATE("", "x,y,z\n");
  const std::size_t before = GENERATE(0U, 1U, 30U);
  const std::string bad_row = GENERATE("0.5,@,2.5\n", "@,0.5,2.5\n", "0.5,2.5,@\n");
  const std::string content = header + written(random_values(before, 3)) +
                              replaced(bad_row, "@", cell) + written(random_values(20, 3));
  CAPTURE(cell, header, before, bad_row);
  CHECK_THROWS_WITH(read(content), says(text("line ", before + (header.empty() ? 1 : 2), " ")) &&
                                       says(text("column ", bad_row.find('@') / 4 + 1)) &&
                                       says("--skip-bad-rows"));
  CHECK(values_of(read(content, {.skip_bad_rows = true})).size() == before + 20);
}

TEST_CASE("a row of another length is reported, also the first and the last") {
  const std::string rows = written(random_values(20, 3));
  CHECK_THROWS_WITH(read("x,y,z\n1.5,2\n" + rows),
                    says("line 2 has 2 cells where other rows have 3"));
  CHECK_THROWS_WITH(read("1.5,2,3,4\n" + rows), says("line 1 has 4 cells"));
  CHECK_THROWS_WITH(read(rows + "1.5,2"), says("line 21 has 2 cells"));
  CHECK_THROWS_WITH(read("x,y,z\n" + rows + "u,v,w\n" + rows), says("line 22") && says("'u'"));
  CHECK_THROWS_WITH(read("x,y,z\nNA,NA,NA\n" + rows), says("line 2"));
  CHECK(values_of(read("20 3\n" + rows, {.skip_lines = 1})).size() == 20);
}

TEST_CASE("files without a table are refused with the cause") {
  CHECK_THROWS_WITH(read("\n \n"), says("no rows"));
  CHECK_THROWS_WITH(read("n,x\n1,a\n2,b\n3,c\n4,d\n5,e\n"), says("no column of numbers"));
  CHECK_THROWS_WITH(read("x,y,z\n"), says("no rows of numbers"));
  CHECK_THROWS_WITH(read(std::string("1,2\0", 4)), says("NUL"));
  CHECK_THROWS_WITH(read("\x1F\x8B\x08"), says("cut short"));
}

TEST_CASE("files that can be read in two ways say what to pass") {
  CHECK_THROWS_WITH(read("x,y\n1,5,2,25\n3,75,4,5\n"), says("decimal marks"));
  CHECK_THROWS_WITH(read("x\n1,5\n3,75\n"), says("--separator semicolon"));
  CHECK_THROWS_WITH(read("0,1\n7,3\n2,9\n"), says("--header or --no-header"));
}

TEST_CASE("a row beyond the limit is refused") {
  CHECK_THROWS_WITH(read("1" + std::string(max_text_columns, ','), {.separator = ','}),
                    says("2,000,000 columns"));
}

}  // namespace
}  // namespace graphdim::cli::testing
