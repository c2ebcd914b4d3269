#include "io/formats/npz.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "io/formats/npy.hpp"
#include "io/words.hpp"

namespace graphdim::cli {
namespace {

/// A matrix as SciPy saves it: `format`, `shape`, `data`, and the format's arrays of indices.
class scipy_matrix {
 public:
  explicit scipy_matrix(std::shared_ptr<zip_archive> archive) : archive_(std::move(archive)) {}

  bool is_there() const { return has("format") && has("shape") && has("data"); }

  sparse_array read() const {
    const std::string format = read_npy_strings(member("format"))[0];
    require(format == "csr" || format == "csc" || format == "coo", "is a sparse matrix in the ",
            in_quotes(format), " format; save it as scipy.sparse.save_npz(path, matrix.tocsr())");
    const array sizes = list("shape");
    require(sizes.rows.size == 2, "is a sparse array without exactly two axes");
    constexpr std::size_t any_size = std::size_t{1} << 62U;
    const std::array shape{index_at(sizes, 0, any_size), index_at(sizes, 1, any_size)};
    const array values = list("data");
    check_sparse_shape(shape[0], shape[1], values.rows.size);
    return format == "coo" ? read_coordinates(shape, values)
                           : read_compressed(shape, values, format == "csr");
  }

 private:
  using matrix_shape = std::array<std::size_t, 2>;

  std::size_t position_of(std::string_view name) const {
    const std::vector<std::string>& names = archive_->names();
    return static_cast<std::size_t>(std::ranges::find(names, text(name, ".npy")) - names.begin());
  }
  bool has(std::string_view name) const { return position_of(name) < archive_->names().size(); }

  file_bytes member(std::string_view name) const {
    require(has(name), "is a sparse matrix without the array '", name, "'");
    return archive_->unpack(position_of(name));
  }

  array list(std::string_view name) const {
    const tensor values = read_npy(member(name));
    require(values.shape().size() == 1, "is a sparse matrix whose '", name, "' has several axes");
    return values.flattened();
  }

  static std::size_t index_at(const array& indices, std::size_t i, std::size_t end) {
    const double index = indices(i, 0);
    if (index < 0 || index >= static_cast<double>(end) || index != std::floor(index))  // or NaN
      fail("is a damaged sparse matrix: it holds the impossible index ", shortest(index));
    return static_cast<std::size_t>(index);
  }

  static void require_matching(bool holds) {
    require(holds, "is a damaged sparse matrix: its indices do not match its values");
  }

  sparse_array read_coordinates(const matrix_shape& shape, const array& values) const {
    const array rows = list("row");
    const array columns = list("col");
    require_matching(rows.rows.size == values.rows.size && columns.rows.size == values.rows.size);
    return compress_rows(shape[0], shape[1], [&](const auto& visit) {
      for (std::size_t i = 0; i < values.rows.size; ++i)
        visit(index_at(rows, i, shape[0]), index_at(columns, i, shape[1]), values(i, 0));
    });
  }

  /// A line is a row in CSR and a column in CSC.
  sparse_array read_compressed(const matrix_shape& shape, const array& values, bool by_rows) const {
    const std::size_t lines = shape[by_rows ? 0 : 1];
    const std::size_t length = shape[by_rows ? 1 : 0];
    const array starts = list("indptr");
    const array indices = list("indices");
    require_matching(starts.rows.size == lines + 1 && starts(0, 0) == 0 &&
                     indices.rows.size == values.rows.size);
    return compress_rows(shape[0], shape[1], [&](const auto& visit) {
      for (std::size_t line = 0, i = 0; line < lines; ++line) {
        const std::size_t end = index_at(starts, line + 1, values.rows.size + 1);
        require_matching(end >= i);
        for (; i < end; ++i) {
          const std::size_t place = index_at(indices, i, length);
          visit(by_rows ? line : place, by_rows ? place : line, values(i, 0));
        }
      }
    });
  }

  std::shared_ptr<zip_archive> archive_;
};

}  // namespace

std::vector<file_part> npz_parts(const std::shared_ptr<zip_archive>& archive) {
  constexpr std::string_view extension = ".npy";
  const std::vector<std::string>& names = archive->names();
  const auto is_array = [&](const std::string& name) {
    return name.size() > extension.size() && name.ends_with(extension) &&
           !name.starts_with("__MACOSX/");
  };
  if (std::ranges::none_of(names, is_array)) return {};
  archive->check_size();

  if (const scipy_matrix matrix(archive); matrix.is_there()) {
    return {{.read = [matrix](const read_options& options, const run_options& /*run*/) {
      return table_of(number_matrix(matrix.read()), {}, options);
    }}};
  }
  std::vector<file_part> parts;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!is_array(names[i])) continue;
    parts.push_back(npy_part(names[i].substr(0, names[i].size() - extension.size()),
                             archive->start_of(i, max_npy_preamble + max_npy_header),
                             [archive, i] { return archive->unpack(i); }));
  }
  return parts;
}

}  // namespace graphdim::cli
