// The primitives for AVX-512 with VNNI. The masked operations are the plain ones, whose unmasked
// spelling draws a false warning from g++ 12.

inline constexpr std::size_t lanes = 16;
using ints [[gnu::vector_size(64)]] = std::int32_t;
using floats [[gnu::vector_size(64)]] = float;
using doubles [[gnu::vector_size(64)]] = double;

GRAPHDIM_ALWAYS_INLINE ints truncate(floats x) { return __builtin_convertvector(x, ints); }
GRAPHDIM_ALWAYS_INLINE floats to_floats(ints x) { return __builtin_convertvector(x, floats); }
GRAPHDIM_ALWAYS_INLINE doubles widen(const float* from) {
  return _mm512_maskz_cvtps_pd(0xff, _mm256_loadu_ps(from));
}
GRAPHDIM_ALWAYS_INLINE doubles widen(const double* from) { return _mm512_loadu_pd(from); }
GRAPHDIM_ALWAYS_INLINE __mmask8 first_lanes(std::size_t count) {
  return static_cast<__mmask8>((1U << std::min<std::size_t>(count, 8)) - 1);
}
GRAPHDIM_ALWAYS_INLINE doubles widen_first(const float* from, std::size_t count) {
  return _mm512_maskz_cvtps_pd(0xff, _mm256_maskz_loadu_ps(first_lanes(count), from));
}
GRAPHDIM_ALWAYS_INLINE doubles widen_first(const double* from, std::size_t count) {
  return _mm512_maskz_loadu_pd(first_lanes(count), from);
}
GRAPHDIM_ALWAYS_INLINE void narrow(float* to, doubles x) {
  _mm256_storeu_ps(to, _mm512_maskz_cvtpd_ps(0xff, x));
}
GRAPHDIM_ALWAYS_INLINE doubles square_root(doubles x) { return _mm512_maskz_sqrt_pd(0xff, x); }
GRAPHDIM_ALWAYS_INLINE floats square_root(floats x) { return _mm512_maskz_sqrt_ps(0xffff, x); }
GRAPHDIM_ALWAYS_INLINE unsigned lanes_above(ints a, ints b) {
  return _mm512_cmpgt_epi32_mask(__m512i(a), __m512i(b));
}
GRAPHDIM_ALWAYS_INLINE floats multiply_add(floats a, floats b, floats sum) {
  return _mm512_fmadd_ps(a, b, sum);
}
GRAPHDIM_ALWAYS_INLINE ints add_pair_products(ints sum, ints a, ints b) {
  return ints(_mm512_dpwssd_epi32(__m512i(sum), __m512i(a), __m512i(b)));
}
inline constexpr bool has_quad_products = true;
GRAPHDIM_ALWAYS_INLINE ints add_quad_products(ints sum, ints a, ints b) {
  return ints(_mm512_dpbusd_epi32(__m512i(sum), __m512i(a), __m512i(b)));
}
