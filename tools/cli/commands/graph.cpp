#include <array>
#include <filesystem>
#include <graphdim/graph/knn_graph.hpp>
#include <graphdim/graph/minimum_spanning_tree.hpp>
#include <graphdim/inputs/neighbor_index.hpp>
#include <graphdim/plans/neighborhoods.hpp>
#include <graphdim/points/standardize.hpp>
#include <list>
#include <memory>
#include <set>

#include "commands/commands.hpp"
#include "commands/inputs.hpp"
#include "io/formats/npy.hpp"
#include "io/output_file.hpp"
#include "io/words.hpp"
#include "show/terminal.hpp"

namespace graphdim::cli {
namespace {

namespace fs = std::filesystem;

/// The files that only some runs write.
constexpr std::array optional_files{"tree_edges.npy", "tree_lengths.npy", "rows.npy",
                                    "offsets.npy"};

/// Arrays in one folder. None appears until all are written, and none of an earlier run stays.
class array_folder {
 public:
  array_folder(fs::path folder, std::vector<std::string> inputs)
      : folder_(std::move(folder)), inputs_(std::move(inputs)) {
    for (const char* name : optional_files) require_not_an_input(folder_ / name, inputs_);
    fs::create_directories(folder_);
  }

  /// Indices as int64, which NumPy indexes by, and lengths as float64.
  template <class Value>
  void add(const char* name, const std::vector<std::size_t>& shape, const auto& value_at) {
    output_file& out = files_.emplace_back(folder_ / name, inputs_, output_kind::array);
    written_.insert(name);
    out.write(npy_header(std::is_integral_v<Value> ? "i8" : "f8", shape));
    std::vector<Value> row(shape.size() > 1 ? shape[1] : 1);
    for (std::size_t i = 0; i < shape[0]; ++i) {
      for (std::size_t j = 0; j < row.size(); ++j) row[j] = static_cast<Value>(value_at(i, j));
      out.write({reinterpret_cast<const char*>(row.data()), row.size() * sizeof(Value)});
    }
    out.flush();
  }

  void add_graph(const neighbor_graph& graph) {
    add<std::int64_t>("neighbors.npy", {graph.size(), graph.k()},
                      [&](auto i, auto j) { return graph.neighbors(i)[j]; });
    add<double>("distances.npy", {graph.size(), graph.k()},
                [&](auto i, auto j) { return graph.distances(i)[j]; });
  }

  void commit() {
    for (const char* name : optional_files)
      if (!written_.contains(name)) fs::remove(folder_ / name);
    for (output_file& file : files_) file.commit();
  }

 private:
  fs::path folder_;
  std::vector<std::string> inputs_;
  std::list<output_file> files_;
  std::set<std::string_view> written_;
};

/// Dense rows are converted once for both graphs.
point_source graph_points(const table& input, const request& asked, const run_options& run) {
  point_source points =
      asked.geometry.standardize ? in_equal_units(input.points(), run) : input.points();
  if (points.is_sparse()) return points;
  const auto block = std::make_shared<const point_block>(points.block(run));
  return block->visit([&](auto view) { return point_source::owning(view, block); });
}

void write_graphs(const table& input, const request& asked, const fs::path& folder,
                  const run_options& run) {
  const point_source points = graph_points(input, asked, run);
  const std::size_t n = points.rows();
  const neighbor_graph graph = knn_graph(points, asked.k, run);
  std::vector<edge> edges;
  if (!asked.without_tree) edges = spanning_tree_from_graph(points, graph, run).edges();

  array_folder out(folder, asked.inputs());
  out.add_graph(graph);
  if (!asked.without_tree) {
    out.add<std::int64_t>("tree_edges.npy", {edges.size(), 2},
                          [&](auto i, auto j) { return j == 0 ? edges[i].from : edges[i].to; });
    out.add<double>("tree_lengths.npy", {edges.size()},
                    [&](auto i, auto) { return edges[i].length; });
  }
  if (asked.reading.skip_bad_rows)
    out.add<std::int64_t>("rows.npy", {n}, [&](auto i, auto) { return input.file_row(i); });
  out.commit();
  for (const note& remark : input.notes) tell_user(remark.text);
  tell_user(text("wrote ", counted(asked.k, "neighbour"), " for each of ", counted(n, "point"),
                 asked.without_tree ? "" : " and the spanning tree", " to ", folder.string()));
}

void write_answers(const table& input, const table& queries, const request& asked,
                   const fs::path& folder, const run_options& run) {
  require_same_columns(input, queries);
  const neighbor_index index(input.points(), metric_of(asked.geometry, "queries"), run);
  const std::size_t count = queries.points().rows();
  const auto lists =
      asked.radius ? index.within(queries.points(), *asked.radius, run) : neighbor_lists();
  const auto graph = asked.radius ? neighbor_graph() : index.query(queries.points(), asked.k, run);

  array_folder out(folder, asked.inputs());
  if (asked.radius) {
    const std::size_t pairs = lists.offsets.back();
    out.add<std::int64_t>("offsets.npy", {count + 1},
                          [&](auto i, auto) { return lists.offsets[i]; });
    out.add<std::int64_t>("neighbors.npy", {pairs},
                          [&](auto i, auto) { return lists.all.neighbors[i]; });
    out.add<double>("distances.npy", {pairs}, [&](auto i, auto) { return lists.all.distances[i]; });
  } else {
    out.add_graph(graph);
  }
  out.commit();
  for (const table* read : {&input, &queries})
    for (const note& remark : read->notes) tell_user(remark.text);
  tell_user(text("wrote the neighbours of ", counted(count, "point"), " to ", folder.string()));
}

}  // namespace

int run_graph(const request& asked) {
  if (asked.files.size() > 1) throw usage_error("graph takes one FILE");
  const std::string name =
      asked.files[0] == "-" ? "points" : fs::path(file_name(asked.files[0]).path).stem();
  const fs::path folder = asked.output.empty() ? name + ".graph" : asked.output;
  if (fs::exists(folder) && !fs::is_directory(folder))
    throw usage_error(folder.string(), " is a file; -o takes a folder for the arrays");
  const bool has_queries = !asked.queries_file.empty();
  const geometry_options& geometry = asked.geometry;
  if (!has_queries &&
      (asked.radius || geometry.metric != metric_kind::euclidean || !geometry.period.empty()))
    throw usage_error("--radius, --metric and --period need --queries, which may be FILE itself");
  if (has_queries && asked.reading.skip_bad_rows)
    throw usage_error("--queries answers in the files' row numbers, so it cannot skip rows");
  const auto queries = has_queries ? std::optional(read_queries(asked)) : std::nullopt;
  failure_log failures;
  const auto write = [&](const input_cloud& input, const run_options& run) {
    queries ? write_answers(input.contents(), queries->contents(), asked, folder, run)
            : write_graphs(input.contents(), asked, folder, run);
  };
  for_each_cloud(asked, failures, write, clouds_in_a_file::one);
  return failures.finish();
}

}  // namespace graphdim::cli
