#pragma once

#include <graphdim/core/config.hpp>

namespace graphdim::detail {

template <class Signature>
class function_ref;

/// A parameter that borrows any callable object. It compiles many times as fast as a
/// `std::function`, of which a header-only build would need a hundred.
template <class Result, class... Arguments>
class function_ref<Result(Arguments...)> {
 public:
  template <class Callable>
  function_ref(const Callable& callable)  // NOLINT(google-explicit-constructor)
      : callable_(&callable), call_([](const void* erased, Arguments... arguments) -> Result {
          return (*static_cast<const Callable*>(erased))(arguments...);
        }) {}

  Result operator()(Arguments... arguments) const { return call_(callable_, arguments...); }

 private:
  const void* callable_;
  Result (*call_)(const void*, Arguments...);
};

}  // namespace graphdim::detail
