// The choices of mxv, as pure functions of facts: its direction, and how a pull is run.
#pragma once

#include <optional>
#include <variant>

#include "graphblas/descriptor.hpp"
#include "graphblas/runtime/tuning.hpp"
#include "graphblas/storage/bit_set.hpp"
#include "graphblas/storage/plans.hpp"

namespace rig::detail {

/// The facts that may cost a launch, a wait or a transpose. Each names an optional member of DirectionFacts.
enum class CostlyFact : std::uint8_t {
  vector_full,
  matrix,
  mask_entries,
  push_ready,
  vector_entries,
  edge_bound,
  edges
};

struct DirectionFacts {
  struct Matrix {
    bool sparse;
    Offset slots;
    Index largest_dimension;
    Offset stored_rows;  // Of the matrix as the product takes it.
    Offset stored_columns;
  };

  Direction requested = Direction::automatic;
  bool on_gpu = false;
  bool stops_early = false;

  std::optional<bool> vector_full = {};
  std::optional<Matrix> matrix = {};
  std::optional<Offset> mask_entries = {};  // Of a mask that selects, or kUnknown.
  std::optional<bool> push_ready = {};      // The matrix is at hand by columns.
  std::optional<Offset> vector_entries = {};
  std::optional<Offset> edge_bound = {};  // The vector's entries times the longest column, or kUnknown.
  std::optional<Offset> edges = {};       // The entries of the columns that the vector names.
};

struct DirectionChoice {
  Direction direction;
  const char* reason;
  Offset edges = kUnknown;  // For a push, at least as many as it follows.
};

/// The choice or, where the facts so far leave it open, the next one to find out.
std::variant<DirectionChoice, CostlyFact> choose_direction(const DirectionFacts& facts, const Tuning& tuning);

enum class PullKernel : std::uint8_t { cpu, groups, probes, streamed, tiles, narrow, panels, slices };

inline bool goes_by_tiles(PullKernel kernel) { return kernel == PullKernel::tiles || kernel == PullKernel::narrow; }

struct RowLengths {
  Offset longest = 0;
  Offset mean = 0;  // Of the rows that are not empty.
  bool scattered = false;
  bool crowds_tiles = false;
};

struct PullFacts {
  bool on_gpu = false;
  bool any_order = false;  // The order of a sum may depend on timing, on earlier products and on how x is stored.

  // The matrix.
  Offset slots = 0;
  Offset rows = 0;
  std::optional<RowLengths> lengths = {};  // They may be left out where needs_lengths says so.
  bool dense = false;
  bool zombies = false;  // Or, in a bitmap, holes.
  bool matrix_iso = false;
  bool borrowed = false;  // The arrays are the caller's, so nothing may read past their ends.
  std::optional<PlanLayout> planned = {};
  bool striped_plan = false;  // See Narrow.

  // The vector.
  bool holes = false;
  bool vector_iso = false;

  // The semiring.
  int sum_bytes = 0;
  bool reads_values = true;  // Those of the matrix.
  bool reads_vector = true;
  bool positional = false;
  bool stops_early = false;

  // The output.
  bool masked = false;
  Offset allowed_rows = kUnknown;
  bool may_add_onto = false;  // It is full, and its accumulator is the monoid.
  bool wants_zeros = false;   // Its empty rows are to be zero.
};

/// What the kernel may assume: see PlainOperands and StripedOperands.
enum class OperandForm : std::uint8_t { any, plain, striped };

/// How the sums become the result.
enum class Epilogue : std::uint8_t {
  marked_rows,    // The kernel marks the rows that have one.
  occupied_rows,  // Every slot gives a term, so those are the rows with entries, which the pattern knows.
  added_onto,     // The kernel adds them to the output's values, and the result is full.
  zeroed_rows,    // The kernel writes zero for the empty rows.
};

struct PullChoice {
  PullKernel kernel = PullKernel::cpu;
  OperandForm form = OperandForm::any;
  Epilogue epilogue = Epilogue::marked_rows;

  /// Whether the kernel needs room for a mark on each row. The CPU's loop always does.
  [[nodiscard]] bool marks_rows() const { return epilogue == Epilogue::marked_rows || kernel == PullKernel::cpu; }
  friend bool operator==(const PullChoice&, const PullChoice&) = default;
};

/// Whether to ask the matrix for a plan, which counts towards finding one. It does not read `planned`.
bool wants_plan(const PullFacts& facts, const Tuning& tuning);

/// Whether tiles may take these operands in the striped form.
bool can_stripe(const PullFacts& facts);

struct PlanFacts {
  Offset longest_row = 0;
  Offset far_percent = 0;  // Of a sample of the entries: see Tuning::line_columns.
  bool fits_panels = false;
};

/// Whether panels or slices are worth building and timing. A build gives up by itself where the copy would be too
/// large.
bool is_candidate(PlanLayout layout, const PlanFacts& facts, const Tuning& tuning);

/// Whether the choice rests on the lengths of the rows, which cost a pass and a wait to find.
bool needs_lengths(const PullFacts& facts, const Tuning& tuning);

/// Tiles need a sparse matrix: a dense one that gets them must be converted, and the choice made again.
PullChoice choose_pull(const PullFacts& facts, const Tuning& tuning);

}  // namespace rig::detail
