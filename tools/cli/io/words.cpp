#include "io/words.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <iomanip>

namespace graphdim::cli {

std::string grouped(std::size_t count) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string counted(std::size_t count, std::string_view noun) {
  return text(grouped(count), " ", noun, count == 1 ? "" : "s");
}

std::string fixed(double value, int digits) {
  return text(std::setiosflags(std::ios::fixed), std::setprecision(digits), value);
}

std::string shortest(double value) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

std::string in_quotes(std::string_view words) {
  std::size_t kept = std::min<std::size_t>(words.size(), 60);
  while (kept > 0 && kept < words.size() && (words[kept] & 0xC0) == 0x80) --kept;  // whole UTF-8
  return text("'", words.substr(0, kept), kept < words.size() ? "...'" : "'");
}

std::string listed(const std::vector<std::string>& items) {
  constexpr std::size_t most = 12;
  std::string list;
  for (std::size_t i = 0; i < std::min(items.size(), most); ++i)
    list += text(i == 0 ? "" : i + 1 == items.size() ? " and " : ", ", items[i]);
  return items.size() > most ? text(list, " and ", grouped(items.size() - most), " more") : list;
}

std::string printable(std::string_view words) {
  std::string plain(words);
  std::ranges::replace(plain, '\t', ' ');
  std::ranges::replace_if(plain, [](unsigned char c) { return c < 0x20 || c == 0x7F; }, '?');
  return plain;
}

std::vector<std::string_view> split(std::string_view list, char separator) {
  std::vector<std::string_view> items;
  for (std::size_t begin = 0; begin <= list.size();) {
    const std::size_t end = std::min(list.find(separator, begin), list.size());
    items.push_back(list.substr(begin, end - begin));
    begin = end + 1;
  }
  return items;
}

std::string_view trimmed(std::string_view words) {
  const auto is_plain = [](char c) { return c > ' ' && c < 0x7F; };
  if (words.empty() || (is_plain(words.front()) && is_plain(words.back()))) return words;
  for (std::size_t before = 0; before != words.size();) {
    before = words.size();
    for (const std::string_view space : {" ", "\t", "\r", "\n", "\xC2\xA0"}) {
      if (words.starts_with(space)) words.remove_prefix(space.size());
      if (words.ends_with(space)) words.remove_suffix(space.size());
    }
  }
  return words;
}

namespace {
char lower_letter(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
}  // namespace

std::string lower_case(std::string_view words) {
  std::string lower(words);
  std::ranges::transform(lower, lower.begin(), lower_letter);
  return lower;
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices) {
  return std::ranges::any_of(choices, [&](std::string_view choice) {
    return std::ranges::equal(word, choice, {}, lower_letter);
  });
}

}  // namespace graphdim::cli
