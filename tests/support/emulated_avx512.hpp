#pragma once

// The AVX-512 kernels on any x86-64 processor. Inside this namespace the intrinsics' names lead to
// SIMDe, or to plain loops for those that SIMDe 0.7 lacks.

#include <simde/x86/avx512/cmpgt.h>
#include <simde/x86/avx512/dpbusd.h>
#include <simde/x86/avx512/dpwssd.h>
#include <simde/x86/avx512/fmadd.h>
#include <simde/x86/avx512/loadu.h>

#include <graphdim/detail/simd/dispatch.hpp>

#undef _mm512_cmpgt_epi32_mask
#undef GRAPHDIM_KEEP_ROUNDED
#define GRAPHDIM_KEEP_ROUNDED(x) asm("" : "+m"(x))

// NOLINTBEGIN(bugprone-reserved-identifier)
namespace graphdim::detail::emulated {

inline constexpr auto _mm256_loadu_ps = simde_mm256_loadu_ps;
inline constexpr auto _mm256_storeu_ps = simde_mm256_storeu_ps;
inline constexpr auto _mm512_loadu_pd = simde_mm512_loadu_pd;
inline constexpr auto _mm512_cmpgt_epi32_mask = simde_mm512_cmpgt_epi32_mask;
inline constexpr auto _mm512_fmadd_ps = simde_mm512_fmadd_ps;
inline constexpr auto _mm512_dpbusd_epi32 = simde_mm512_dpbusd_epi32;
inline constexpr auto _mm512_dpwssd_epi32 = simde_mm512_dpwssd_epi32;

inline __m512d _mm512_maskz_cvtps_pd(unsigned mask, __m256 x) {
  __m512d result{};
  for (unsigned i = 0; i < 8; ++i) result[i] = (mask >> i & 1U) != 0 ? x[i] : 0;
  return result;
}

inline __m256 _mm512_maskz_cvtpd_ps(unsigned mask, __m512d x) {
  __m256 result{};
  for (unsigned i = 0; i < 8; ++i) result[i] = (mask >> i & 1U) != 0 ? static_cast<float>(x[i]) : 0;
  return result;
}

inline __m512d _mm512_maskz_sqrt_pd(unsigned mask, __m512d x) {
  for (unsigned i = 0; i < 8; ++i) x[i] = (mask >> i & 1U) != 0 ? std::sqrt(x[i]) : 0;
  return x;
}

inline __m512 _mm512_maskz_sqrt_ps(unsigned mask, __m512 x) {
  for (unsigned i = 0; i < 16; ++i) x[i] = (mask >> i & 1U) != 0 ? std::sqrt(x[i]) : 0;
  return x;
}

inline __m256 _mm256_maskz_loadu_ps(unsigned mask, const float* from) {
  __m256 result{};
  for (unsigned i = 0; i < 8; ++i) result[i] = (mask >> i & 1U) != 0 ? from[i] : 0;
  return result;
}

inline __m512d _mm512_maskz_loadu_pd(unsigned mask, const double* from) {
  __m512d result{};
  for (unsigned i = 0; i < 8; ++i) result[i] = (mask >> i & 1U) != 0 ? from[i] : 0;
  return result;
}

// clang-format off
#include <graphdim/detail/simd/avx512.inl>
#include <graphdim/detail/simd/vectors.inl>
#include <graphdim/detail/search/key_sort.inl>
#include <graphdim/detail/search/euclidean/kernels.inl>
// clang-format on

}  // namespace graphdim::detail::emulated
// NOLINTEND(bugprone-reserved-identifier)
