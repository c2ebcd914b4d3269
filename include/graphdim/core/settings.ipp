#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <graphdim/core/settings.hpp>
#include <locale>
#include <sstream>

namespace graphdim {

GRAPHDIM_INLINE std::string option_text(const option_value& value) {
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return std::to_string(*whole);
  if (const auto* number = std::get_if<double>(&value)) return wording::shortest(*number);
  if (const auto* word = std::get_if<std::string>(&value)) return *word;
  const auto* list = std::get_if<std::vector<double>>(&value);
  if (list == nullptr) return "auto";
  std::vector<std::string> items;
  for (const double item : *list) items.push_back(wording::shortest(item));
  return items.empty() ? "none" : wording::joined(items, ",");
}

GRAPHDIM_INLINE std::string options_text(const option_list& options) {
  std::vector<std::string> items;
  for (const auto& [name, value] : options) items.push_back(name + "=" + option_text(value));
  return wording::joined(items);
}

namespace detail {

/// No option needs more, and sums of two still fit in 64 bits.
inline constexpr double largest_option = 0x1p62;

GRAPHDIM_INLINE std::optional<bool> as_flag(const option_value& value) {
  const std::string word = option_text(value);
  if (word != "true" && word != "false") return std::nullopt;
  return word == "true";
}

GRAPHDIM_INLINE std::optional<double> as_real(const option_value& value) {
  double number = NAN;
  if (const auto* given = std::get_if<double>(&value)) number = *given;
  if (const auto* whole = std::get_if<std::int64_t>(&value)) number = static_cast<double>(*whole);
  if (const auto* word = std::get_if<std::string>(&value)) {
    // libc++ 19 has no from_chars for doubles, and strtod follows the program's locale.
    std::istringstream in(*word);
    in.imbue(std::locale::classic());
    if (!(in >> std::noskipws >> number) || !in.eof()) return std::nullopt;
  }
  if (std::abs(number) < largest_option) return number;
  return std::nullopt;
}

GRAPHDIM_INLINE std::optional<std::int64_t> as_whole(const option_value& value) {
  const auto number = as_real(value);
  if (!number || *number != std::floor(*number)) return std::nullopt;
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return *whole;
  if (const auto* word = std::get_if<std::string>(&value)) {
    std::int64_t exact = 0;  // a double would round a long seed
    const char* const end = word->data() + word->size();
    if (std::from_chars(word->data(), end, exact).ptr == end) return exact;
  }
  return static_cast<std::int64_t>(*number);
}

GRAPHDIM_INLINE std::vector<option_value> items_of(const option_value& value) {
  if (const auto* list = std::get_if<std::vector<double>>(&value))
    return {list->begin(), list->end()};
  const auto* words = std::get_if<std::string>(&value);
  if (words == nullptr) return {value};
  if (*words == "none") return {};
  const std::vector<std::string_view> items = wording::split(*words, ',');
  return {items.begin(), items.end()};
}

GRAPHDIM_INLINE bool leaves_default(const option_value& value) {
  const auto* word = std::get_if<std::string>(&value);
  return word != nullptr ? *word == "auto" : std::holds_alternative<std::monostate>(value);
}

GRAPHDIM_INLINE void require_known(const settings& given, const option_list& known) {
  std::vector<std::string_view> names;
  for (const auto& [name, value] : known)
    if (std::ranges::find(names, name) == names.end()) names.emplace_back(name);
  for (const auto& [name, value] : given) {
    if (std::ranges::find(names, name) != names.end()) continue;
    fail<option_error>("there is no option ", wording::in_quotes(name),
                       "; the options are: ", names.empty() ? "none" : join(names));
  }
}

}  // namespace detail
}  // namespace graphdim
