#include <graphdim/detail/search/euclidean/kernel_set.ipp>
