#include "io/file_part.hpp"

#include <utility>

#include "io/counters.hpp"
#include "io/words.hpp"

namespace graphdim::cli {

file_part array_part(std::string name, std::vector<std::size_t> shape,
                     const std::function<array()>& load) {
  file_part part{.name = std::move(name), .is_cloud = shape.size() > 1};
  part.read = [load, shape = std::move(shape)](const read_options& options, const run_options&) {
    const array numbers = load();
    table result = table_of(number_matrix(numbers), options);
    result.shape = shape;
    const bool is_unasked = options.columns.empty() && options.transpose != true;
    if (is_unasked && numbers.columns.size > 1 && result.kept_columns[0] == 0 &&
        role_of(numbers, 0, "", false) == column_role::row_numbers) {
      result.notes.push_back({"doubtful-column",
                              "Used column 1, which counts the rows; pass --exclude 1 if it is not "
                              "a coordinate."});
    }
    return result;
  };
  part.read_labels = [load](const std::string& column, std::size_t /*rows*/) {
    const array numbers = load();
    const column_names columns{numbers.columns.size};
    require(columns.count == 1 || !column.empty(), "has ", counted(columns.count, "column"),
            "; say which holds the labels, as in --group-by FILE:1");
    return label_list{numbers.labels(column.empty() ? 0 : columns.find(column))};
  };
  return part;
}

}  // namespace graphdim::cli
