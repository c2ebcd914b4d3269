#include <graphdim/detail/search/euclidean_search.ipp>
#include <graphdim/detail/search/graphs.ipp>
