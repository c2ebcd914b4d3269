#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <functional>
#include <graphdim/plans/plan.hpp>
#include <graphdim/points/views.hpp>
#include <ranges>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

// Many clouds in one call. They are worked on side by side, and each gives what it would give
// alone, at any thread count. One that cannot be used loses no other. Progress has the one stage
// "clouds".

namespace graphdim {

/// What `run_plan` gives, for each cloud.
std::vector<std::vector<plan_outcome>> estimate_stack(std::span<const named_cloud> clouds,
                                                      const estimate_plan& plan,
                                                      const run_options& run = {});

namespace detail {

/// Calls `work(cloud, run)` for each cloud, with its share of the threads. `sizes` are the clouds'
/// counts of numbers, by which the work is balanced.
void across_clouds(std::span<const std::size_t> sizes, const run_options& run,
                   const std::function<void(std::size_t, const run_options&)>& work);
std::vector<std::size_t> sizes_of(std::span<const named_cloud> clouds);

/// A cloud whose container is looked at only when it is needed, as that may throw.
struct stacked_cloud {
  std::string name;
  std::function<data_source()> open;
};

std::vector<estimate_outcome> estimate_stacked(std::span<const stacked_cloud> clouds,
                                               const method_call& call, const run_options& run);

template <class Cloud>
stacked_cloud stacked(const Cloud& cloud, std::size_t place) {
  if constexpr (requires { cloud.second; }) {
    return {text(cloud.first), [&cloud] { return data_source(cloud.second); }};
  } else {
    return {std::to_string(place), [&cloud] { return data_source(cloud); }};
  }
}

}  // namespace detail

/// One method's outcome for each cloud of a list or a map, in its order. A cloud is any container
/// or a `dataset`, and an outcome's `name` is the cloud's key, or its place from 0.
/// Throws `option_error` if the call is malformed.
template <std::ranges::forward_range Clouds>
  requires std::is_reference_v<std::ranges::range_reference_t<const Clouds>> &&
           (!std::same_as<std::ranges::range_value_t<Clouds>, named_cloud>)
std::vector<estimate_outcome> estimate_stack(const Clouds& clouds,
                                             const method_call& call = {"auto"},
                                             const run_options& run = {}) {
  std::vector<detail::stacked_cloud> stack;
  stack.reserve(static_cast<std::size_t>(std::ranges::distance(clouds)));
  for (const auto& cloud : clouds) stack.push_back(detail::stacked(cloud, stack.size()));
  return detail::estimate_stacked(stack, call, run);
}

/// The clouds along one axis of a row-major array of three axes, which they borrow. Of the other
/// two axes the first is the rows: axis 1 of (texts, layers, hidden) gives a cloud for each layer.
template <class Scalar>
std::vector<strided_view<Scalar>> clouds_along(const Scalar* data,
                                               const std::array<std::size_t, 3>& shape,
                                               std::size_t axis) {
  detail::require<option_error>(axis < 3, "an array of three axes has no axis ", axis);
  const std::array<std::size_t, 3> steps{shape[1] * shape[2], shape[2], 1};
  const std::size_t rows = axis == 0 ? 1 : 0;
  const std::size_t columns = axis == 2 ? 1 : 2;
  const strides layout{static_cast<std::ptrdiff_t>(steps[rows]),
                       static_cast<std::ptrdiff_t>(steps[columns])};
  std::vector<strided_view<Scalar>> clouds;
  clouds.reserve(shape[axis]);
  for (std::size_t i = 0; i < shape[axis]; ++i)
    clouds.emplace_back(data + i * steps[axis], shape[rows], shape[columns], layout);
  return clouds;
}

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/plans/stack.ipp>
#endif
