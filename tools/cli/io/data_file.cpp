#include "io/data_file.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "io/formats/formats.hpp"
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

bool is_used_by_default(const file_part& part, const read_options& options) {
  return part.is_cloud && part.name != options.labels &&
         (!options.stack_axis || part.shape.size() > 2);
}

/// Counts a negative axis from the end.
std::size_t stacked_axis(const file_part& part, int wanted) {
  const auto axes = std::ssize(part.shape);
  const std::string which = part.name.empty() ? "" : text("in ", in_quotes(part.name), " ");
  require(axes > 2, which, "holds no array of three axes or more, which --stack-axis needs");
  require(wanted >= -axes && wanted < axes, which, "has the axes 0 to ", axes - 1,
          ", so there is no --stack-axis ", wanted);
  return static_cast<std::size_t>(wanted < 0 ? wanted + axes : wanted);
}

table read_part(const file_part& part, const read_options& options, const run_options& run) {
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

std::vector<const file_part*> data_file::chosen_parts(const read_options& options) const {
  if (parts_[0].name.empty()) {
    require(chosen_.empty(), "holds no named arrays, so ", in_quotes(":" + chosen_),
            " picks none; --columns picks columns");
    return {parts_.data()};
  }
  std::set<const file_part*> chosen;  // in the order of `parts_`
  const auto choose = [&](const auto& matches) {
    bool any = false;
    for (const file_part& part : parts_) {
      if (!matches(part)) continue;
      chosen.insert(&part);
      any = true;
    }
    return any;
  };
  const auto choose_named = [&](const std::string& name) {
    return choose([&](const file_part& part) { return part.name == name; });
  };
  for (const std::string& list : chosen_.empty() ? options.arrays : std::vector{chosen_}) {
    if (choose_named(list)) continue;  // a name that holds a comma
    for (const std::string_view item : split(list, ',')) {
      const std::string pattern(trimmed(item));
      const auto fits = [&](const file_part& part) {
        return fnmatch(pattern.c_str(), part.name.c_str(), 0) == 0;
      };
      if (!choose_named(pattern) && !choose(fits))
        fail("has no array ", in_quotes(pattern), "; it holds ", names_of_parts());
    }
  }
  const auto is_usual = [&](const file_part& part) {
    return parts_.size() == 1 || is_used_by_default(part, options);
  };
  if (chosen.empty() && !choose(is_usual)) {
    fail("has no array of numbers with ", options.stack_axis ? "three" : "two",
         " axes or more; pick from ", names_of_parts(), " with --arrays");
  }
  return {chosen.begin(), chosen.end()};
}

std::vector<std::string> data_file::clouds(const read_options& options) const {
  std::vector<std::string> names;
  for (const file_part* part : chosen_parts(options)) {
    if (!options.stack_axis) {
      names.push_back(part->name);
      continue;
    }
    const std::size_t count = part->shape[stacked_axis(*part, *options.stack_axis)];
    require(count > 0, "holds an array without values");
    require(count <= max_stacked_clouds - names.size(), "has more than the limit of ",
            grouped(max_stacked_clouds), " clouds along --stack-axis ", *options.stack_axis);
    for (std::size_t i = 0; i < count; ++i)
      names.push_back(text(part->name, part->name.empty() ? "" : "/", i));
  }
  return names;
}

file_part data_file::find_cloud(const std::string& cloud, const read_options& options) const {
  const std::size_t slash = cloud.rfind('/');
  const std::string array_name = slash == std::string::npos ? "" : cloud.substr(0, slash);
  const file_part* const part = find(options.stack_axis ? array_name : cloud);
  require(part != nullptr, "has no array ", in_quotes(cloud));
  if (!options.stack_axis) return *part;
  const std::size_t along = stacked_axis(*part, *options.stack_axis);
  const auto index = parse_count(std::string_view(cloud).substr(slash + 1));
  require(index && *index < part->shape[along], "has no cloud ", in_quotes(cloud));
  const tensor slice = part->load().slice(along, *index);
  return array_part(cloud, slice.shape(), [slice] { return tensor(slice); });
}

void data_file::note_unused_parts(const read_options& options, table& result) const {
  if (parts_.size() == 1 || !chosen_.empty() || !options.arrays.empty()) return;
  std::vector<std::string> unused;
  for (const file_part& part : parts_)
    if (!is_used_by_default(part, options) && part.name != options.labels)
      unused.push_back(in_quotes(part.name));
  if (unused.empty()) return;
  result.notes.push_back({"arrays-left-out", text("Left out ", listed(unused),
                                                  ": text, or too few axes. --arrays picks any.")});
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

table data_file::read(const std::string& cloud, const read_options& options,
                      const run_options& run) const {
  const file_name label_file(options.labels);
  const bool are_in_an_array = !options.labels.empty() && find(options.labels) != nullptr;
  const bool are_outside = are_in_an_array || names_a_file(label_file);
  read_options own = options;
  if (are_outside) {
    own.labels.clear();
    own.keep_row_names = true;
  }
  table result = read_part(find_cloud(cloud, options), own, run);
  note_unused_parts(options, result);
  if (!are_outside) return result;

  naming_errors(options.labels, [&] {
    const std::size_t rows = result.file_rows;
    attach_labels(result, are_in_an_array ? labels(options.labels, rows)
                                          : data_file(label_file).labels(label_file.part, rows));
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
