#include <graphdim/detail/search/euclidean/kernel_set.ipp>
#include <graphdim/detail/search/key_sort.ipp>
