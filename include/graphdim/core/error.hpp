#pragma once

#include <locale>
#include <sstream>
#include <stdexcept>
#include <string>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || \
    defined(__ASSOCIATIVE_MATH__) || defined(_M_FP_FAST)
#error "graphdim needs IEEE arithmetic: add -fno-fast-math to the files that include it"
#endif

namespace graphdim {

/// Input or options that cannot be used. The message names the cause.
class error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Thrown when the progress callback returns false.
class cancelled : public error {
 public:
  cancelled() : error("cancelled by the progress callback") {}
};

namespace detail {

/// Joins words and numbers into one string, whatever the program's locale.
template <class... Parts>
std::string text(const Parts&... parts) {
  std::ostringstream out;
  out.imbue(std::locale::classic());
  (out << ... << parts);
  return out.str();
}

template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void fail(const Parts&... message) {
  throw error(text(message...));
}

/// An input check that stays in release builds.
template <class... Parts>
void require(bool holds, const Parts&... message) {
  if (!holds) fail(message...);
}

}  // namespace detail
}  // namespace graphdim
