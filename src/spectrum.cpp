#include <graphdim/estimators/spectrum.ipp>
