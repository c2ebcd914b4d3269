#include "io/data_file.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <filesystem>

#include "io/formats.hpp"
#include "io/labels.hpp"
#include "io/words.hpp"

namespace graphdim::cli {
namespace {

bool is_there(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

/// A bare word is a column even if a file or folder of that name happens to be near.
bool names_a_file(const file_name& name) {
  const std::filesystem::path path(name.path);
  return (path.has_extension() || path.has_parent_path()) && is_there(name.path);
}

}  // namespace

file_name::file_name(const std::string& argument) : path(argument) {
  if (is_there(argument)) return;
  for (std::size_t colon = argument.rfind(':'); colon != std::string::npos && colon > 0;
       colon = argument.rfind(':', colon - 1)) {
    if (!is_there(argument.substr(0, colon))) continue;
    path = argument.substr(0, colon);
    part = argument.substr(colon + 1);
    return;
  }
}

data_file::data_file(const file_name& name)
    : chosen_(name.part), parts_(parts_of(map_file(name.path), name.path)) {}

data_file::data_file(const file_bytes& bytes) : parts_(parts_of(bytes, "")) {}

const file_part* data_file::find(const std::string& name) const {
  const auto found = std::ranges::find(parts_, name, &file_part::name);
  return found == parts_.end() ? nullptr : &*found;
}

std::string data_file::names_of_parts() const {
  std::vector<std::string> names;
  names.reserve(parts_.size());
  for (const file_part& part : parts_) names.push_back(in_quotes(part.name));
  return listed(names);
}

std::vector<std::string> data_file::clouds(const read_options& options) const {
  if (parts_[0].name.empty()) {
    require(chosen_.empty(), "holds no named arrays, so ", in_quotes(":" + chosen_),
            " picks none; --columns picks columns");
    return {""};
  }
  const std::vector<std::string> lists = chosen_.empty() ? options.arrays : std::vector{chosen_};
  std::vector<bool> is_chosen(parts_.size());
  const auto choose = [&](const auto& matches) {
    bool any = false;
    for (std::size_t i = 0; i < parts_.size(); ++i)
      if (matches(parts_[i])) is_chosen[i] = any = true;
    return any;
  };
  const auto choose_named = [&](const std::string& name) {
    return choose([&](const file_part& part) { return part.name == name; });
  };
  for (const std::string& list : lists) {
    if (choose_named(list)) continue;  // a name that holds a comma
    for (const std::string_view item : split(list, ',')) {
      const std::string pattern(trimmed(item));
      const auto fits = [&](const file_part& part) {
        return fnmatch(pattern.c_str(), part.name.c_str(), 0) == 0;
      };
      require(choose_named(pattern) || choose(fits), "has no array ", in_quotes(pattern),
              "; it holds ", names_of_parts());
    }
  }
  if (lists.empty()) {
    const auto is_unlabelled = [&](const file_part& part) { return part.name != options.labels; };
    const bool any =
        choose([&](const file_part& part) { return part.is_cloud && is_unlabelled(part); });
    require(any || (parts_.size() == 1 && choose(is_unlabelled)),
            "has no array of numbers with two axes or more; pick from ", names_of_parts(),
            " with --arrays");
  }
  std::vector<std::string> names;
  for (std::size_t i = 0; i < parts_.size(); ++i)
    if (is_chosen[i]) names.push_back(parts_[i].name);
  return names;
}

label_list data_file::labels(const std::string& name, std::size_t rows) const {
  const bool has_names = !parts_[0].name.empty();
  const file_part* const part =
      !has_names || (name.empty() && parts_.size() == 1) ? parts_.data() : find(name);
  require(part != nullptr, "holds the arrays ", names_of_parts(),
          "; say which holds the labels, as in --group-by FILE:", parts_.back().name);
  require(part->read_labels != nullptr, "is in a format that holds no labels");
  return part->read_labels(has_names ? "" : name, rows);
}

table data_file::read_without_labels(const file_part& part, const read_options& options,
                                     const run_options& run) const {
  const bool is_transposed = options.transpose.value_or(!part.why_transposed.empty());
  require(options.labels.empty() || !is_transposed,
          "has one point a column, so --group-by takes a file of labels, and there is no file ",
          in_quotes(options.labels));
  table result = part.read(options, run);
  if (options.skip_bad_rows) skip_bad_rows(result, run);
  if (is_transposed) transpose(result);
  if (is_transposed && !options.transpose) {
    result.notes.push_back(
        {"transposed", text("Took each column for a point, as ", part.why_transposed,
                            "; --no-transpose takes the rows.")});
  }
  return result;
}

table data_file::read(const std::string& cloud, const read_options& options,
                      const run_options& run) const {
  const file_part* const part = find(cloud);
  require(part != nullptr, "has no array ", in_quotes(cloud));
  const file_name label_file(options.labels);
  const bool are_beside = !options.labels.empty() && find(options.labels) != nullptr;
  if (!are_beside && !names_a_file(label_file)) return read_without_labels(*part, options, run);

  read_options plain = options;
  plain.labels.clear();
  plain.keep_row_names = true;
  table result = read_without_labels(*part, plain, run);
  naming_errors(options.labels, [&] {
    attach_labels(result, are_beside
                              ? labels(options.labels, result.file_rows)
                              : data_file(label_file).labels(label_file.part, result.file_rows));
  });
  if (!options.keep_row_names) result.row_names.clear();
  return result;
}

table data_file::read_single(const read_options& options, const run_options& run) const {
  const std::vector<std::string> names = clouds(options);
  if (names.size() > 1)
    fail("holds the arrays ", names_of_parts(), "; name one, as in FILE:", names[0]);
  return read(names[0], options, run);
}

table read_indices(const data_file& file, std::size_t columns, std::optional<bool> transpose,
                   const run_options& run) {
  // Every column is asked for: each point's own index counts the rows, yet belongs to the table.
  table whole = file.read_single({.columns = {"-"}, .transpose = transpose}, run);
  const bool has_row_names = whole.numbers.columns() == columns + 1 &&
                             !whole.file_columns.names.empty() &&
                             whole.file_columns.name(0).empty();
  return has_row_names ? file.read_single({.columns = {"02-"}}, run) : whole;
}

}  // namespace graphdim::cli
