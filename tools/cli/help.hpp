#pragma once

// The examples that end each --help.

namespace graphdim::cli::help {

inline constexpr const char* overview = R"(Examples:
  graphdim estimate points.csv                  the dimension, with an interval
  graphdim report points.npy -o report.html     the same with plots, as one page
  graphdim sample swiss-roll | graphdim estimate -

Files are .npy, .npz, .safetensors, Matrix Market, PLY or text tables, gzipped or not,
with one point a row. FILE:NAME is one array of a file, and "-" is standard input.
Exit status: 0 done, 1 input that could not be used, 2 wrong usage.
"graphdim COMMAND --help" gives a command's options and more examples.)";

inline constexpr const char* estimate = R"(Examples:
  graphdim estimate points.csv
  graphdim estimate layer_*.npy -o layers.csv
  graphdim estimate model.safetensors --arrays 'layer_*'
  graphdim estimate hidden_states.npy --stack-axis 1
  graphdim estimate points.npy --method all --json
  graphdim estimate points.npy --method mle,twonn --set mle.k=30
  graphdim estimate cells.csv --columns 'PC*' --group-by cell_type --equal-size
  graphdim estimate matrix.mtx.gz --group-by cells.csv:cell_type
  graphdim estimate scan.ply --columns x,y,z,nx,ny,nz
  graphdim estimate angles.npy --period 2pi --time-window 50
  graphdim estimate signal.csv --columns voltage --embed 1-8
  graphdim estimate matrix.npy --input distances
  graphdim estimate D.npy --input neighbors --indices I.npy --squared --method twonn)";

inline constexpr const char* scales = R"(Examples:
  graphdim scales points.npy --set max_rank=256
  graphdim scales angles.npy --period 360 --set by=thinning -o curve.csv)";

inline constexpr const char* local = R"(Examples:
  graphdim local points.npy                   a summary
  graphdim local cells.csv -o local.csv       a line for each row, in the file's order
  graphdim local cells.csv --set estimator=mle -k 50 --json
  graphdim local train.npy --queries test.npy -o scores.csv
  graphdim local scan.ply --radius 0.5 --normals -o normals.csv
  graphdim local points.npy -m twonn -k 200 --parts --csv)";

inline constexpr const char* compare = R"(Examples:
  graphdim compare layer_3.npy layer_9.npy
  graphdim compare before.csv after.csv -k 30 --metric cosine --json
  graphdim compare hidden_states.npy --stack-axis 1 -o pairs.csv)";

inline constexpr const char* spectrum = R"(Examples:
  graphdim spectrum points.npy
  graphdim spectrum matrix.mtx.gz --coordinates components.npy
  graphdim spectrum layer_*.npy --json
  graphdim spectrum points.csv --set adapt=false -o eigenvalues.csv)";

inline constexpr const char* report = R"(Examples:
  graphdim report points.csv -o report.html
  graphdim report layer_*.npy --title "Dimension by layer" -o layers.html
  graphdim report hidden_states.npy --stack-axis 1 -m auto,twonn,mle -o layers.html)";

inline constexpr const char* graph =
    R"(Writes neighbors.npy and distances.npy (rows x k), tree_edges.npy (rows - 1 x 2) and
tree_lengths.npy. Indices count from 0, and distances are Euclidean.

With --queries it writes the first two, for each query and under any metric. With --radius
the lists are end to end, and offsets.npy says where each begins.

Examples:
  graphdim graph points.npy -k 15 -o points.graph
  graphdim graph map.ply --queries scan.ply --radius 0.3 -o near)";

inline constexpr const char* sample = R"(Examples:
  graphdim sample                             lists the manifolds
  graphdim sample sphere-5 -n 2000 -o sphere.npy
  graphdim sample swiss-roll --noise 0.05 --seed 3 > roll.csv)";

inline constexpr const char* calibrate = R"(Example:
  graphdim calibrate --reference ball --candidates 1-15 -n 2000 -o balls.txt
  graphdim estimate points.npy --calibration balls.txt)";

}  // namespace graphdim::cli::help
