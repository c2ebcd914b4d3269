#pragma once

#include <cstddef>
#include <graphdim/core/settings.hpp>
#include <graphdim/estimators/outcome.hpp>
#include <graphdim/graph/dataset.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Every method by name.

namespace graphdim {

struct method {
  std::string_view name;
  std::string_view summary;
  abilities needs;
  /// Every option with the value that it takes under these settings. Given back as settings, the
  /// list yields the same estimate. Throws `option_error` if they are malformed.
  option_list (*options)(const settings&);
  /// The k that it asks of the full data, or 0.
  std::size_t (*neighbors)(const settings&);
  dimension_estimate (*estimate)(const data_source&, const settings&, const run_options&);
  /// Whether it reads and samples the caller's rows itself, and so shares no prepared data.
  bool samples_rows = false;
  bool counts_copies = false;  ///< Whether identical rows are evidence to it.
};

/// Those for any data, which "all" stands for. The first is the default.
std::span<const method> methods();

/// Those for lattices, sequences and bits alone. They count identical rows, and do not merge them.
std::span<const method> discrete_methods();

/// Of either list. Throws `option_error` if there is none of that name.
const method& find_method(std::string_view name);

/// A method by name, with the options to change.
struct method_call {
  std::string name;
  settings options{};
};

/// Each call gives what it would give alone. They share one dataset, which is searched once, at the
/// largest k that any of them needs. A method that fails gives its message in place of a result.
/// Throws `option_error` on an unknown name or a malformed option, `data_error` if the shared
/// dataset cannot be made, and `cancelled` if the callback asks for it.
std::vector<estimate_outcome> estimate_each(const data_source& source,
                                            std::span<const method_call> calls,
                                            const run_options& run = {});

/// Every method with its defaults, in the order of `methods()`.
std::vector<estimate_outcome> estimate_all(const data_source& source, const run_options& run = {});

namespace detail {

/// Runs `work`. If it fails as an estimate may, the error is returned as an outcome.
std::optional<estimate_outcome> failure_of(const auto& work) {
  estimate_outcome outcome = attempt("", [&] {
    work();
    return dimension_estimate();
  });
  return outcome.result ? std::nullopt : std::optional(std::move(outcome));
}

}  // namespace detail
}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/plans/method.ipp>
#endif
