#include "io/file_part.hpp"

#include <algorithm>
#include <utility>

#include "io/words.hpp"

namespace graphdim::cli {
namespace {

table read_array(const tensor& values, const read_options& options) {
  table result = table_of(number_matrix(values.flattened()), {}, options);
  result.shape = values.shape();
  if (result.shape.size() > 2 && !options.stack_axis) {
    std::vector<std::string> sizes;
    sizes.reserve(result.shape.size());
    for (const std::size_t size : result.shape) sizes.push_back(text(size));
    result.notes.push_back(
        {"axes-flattened", text("Read the array of shape (", joined(sizes), ") as ",
                                counted(result.file_rows, "point"), " of ",
                                counted(result.file_columns.count, "column"),
                                "; pass --stack-axis N for one cloud at each index of an axis.")});
  }
  return result;
}

}  // namespace

file_part array_part(std::string name, std::vector<std::size_t> shape,
                     const std::function<tensor()>& load) {
  const auto long_axes = std::ranges::count_if(shape, [](std::size_t size) { return size > 1; });
  file_part part{.name = std::move(name), .is_cloud = long_axes > 1, .shape = std::move(shape)};
  part.load = load;
  part.read = [load](const read_options& options, const run_options& /*run*/) {
    return read_array(load(), options);
  };
  part.read_labels = [load](const std::string& column, std::size_t /*rows*/) {
    const array numbers = load().flattened();
    const column_names columns{numbers.columns.size};
    require(columns.count == 1 || !column.empty(), "has ", counted(columns.count, "column"),
            "; say which holds the labels, as in --group-by FILE:1");
    return label_list{numbers.labels(column.empty() ? 0 : columns.find(column))};
  };
  return part;
}

}  // namespace graphdim::cli
