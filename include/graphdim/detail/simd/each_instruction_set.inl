// Compiles the file that GRAPHDIM_KERNEL_FILE names once for each instruction set, inside that
// set's namespace. So that file includes no header itself. See dispatch.hpp.

// clang-format off
namespace graphdim::detail::portable {
#include GRAPHDIM_KERNEL_FILE
}

#ifdef GRAPHDIM_X86_KERNELS
GRAPHDIM_BEGIN_AVX2
namespace graphdim::detail::avx2 {
#include GRAPHDIM_KERNEL_FILE
}
GRAPHDIM_END_TARGET

GRAPHDIM_BEGIN_AVX512
namespace graphdim::detail::avx512 {
#include GRAPHDIM_KERNEL_FILE
}
GRAPHDIM_END_TARGET
#endif
// clang-format on

#undef GRAPHDIM_KERNEL_FILE
