#pragma once

#if __cplusplus < 202002L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 202002L)
// A missing file stops the compiler at once, where #error would be followed by hundreds more.
#include "graphdim needs C++20: compile with -std=c++20"
#endif

// A header `x.hpp` declares, and `x.ipp` beside it defines. By default the header ends by including
// its bodies, which are then inline. The target `graphdim::compiled` defines GRAPHDIM_COMPILED and
// compiles the bodies once, in src/.
#ifdef GRAPHDIM_COMPILED
#define GRAPHDIM_INLINE
#else
#define GRAPHDIM_INLINE inline
#endif
