#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <graphdim/core/wording.hpp>
#include <iomanip>
#include <utility>

namespace graphdim::detail {

inline bool begins_with_digit(std::string_view name) {
  return !name.empty() && name[0] >= '0' && name[0] <= '9';
}

/// Takes the digits off the front, and returns a key that orders them as a number of any length.
inline std::pair<std::size_t, std::string_view> take_number(std::string_view& name) {
  std::string_view digits = name.substr(0, name.find_first_not_of("0123456789"));
  name.remove_prefix(digits.size());
  while (digits.starts_with('0')) digits.remove_prefix(1);
  return {digits.size(), digits};
}

}  // namespace graphdim::detail

namespace graphdim::wording {

GRAPHDIM_INLINE std::string grouped(std::size_t count) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

GRAPHDIM_INLINE std::string counted(std::size_t count, std::string_view noun) {
  return text(grouped(count), " ", noun, count == 1 ? "" : "s");
}

GRAPHDIM_INLINE std::string fixed(double value, int digits) {
  return text(std::setiosflags(std::ios::fixed), std::setprecision(digits), value);
}

GRAPHDIM_INLINE std::string shortest(double value) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

GRAPHDIM_INLINE std::string rounded(double value) {
  return value >= 999.5 && value < 1e7 ? grouped(static_cast<std::size_t>(std::round(value)))
                                       : text(std::setprecision(3), value);
}

GRAPHDIM_INLINE std::string percent(double share) {
  if (share > 0 && share < 0.01) return "<1%";
  if (share < 1 && share > 0.99) return ">99%";
  return fixed(100 * share, 0) + "%";
}

GRAPHDIM_INLINE std::string in_quotes(std::string_view words) {
  std::size_t kept = std::min<std::size_t>(words.size(), 60);
  while (kept > 0 && kept < words.size() && (words[kept] & 0xC0) == 0x80) --kept;  // whole UTF-8
  return text("'", words.substr(0, kept), kept < words.size() ? "...'" : "'");
}

GRAPHDIM_INLINE std::string printable(std::string_view words) {
  std::string plain(words);
  std::ranges::replace(plain, '\t', ' ');
  std::ranges::replace_if(plain, [](unsigned char c) { return c < 0x20 || c == 0x7F; }, '?');
  return plain;
}

GRAPHDIM_INLINE std::string listed(const std::vector<std::string>& items) {
  constexpr std::size_t most = 12;
  std::string list;
  for (std::size_t i = 0; i < std::min(items.size(), most); ++i)
    list += text(i == 0 ? "" : i + 1 == items.size() ? " and " : ", ", items[i]);
  return items.size() > most ? text(list, " and ", grouped(items.size() - most), " more") : list;
}

GRAPHDIM_INLINE std::vector<std::string_view> split(std::string_view list, char separator) {
  std::vector<std::string_view> items;
  for (std::size_t begin = 0; begin <= list.size();) {
    const std::size_t end = std::min(list.find(separator, begin), list.size());
    items.push_back(list.substr(begin, end - begin));
    begin = end + 1;
  }
  return items;
}

GRAPHDIM_INLINE name_order compare_names(std::string_view a, std::string_view b) {
  while (!a.empty() && !b.empty()) {
    if (detail::begins_with_digit(a) && detail::begins_with_digit(b)) {
      const auto first = detail::take_number(a);
      const auto second = detail::take_number(b);
      if (first != second) return {first < second, true};
    } else if (a[0] == b[0]) {
      a.remove_prefix(1);
      b.remove_prefix(1);
    } else {
      break;
    }
  }
  return {a < b, false};
}

}  // namespace graphdim::wording
