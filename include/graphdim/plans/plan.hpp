#pragma once

#include <cstddef>
#include <graphdim/estimators/calibration/calibration.hpp>
#include <graphdim/estimators/groups.hpp>
#include <graphdim/plans/geometry.hpp>
#include <graphdim/plans/method.hpp>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

// A plan says once what to estimate, and then runs on any number of clouds.

namespace graphdim {

/// Something with options: a method, the scale curve or the local dimension.
struct option_owner {
  std::string name;
  option_list (*options)(const settings&);
};

template <class Options>
option_owner owner_of(std::string name) {
  return {std::move(name),
          [](const settings& given) { return list_options(parse_options<Options>(given)); }};
}

/// Each owner's share of the settings. `k` goes to every owner that has a k, and `mle.k` to that
/// one, where it outranks `k`. Throws `option_error` if a setting reaches none or is malformed.
std::vector<method_call> route_options(const settings& given, std::span<const option_owner> owners);

struct estimate_plan {
  std::vector<method_call> calls{{"auto"}};
  /// Whether "all" was asked for, so that some methods are expected to refuse the input.
  bool all_methods = false;
  /// With a calibration, the one call classifies by it, and takes `priors` and `cap`.
  std::optional<calibration> table{};
  geometry_options geometry{};
  group_options groups{};  ///< For a cloud that has labels.
};

/// Each of `names` is a method, a list of them with commas, or "all". None is the default method,
/// or the one that `table` calibrates. The options are shared out by `route_options`.
/// Throws `option_error`.
estimate_plan make_plan(const std::vector<std::string>& names, const settings& options = {},
                        std::optional<calibration> table = {});

/// One method's estimate of a cloud, or of one group or one embedding of it.
struct plan_outcome : estimate_outcome {
  option_list parameters{};  ///< The method's options, as used.
  std::optional<std::string> group{};
  std::optional<std::size_t> delays{};
};

/// An outcome for each embedding or group, and within that for each call. Groups come in the order
/// of their labels, with numbers by value. Over three or more embeddings, each method's last result
/// has a note on where the dimension levels off.
///
/// A cloud that cannot be used gives the same error for every call. Only a faulty plan
/// (`option_error`), `cancelled` and the exceptions of the caller's own code are thrown.
std::vector<plan_outcome> run_plan(const named_cloud& cloud, const estimate_plan& plan,
                                   const run_options& run = {});

namespace detail {

option_list parameters_of(const method_call& call, const estimate_plan& plan);
void check_plan(const estimate_plan& plan);

/// The plan's calls on `source`, which is the cloud's or a sample of it, whole or by label.
/// Both throw if no call can use it.
std::vector<plan_outcome> run_calls(const measured_cloud& cloud, const data_source& source,
                                    const estimate_plan& plan, const run_options& run);
std::vector<plan_outcome> run_calls_by_group(const measured_cloud& cloud,
                                             const std::vector<std::string>& labels,
                                             const estimate_plan& plan, const run_options& run);

}  // namespace detail
}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/plans/plan.ipp>
#endif
