#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <graphdim/core/settings.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/estimators/spectrum.hpp>
#include <graphdim/graph/dataset.hpp>
#include <graphdim/inputs/metric.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// What an array of numbers means, chosen at run time: points under some distance, a series to
// embed, or distances that were computed elsewhere.

namespace graphdim {

enum class input_kind { points, distances, neighbors };

constexpr std::array<std::string_view, 3> option_names(input_kind /*value*/) {
  return {"points", "distances", "neighbors"};
}

struct geometry_options {
  /// `distances` is a square matrix, or its condensed form as one row or column. `neighbors` has
  /// each point's distances to its neighbours, from near to far.
  input_kind input = input_kind::points;
  metric_kind metric = metric_kind::euclidean;
  bool standardize = false;
  std::vector<double> period{};  ///< One for all columns, or one for each; 0 is not periodic.
  std::optional<std::size_t> time_window{};  ///< Rows at most so far apart are never neighbours.

  /// The numbers are one series. Each count of delays here gives an embedding of its own.
  std::vector<std::size_t> embed{};
  std::optional<std::size_t> lag{};  ///< As in `embedding_options`.
  std::optional<std::size_t> stride{};

  bool squared = false;               ///< The given distances are squares.
  std::optional<bool> self_column{};  ///< This and the next two: see `neighbor_table_options`.
  bool sampled_queries = false;
  bool euclidean = false;

  void for_each_option(auto visit) {
    visit("input", input);
    visit("metric", metric);
    visit("standardize", standardize);
    visit("period", period);
    visit("time_window", time_window);
    visit("embed", embed);
    visit("lag", lag);
    visit("stride", stride);
    visit("squared", squared);
    visit("self_column", self_column);
    visit("sampled_queries", sampled_queries);
    visit("euclidean", euclidean);
  }
};

/// Rows that are costly to read, as from a memory map, a compressed file or another machine.
struct row_storage {
  std::size_t block_rows = 1;  ///< To read one row costs as much as to read a block of this many.
  /// Reads these rows, which rise, in one go. It may be called on any thread. If it is empty, the
  /// rows are read from the cloud's `points`.
  std::function<point_source(std::span<const point_index> rows)> fetch{};
};

/// Numbers to estimate, with what the caller knows about them. It borrows the containers.
struct named_cloud {
  std::string name;
  point_source points;
  std::optional<point_source> indices{};  ///< Those of a neighbour table, from 0.
  std::vector<std::string> labels{};      ///< One for each row, to estimate each label's group.
  std::vector<note> notes{};              ///< Added to those of every result.
  /// Puts a note about a column or a row in the caller's terms, as `restated` does. It may be
  /// called on any thread.
  std::function<note(note)> restate{};
  /// With it, a plan of the default method reads only a sample of a large cloud's rows.
  std::optional<row_storage> storage{};
};

/// How a message writes an option, and the value that it needs unless that is empty.
using option_spelling = std::function<std::string(std::string_view name, std::string_view value)>;

/// Throws `option_error` if the options do not go together, whatever the data. By default the
/// message spells an option as `name` or `name=value`.
void check_geometry(const geometry_options& geometry, const option_spelling& spelling = {});

/// The geometry once for each count in `embed`, or just itself.
std::vector<geometry_options> each_embedding(const geometry_options& geometry);

/// A cloud under a geometry with at most one embedding. It borrows the cloud.
class measured_cloud {
 public:
  measured_cloud(const named_cloud& cloud, const geometry_options& geometry,
                 const run_options& run = {});

  /// For any estimator. Euclidean points stay unprepared, so a method that samples them never
  /// holds them all.
  const data_source& source() const { return *source_; }
  /// The cloud's rows from one point to the next: 1, unless it is embedded.
  std::size_t stride() const { return stride_; }
  /// The delays of the embedding, if there is one.
  std::optional<std::size_t> delays() const { return delays_; }
  /// Restates a result's notes in the cloud's terms, and adds the cloud's own.
  void annotate(std::vector<note>& notes) const;

 private:
  void embed(const geometry_options& geometry, const run_options& run);

  const named_cloud* cloud_;
  std::optional<data_source> source_;
  std::size_t stride_ = 1;
  std::optional<std::size_t> delays_;
  std::optional<note> embedding_note_;
};

/// The `source()` of a `measured_cloud` that is nothing but these points. It borrows them.
data_source with_geometry(const point_source& points, const geometry_options& geometry,
                          const run_options& run = {});

/// The `spectrum` of a cloud, with its notes. Of the geometry it takes `standardize` alone, and
/// throws `option_error` on any other.
linear_spectrum spectrum_of(const named_cloud& cloud, const geometry_options& geometry,
                            const spectrum_options& options = {}, const run_options& run = {});

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/plans/geometry.ipp>
#endif
