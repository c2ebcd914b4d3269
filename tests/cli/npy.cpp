#include "io/formats/npy.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>

#include "cli/tables.hpp"
#include "support/catch.hpp"

namespace graphdim::cli::testing {
namespace {

template <class Stored>
void check_npy_type(char kind) {
  const Stored low = std::numeric_limits<Stored>::is_signed ? static_cast<Stored>(-100) : 0;
  const std::vector<Stored> items{1, low, 3, 4, 120, 6};
  const values expected{{1, static_cast<double>(low), 3}, {4, 120, 6}};
  std::string bytes = bytes_of(items);
  CAPTURE(kind, sizeof(Stored));
  const std::string type = text(kind, sizeof(Stored), "'");
  CHECK(values_of(read(npy_file("'<" + type, "(2, 3)", bytes))) == expected);
  for (std::size_t i = 0; i < bytes.size(); i += sizeof(Stored))
    std::reverse(bytes.data() + i, bytes.data() + i + sizeof(Stored));
  CHECK(values_of(read(npy_file("'>" + type, "(2, 3)", bytes))) == expected);
}

TEST_CASE("every real and integer type is read in either byte order") {
  check_npy_type<float>('f');
  check_npy_type<double>('f');
  check_npy_type<long double>('f');
  check_npy_type<std::int8_t>('i');
  check_npy_type<std::int16_t>('i');
  check_npy_type<std::int32_t>('i');
  check_npy_type<std::int64_t>('i');
  check_npy_type<std::uint8_t>('u');
  check_npy_type<std::uint16_t>('u');
  check_npy_type<std::uint32_t>('u');
  check_npy_type<std::uint64_t>('u');
  CHECK(values_of(read(npy_file("'|b1'", "(1, 2)", {1, 0}))) == values{{1, 0}});
}

TEST_CASE("float16 is exact, from the smallest subnormal to the largest value") {
  const auto halves = [](const std::vector<std::uint16_t>& bits) {
    return read(npy_file("'<f2'", text("(1, ", bits.size(), ")"), bytes_of(bits)));
  };
  CHECK(values_of(halves({0x0001, 0x03FF, 0x0400, 0x3C00, 0xC100, 0x7BFF})) ==
        values{{0x1p-24, 1023 * 0x1p-24, 0x1p-14, 1, -2.5, 65504}});
  CHECK_THROWS_WITH(halves({0, 0x7C00}), says("column 2") && says("infinite"));
  CHECK_THROWS_WITH(halves({0x7E00}), says("NaN") && says("--skip-bad-rows"));
}

TEST_CASE("items with several axes are flattened alike in either storage order") {
  const values expected{{0, 1, 2, 3, 4, 5}, {6, 7, 8, 9, 10, 11}};
  const std::string by_rows = bytes_of<float>({0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11});
  const std::string by_columns = bytes_of<float>({0, 6, 3, 9, 1, 7, 4, 10, 2, 8, 5, 11});
  CHECK(values_of(read(npy_file("'<f4'", "(2, 2, 3)", by_rows))) == expected);
  CHECK(values_of(read(npy_file("'<f4'", "(2, 2, 3)", by_columns, true))) == expected);
  CHECK(values_of(read(npy_file("'<f4'", "(2L, 2L)", by_rows, true))) == values{{0, 2}, {1, 3}});
  CHECK(values_of(read(npy_file("'<f4'", "(2,)", by_rows))) == values{{0}, {1}});
}

TEST_CASE("a written header is read back, and the values are used in place") {
  const table input = read(npy_header("f8", {2, 2}) + bytes_of<double>({1, 2, 3, 4}));
  CHECK(npy_header("f8", {2, 2}).size() % 64 == 0);
  CHECK(values_of(input) == values{{1, 2}, {3, 4}});
  const std::string file = npy_header("f8", {1, 1}) + bytes_of<double>({1});
  CHECK(read_npy({file}).flattened().dense<double>() != nullptr);
  CHECK(read_npy({file}).flattened().dense<float>() == nullptr);
}

TEST_CASE("columns, rows and the orientation of an array can be chosen") {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  const std::string file =
      npy_file("'<f8'", "(3, 3)", bytes_of<double>({1, 2, 3, 4, nan, 6, 7, 8, 9}));
  CHECK_THROWS_WITH(read(file), says("row 2, column 2 (index [1, 1]) is NaN"));
  CHECK(values_of(read(file, {.skip_bad_rows = true})) == values{{1, 2, 3}, {7, 8, 9}});
  CHECK(values_of(read(file, {.columns = {"1"}})) == values{{1}, {4}, {7}});
  CHECK(values_of(read(file, {.exclude = {"2"}, .transpose = true})) ==
        values{{1, 4, 7}, {3, 6, 9}});
}

TEST_CASE("arrays that are not points are refused with the cause") {
  const std::string bytes(64, '\0');
  const auto [type, shape, cause] =
      GENERATE(Catch::Generators::table<const char*, const char*, const char*>({
          {"'|O'", "(2,)", "Python objects"},
          {"'<c8'", "(2, 2)", "complex"},
          {"'<U3'", "(2,)", "not real numbers"},
          {"[('x', '<f4')]", "(2,)", "structured"},
          {"'<f8'", "()", "single number"},
          {"'<f8'", "(0, 3)", "without values"},
          {"'<f8'", "(-1, 3)", "impossible shape"},
          {"'<f8'", "(3, 3)", "claims 3 rows of 3 values, but the file holds 2 rows"},
          {"'<f8'", "(2000000000, 16000000)", "cut short"},
          {"'<f8'", "(2000000001, 1)", "limit is 2,000,000,000"},
          {"'<f8'", "(2, 4294967296, 4294967296)", "limit of 16,000,000"},
          {"'<f8'", "(99999999999999999999, 1)", "impossible shape"},
      }));
  CHECK_THROWS_WITH(read(npy_file(type, shape, bytes)), says(cause));
}

TEST_CASE("damaged and doubled .npy files are refused") {
  const std::string file = npy_file("'<f4'", "(1, 2)", bytes_of<float>({1, 2}));
  for (std::size_t size = 6; size < file.size(); ++size)
    CHECK_THROWS_WITH(read(file.substr(0, size)), says("cut short"));
  CHECK_THROWS_WITH(read(file + file), says("several arrays"));
  CHECK_THROWS_WITH(read(std::string("\x93NUMPY\x02\0\xFF\xFF\xFF\xFF", 12)),
                    says("limit is 65,535"));
  CHECK_THROWS_WITH(read("PK\x03\x04 and so on"), says(".npz"));
}

}  // namespace
}  // namespace graphdim::cli::testing
