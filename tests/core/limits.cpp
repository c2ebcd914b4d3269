#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <graphdim/core/cpu_limits.hpp>
#include <graphdim/core/memory.hpp>
#include <graphdim/core/parallel.hpp>
#include <map>
#include <random>
#include <string>

#ifdef __linux__
#include <sched.h>
#endif

#include "support/catch.hpp"

using namespace graphdim;

namespace {

/// The quota, or 0 for none, on a system with this /proc/self/cgroup and these files under
/// /sys/fs/cgroup.
std::size_t quota_with(const std::string& groups, const std::map<std::string, std::string>& files) {
  namespace fs = std::filesystem;
  const fs::path root =
      fs::temp_directory_path() / detail::text("graphdim-", std::random_device()());
  const auto write = [](const fs::path& path, const std::string& words) {
    fs::create_directories(path.parent_path());
    std::ofstream(path) << words << '\n';
  };
  write(root / "proc/self/cgroup", groups);
  for (const auto& [name, words] : files) write(root / "sys/fs/cgroup" / name, words);
  const auto cores = detail::cgroup_cores(root.string());
  fs::remove_all(root);
  return cores.value_or(0);
}

}  // namespace

TEST_CASE("a cgroup v2 quota is the tightest on the way to the root, rounded up") {
  CHECK(quota_with("0::/", {{"cpu.max", "400000 100000"}}) == 4);
  CHECK(quota_with("0::/", {{"cpu.max", "150000 100000"}}) == 2);
  CHECK(quota_with("0::/", {{"cpu.max", "1000 100000"}}) == 1);
  CHECK(quota_with("0::/", {{"cpu.max", "max 100000"}}) == 0);
  CHECK(quota_with("0::/job/step:1/task", {{"job/cpu.max", "300000 100000"},
                                           {"job/step:1/cpu.max", "800000 100000"},
                                           {"job/step:1/task/cpu.max", "max 100000"},
                                           {"other/cpu.max", "100000 100000"}}) == 3);
  CHECK(quota_with("0::/job", {}) == 0);
}

TEST_CASE("a cgroup v1 quota is found on a host and in a container") {
  const auto quota_in = [](const std::string& folder, const std::string& quota) {
    return quota_with(
        "5:cpuset:/other\n4:cpu,cpuacct:/docker/abc\n0::/",
        {{folder + "/cpu.cfs_quota_us", quota}, {folder + "/cpu.cfs_period_us", "50000"}});
  };
  CHECK(quota_in("cpu/docker/abc", "200000") == 4);
  CHECK(quota_in("cpu", "100000") == 2);
  CHECK(quota_in("cpu", "-1") == 0);
  CHECK(quota_in("cpu/other", "100000") == 0);
}

#ifdef __linux__
TEST_CASE("the default thread count follows OMP_NUM_THREADS") {
  const char* found = std::getenv("OMP_NUM_THREADS");
  const std::string before = found == nullptr ? "" : found;
  const auto count_with = [](const std::string& setting, int threads = 0) {
    setenv("OMP_NUM_THREADS", setting.c_str(), 1);
    return thread_count({.threads = threads});
  };
  const std::size_t all = count_with("");
  CHECK(count_with("1") == 1);
  CHECK(count_with("1,8") == 1);
  CHECK(count_with("1", 5) == 5);
  for (const char* ignored : {"0", "-2", "many", "100000"}) CHECK(count_with(ignored) == all);
  count_with(before);
}

TEST_CASE("the default thread count follows the affinity mask") {
  cpu_set_t all;
  REQUIRE(sched_getaffinity(0, sizeof all, &all) == 0);
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(static_cast<unsigned>(sched_getcpu()), &one);
  REQUIRE(sched_setaffinity(0, sizeof one, &one) == 0);
  CHECK(thread_count() == 1);
  REQUIRE(sched_setaffinity(0, sizeof all, &all) == 0);
}
#endif

TEST_CASE("a failed allocation says how much it needed") {
  const auto refused = []() -> int { throw std::bad_alloc(); };
  CHECK_THROWS_AS(detail::allocating(3.21e9, refused), out_of_memory);
  CHECK_THROWS_WITH(detail::allocating(3.21e9, refused), says("needed 3.2 GB"));
  CHECK_THROWS_WITH(detail::allocating(6.4e8, refused), says("needed 640 MB"));
  // This count wraps round to 0 in 64 bits.
  constexpr std::size_t huge = std::size_t{1} << 32U;
  CHECK_THROWS_AS(detail::filled_array<float>(huge, huge), out_of_memory);
}
