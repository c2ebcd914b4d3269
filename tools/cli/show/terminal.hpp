#pragma once

#include <exception>
#include <graphdim/core/run_options.hpp>
#include <string>
#include <string_view>

// Standard error: messages, and a progress bar where a person is watching.

namespace graphdim::cli {

void tell_user(std::string_view message);
std::string message_of(const std::exception& failure);

/// Draws nothing in a pipe, nor in the first half second. Always returns true.
bool show_progress(std::string_view subject, const progress& state);
void clear_progress();

}  // namespace graphdim::cli
