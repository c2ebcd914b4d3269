#include "io/words.hpp"

#include <algorithm>
#include <charconv>

namespace graphdim::cli {

std::optional<std::size_t> parse_count(std::string_view digits) {
  std::size_t count = 0;
  const auto parsed = std::from_chars(digits.data(), digits.data() + digits.size(), count);
  if (parsed.ec != std::errc() || parsed.ptr != digits.data() + digits.size()) return std::nullopt;
  return count;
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

std::string shell_word(std::string_view word) {
  if (!word.empty() && word.find_first_of(" \t\r\n'\"\\*?[]{}()<>|&;$`#~!") == std::string::npos)
    return std::string(word);
  return text("'", joined(split(word, '\''), R"('\'')"), "'");
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices) {
  return std::ranges::any_of(choices, [&](std::string_view choice) {
    return std::ranges::equal(word, choice, {}, lower_letter);
  });
}

}  // namespace graphdim::cli
