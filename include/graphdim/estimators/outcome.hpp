#pragma once

#include <graphdim/core/error.hpp>
#include <graphdim/estimators/result.hpp>
#include <new>
#include <optional>
#include <string>

namespace graphdim {

/// Which `error` a failure was.
enum class error_kind { none, option, data, unsupported, memory };

/// One of several estimates, of which any may fail without losing the others.
struct estimate_outcome {
  std::string name;  ///< Of the method or of the group.
  std::optional<dimension_estimate> result{};
  std::string error{};  ///< Why there is no result.
  error_kind kind = error_kind::none;

  /// The result, or the error thrown again as its own type. Lack of memory is a plain `error`.
  const dimension_estimate& get() const {
    if (result) return *result;
    if (kind == error_kind::option) throw option_error(error);
    if (kind == error_kind::data) throw data_error(error);
    if (kind == error_kind::unsupported) throw unsupported_input(error);
    throw graphdim::error(error);
  }
};

namespace detail {

inline error_kind kind_of(const error& failure) {
  if (dynamic_cast<const option_error*>(&failure) != nullptr) return error_kind::option;
  if (dynamic_cast<const unsupported_input*>(&failure) != nullptr) return error_kind::unsupported;
  return error_kind::data;
}

/// Cancellation, and whatever else a user's code throws, still ends the whole call.
estimate_outcome attempt(const std::string& name, const auto& estimator) {
  try {
    return {name, estimator()};
  } catch (const cancelled&) {
    throw;
  } catch (const error& failure) {
    return {name, std::nullopt, failure.what(), kind_of(failure)};
  } catch (const std::bad_alloc&) {
    return {name, std::nullopt, "not enough memory", error_kind::memory};
  }
}

}  // namespace detail
}  // namespace graphdim
