#include "arguments.hpp"

#include <CLI/CLI.hpp>
#include <graphdim/core/settings.hpp>
#include <graphdim/core/version.hpp>
#include <numbers>

#include "commands/commands.hpp"
#include "help.hpp"
#include "io/output_file.hpp"
#include "io/words.hpp"
#include "option_section.hpp"

namespace graphdim::cli {
namespace {

constexpr int most_axes = 64;  // as in NumPy

/// "3", "2-12" or "1,2,4-6".
std::vector<std::size_t> parse_counts(const std::string& name, const std::string& list) {
  std::vector<std::size_t> counts;
  for (const std::string_view item : split(list, ',')) {
    const std::size_t dash = item.find('-');
    std::size_t first = 0;
    std::size_t last = 0;
    read_option(name, item.substr(0, dash), first);
    read_option(name, item.substr(dash + 1), last);
    require(first >= 1 && first <= last && last <= 10'000, name,
            " takes counts from 1 to 10,000, or a rising range of them, not ", in_quotes(item));
    while (first <= last) counts.push_back(first++);
  }
  return counts;
}

std::vector<double> parse_periods(const std::string& list) {
  std::vector<double> periods;
  for (std::string_view item : split(list, ',')) {
    const bool in_pi = item.ends_with("pi");
    if (in_pi) item.remove_suffix(2);
    double period = 1;
    if (!in_pi || !item.empty()) read_option("--period", item, period);
    periods.push_back(in_pi ? period * std::numbers::pi : period);
  }
  return periods;
}

void add_run(CLI::App& app, request& asked) {
  section options(app, "Options");
  options.number("--threads", asked.threads, "Threads to use (default: every core)");
  options.number("--seed", asked.seed, "Seed for samples and ties (default: 0)");
}

void add_files(CLI::App& app, request& asked) {
  app.add_option("FILE", asked.files, "Arrays or a text table; - is standard input")
      ->type_name("")
      ->required();
  add_run(app, asked);
  read_options& reading = asked.reading;
  section options(app, "Reading");
  options.words("--arrays", "LIST", reading.arrays,
                "Of several arrays in a file, use these: names, patterns");
  options.number("--stack-axis", reading.stack_axis,
                 "One cloud for each index of this axis; -1 is the last", -most_axes);
  options.words("--columns", "LIST", reading.columns,
                "Use only these: names, numbers from 1, ranges, patterns");
  options.words("--exclude", "LIST", reading.exclude, "Leave these columns out");
  options.either("transpose", reading.transpose, "The file has one point a column",
                 "It has one a row, even if it is from 10x Genomics");
  options.flag("--standardize", asked.geometry.standardize, "Give every column a variance of 1");
  options.flag("--skip-bad-rows", reading.skip_bad_rows,
               "Leave out rows with a missing or non-numeric cell");
  options.choice<std::optional<char>, char>("--separator", reading.separator,
                                            {{"comma", ','},
                                             {"semicolon", ';'},
                                             {"tab", '\t'},
                                             {"space", ' '},
                                             {"pipe", '|'},
                                             {"colon", ':'},
                                             {",", ','},
                                             {";", ';'},
                                             {"\t", '\t'},
                                             {"\\t", '\t'},
                                             {" ", ' '},
                                             {"|", '|'},
                                             {":", ':'}},
                                            "comma, semicolon, tab, space, pipe or colon");
  options.choice<std::optional<char>, char>(
      "--decimal", reading.decimal_mark, {{"point", '.'}, {"comma", ','}, {".", '.'}, {",", ','}},
      "point or comma");
  options.either("header", reading.header, "The first row holds names", "The first row is a point");
  options.number("--skip-lines", reading.skip_lines, "Ignore the first N lines");
}

void add_metric(section& space, geometry_options& geometry) {
  space.named("--metric", geometry.metric,
              "euclidean (default), cosine, manhattan, chebyshev or hamming");
  space.parsed("--period", "LIST", "One period, such as 360 or 2pi, or one a column (0: none)",
               [&](const std::string& list) { geometry.period = parse_periods(list); });
}

void add_geometry(CLI::App& app, request& asked) {
  geometry_options& geometry = asked.geometry;
  section space(app, "Distances and time");
  add_metric(space, geometry);
  space.number("--time-window", geometry.time_window, "Rows at most N apart are never neighbours");
  space.parsed("--embed", "N|A-B", "Embed a time series with N delays, or with each of A to B",
               [&](const std::string& list) { geometry.embed = parse_counts("--embed", list); });
  space.number("--lag", geometry.lag, "Rows between delays (default: from the series)", 1);
  space.number("--stride", geometry.stride, "Rows between points (default: a third of the lag)", 1);

  section given(app, "Precomputed input");
  given.named("--input", geometry.input, "points (default), distances (a matrix) or neighbors");
  given.flag("--squared", geometry.squared, "The given distances are squared");
  given.word("--indices", "FILE", asked.indices_file, "The neighbour table's indices, from 0");
  given.either("self-column", geometry.self_column, "Each row of it begins with the point itself",
               "No row of it does");
  given.flag("--sampled-queries", geometry.sampled_queries, "It has rows for some points only");
  given.flag("--euclidean", geometry.euclidean, "Its distances are Euclidean");
}

void add_settings(CLI::App& app, request& asked) {
  const auto add = [&](const std::string& word) {
    const std::size_t equals = word.find('=');
    require(equals != std::string::npos, "--set takes OPTION=VALUE, not ", in_quotes(word));
    asked.options[word.substr(0, equals)] = word.substr(equals + 1);
  };
  section(app, "Options")
      .parsed("--set", "OPTION=VALUE", "Change an option; \"graphdim methods\" lists them", add)
      ->take_all();
}

/// A flag that stands for --set NAME=VALUE.
void add_setting(section& options, request& asked, const std::string& flag, const std::string& kind,
                 const std::string& help) {
  const std::string name = flag.ends_with("neighbors") ? "k" : flag.substr(flag.find("--") + 2);
  options.parsed(flag, kind, help,
                 [&asked, name](const std::string& value) { asked.options[name] = value; });
}

void add_local(CLI::App& app, request& asked) {
  section options(app, "Neighbourhoods");
  options.word("--queries", "FILE", asked.queries_file, "The dimension at these points instead");
  add_setting(options, asked, "-k,--neighbors", "N", "Read the N nearest (default: chosen)");
  add_setting(options, asked, "--radius", "R", "Read the points within this distance");
  add_setting(options, asked, "-m,--method", "NAME", "Apply a global method to each");
  for (const auto& [name, help] :
       {std::pair("eigenvalues", "Also give the variances along the principal axes"),
        std::pair("tangents", "Also give the axes of the tangent space"),
        std::pair("normals", "Also give the axis of least variance"),
        std::pair("parts", "Also give each row's part of a mixed cloud")}) {
    app.add_flag_callback(
           text("--", name), [&asked, option = name] { asked.options[option] = true; }, help)
        ->group("Neighbourhoods");
  }
}

void add_methods(CLI::App& app, request& asked, const std::string& usual) {
  section options(app, "Options");
  options.words("-m,--method", "NAME|all", asked.methods,
                "One method, a list, or all (default: " + usual + ")");
  add_settings(app, asked);
  section groups(app, "Groups");
  auto* by = groups.word("--group-by", "LABELS", asked.reading.labels,
                         "One estimate a label: a column, an array, FILE or FILE:COLUMN");
  groups.flag("--equal-size", asked.groups.equal_size, "Sample the groups down to one size")
      ->needs(by);
  groups.number("--group-size", asked.groups.size, "That size (default: the smallest from 30)", 1)
      ->needs(by);
}

void add_format(CLI::App& app, request& asked) {
  auto* json = app.add_flag_callback(
      "--json", [&] { asked.format = output_format::json; }, "Print one JSON object a line");
  app.add_flag_callback(
         "--csv", [&] { asked.format = output_format::csv; }, "Print CSV")
      ->excludes(json);
  section(app, "Options")
      .word("-o,--output", "FILE", asked.output, "Write to a file; .csv and .json set the format");
}

void add_calibrating(CLI::App& app, request& asked) {
  calibrate_options& wanted = asked.calibrating;
  section options(app, "Options");
  options.word("-o,--output", "FILE", asked.output, "Write to a file");
  options.word("--statistic", "NAME", wanted.statistic,
               "reach (default), mst-degree or mutual-neighbors");
  options.number("-j,--steps", wanted.j, "Steps of reach (default: 2)", 1);
  options.number("-k,--neighbors", wanted.k, "Neighbours (default: 4 for reach, else 1)", 1);
  options.flag("--directed", wanted.directed, "Reach in the directed graph");
  options.parsed("--candidates", "LIST", "Dimensions to tell apart (default: 2-12)",
                 [&](const auto& list) { wanted.candidates = parse_counts("--candidates", list); });
  options.number("-n,--points", asked.points, "Points in a sample (default: 1000)", 3);
  options.number("--repeats", wanted.repeats, "Samples of each dimension (default: 100)", 2);
  options.word("--reference", "NAME", wanted.reference,
               "cube (default), ball, sphere, gaussian or paraboloid");
  add_run(app, asked);
}

void add_commands(CLI::App& app, request& asked, command& chosen) {
  const auto add = [&](const char* name, const char* summary, const char* examples,
                       command run) -> CLI::App& {
    return *app.add_subcommand(name, summary)->footer(examples)->callback([&chosen, run] {
      chosen = run;
    });
  };
  const auto add_points = [&](CLI::App& sub) {
    add_files(sub, asked);
    add_geometry(sub, asked);
  };

  CLI::App& estimate = add("estimate", "Estimate the dimension", help::estimate, run_estimate);
  add_format(estimate, asked);
  add_methods(estimate, asked, "auto");
  section(estimate, "Options")
      .word("--calibration", "FILE", asked.calibration_file, "Classify by your own calibration");
  add_points(estimate);

  CLI::App& scales = add("scales", "The dimension over scale", help::scales, run_scales);
  CLI::App& local = add("local", "The dimension at each point", help::local, run_local);
  add_local(local, asked);
  CLI::App& compare =
      add("compare", "How alike views of the same rows are", help::compare, run_compare);
  section comparing(compare, "Options");
  add_setting(comparing, asked, "-k,--neighbors", "N", "Neighbours to compare (default: 15)");
  for (CLI::App* sub : {&scales, &local, &compare}) {
    add_format(*sub, asked);
    add_settings(*sub, asked);
    add_points(*sub);
  }

  CLI::App& linear =
      add("spectrum", "How many principal components to keep", help::spectrum, run_spectrum);
  add_format(linear, asked);
  add_settings(linear, asked);
  section(linear, "Options")
      .word("--coordinates", "FILE", asked.coordinates_file,
            "Write each row on those axes, as .npy");
  add_files(linear, asked);

  CLI::App& report = add("report", "One web page of plots", help::report, run_report);
  section page(report, "Options");
  page.word("-o,--output", "FILE", asked.output, "The page to write")->required();
  page.word("--title", "TEXT", asked.title, "The page's title");
  page.number("--panel-points", asked.panel_points,
              "Rows sampled for all but the answer (default: 10000)", 100);
  add_methods(report, asked, "all");
  add_points(report);

  CLI::App& graph = add("graph", "The exact neighbours and spanning tree", help::graph, run_graph);
  section arrays(graph, "Options");
  arrays.word("-o,--output", "FOLDER", asked.output, "Where to write (default: NAME.graph)");
  auto* by_count =
      arrays.number("-k,--neighbors", asked.k, "Neighbours of each point (default: 10)", 1);
  arrays.flag("--no-tree", asked.without_tree, "Leave out the spanning tree");
  arrays.word("--queries", "FILE", asked.queries_file, "Find the neighbours of these points");
  arrays.number("--radius", asked.radius, "Give the queries all points within this distance")
      ->excludes(by_count);
  add_metric(arrays, asked.geometry);
  add_files(graph, asked);

  CLI::App& sample = add("sample", "Points of a known dimension", help::sample, run_sample);
  sample.add_option("NAME", asked.manifold, "A built-in manifold")->type_name("");
  section drawing(sample, "Options");
  drawing.word("-o,--output", "FILE", asked.output, "Write to a file: .npy, or else CSV");
  drawing.number("-n,--points", asked.points, "Points to draw (default: 1000)", 1);
  drawing.number("--noise", asked.noise, "Add Gaussian noise of this standard deviation");
  drawing.number("--seed", asked.seed, "Seed (default: 0)");

  add_calibrating(add("calibrate", "Calibrate a graph statistic", help::calibrate, run_calibrate),
                  asked);
  add("methods", "List the methods and their options", "", run_methods);
}

/// The library's rules on geometry, and the command's own on files.
void check_combination(const request& asked) {
  const geometry_options& geometry = asked.geometry;
  check_geometry(geometry, [](std::string_view name, std::string_view value) {
    return text("--", flag_name(name), value.empty() ? "" : " ", value);
  });
  require(!asked.reading.skip_bad_rows ||
              (geometry.input == input_kind::points && geometry.embed.empty()),
          "--skip-bad-rows needs --input points, and would leave gaps in the series of --embed");
  require(geometry.embed.empty() || asked.reading.labels.empty(),
          "--group-by labels rows, which are not the points of --embed");
  require(asked.indices_file.empty() || geometry.input == input_kind::neighbors,
          "--indices needs --input neighbors");
  require(asked.indices_file.empty() || asked.files.size() == 1,
          "--indices belongs to one table; give one FILE");
  require(std::ranges::count(asked.files, "-") + (asked.queries_file == "-" ? 1 : 0) <= 1,
          "standard input can be read only once");
}

}  // namespace

command parse_arguments(int argc, char** argv, request& asked) {
  CLI::App app("How many degrees of freedom does a point cloud have?", "graphdim");
  app.formatter(std::make_shared<plain_help>());
  app.group("Commands")->footer(help::overview)->require_subcommand(0, 1);
  app.set_version_flag("--version", text("graphdim ", version));
  command chosen = nullptr;
  add_commands(app, asked, chosen);
  asked.arguments.assign(argv + 1, argv + argc);
  try {
    app.parse(argc, argv);
    check_combination(asked);
  } catch (const CLI::Success& request_for_help) {
    app.exit(request_for_help);
    return nullptr;
  } catch (const std::runtime_error& failure) {
    const auto given = app.get_subcommands();
    throw usage_error(failure.what(), "; see graphdim ",
                      given.empty() ? "" : given[0]->get_name() + " ", "--help");
  }
  if (chosen == nullptr)
    throw usage_error("name a command, as in \"graphdim estimate FILE\"; see graphdim --help");
  asked.reading.is_distance_matrix = asked.geometry.input == input_kind::distances;
  const auto output = std::ranges::find(asked.arguments, asked.output);
  if (asked.arguments.end() - output > 1 && std::ranges::count(asked.files, output[1]) > 0)
    require_not_from_wildcard(asked.output, output[1]);
  if (asked.format == output_format::text) {
    const std::string name = lower_case(asked.output);
    if (name.ends_with(".csv")) asked.format = output_format::csv;
    if (name.ends_with(".json") || name.ends_with(".jsonl")) asked.format = output_format::json;
  }
  return chosen;
}

}  // namespace graphdim::cli
