// The thresholds at which the library changes its method. None affects a result except in rounding, so tests shrink
// them to reach each path with tiny inputs. The cost model of a masked mxm has its prices in operations/mxm_method.cpp.
#pragma once

#include <algorithm>
#include <limits>
#include <optional>

#include "kernels/saxpy_args.hpp"

namespace rig::detail {

/// An object turns dense above one density and sparse below a lower one, so that it does not go back and forth.
struct Densities {
  Offset dense_above;  // One entry in this many positions.
  Offset sparse_below;
};

/// The milliseconds of a product in each layout.
struct PlanTimes {
  double unplanned;
  double panels;
  double narrow;
  double slices;
  double striped = std::numeric_limits<double>::infinity();  // Narrow tiles in that order.
};

struct Tuning {
  // Storage.

  /// A larger dimension lists the indices in use (is hypersparse)...
  Index hypersparse_above = Index{1} << 24;
  /// ...until it has one entry for this many indices. Zero means never.
  Index populous_ratio = 16;
  /// On an H100 a dense ewise_add of vectors takes 0.7 times as long as a sparse one at 1 in 8, and 4.6 at 1 in 256.
  Densities vector_densities{.dense_above = 8, .sparse_below = 256};
  Densities matrix_densities{.dense_above = 2, .sparse_below = 8};
  /// Zombies and pending entries are compacted once they exceed both this share of the slots and this number.
  Offset update_share = 16;
  Offset update_floor = 1024;
  /// Look-ups turn to a copy on the host once they have waited for each so many of its bytes, unless it has more than
  /// the second number. On an H100 a wait takes 15 microseconds.
  Offset bytes_per_wait = 1 << 18;
  Offset host_copy_bytes = Offset{1} << 31;
  /// So few cells are assigned through the update log however small the output: the general path's launches cost more.
  Offset logged_cells = 64;
  /// So is a write that costs the host 1 / this of a rewrite, since the next operation may still need one.
  Offset logged_share = 8;
  /// The slots that a pass of the device gets through while the host takes one cell through the log and its index.
  Offset slots_per_cell_cpu = 32;
  Offset slots_per_cell_gpu = 1024;
  /// A longer index list on the host is checked by the device: quicker, in spite of the wait.
  Offset checked_on_host = 1 << 16;
  /// With fewer slots, the row of a slot is found by bisection rather than through a cached index.
  Offset row_index_slots = 1 << 14;

  // mxv and vxm.

  /// Pull once the frontier's edges pass 1 / this of the matrix: with a monoid that stops early, and without.
  Offset pull_share_stopping = 32;
  Offset pull_share = 8;
  /// On a GPU, a matrix with no more entries, rows or columns than this is pulled, which needs no wait.
  Offset tiny_matrix = 1024;
  /// Rows are regular while the longest is at most this many times the mean, or at most this long.
  Offset regular_ratio = 4;
  Offset regular_length = 64;
  /// A row is scattered if its columns span more than this, and both its ends lie 1/32 of it from those of the row
  /// before. Where most are, tiles beat rows.
  Column near_columns = 1 << 15;
  /// Going by rows, one warp gets the longest. That is bearable up to this length, or up to 1 / the share of the
  /// matrix: with a monoid that stops early, and without.
  Offset bearable_length = 4096;
  Offset bearable_share_stopping = 64;
  Offset bearable_share = 4096;
  /// A matrix of this many entries goes by tiles however regular, unless there is a mask or the monoid stops early. On
  /// an H100 going by rows takes up to 1.4 times as long.
  Offset tiled_slots = 1 << 20;
  /// So does a smaller one whose mean row is longer than this, since a warp would take its 32 rows in many turns.
  Offset tiled_row = 16;
  /// A tile has 2^this slots: from a warp's to kMostTileSlots.
  int tile_shift = 11;
  [[nodiscard]] Offset tiles_for(Offset slots) const { return divide_up(slots, Offset{1} << tile_shift); }
  /// A tile that owns more rows than this, nearly all empty, does not go through them.
  Column crowded_rows = 1 << 14;

