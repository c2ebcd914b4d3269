// Hamming distances between packed rows. symbol_table.hpp gives the layout.

GRAPHDIM_ALWAYS_INLINE void count_block(const symbol_job& job, const std::uint64_t* block,
                                        std::size_t planes, std::uint32_t* out) {
  std::uint64_t sums[symbol_block]{};
  const std::uint64_t* query = job.query;
  for (std::size_t w = 0; w < job.words; ++w) {
    GRAPHDIM_UNROLL
    for (std::size_t lane = 0; lane < symbol_block; ++lane) {
      std::uint64_t differing = 0;
      for (std::size_t p = 0; p < planes; ++p)
        differing |= query[p * symbol_block] ^ block[p * symbol_block + lane];
      sums[lane] += static_cast<std::uint64_t>(__builtin_popcountll(differing));
    }
    query += planes * symbol_block;
    block += planes * symbol_block;
  }
  GRAPHDIM_UNROLL
  for (std::size_t lane = 0; lane < symbol_block; ++lane)
    out[lane] = static_cast<std::uint32_t>(sums[lane]);
}

/// Writes the distance to each row of the job's blocks, and returns the least.
inline std::uint32_t count_differences(const symbol_job& job, std::uint32_t* out) {
  const std::size_t step = job.words * job.planes * symbol_block;
  for (std::size_t b = 0; b < job.blocks; ++b) {
    // Bits and nucleotides are worth a copy of the loop that knows its planes.
    if (job.planes == 1) {
      count_block(job, job.first + b * step, 1, out + b * symbol_block);
    } else if (job.planes == 2) {
      count_block(job, job.first + b * step, 2, out + b * symbol_block);
    } else {
      count_block(job, job.first + b * step, job.planes, out + b * symbol_block);
    }
  }
  std::uint32_t least = UINT32_MAX;
  for (std::size_t i = 0; i < job.blocks * symbol_block; ++i)
    least = out[i] < least ? out[i] : least;
  return least;
}
