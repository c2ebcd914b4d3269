#pragma once

#include <concepts>
#include <cstddef>
#include <graphdim/core/config.hpp>
#include <type_traits>
#include <utility>

namespace graphdim {

/// Specialise this to teach graphdim a container. It needs three static functions:
///
///     rows(points)   columns(points)   coordinate(points, row, column)
///
/// Two more are optional. `data(points)` returns the dense row-major buffer, or null, and saves a
/// copy. `check(points)` throws if the container is malformed. `coordinate` is called from several
/// threads at once.
///
/// A sparse container has `entries(points, row)` in place of `coordinate`. It returns a pair of
/// spans: the columns and the values that the row stores.
template <class Points>
struct point_traits {};

namespace detail {

template <class Points>
concept has_rows = requires(const Points& points) {
  { point_traits<Points>::rows(points) } -> std::integral;
};

template <class Points>
concept has_columns = requires(const Points& points) {
  { point_traits<Points>::columns(points) } -> std::integral;
};

template <class Points>
using coordinate_type = std::remove_cvref_t<decltype(point_traits<Points>::coordinate(
    std::declval<const Points&>(), std::size_t{}, std::size_t{}))>;

template <class Points>
concept has_coordinate = std::convertible_to<coordinate_type<Points>, double>;

template <class Points>
using entry_type = std::remove_cvref_t<decltype(point_traits<Points>::entries(
                                                    std::declval<const Points&>(), std::size_t{})
                                                    .second[0])>;

template <class Points>
concept has_entries = std::convertible_to<entry_type<Points>, double>;

template <class Points>
concept nanoflann_adaptor = requires(const Points& points) { points.kdtree_get_point_count(); };

/// Says which member is missing, where an unsatisfied concept would print pages.
template <class Points>
constexpr void explain_missing_traits() {
  constexpr bool is_container = sizeof(Points) == 0;  // false, but not before Points is known
  if constexpr (nanoflann_adaptor<Points>) {
    static_assert(is_container,
                  "a nanoflann adaptor does not know its number of columns: "
                  "pass graphdim::nanoflann_view(adaptor, columns)");
  } else if constexpr (!has_rows<Points>) {
    static_assert(is_container,
                  "graphdim::point_traits<YourType> needs a static rows(points) that returns the "
                  "number of points");
  } else if constexpr (!has_columns<Points>) {
    static_assert(is_container,
                  "graphdim::point_traits<YourType> needs a static columns(points) that returns "
                  "the number of coordinates");
  } else {
    static_assert(is_container,
                  "graphdim::point_traits<YourType> needs a static coordinate(points, row, column) "
                  "that returns a number");
  }
}

}  // namespace detail

template <class Points>
concept point_container = detail::has_rows<Points> && detail::has_columns<Points> &&
                          (detail::has_coordinate<Points> || detail::has_entries<Points>);

}  // namespace graphdim
