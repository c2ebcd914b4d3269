#include <graphdim/estimators/estimate.ipp>
