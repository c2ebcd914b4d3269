// The primitives for any processor: 128-bit vectors under GCC and Clang, else plain numbers.

#if defined(__GNUC__) && !defined(GRAPHDIM_NO_VECTORS)

inline constexpr std::size_t lanes = 4;
using ints [[gnu::vector_size(16)]] = std::int32_t;
using floats [[gnu::vector_size(16)]] = float;
using doubles [[gnu::vector_size(16)]] = double;

GRAPHDIM_ALWAYS_INLINE ints truncate(floats x) { return __builtin_convertvector(x, ints); }
GRAPHDIM_ALWAYS_INLINE floats to_floats(ints x) { return __builtin_convertvector(x, floats); }
GRAPHDIM_ALWAYS_INLINE doubles widen(const float* from) { return doubles{from[0], from[1]}; }
GRAPHDIM_ALWAYS_INLINE doubles widen(const double* from) { return doubles{from[0], from[1]}; }
GRAPHDIM_ALWAYS_INLINE doubles widen_first(const auto* from, std::size_t count) {
  return doubles{count > 0 ? from[0] : 0, count > 1 ? from[1] : 0};
}
GRAPHDIM_ALWAYS_INLINE void narrow(float* to, doubles x) {
  to[0] = static_cast<float>(x[0]);
  to[1] = static_cast<float>(x[1]);
}
GRAPHDIM_ALWAYS_INLINE doubles square_root(doubles x) {
  return doubles{std::sqrt(x[0]), std::sqrt(x[1])};
}
GRAPHDIM_ALWAYS_INLINE floats square_root(floats x) {
  return floats{std::sqrt(x[0]), std::sqrt(x[1]), std::sqrt(x[2]), std::sqrt(x[3])};
}
GRAPHDIM_ALWAYS_INLINE unsigned lanes_above(ints a, ints b) {
#ifdef __x86_64__
  return static_cast<unsigned>(_mm_movemask_ps(__m128(a > b)));
#else
  const ints bits = (a > b) & ints{1, 2, 4, 8};
  return static_cast<unsigned>(bits[0] + bits[1] + bits[2] + bits[3]);
#endif
}

#else

inline constexpr std::size_t lanes = 1;
using ints = std::int32_t;
using floats = float;
using doubles = double;

inline ints truncate(floats x) { return static_cast<ints>(x); }
inline floats to_floats(ints x) { return static_cast<floats>(x); }
inline doubles widen(const auto* from) { return *from; }
inline doubles widen_first(const auto* from, std::size_t count) { return count > 0 ? *from : 0; }
inline void narrow(float* to, doubles x) { *to = static_cast<float>(x); }
inline doubles square_root(doubles x) { return std::sqrt(x); }
inline floats square_root(floats x) { return std::sqrt(x); }
inline unsigned lanes_above(ints a, ints b) { return a > b ? 1 : 0; }

#endif

GRAPHDIM_ALWAYS_INLINE floats multiply_add(floats a, floats b, floats sum) { return a * b + sum; }

GRAPHDIM_ALWAYS_INLINE ints add_pair_products(ints sum, ints a, ints b) {
#if defined(__GNUC__) && defined(__x86_64__) && !defined(GRAPHDIM_NO_VECTORS)
  return sum + ints(_mm_madd_epi16(__m128i(a), __m128i(b)));
#else
  return sum + (a >> 16) * (b >> 16) + (a << 16 >> 16) * (b << 16 >> 16);
#endif
}

inline constexpr bool has_quad_products = false;
