#pragma once

#include <functional>
#include <graphdim/core/random.hpp>
#include <string>
#include <vector>

#include "io/data_file.hpp"
#include "io/words.hpp"

// Tables written in memory and read back.

namespace graphdim::cli::testing {

using values = std::vector<std::vector<double>>;

inline table read(std::string content, const read_options& options = {}, int threads = 1) {
  table result =
      data_file(owned_bytes(std::move(content))).read_single(options, {.threads = threads});
  require_finite(result);
  return result;
}

inline values values_of(const table& input) {
  values rows(input.numbers.rows());
  for (std::size_t i = 0; i < rows.size(); ++i)
    for (std::size_t c = 0; c < input.numbers.columns(); ++c)
      rows[i].push_back(input.numbers(i, c));
  return rows;
}

inline std::string notes_of(const table& input) {
  std::string all;
  for (const note& remark : input.notes) all += remark.text + " ";
  return all;
}

inline values random_values(std::size_t rows, std::size_t columns, std::uint64_t seed = 1) {
  random_source random(seed);
  values result(rows, std::vector<double>(columns));
  for (auto& row : result)
    for (double& x : row) x = 10 * random.normal();
  return result;
}

/// How to write values as text.
struct style {
  std::string above{};
  std::string separator = ",";
  std::function<std::string(std::size_t)> before{};  ///< Starts each row.
  std::string ending = "\n";
  std::function<std::string(double)> number = shortest;
  std::string below{};
};

inline std::string written(const values& rows, const style& how = {}) {
  std::string content = how.above;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (how.before) content += how.before(i);
    for (std::size_t c = 0; c < rows[i].size(); ++c)
      content += (c > 0 ? how.separator : "") + how.number(rows[i][c]);
    content += how.ending;
  }
  return content + how.below;
}

inline std::string replaced(std::string words, const std::string& from, const std::string& to) {
  for (auto at = words.find(from); at != std::string::npos; at = words.find(from, at + to.size()))
    words.replace(at, from.size(), to);
  return words;
}

/// A .npy file with any header, right or wrong.
inline std::string npy_file(const std::string& type, const std::string& shape,
                            const std::string& bytes, bool column_major = false) {
  const std::string header =
      text("{'descr': ", type, ", 'fortran_order': ", column_major ? "True" : "False",
           ", 'shape': ", shape, ", }\n");
  return text("\x93NUMPY\x01", '\0', static_cast<char>(header.size()), '\0', header, bytes);
}

template <class Stored>
std::string bytes_of(const std::vector<Stored>& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Stored)};
}

}  // namespace graphdim::cli::testing
