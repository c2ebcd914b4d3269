#include <graphdim/estimators/pca.ipp>
