#include <graphdim/core/settings.ipp>
#include <graphdim/core/wording.ipp>