  /// A matrix of this many entries may get a plan. Each layout is tried at the product by which it would have paid for
  /// itself.
  Offset plan_slots = 1 << 22;
  std::int64_t panel_calls = 16;
  std::int64_t narrow_calls = 48;
  std::int64_t slice_calls = 48;
  /// A plan is kept if a product takes at most this percentage of the time without it: if it holds a copy of the
  /// values, and if it is the narrow one.
  Offset plan_percent = 95;
  Offset narrow_percent = 98;
  /// For tests, in place of the clock.
  std::optional<PlanTimes> plan_times = {};
  /// An entry is far if the row before has no column within this many, so that it fetches a cache line of x anew.
  Column line_columns = 32;
  /// Panels are tried from this percentage of far entries on, and slices up to the second.
  Offset panel_far_percent = 50;
  Offset slice_far_percent = 10;
  /// Slices are tried if no row is longer than this, and their items are at most this percentage of the entries.
  Offset slice_length = 256;
  Offset slice_percent = 125;
  /// Panels read every row, so a plan is left unused under a mask that is known to allow less than 1 / this of them.
  Offset plan_mask_share = 3;
  /// The panels that run at a time: one for each multiprocessor, up to this many.
  int panel_wave = 256;
  /// The most shared memory of a panel, which leaves some to the cache; the most bins where one wave of such panels
  /// holds the rows; and the fewest entries to give a bin.
  int panel_bytes = 192 << 10;
  Offset single_wave_bins = 1 << 15;
  Offset bin_entries = 32;
  /// Where only the pattern of this many entries is read, regular rows of this mean length and at most this length are
  /// copied to shared memory. On an H100 a stencil then takes 0.8 times as long as by tiles, but a road network 1.1.
  Offset streamed_slots = 1 << 20;
  Offset streamed_mean = 8;
  Offset streamed_length = 32;

  /// blas::spmv checks the columns within the product where rows are this long on average. It then has to copy y, which
  /// for shorter rows takes as long as a pass over the columns.
  Offset checked_row = 6;

  // propagate.

  /// A round that may stop early pulls once its frontier has 1 / this of the edges, or of the vertices. On an H100
  /// these are within 12% of the best on four families; 3 takes up to 3 times as long, and so do 400 and 320.
  Offset pull_round_edges = 24;
  Offset pull_round_vertices = 20;
  /// A search that may be interrupted first pauses after the rounds that could follow this many edges.
  Offset edges_between_pauses = Offset{1} << 32;

  // Element-wise operations.

  /// With this many slots, operands that need no cast repay a kernel of their own.
  Offset plain_map_slots = 1 << 18;

  // Masked mxm.

  /// Under a mask of this many entries, finding the longest rows is cheaper than the count of work that it may spare.
  Offset profiled_mask = 1 << 20;
  BucketLimits buckets{.short_total = 96,
                       .lopsided_ratio = 8,
                       .staged_partners = 32,
                       .staged_length = 32,
                       .window_bits = 1 << 16,
                       .filter_bits = 1 << 15};

  // SpMM and SDDMM.

  /// Rows of a full operand are loaded kPackBytes at a time, where they allow it, if they have this many values.
  Offset packed_width = 2;
  /// How much of each row of the full operand one pass over the sparse one reads. Skewed matrices come back to their
  /// hubs, and a narrow slab keeps more of those in the cache.
  int slab_bytes = 512;
  int skewed_slab_bytes = 256;
  /// It is one cache line, where rows are whole lines and all of such a slab takes no more than this.
  Offset cached_slab_bytes = Offset{32} << 20;
  /// A longer row is cut into tiles, unless it is at most this many times a group's fair share of the whole.
  Offset uncut_length = 1024;
  Offset uncut_shares = 8;
  /// The most pieces of a row that one thread adds up. A power of two.
  Offset carry_fan = 1024;
  /// Scattered rows of this mean length go by tiles however regular, if the full operand's rows have no more bytes than
  /// this. On an H100 that takes 0.4 to 0.7 times as long on random columns, and up to 1.2 on communities.
  Offset staged_row = 16;
  Offset narrow_bytes = 32;
  /// A tile has as many entries as this many mean rows. On an H100 both 1 and 8 take up to 1.2 times as long.
  Offset tile_rows = 4;
  /// Strided rows of a full operand are copied if each is read more often than this.
  Offset repacked_reads = 2;
  /// Rows that are not whole packs are padded if each is read more often than this. On an H100, at 47 floats, padding
  /// takes 1.9 times as long at 3 reads and 1.3 at 9, and 0.7 to 0.96 from 26 on.
  Offset padded_reads = 16;
  /// Full times full takes several rows at a time if that leaves work for this many threads, and a group has this many
  /// lanes. On an H100 that halves the time with 16 lanes, and takes 1.5 times as long with 2.
  Offset blocked_threads = 1 << 15;
  int blocked_lanes = 16;
  /// The most lanes that share a dot product of SDDMM. Fewer read a narrower slab, which neighbouring rows then find in
  /// the cache. On an H100, at 256 floats, 32 take up to 1.2 times as long on meshes, and 8 up to 1.06 elsewhere.
  Offset sddmm_lanes = 16;

