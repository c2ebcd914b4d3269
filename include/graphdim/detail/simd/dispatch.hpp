#pragma once

// A kernel is written once, compiled for each instruction set and chosen at run time, so that a
// plain -O2 build runs at full speed. To add one, write it in a file `x.inl`, then:
//
//     #define GRAPHDIM_KERNEL_FILE "graphdim/path/to/x.inl"
//     #include <graphdim/detail/simd/each_instruction_set.inl>
//     ...
//     GRAPHDIM_KERNEL(run, name)(arguments);
//
// A kernel may use `lanes`, the vector types `ints`, `floats` and `doubles`, the helpers of
// vectors.inl, and these primitives, which each instruction set supplies:
//
//   truncate(floats)              each lane as an integer
//   to_floats(ints)               the reverse
//   widen(pointer)                loads `doubles` from floats or doubles
//   widen_first(pointer, count)   reads no more than `count` of them, and sets the rest to 0
//   narrow(pointer, doubles)      stores them as floats
//   square_root(vector)           correctly rounded
//   lanes_above(a, b)             one bit for each lane in which a > b
//   multiply_add(a, b, sum)       fused or not
//   add_pair_products(sum, a, b)  takes each lane as two 16-bit numbers, and adds their dot product
//   add_quad_products(sum, a, b)  the same for four bytes, unsigned in a and signed in b. It exists
//                                 only where `has_quad_products`.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <graphdim/core/run_options.hpp>
#include <graphdim/detail/simd/loops.hpp>
#include <type_traits>
#include <utility>

// GRAPHDIM_KEEP_ROUNDED is an empty statement that the optimiser must assume changes its value.
#if defined(__GNUC__) && defined(__x86_64__)
#include <immintrin.h>
#define GRAPHDIM_X86_KERNELS
#define GRAPHDIM_KEEP_ROUNDED(x) asm("" : "+v"(x))
#elif defined(__GNUC__) && defined(__aarch64__)
#define GRAPHDIM_KEEP_ROUNDED(x) asm("" : "+w"(x))
#else
#define GRAPHDIM_KEEP_ROUNDED(x) x = *static_cast<volatile decltype(x)*>(&(x))
#endif

#define GRAPHDIM_PRAGMA(words) _Pragma(#words)
#ifdef __clang__
#define GRAPHDIM_BEGIN_TARGET(features) \
  GRAPHDIM_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define GRAPHDIM_END_TARGET GRAPHDIM_PRAGMA(clang attribute pop)
#else
#define GRAPHDIM_BEGIN_TARGET(features) \
  GRAPHDIM_PRAGMA(GCC push_options) GRAPHDIM_PRAGMA(GCC target(features))
#define GRAPHDIM_END_TARGET GRAPHDIM_PRAGMA(GCC pop_options)
#endif

#define GRAPHDIM_BEGIN_AVX2 GRAPHDIM_BEGIN_TARGET("avx2,fma,bmi,bmi2,popcnt")
#define GRAPHDIM_BEGIN_AVX512 \
  GRAPHDIM_BEGIN_TARGET("avx2,fma,bmi,bmi2,popcnt,avx512f,avx512bw,avx512dq,avx512vl,avx512vnni")

// clang-format off
namespace graphdim::detail::portable {
#include <graphdim/detail/simd/portable.inl>
}

#ifdef GRAPHDIM_X86_KERNELS
GRAPHDIM_BEGIN_AVX2
namespace graphdim::detail::avx2 {
#include <graphdim/detail/simd/avx2.inl>
}
GRAPHDIM_END_TARGET

GRAPHDIM_BEGIN_AVX512
namespace graphdim::detail::avx512 {
#include <graphdim/detail/simd/avx512.inl>
}
GRAPHDIM_END_TARGET
#endif

#define GRAPHDIM_KERNEL_FILE "graphdim/detail/simd/vectors.inl"
#include <graphdim/detail/simd/each_instruction_set.inl>
// clang-format on

namespace graphdim::detail {

/// The widest instruction set that this processor has and the options allow.
inline instruction_set chosen_instructions([[maybe_unused]] const run_options& run) {
#ifdef GRAPHDIM_X86_KERNELS
  static const instruction_set widest = [] {
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
        !__builtin_cpu_supports("bmi2"))
      return instruction_set::portable;
    const bool wide = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vnni");
    return wide ? instruction_set::avx512 : instruction_set::avx2;
  }();
  return std::min(run.instructions, widest);
#else
  return instruction_set::portable;
#endif
}

/// The copy of a kernel that suits the options.
#ifdef GRAPHDIM_X86_KERNELS
#define GRAPHDIM_KERNEL(run, ...)                      \
  std::array{portable::__VA_ARGS__, avx2::__VA_ARGS__, \
             avx512::__VA_ARGS__}[static_cast<std::size_t>(chosen_instructions(run))]
#else
#define GRAPHDIM_KERNEL(run, ...) \
  std::array{portable::__VA_ARGS__}[static_cast<std::size_t>(chosen_instructions(run))]
#endif

}  // namespace graphdim::detail
