// The primitives for AVX2 with FMA.

inline constexpr std::size_t lanes = 8;
using ints [[gnu::vector_size(32)]] = std::int32_t;
using floats [[gnu::vector_size(32)]] = float;
using doubles [[gnu::vector_size(32)]] = double;

GRAPHDIM_ALWAYS_INLINE ints truncate(floats x) { return __builtin_convertvector(x, ints); }
GRAPHDIM_ALWAYS_INLINE floats to_floats(ints x) { return __builtin_convertvector(x, floats); }
GRAPHDIM_ALWAYS_INLINE doubles widen(const float* from) {
  return _mm256_cvtps_pd(_mm_loadu_ps(from));
}
GRAPHDIM_ALWAYS_INLINE doubles widen(const double* from) { return _mm256_loadu_pd(from); }
GRAPHDIM_ALWAYS_INLINE doubles widen_first(const float* from, std::size_t count) {
  const __m128i wanted = _mm_set1_epi32(static_cast<int>(count));
  return _mm256_cvtps_pd(
      _mm_maskload_ps(from, _mm_cmpgt_epi32(wanted, _mm_setr_epi32(0, 1, 2, 3))));
}
GRAPHDIM_ALWAYS_INLINE doubles widen_first(const double* from, std::size_t count) {
  const __m256i wanted = _mm256_set1_epi64x(static_cast<long long>(count));
  return _mm256_maskload_pd(from, _mm256_cmpgt_epi64(wanted, _mm256_setr_epi64x(0, 1, 2, 3)));
}
GRAPHDIM_ALWAYS_INLINE void narrow(float* to, doubles x) { _mm_storeu_ps(to, _mm256_cvtpd_ps(x)); }
GRAPHDIM_ALWAYS_INLINE doubles square_root(doubles x) { return _mm256_sqrt_pd(x); }
GRAPHDIM_ALWAYS_INLINE floats square_root(floats x) { return _mm256_sqrt_ps(x); }
GRAPHDIM_ALWAYS_INLINE unsigned lanes_above(ints a, ints b) {
  return static_cast<unsigned>(_mm256_movemask_ps(__m256(a > b)));
}
GRAPHDIM_ALWAYS_INLINE floats multiply_add(floats a, floats b, floats sum) {
  return _mm256_fmadd_ps(a, b, sum);
}
GRAPHDIM_ALWAYS_INLINE ints add_pair_products(ints sum, ints a, ints b) {
  return sum + ints(_mm256_madd_epi16(__m256i(a), __m256i(b)));
}
inline constexpr bool has_quad_products = false;
