#pragma once

#include <memory>
#include <vector>

#include "io/file_part.hpp"
#include "io/formats/zip_archive.hpp"

namespace graphdim::cli {

/// The arrays of `numpy.savez`, or the one matrix of `scipy.sparse.save_npz`. Empty if the archive
/// holds no .npy files.
std::vector<file_part> npz_parts(const std::shared_ptr<zip_archive>& archive);

}  // namespace graphdim::cli
