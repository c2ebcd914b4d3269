#pragma once

#include <graphdim/plans/geometry.hpp>
#include <memory>
#include <string>

#include "io/data_file.hpp"
#include "request.hpp"
#include "show/findings.hpp"

namespace graphdim::cli {

/// One cloud of a file, read as the request says, and handed to the library without a copy.
class input_cloud {
 public:
  input_cloud(const data_file& file, subject about, const request& asked, const run_options& run);

  const subject& about() const { return about_; }
  const table& contents() const { return *table_; }
  /// With the file's names for its columns and rows. Valid while this object or a copy lives.
  named_cloud for_library() const;

  /// The library's message, unless the cause is a cell that can be named as the file counts it.
  /// Looking for NaN only after a failure spares a large file a second pass.
  std::string explained(const std::string& message) const;

 private:
  subject about_;
  std::shared_ptr<const table> table_;
  std::shared_ptr<const table> indices_;
};

}  // namespace graphdim::cli
