#pragma once

#include "request.hpp"

namespace graphdim::cli {

using command = int (*)(const request&);

/// Returns null after printing help or the version. Throws `usage_error`.
command parse_arguments(int argc, char** argv, request& asked);

}  // namespace graphdim::cli
