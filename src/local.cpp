#include <graphdim/estimators/local.ipp>
#include <graphdim/estimators/local/queries.ipp>
