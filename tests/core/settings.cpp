#include <array>
#include <cmath>
#include <graphdim/core/settings.hpp>
#include <locale>

#include "support/catch.hpp"

using namespace graphdim;

namespace {

enum class shade { light, dark };
constexpr auto option_names(shade /*tag*/) {
  return std::array<std::string_view, 2>{"light", "dark"};
}

struct paint_options {
  std::size_t coats = 2;
  bool gloss = false;
  shade tone = shade::light;
  std::optional<double> water{};
  std::vector<double> mix{0.5};

  void for_each_option(auto visit) {
    visit("coats", coats);
    visit("gloss", gloss);
    visit("tone", tone);
    visit("water", water);
    visit("mix", mix);
  }
};

}  // namespace

TEST_CASE("every kind of option is parsed and listed") {
  const settings given{{"coats", "3"}, {"gloss", "true"}, {"tone", "dark"}, {"mix", "1,2.5"}};
  const option_list expected{{"coats", std::int64_t{3}},
                             {"gloss", true},
                             {"tone", std::string("dark")},
                             {"water", std::monostate()},
                             {"mix", std::vector{1.0, 2.5}}};
  CHECK(list_options(parse_options<paint_options>(given)) == expected);
  CHECK(parse_options<paint_options>({{"water", "1e-2"}}).water == 0.01);
}

TEST_CASE("a malformed option is named") {
  CHECK_THROWS_WITH(parse_options<paint_options>({{"coats", "-1"}}), says("coats takes a whole"));
  CHECK_THROWS_WITH(parse_options<paint_options>({{"coats", "2.5"}}), says("not '2.5'"));
  CHECK_THROWS_WITH(parse_options<paint_options>({{"water", "nan"}}), says("water takes a number"));
  CHECK_THROWS_WITH(parse_options<paint_options>({{"tone", "red"}}), says("light, dark"));
  CHECK_THROWS_WITH(parse_options<paint_options>({{"k", "1"}}), says("coats, gloss"));
}

TEST_CASE("typed values mean what their text does") {
  const settings typed{{"coats", std::size_t{3}},
                       {"gloss", true},
                       {"tone", "dark"},
                       {"water", 1},
                       {"mix", std::vector{1.0, 2.5}}};
  const settings spelled{
      {"coats", "3"}, {"gloss", "true"}, {"tone", "dark"}, {"water", "1"}, {"mix", "1,2.5"}};
  CHECK(list_options(parse_options<paint_options>(typed)) ==
        list_options(parse_options<paint_options>(spelled)));
  CHECK(parse_options<paint_options>({{"coats", 4.0}}).coats == 4);
  CHECK(parse_options<paint_options>({{"mix", 7}}).mix == std::vector{7.0});
  CHECK(parse_options<paint_options>({{"coats", std::monostate()}}).coats == 2);
  CHECK(parse_options<paint_options>({{"coats", "9007199254740993"}}).coats == 9007199254740993U);
}

TEST_CASE("a value of another kind is an option_error") {
  const settings wrong = GENERATE(
      settings{{"coats", true}}, settings{{"coats", -1}}, settings{{"coats", 2.5}},
      settings{{"coats", ""}}, settings{{"coats", " 2"}}, settings{{"coats", "1e30"}},
      settings{{"coats", std::vector{1.0, 2.0}}}, settings{{"gloss", 1}}, settings{{"tone", 0}},
      settings{{"water", HUGE_VAL}}, settings{{"water", "1x"}}, settings{{"mix", "1,,2"}});
  CHECK_THROWS_AS(parse_options<paint_options>(wrong), option_error);
}

TEST_CASE("listed options give themselves back, as values and as text") {
  const paint_options options =
      GENERATE(paint_options{}, paint_options{7, true, shade::dark, 0.1 + 0.2, {1e-300, 1.0 / 3}},
               paint_options{.mix = {}});
  const option_list list = list_options(options);
  CHECK(list_options(parse_options<paint_options>(list)) == list);
  settings spelled;
  for (const auto& [name, value] : list) spelled[name] = option_text(value);
  CHECK(list_options(parse_options<paint_options>(spelled)) == list);
}

TEST_CASE("take_options leaves the options of others") {
  settings given{{"coats", 5}, {"k", 20}};
  CHECK(take_options<paint_options>(given).coats == 5);
  CHECK(given == settings{{"k", 20}});
}

TEST_CASE("options ignore the program's locale") {
  struct decimal_comma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
  };
  const std::locale before = std::locale::global(std::locale(std::locale(), new decimal_comma));
  CHECK(parse_options<paint_options>({{"water", "0.25"}}).water == 0.25);
  CHECK(option_text(0.25) == "0.25");
  std::locale::global(before);
}

TEST_CASE("names compare by the numbers in them") {
  using wording::compare_names;
  CHECK(compare_names("layer_2.npy", "layer_10.npy").precedes);
  CHECK(compare_names("layer_2.npy", "layer_10.npy").by_number);
  CHECK(!compare_names("a010", "a9").precedes);
  CHECK(compare_names("a99999999999999999998", "a99999999999999999999").precedes);
  CHECK(compare_names("a10", "b2").precedes);
  CHECK(!compare_names("a10", "b2").by_number);
  CHECK(!compare_names("a1", "a1").precedes);
}
