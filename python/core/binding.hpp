#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <cstddef>
#include <functional>
#include <graphdim/core/run_options.hpp>
#include <graphdim/core/settings.hpp>
#include <graphdim/graph/neighbor_graph.hpp>
#include <graphdim/points/matrix.hpp>
#include <initializer_list>
#include <utility>
#include <vector>

// The private module takes arrays that the package has already sorted by kind, and gives plain
// dicts and arrays, from which the package makes its result types. graphdim/_core.pyi lists it.

namespace graphdim::python {

namespace nb = nanobind;

void bind_points(nb::module_& core);
void bind_estimates(nb::module_& core);
void bind_graphs(nb::module_& core);
void bind_neighborhoods(nb::module_& core);
void bind_simulation(nb::module_& core);
void bind_spectrum(nb::module_& core);

/// Throws `option_error` on a value of a type that no option has.
settings settings_of(const nb::dict& options);
nb::dict dict_of(const option_list& options);

/// Neighbours as int64, which NumPy and torch index by, and distances.
nb::tuple graph_arrays(const neighbor_graph& graph);

/// From the package's `Run`. Its callback looks for Ctrl-C and reports progress.
run_options run_options_of(nb::handle run);

/// What `work(run_options)` returns, with the GIL released meanwhile.
auto without_gil(nb::handle run, const auto& work) {
  const run_options options = run_options_of(run);
  const nb::gil_scoped_release released;
  return work(options);
}

/// A NumPy array of `data`, which `owner` holds and which is not copied.
template <class Owner, class Data>
nb::object array_in(Owner owner, const Data& data_of, std::initializer_list<std::size_t> shape) {
  auto* kept = new Owner(std::move(owner));
  const nb::capsule deleter(kept, [](void* held) noexcept { delete static_cast<Owner*>(held); });
  auto* data = data_of(*kept);
  return nb::ndarray<nb::numpy, std::remove_pointer_t<decltype(data)>>(data, shape, deleter).cast();
}

template <class Value>
nb::object array_of(std::vector<Value> values, std::initializer_list<std::size_t> shape) {
  return array_in(std::move(values), [](auto& kept) { return kept.data(); }, shape);
}

inline nb::object array_of(matrix<double> points) {
  const std::size_t rows = points.rows();
  const std::size_t columns = points.columns();
  return array_in(std::move(points), [](auto& kept) { return kept.data(); }, {rows, columns});
}

/// One member of each item, as an array.
template <class Value>
nb::object column_of(const auto& items, const auto& member) {
  std::vector<Value> values;
  values.reserve(items.size());
  for (const auto& item : items) values.push_back(static_cast<Value>(std::invoke(member, item)));
  return array_of(std::move(values), {items.size()});
}

}  // namespace graphdim::python
