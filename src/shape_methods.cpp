#include <graphdim/estimators/danco.ipp>
#include <graphdim/estimators/danco/statistics.ipp>
#include <graphdim/estimators/delays.ipp>
#include <graphdim/estimators/ess.ipp>
#include <graphdim/estimators/fishers.ipp>
#include <graphdim/estimators/groups.ipp>
#include <graphdim/estimators/scales.ipp>
#include <graphdim/estimators/tle.ipp>
