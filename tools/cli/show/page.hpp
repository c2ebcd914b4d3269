#pragma once

#include <string>
#include <utility>
#include <vector>

#include "show/findings.hpp"

namespace graphdim::cli {

struct page {
  std::string title;  ///< If empty, the page makes one.
  std::vector<std::string> arguments;
  std::vector<std::pair<std::string, option_list>> settings;  ///< Beside those of the methods.
  std::vector<file_report> files{};
  std::vector<std::string> failures{};
};

/// One HTML file that loads nothing else. Expects at least one file.
std::string html_of(const page& content);

}  // namespace graphdim::cli
