#pragma once

#include <graphdim/core/error.hpp>
#include <graphdim/estimators/detail/memory_advice.hpp>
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
  double bytes_needed = 0;  ///< At least, if memory ran out; 0 if that is not known.

  /// The result, or the error thrown again as its own type.
  const dimension_estimate& get() const {
    if (result) return *result;
    if (kind == error_kind::option) throw option_error(error);
    if (kind == error_kind::data) throw data_error(error);
    if (kind == error_kind::unsupported) throw unsupported_input(error);
    throw out_of_memory(error, bytes_needed);
  }
};

namespace detail {

inline error_kind kind_of(const error& failure) {
  if (dynamic_cast<const out_of_memory*>(&failure) != nullptr) return error_kind::memory;
  if (dynamic_cast<const option_error*>(&failure) != nullptr) return error_kind::option;
  if (dynamic_cast<const unsupported_input*>(&failure) != nullptr) return error_kind::unsupported;
  return error_kind::data;
}

/// Cancellation, and whatever else a user's code throws, still ends the whole call.
estimate_outcome attempt(const std::string& name, const auto& estimator) {
  const std::string advice = "; give fewer rows, or lower threads";
  try {
    return {name, estimator()};
  } catch (const cancelled&) {
    throw;
  } catch (const explained_shortage& failure) {
    return {name, std::nullopt, failure.what(), error_kind::memory, failure.bytes()};
  } catch (const out_of_memory& failure) {
    return {name, std::nullopt, failure.what() + advice, error_kind::memory, failure.bytes()};
  } catch (const error& failure) {
    return {name, std::nullopt, failure.what(), kind_of(failure)};
  } catch (const std::bad_alloc&) {
    return {name, std::nullopt, "out of memory" + advice, error_kind::memory};
  }
}

}  // namespace detail
}  // namespace graphdim
