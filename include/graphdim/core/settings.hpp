#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <graphdim/core/error.hpp>
#include <graphdim/core/wording.hpp>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

// Options by name, for callers that learn them at run time. An options struct lists its members in
// `for_each_option(visit)`. A member is a bool, a number, an enum with an `option_names(value)`
// overload, or an optional or a vector of those.

namespace graphdim {

/// `std::monostate` leaves the option to the method.
using option_variant =
    std::variant<std::monostate, bool, std::int64_t, double, std::string, std::vector<double>>;

/// An option's value. Text stands for whatever it spells: "20", "true", "0.5,1" or "auto".
struct option_value : option_variant {
  // NOLINTBEGIN(google-explicit-constructor)
  option_value() = default;
  option_value(option_variant value) : option_variant(std::move(value)) {}
  option_value(std::monostate /*none*/) {}
  option_value(std::string word) : option_variant(std::move(word)) {}
  option_value(std::string_view word) : option_variant(std::string(word)) {}
  option_value(const char* word) : option_variant(std::string(word)) {}
  option_value(std::vector<double> list) : option_variant(std::move(list)) {}
  template <std::same_as<bool> Flag>
  option_value(Flag flag) : option_variant(flag) {}
  template <std::floating_point Real>
  option_value(Real number) : option_variant(static_cast<double>(number)) {}
  template <std::integral Whole>
    requires(!std::same_as<Whole, bool>)
  option_value(Whole number) : option_variant(static_cast<std::int64_t>(number)) {}
  // NOLINTEND(google-explicit-constructor)
};

/// Options in the order in which their struct lists them.
using option_list = std::vector<std::pair<std::string, option_value>>;

/// The options to change, such as `{{"k", 20}}`. An `option_list` converts to it, and gives the
/// options that it was listed from.
struct settings : std::map<std::string, option_value, std::less<>> {
  using map::map;
  settings() = default;
  // NOLINTNEXTLINE(google-explicit-constructor)
  settings(const option_list& list) : map(list.begin(), list.end()) {}
};

/// The text that stands for the value: "auto" for none, and "none" for an empty list.
std::string option_text(const option_value& value);
/// "k=5, cap=true".
std::string options_text(const option_list& options);

namespace detail {

std::string join(const auto& words) { return wording::joined(words); }

/// Each is empty if the value neither is nor spells one of that kind.
std::optional<bool> as_flag(const option_value& value);
std::optional<std::int64_t> as_whole(const option_value& value);
std::optional<double> as_real(const option_value& value);
/// A list's items. Any other value is a list of one.
std::vector<option_value> items_of(const option_value& value);
bool leaves_default(const option_value& value);

/// A number that remembers whether it was set.
template <class Value>
concept tracks_default = requires(const Value& value) { value.is_default(); };

template <class Error = option_error, class Value>
void parse_option(std::string_view name, const option_value& given, Value& value) {
  const auto expect = [&](bool holds, std::string_view what) {
    if (!holds) fail<Error>(name, what, ", not ", wording::in_quotes(option_text(given)));
  };
  if constexpr (std::is_same_v<Value, bool>) {
    const auto flag = as_flag(given);
    expect(flag.has_value(), " is true or false");
    value = *flag;
  } else if constexpr (std::is_enum_v<Value>) {
    const auto names = option_names(value);
    const auto found = std::find(names.begin(), names.end(), option_text(given));
    expect(found != names.end(), text(" is one of ", join(names)));
    value = static_cast<Value>(found - names.begin());
  } else if constexpr (std::is_integral_v<Value>) {
    const auto whole = as_whole(given);
    expect(whole && std::in_range<Value>(*whole), " takes a whole number");
    value = static_cast<Value>(*whole);
  } else if constexpr (std::is_floating_point_v<Value>) {
    const auto number = as_real(given);
    expect(number.has_value(), " takes a number");
    value = *number;
  } else if constexpr (tracks_default<Value>) {
    std::size_t count = 0;
    parse_option<Error>(name, given, count);
    value = count;
  } else if constexpr (requires { value.has_value(); }) {
    parse_option<Error>(name, given, value.emplace());
  } else {
    value.clear();
    for (const option_value& item : items_of(given))
      parse_option<Error>(name, item, value.emplace_back());
  }
}

template <class Value>
option_value to_option_value(const Value& value) {
  if constexpr (std::is_arithmetic_v<Value>) {
    return value;
  } else if constexpr (std::is_enum_v<Value>) {
    return option_names(value)[static_cast<std::size_t>(value)];
  } else if constexpr (tracks_default<Value>) {
    return value.is_default() ? option_value() : option_value(static_cast<std::size_t>(value));
  } else if constexpr (requires { value.has_value(); }) {
    return value ? to_option_value(*value) : option_value();
  } else {
    return std::vector<double>(value.begin(), value.end());
  }
}

/// Throws if `given` has a name that is not among `known`.
void require_known(const settings& given, const option_list& known);

}  // namespace detail

/// Sets one variable, of any type that an option can have. Throws `option_error`, which quotes
/// `name`, if the value is of another kind.
template <class Value>
void read_option(std::string_view name, const option_value& given, Value& target) {
  detail::parse_option(name, given, target);
}

template <class Options>
option_list list_options(Options options) {
  option_list list;
  options.for_each_option([&](std::string_view name, const auto& value) {
    list.emplace_back(name, detail::to_option_value(value));
  });
  return list;
}

/// Those that differ from their defaults.
template <class Options>
option_list changed_options(const Options& options) {
  const option_list defaults = list_options(Options());
  option_list list = list_options(options);
  std::erase_if(list, [&](const auto& entry) {
    return std::find(defaults.begin(), defaults.end(), entry) != defaults.end();
  });
  return list;
}

/// The defaults, changed by those of `given` that the struct knows, which are then taken out of it.
/// An empty value or "auto" keeps the default. Throws `option_error` on a malformed value.
template <class Options>
Options take_options(settings& given) {
  Options options;
  options.for_each_option([&](std::string_view name, auto& value) {
    const auto found = given.find(name);
    if (found == given.end()) return;
    if (!detail::leaves_default(found->second)) read_option(name, found->second, value);
    given.erase(found);
  });
  return options;
}

/// As `take_options`, but a name that the struct does not know throws `option_error`.
template <class Options>
Options parse_options(const settings& given) {
  settings rest = given;
  Options options = take_options<Options>(rest);
  if (!rest.empty()) detail::require_known(rest, list_options(options));
  return options;
}

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/core/settings.ipp>
#endif
