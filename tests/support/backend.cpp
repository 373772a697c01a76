#include "tests/support/backend.hpp"

#include <cstdlib>
#include <string>

#include "graphblas/errors.hpp"
#include "graphblas/runtime/device.hpp"
#include "graphblas/runtime/host_backend.hpp"
#include "tests/emulator/emulator.hpp"

namespace rig::test {
namespace {

/// Never destroyed, since it would outlive the CUDA runtime.
const Context& lasting_context(const detail::Tuning& tuning) { return *new Context(make_context(tuning)); }

detail::Tuning hypersparse_tuning(Index populous_ratio) {
  detail::Tuning tuning = small_tuning();
  tuning.hypersparse_above = kLargestUnkeyed;
  tuning.populous_ratio = populous_ratio;
  return tuning;
}

}  // namespace

std::string backend_name() {
  const char* variable = std::getenv("RIG_TEST_BACKEND");
  return variable == nullptr ? "cpu" : variable;
}

BackendKind backend() {
  const std::string name = backend_name();
  if (name == "cpu") return BackendKind::cpu;
  if (name == "emulator") return BackendKind::emulator;
  if (name == "gpu") return BackendKind::gpu;
  throw InvalidValue("RIG_TEST_BACKEND is '" + name + "', but must be cpu, emulator or gpu");
}

detail::Tuning small_tuning() {
  detail::Tuning tuning;
  tuning.update_share = 4;
  tuning.update_floor = 4;
  tuning.logged_cells = 6;
  tuning.row_index_slots = 48;
  tuning.tiny_matrix = 4;
  tuning.regular_ratio = 2;
  tuning.regular_length = 4;
  tuning.bearable_length = 96;
  tuning.near_columns = 48;
  tuning.plan_slots = 200;
  tuning.panel_calls = tuning.narrow_calls = tuning.slice_calls = 1;
  tuning.plan_times = {.unplanned = 3, .panels = 1, .narrow = 2, .slices = 1, .striped = 2};
  tuning.line_columns = 1;
  tuning.panel_far_percent = 60;
  tuning.panel_wave = 2;
  tuning.panel_bytes = 128;
  tuning.bin_entries = 4;
  tuning.slice_far_percent = 75;
  tuning.slice_length = 48;
  tuning.slice_percent = 175;
  tuning.streamed_slots = 24;
  tuning.streamed_mean = 1;
  tuning.tiled_slots = 150;
  tuning.tiled_row = 1000;
  tuning.tile_shift = kSmallTileShift;
  tuning.crowded_rows = 40;
  tuning.plain_map_slots = 600;
  tuning.profiled_mask = 100;
  tuning.buckets = {.short_total = 10,
                    .lopsided_ratio = 3,
                    .staged_partners = 12,
                    .staged_length = 4,
                    .window_bits = 32,
                    .filter_bits = 32};
  tuning.packed_width = 96;  // Each form is another kernel to compile, so only some tests ask for both.
  tuning.uncut_length = 48;
  tuning.carry_fan = 2;
  tuning.staged_row = 3;
  tuning.padded_reads = 2;
  tuning.blocked_threads = 4;
  tuning.blocked_lanes = 1;
  tuning.saxpy = {.register_products = 6,
                  .merged_slots = 4,
                  .sorted_products = 8,
                  .small_table = 16,
                  .large_table = 64,
                  .window_bits = 32,
                  .spanned_columns = 24,
                  .part_slots = 32,
                  .long_run = 4,
                  .own_entries = 2,
                  .narrow_slots = tuning.saxpy.narrow_slots};
  tuning.tiny_products = 100;
  tuning.regrouped_row = 16;
  tuning.regroup_bytes = 40'000;
  tuning.wide_aspect = 2;
  tuning.wide_products = 100;
  tuning.wide_steps = 16;
  tuning.wide_column_steps = 1;
  tuning.slow_row = 24;
  tuning.lone_dot_cost = 1;
  tuning.wide_tile = 32;
  tuning.wide_carry_bytes = 16'000;
  tuning.fetched_entries = 100;
  tuning.band_entries = 40;
  tuning.transpose_bands = 3;
  tuning.staging_bytes = 16 << 10;
  tuning.small_scan = 20;
  tuning.reduce_chunk = 64;
  tuning.ranked_tile_shift = 6;
  tuning.grain = 64;
  return tuning;
}

Context make_context(const detail::Tuning& tuning, const Context::Options& options) {
  switch (backend()) {
    case BackendKind::emulator: return detail::Device::make_context(emulator::make_backend(1), options, tuning);
    case BackendKind::gpu: return detail::Device::make_context(detail::make_cuda_backend(options), options, tuning);
    default: return detail::Device::make_context(std::make_unique<detail::HostBackend>(), options, tuning);
  }
}

const Context& context() {
  static const Context& shared = lasting_context(small_tuning());
  return shared;
}

const Context& hypersparse_context() {
  static const Context& shared = lasting_context(hypersparse_tuning(0));
  return shared;
}

const Context& mixed_context() {
  static const Context& shared = lasting_context(hypersparse_tuning(2));
  return shared;
}

const Context& untuned_context() {
  static const Context& shared = lasting_context({});
  return shared;
}

int sweep_width() {
  const char* variable = std::getenv("RIG_TEST_FULL");
  return variable != nullptr && std::string(variable) == "1" ? 8 : 1;
}

}  // namespace rig::test
