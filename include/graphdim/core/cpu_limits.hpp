#pragma once

#include <cstddef>
#include <graphdim/core/config.hpp>
#include <optional>
#include <string>

namespace graphdim::detail {

/// The tightest CPU quota on this process's control group and those above it, rounded up to whole
/// cores. Reads cgroup v1 and v2, from /proc and /sys under `root`.
std::optional<std::size_t> cgroup_cores(const std::string& root = "");

/// The least of the cores in the affinity mask, the cgroup quota and OMP_NUM_THREADS.
std::size_t usable_cores();

}  // namespace graphdim::detail

#ifndef GRAPHDIM_COMPILED
#include <graphdim/core/cpu_limits.ipp>
#endif
