#include <graphdim/estimators/bid.ipp>
#include <graphdim/estimators/i3d.ipp>
