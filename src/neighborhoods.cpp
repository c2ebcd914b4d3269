#include <graphdim/plans/neighborhoods.ipp>
