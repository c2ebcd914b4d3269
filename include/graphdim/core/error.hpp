#pragma once

#include <graphdim/core/config.hpp>
#include <initializer_list>
#include <locale>
#include <sstream>
#include <stdexcept>
#include <string>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || \
    defined(__ASSOCIATIVE_MATH__) || defined(_M_FP_FAST)
#error "graphdim needs IEEE arithmetic: add -fno-fast-math to the files that include it"
#endif

namespace graphdim {

/// The base of all that graphdim throws. The message names the cause.
class error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An option that is unknown, malformed or out of range, whatever the data.
class option_error : public error {
 public:
  using error::error;
};

/// Data that cannot be used: NaN, ragged rows, too few points.
class data_error : public error {
 public:
  using error::error;
};

/// Sound data of a kind that the call does not take, such as distances where it needs coordinates.
class unsupported_input : public error {
 public:
  using error::error;
};

/// One of the library's large arrays could not be allocated.
class out_of_memory : public error {
 public:
  out_of_memory(const std::string& message, double bytes) : error(message), bytes_(bytes) {}

  /// The size of that array alone. It is a double because it may be past any integer.
  double bytes() const { return bytes_; }

 private:
  double bytes_;
};

/// Thrown when the progress callback returns false.
class cancelled : public error {
 public:
  cancelled() : error("cancelled by the progress callback") {}
};

namespace detail {

/// Anything that a stream can print, with its type erased: every message shares one function, which
/// keeps a user's build shorter.
struct message_part {
  const void* value;
  void (*print)(std::ostream&, const void*);

  template <class Value>
  explicit message_part(const Value& part)
      : value(static_cast<const void*>(&part)),
        print([](std::ostream& out, const void* p) { out << *static_cast<const Value*>(p); }) {}
  explicit message_part(const char* words)
      : value(words),
        print([](std::ostream& out, const void* p) { out << static_cast<const char*>(p); }) {}
};

[[gnu::noinline]] inline std::string join_parts(std::initializer_list<message_part> parts) {
  std::ostringstream out;
  out.imbue(std::locale::classic());
  for (const message_part& part : parts) part.print(out, part.value);
  return out.str();
}

template <class Error>
[[noreturn, gnu::cold, gnu::noinline]] void throw_error(std::initializer_list<message_part> parts) {
  throw Error(join_parts(parts));
}

/// Joins words and numbers into one string, whatever the program's locale.
template <class... Parts>
std::string text(const Parts&... parts) {
  return join_parts({message_part(parts)...});
}

template <class Error = data_error, class... Parts>
[[noreturn]] void fail(const Parts&... message) {
  throw_error<Error>({message_part(message)...});
}

/// An input check that stays in release builds.
template <class Error = data_error, class... Parts>
void require(bool holds, const Parts&... message) {
  if (!holds) fail<Error>(message...);
}

}  // namespace detail
}  // namespace graphdim
