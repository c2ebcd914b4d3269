#include <graphdim/report/report.ipp>
