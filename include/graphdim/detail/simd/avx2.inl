// The primitives for AVX2 with FMA.

inline constexpr std::size_t lanes = 8;
using ints [[gnu::vector_size(32)]] = std::int32_t;
using floats [[gnu::vector_size(32)]] = float;
using doubles [[gnu::vector_size(32)]] = double;

GRAPHDIM_ALWAYS_INLINE ints truncate(floats x) { return __builtin_convertvector(x, ints); }
GRAPHDIM_ALWAYS_INLINE doubles widen(const float* from) {
  return _mm256_cvtps_pd(_mm_loadu_ps(from));
}
GRAPHDIM_ALWAYS_INLINE doubles widen(const double* from) { return _mm256_loadu_pd(from); }
GRAPHDIM_ALWAYS_INLINE void narrow(float* to, doubles x) { _mm_storeu_ps(to, _mm256_cvtpd_ps(x)); }
GRAPHDIM_ALWAYS_INLINE doubles square_root(doubles x) { return _mm256_sqrt_pd(x); }
GRAPHDIM_ALWAYS_INLINE unsigned lanes_above(ints a, ints b) {
  return static_cast<unsigned>(_mm256_movemask_ps(__m256(a > b)));
}
GRAPHDIM_ALWAYS_INLINE floats multiply_add(floats a, floats b, floats sum) {
  return _mm256_fmadd_ps(a, b, sum);
}
GRAPHDIM_ALWAYS_INLINE ints add_pair_products(ints sum, ints a, ints b) {
  return sum + ints(_mm256_madd_epi16(__m256i(a), __m256i(b)));
}
