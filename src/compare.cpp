#include <graphdim/statistics/compare.ipp>
