#include <algorithm>
#include <cstdint>
#include <graphdim/plans/geometry.hpp>
#include <graphdim/points/float16.hpp>
#include <memory>
#include <span>
#include <type_traits>

#include "binding.hpp"

// Python's arrays as the library's `point_source`, without a copy. A source keeps its arrays alive,
// and an `nb::ndarray` may be dropped on any thread.

namespace graphdim::python {
namespace {

using any_matrix = nb::ndarray<nb::ro, nb::ndim<2>, nb::device::cpu>;
using any_vector = nb::ndarray<nb::ro, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

/// `make(Scalar())` for the type of the array's elements.
template <class Scalar, class... Others>
point_source by_element_type(nb::dlpack::dtype type, const auto& make) {
  if (type == nb::dtype<Scalar>()) return make(Scalar());
  if constexpr (sizeof...(Others) > 0) {
    return by_element_type<Others...>(type, make);
  } else {
    throw unsupported_input("the array's elements are of no real type that graphdim reads");
  }
}

point_source by_any_element_type(nb::dlpack::dtype type, const auto& make) {
  return by_element_type<float, double, bool, std::int8_t, std::int16_t, std::int32_t, std::int64_t,
                         std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>(type, make);
}

/// NumPy has no bfloat16, so such numbers come as 16-bit integers.
point_source dense_points(const any_matrix& array, bool is_bfloat16) {
  const auto view = [&]<class Scalar>(Scalar /*type*/) {
    return point_source::owning(
        strided_view(static_cast<const Scalar*>(array.data()), array.shape(0), array.shape(1),
                     {array.stride(0), array.stride(1)}),
        std::make_shared<const any_matrix>(array));
  };
  const auto float_code = static_cast<std::uint8_t>(nb::dlpack::dtype_code::Float);
  if (array.itemsize() == 2 && is_bfloat16) return view(bfloat16());
  if (array.itemsize() == 2 && array.dtype().code == float_code) return view(float16());
  return by_any_element_type(array.dtype(), view);
}

template <class Element>
std::span<const Element> span_of(const any_vector& array) {
  return {static_cast<const Element*>(array.data()), array.size()};
}

point_source sparse_points(const any_vector& offsets, const any_vector& indices,
                           const any_vector& values, std::size_t columns) {
  if (offsets.dtype() != indices.dtype())
    throw unsupported_input("the sparse matrix's offsets and indices differ in type");
  const auto owner = std::make_shared<const std::vector<any_vector>>(
      std::vector<any_vector>{offsets, indices, values});
  return by_element_type<std::int32_t, std::int64_t>(indices.dtype(), [&]<class Index>(Index) {
    return by_element_type<float, double, std::int32_t, std::int64_t>(
        values.dtype(), [&]<class Scalar>(Scalar) {
          return point_source::owning(csr_view(span_of<Index>(offsets), span_of<Index>(indices),
                                               span_of<Scalar>(values), columns),
                                      owner);
        });
  });
}

/// Shares a Python object among threads that do not hold the GIL.
std::shared_ptr<nb::object> shared(nb::object object) {
  return {new nb::object(std::move(object)), [](nb::object* kept) {
            const nb::gil_scoped_acquire held;
            delete kept;
          }};
}

/// `fetch(rows)` gives the `Points` of an array of rising row numbers.
void keep_in_storage(named_cloud& cloud, std::size_t rows, std::size_t columns,
                     std::size_t block_rows, nb::object fetch) {
  const auto fetch_rows = [kept = shared(std::move(fetch))](std::span<const point_index> wanted) {
    const nb::gil_scoped_acquire held;
    std::vector<std::int64_t> numbers(wanted.begin(), wanted.end());
    return nb::cast<point_source>((*kept)(array_of(std::move(numbers), {wanted.size()})));
  };
  const auto read_row = [fetch_rows](std::size_t row, std::span<double> out) {
    const auto number = static_cast<point_index>(row);
    const point_source fetched = fetch_rows({&number, 1});
    try {
      fetched.read(0, out);
    } catch (const data_error&) {
      // `out` holds the NaN, which the caller finds and reports under the row's own number.
      if (fetched.is_sparse()) throw;
    }
  };
  cloud.points = point_source::from_rows(rows, columns, false, read_row);
  cloud.storage = {block_rows, fetch_rows};
}

/// `restate(column, row)` gives the subject of a note, and the column's place among the caller's.
void restate_by(named_cloud& cloud, nb::object restate) {
  cloud.restate = [kept = shared(std::move(restate))](note remark) {
    const nb::gil_scoped_acquire held;
    const auto [subject, column] = nb::cast<std::pair<std::string, std::optional<std::size_t>>>(
        (*kept)(remark.column, remark.row));
    remark.column = column;
    return restated(std::move(remark), subject);
  };
}

}  // namespace

void bind_points(nb::module_& core) {
  nb::class_<point_source>(core, "Points")
      .def_prop_ro("rows", &point_source::rows)
      .def_prop_ro("columns", &point_source::columns);
  core.def("dense_points", dense_points);
  core.def("sparse_points", sparse_points);

  nb::class_<named_cloud>(core, "Cloud")
      .def("__init__",
           [](named_cloud* self, std::string name, const point_source& points) {
             new (self) named_cloud{std::move(name), points};
           })
      .def_ro("points", &named_cloud::points)
      .def("set_labels", [](named_cloud& cloud,
                            std::vector<std::string> labels) { cloud.labels = std::move(labels); })
      .def("set_indices",
           [](named_cloud& cloud, const point_source& indices) { cloud.indices = indices; })
      .def("add_note",
           [](named_cloud& cloud, std::string code, std::string text) {
             cloud.notes.push_back({std::move(code), std::move(text)});
           })
      .def("mark_as_mapped", [](named_cloud& cloud) { cloud.storage.emplace(); })
      .def("keep_in_storage", keep_in_storage)
      .def("restate_by", restate_by);
}

}  // namespace graphdim::python
