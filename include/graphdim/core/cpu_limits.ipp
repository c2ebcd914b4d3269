#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <graphdim/core/cpu_limits.hpp>
#include <locale>
#include <thread>

#ifdef __linux__
#include <sched.h>
#endif

namespace graphdim::detail {

/// The quota that one control group sets. "No limit" is written `max` in v2 and -1 in v1.
[[gnu::cold]] inline std::optional<std::size_t> group_quota(const std::string& folder, bool is_v2) {
  const auto open = [&](const char* name) {
    std::ifstream file(folder + name);
    file.imbue(std::locale::classic());
    return file;
  };
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (is_v2) {
    open("/cpu.max") >> quota >> period;
  } else {
    open("/cpu.cfs_quota_us") >> quota;
    open("/cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<std::size_t>((quota - 1) / period + 1);
}

[[gnu::cold]] GRAPHDIM_INLINE std::optional<std::size_t> cgroup_cores(const std::string& root) {
  std::optional<std::size_t> tightest;
  // Each line is "number:controllers:path", and v2 lists no controllers.
  std::ifstream groups(root + "/proc/self/cgroup");
  std::string number;
  std::string controllers;
  std::string path;
  while (std::getline(groups, number, ':') && std::getline(groups, controllers, ':') &&
         std::getline(groups, path)) {
    const bool is_v2 = controllers.empty();
    if (!is_v2 && (',' + controllers + ',').find(",cpu,") == std::string::npos) continue;
    const std::string mount = root + (is_v2 ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu");
    // A container may be told the host's path and have its own group mounted at the top.
    for (path += '/'; path.find('/') != std::string::npos;) {
      path.resize(path.rfind('/'));
      const auto cores = group_quota(mount + path, is_v2);
      if (cores && (!tightest || *cores < *tightest)) tightest = cores;
    }
  }
  return tightest;
}

inline std::size_t cores_in_affinity_mask() {
#ifdef __linux__
  cpu_set_t mask;
  if (sched_getaffinity(0, sizeof mask, &mask) == 0)
    return static_cast<std::size_t>(CPU_COUNT(&mask));
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

GRAPHDIM_INLINE std::size_t usable_cores() {
  // The quota costs several files, so it is read once. The other two cost under a microsecond, and
  // a forked worker may have changed them.
  static const std::optional<std::size_t> quota = cgroup_cores();
  std::size_t cores = cores_in_affinity_mask();
  if (quota) cores = std::min(cores, *quota);
  // OpenMP allows a list, whose first number is for the outermost loop.
  const char* setting = std::getenv("OMP_NUM_THREADS");
  const long asked = setting == nullptr ? 0 : std::strtol(setting, nullptr, 10);
  return asked > 0 ? std::min(cores, static_cast<std::size_t>(asked)) : cores;
}

}  // namespace graphdim::detail
