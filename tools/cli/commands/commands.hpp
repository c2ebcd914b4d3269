#pragma once

#include "request.hpp"

// Each returns the exit status, and throws `usage_error` or `option_error` on arguments that cannot
// work.

namespace graphdim::cli {

int run_estimate(const request& asked);
int run_scales(const request& asked);
int run_local(const request& asked);
int run_spectrum(const request& asked);
int run_compare(const request& asked);
int run_report(const request& asked);
int run_graph(const request& asked);
int run_sample(const request& asked);
int run_calibrate(const request& asked);
int run_methods(const request& asked);

}  // namespace graphdim::cli