  // mxm by rows.

  /// The window is what fits in the 64 KB of shared memory that compute capability 7.5 has. On an H100 sorting halves
  /// the time on rows of 64 products and, for floats, of 270. Reading rows of 26 entries one by one takes 0.8 times as
  /// long as laying them end to end, but hashing rows of 8 or 16 so takes 1.1 times as long.
  SaxpyLimits saxpy{.register_products = 64,
                    .merged_slots = 32,
                    .sorted_products = 512,
                    .small_table = 1024,
                    .large_table = 8192,
                    .window_bits = 46 * 1024 * 8,
                    .spanned_columns = 1 << 16,
                    .part_slots = 512,
                    .long_run = 24,
                    .own_entries = 8,
                    .narrow_slots = std::numeric_limits<int>::max()};
  /// Small operands are multiplied in one launch of one block, if A has no more entries, its rows are no longer on
  /// average, and they are expected to have no more products than this.
  Offset tiny_entries = 1024;
  Offset tiny_row = 16;
  Offset tiny_products = 8192;
  /// Where the rows of A are this long on average, the products are listed and sorted, if that takes no more bytes.
  Offset regrouped_row = 128;
  Offset regroup_bytes = Offset{224} << 20;
  /// Trying a mask is a pass over the products, which is wasted unless it leaves few enough: 1 / this, it is hoped.
  Offset hoped_share = 4;
  /// A CPU thread's table of places has a size that stays in its cache, or this many for each entry of a mean row.
  /// The time is level from 2^11 to 2^17 places, and within 12% of that up to 2^23.
  Offset cached_places = 1 << 17;
  Offset places_per_entry = 64;

  // Short, wide mxm.

  /// It has at most this many rows, and at least this many columns for each.
  Index wide_rows = 1024;
  Index wide_aspect = 32;
  /// It costs as much as sorting this many products, and one more for every so many of its steps. On an H100 a step
  /// takes 18 ps, and a sorted product 140.
  Offset wide_products = 1 << 20;
  Offset wide_steps = 6;
  /// Each stripe makes a step for each entry of B, and this many for each of B's rows and columns.
  Offset wide_column_steps = 8;
  /// In rows of A this long, products that are too many to sort cost this many times as much: 2 to 65 on an H100.
  Offset slow_row = 4096;
  Offset slow_row_cost = 8;
  /// One warp takes a whole dot product, in which a step then costs this many products: 0.2 microseconds on an H100.
  Offset lone_dot_cost = 200;
  /// The most scratch memory, beside a copy of A's values.
  Offset wide_bytes = Offset{2} << 30;
  /// A tile has this many entries of B, or as many more as keep the carries within these bytes.
  Offset wide_tile = 256;
  Offset wide_carry_bytes = Offset{32} << 20;

  // Distributed contexts.

  /// In a batch of mxm no rank sends or receives more entries of B than this, unless one column has more.
  Offset fetched_entries = Offset{1} << 26;
  /// A transpose is sent in bands of at least this many entries a rank, and in at most so many.
  Offset band_entries = 1 << 11;
  Offset transpose_bands = 8;

  // Copies between the host and a GPU.

  /// From this size on, all cores take part in copying pageable memory.
  Offset staged_copy_bytes = Offset{4} << 20;
  /// The size of each of the two pinned buffers that they go through.
  Offset staging_bytes = Offset{16} << 20;

  // Scans, reductions and the CPU.

  /// The most items that one block scans by itself.
  Offset small_scan = 4096;
  /// On a GPU top_k first ranks the tiles of a long row, of at least 2^this entries and more than a warp's lanes.
  int ranked_tile_shift = 9;
  /// The fewest values that one part of a reduction takes.
  Offset reduce_chunk = 4096;
  /// Simple items below which a loop stays on one thread. A multiple of the word size.
  Offset grain = 8192;
};

/// Whether rows are so alike in length that the same number of lanes suits them all.
inline bool are_regular_rows(Offset longest, Offset mean, const Tuning& tuning) {
  return longest <= std::max(tuning.regular_length, tuning.regular_ratio * mean);
}

}  // namespace rig::detail
