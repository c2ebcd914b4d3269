#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <graphdim/core/error.hpp>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

// Options by name, for callers that get them as text. An options struct lists its members in
// `for_each_option(visit)`. A member is a bool, a number, an enum with an `option_names(value)`
// overload, or an optional or a vector of numbers.

namespace graphdim {

/// Option names and values, such as {"k", "20"}.
using settings = std::map<std::string, std::string, std::less<>>;

/// An option's value; `std::monostate` when it is left to the method.
using option_value =
    std::variant<std::monostate, bool, std::int64_t, double, std::string, std::vector<double>>;
using option_list = std::vector<std::pair<std::string, option_value>>;

namespace detail {

/// "a, b, c".
std::string join(const auto& words) {
  std::string joined;
  for (const auto& word : words) joined.append(joined.empty() ? "" : ", ").append(word);
  return joined;
}

template <class Value>
void parse_option(std::string_view name, std::string_view word, Value& value) {
  if constexpr (std::is_same_v<Value, bool>) {
    require(word == "true" || word == "false", name, " is true or false, not '", word, "'");
    value = word == "true";
  } else if constexpr (std::is_enum_v<Value>) {
    const auto names = option_names(value);
    const auto found = std::ranges::find(names, word);
    require(found != names.end(), name, " is one of ", join(names), ", not '", word, "'");
    value = static_cast<Value>(found - names.begin());
  } else if constexpr (std::is_arithmetic_v<Value>) {
    const auto [end, status] = std::from_chars(word.data(), word.data() + word.size(), value);
    const bool parsed = status == std::errc() && end == word.data() + word.size();
    require(parsed && std::abs(static_cast<double>(value)) < 0x1p62, name, " takes a ",
            std::is_integral_v<Value> ? "whole " : "", "number, not '", word, "'");
  } else if constexpr (requires { value.has_value(); }) {
    parse_option(name, word, value.emplace());
  } else {
    value.clear();
    for (std::size_t begin = 0; begin <= word.size();) {
      const std::size_t end = std::min(word.find(',', begin), word.size());
      parse_option(name, word.substr(begin, end - begin), value.emplace_back());
      begin = end + 1;
    }
  }
}

template <class Value>
option_value to_option_value(const Value& value) {
  if constexpr (std::is_same_v<Value, bool> || std::is_same_v<Value, double>) {
    return value;
  } else if constexpr (std::is_enum_v<Value>) {
    return std::string(option_names(value)[static_cast<std::size_t>(value)]);
  } else if constexpr (std::is_integral_v<Value>) {
    return static_cast<std::int64_t>(value);
  } else if constexpr (requires { value.has_value(); }) {
    return value ? to_option_value(*value) : option_value();
  } else {
    return std::vector<double>(value.begin(), value.end());
  }
}

}  // namespace detail

template <class Options>
option_list list_options(Options options) {
  option_list list;
  options.for_each_option([&](std::string_view name, const auto& value) {
    list.emplace_back(name, detail::to_option_value(value));
  });
  return list;
}

/// The defaults, changed as `given` says. Throws `error` on an unknown name or a malformed value.
template <class Options>
Options parse_options(const settings& given) {
  Options options;
  std::vector<std::string_view> known;
  options.for_each_option([&](std::string_view name, auto& value) {
    known.push_back(name);
    if (const auto found = given.find(name); found != given.end())
      detail::parse_option(name, found->second, value);
  });
  for (const auto& [name, word] : given) {
    detail::require(std::ranges::find(known, name) != known.end(), "there is no option '", name,
                    "'; the options are: ", known.empty() ? "none" : detail::join(known));
  }
  return options;
}

}  // namespace graphdim
