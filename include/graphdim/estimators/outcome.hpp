#pragma once

#include <graphdim/core/error.hpp>
#include <graphdim/estimators/result.hpp>
#include <new>
#include <optional>
#include <string>

namespace graphdim {

/// One of several estimates, of which any may fail without losing the others.
struct estimate_outcome {
  std::string name;  ///< Of the method or of the group.
  std::optional<dimension_estimate> result{};
  std::string error{};  ///< Why there is no result.
};

namespace detail {

/// Cancellation, and whatever else a user's code throws, still ends the whole call.
estimate_outcome attempt(const std::string& name, const auto& estimator) {
  try {
    return {name, estimator()};
  } catch (const cancelled&) {
    throw;
  } catch (const error& failure) {
    return {name, std::nullopt, failure.what()};
  } catch (const std::bad_alloc&) {
    return {name, std::nullopt, "not enough memory"};
  }
}

}  // namespace detail
}  // namespace graphdim
