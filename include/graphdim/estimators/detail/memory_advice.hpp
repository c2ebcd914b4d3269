#pragma once

#include <algorithm>
#include <graphdim/core/error.hpp>
#include <graphdim/core/memory.hpp>
#include <graphdim/points/point_block.hpp>
#include <new>
#include <string>

// What to tell a user whose call ran out of memory: how much it needed, and what to lower.

namespace graphdim::detail {

/// An `out_of_memory` whose message already says what to lower.
class explained_shortage : public out_of_memory {
 public:
  using out_of_memory::out_of_memory;
};

/// The bulk of the memory that one step of a method takes.
struct memory_need {
  double bytes;
  std::string purpose;  ///< Such as "the graph of 20 neighbours a point".
  const char* advice;
};

/// The smaller matrix of second moments, and the solver's copy of it.
inline memory_need spectrum_memory(const point_block& points, const char* advice) {
  const double order = real(std::min(points.rows(), points.columns()));
  return {2 * order * order * sizeof(double),
          text("the spectrum of ", points.rows(), " points in ", points.columns(), " columns"),
          advice};
}

/// Returns `step()`. If that runs out of memory, the error tells of `need`, or of the array that
/// failed if it is larger still.
auto explaining_memory(const memory_need& need, const auto& step) {
  double bytes = need.bytes;
  try {
    return step();
  } catch (const explained_shortage&) {
    throw;
  } catch (const out_of_memory& failure) {
    bytes = std::max(bytes, failure.bytes());
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): it is reported below
  }
  throw explained_shortage(text("out of memory: ", need.purpose, " needs at least ",
                                bytes_in_words(bytes), "; ", need.advice),
                           bytes);
}

}  // namespace graphdim::detail
