#include <array>
#include <graphdim/core/settings.hpp>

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
