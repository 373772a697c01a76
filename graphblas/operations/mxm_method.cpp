#include "graphblas/operations/mxm_method.hpp"

#include "graphblas/operations/dot.hpp"
#include "graphblas/operations/saxpy.hpp"
#include "graphblas/operations/saxpy_cpu.hpp"
#include "graphblas/operations/saxpy_limits.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/layout.hpp"
#include "kernels/portable/work.hpp"

namespace rig::detail {
namespace {

/// The time of a step that is not counted row by row, in nanoseconds.
struct Step {
  double fixed;
  double each;  // A worker's, for an item.
};

struct Machine {
  work::Prices prices;
  Step dot;
  Step saxpy;        // For each row, with entries or not.
  Step transposing;  // For each slot.
  Step unpacking;    // For each slot of a dense operand, which saxpy makes sparse.
  Step regrouping;   // For each product.
  Step counting;     // For each slot.
  Offset skipped;    // The slots that a count steps over in the time of one that it reads.
};

// Fitted to the benchmark's group `masked`, on an H100 and on an x86 host. What decides is the ratios within a machine.
constexpr Machine kGpu{.prices = {.lane_bits = 5,
                                  .mask_entry = 900,
                                  .shared_entry = 6000,
                                  .staged_entry = 3500,
                                  .short_step = 70,
                                  .long_step = 2500,
                                  .staged_step = 55,
                                  .look_up = 3200,
                                  .cache_line = 0,
                                  .probe = 1400,
                                  .filter_probe = 170,
                                  .mask_row = 9000,
                                  .slot = 300,
                                  .left_entry = 90,
                                  .cut_probe = 170,
                                  .product = 50},
                       .dot = {40e3, 0},
                       .saxpy = {60e3, 1500},
                       .transposing = {85e3, 500},
                       .unpacking = {20e3, 140},
                       .regrouping = {300e3, 450},
                       .counting = {40e3, 60},
                       .skipped = 4};
constexpr Machine kCpu{.prices = {.lane_bits = 0,
                                  .mask_entry = 200,
                                  .shared_entry = 0,
                                  .staged_entry = 0,
                                  .short_step = 40,
                                  .long_step = 40,
                                  .staged_step = 0,
                                  .look_up = 45,
                                  .cache_line = 150,
                                  .probe = 45,
                                  .filter_probe = 0,
                                  .mask_row = 120,
                                  .slot = 50,
                                  .left_entry = 60,
                                  .cut_probe = 0,
                                  .product = 27},
                       .dot = {15e3, 0},
                       .saxpy = {25e3, 5},
                       .transposing = {30e3, 125},
                       .unpacking = {1e3, 25},
                       .regrouping = {},
                       .counting = {5e3, 10},
                       .skipped = 16};
constexpr Offset kWarpsPerMultiprocessor = 32;
constexpr Offset kCountingThreads = 1 << 16;
constexpr Offset kCachedSlots = 1 << 17;  // A dense B of no more stays in a core's own cache.
constexpr double kNanosecondsPerPrice = 0.1;

/// A method's time, in nanoseconds.
struct Estimate {
  double low;
  double high;
  double counting;    // What it would take to know. Zero once that is done.
  Offset stride = 1;  // That count reads one chunk in so many.

  /// Whether counting the other could save little, at best.
  [[nodiscard]] bool surely_serves(const Estimate& other) const {
    constexpr double kSlack = 1.1;
    return high <= (other.counting > 0 ? kSlack * (other.low + other.counting) : other.low);
  }
};

class Costs {
 public:
  explicit Costs(const MaskedProduct& product)
      : product_(product),
        device_(*product.mask.device),
        mask_(to_sparse(product.mask)),
        stored_(product.right_rows ? *product.right_rows : *product.right_columns),
        machine_(device_.runs_kernels() ? kGpu : kCpu),
        workers_(device_.runs_kernels() ? kWarpsPerMultiprocessor * device_.multiprocessors()
                 : product.repeatable   ? 1
                                        : thread_count()),
        dot_{.prices = machine_.prices,
             .limits = device_.tuning().buckets,
             .left_dense = product.left.dense(),
             .right_dense = stored_.dense(),
             .stops_early = product.stops_early,
             .inner = product.left.columns.extent(),
             .meeting = 1 / static_cast<float>(product.left.columns.extent())},
        saxpy_{.prices = machine_.prices, .part_slots = 0, .unit_rows = 0} {
    const Offset rows = mask_.rows.extent();
    if (device_.runs_kernels()) {
      saxpy_.part_slots = choose_part_slots(device_.tuning(), mask_.slots() / rows, sizeof(double));
      return;
    }
    // The CPU stages nothing, and bisects a lopsided pair however short.
    dot_.limits.staged_partners = std::numeric_limits<Offset>::max();
    dot_.limits.short_total = 0;
    if (stored_.slots() <= kCachedSlots) dot_.prices.cache_line = 0;
    saxpy_.unit_rows = range_width(rows, fill_grain(device_, mask_.slots(), rows));
    dot_unit_ = range_width(mask_.slots(), dot_grain(product.left));
  }

  [[nodiscard]] Estimate bound_dot() const {
    const Offset right = product_.right_columns ? longest_row(*product_.right_columns) : stored_.rows.extent();
    const Offset left = longest_row(product_.left);
    const auto time_at = [&](Offset unit, Offset price) {
      const Offset in_turn = std::min(mask_.slots(), unit * divide_up(divide_up(mask_.slots(), unit), workers_));
      return dot_setup() + nanoseconds(in_turn, price);
    };
    // Only a count looks at where a row's entries lie. Here the longest is taken to be spread evenly.
    const Offset outside = left - left * std::min<Offset>(dot_.limits.window_bits, dot_.inner) / dot_.inner;
    const double staged =
        may_stage() ? time_at(work::kStagedUnit, dot_.price(Bucket::staged, left, right, 0, outside)) : 0;
    const Offset dearest = dot_.price(dot_.bucket(left, right, 0), left, right);
    return estimate(time_at(dot_unit_, machine_.prices.mask_entry), std::max(time_at(dot_unit_, dearest), staged),
                    mask_.slots(), dearest);
  }

  [[nodiscard]] Estimate bound_saxpy() const {
    const Offset right = product_.right_rows ? longest_row(*product_.right_rows) : stored_.rows.extent();
    const Offset longest = longest_row(mask_);
    const Offset rows = mask_.rows.extent();
    const Offset fewest_rows = divide_up(mask_.slots(), longest);
    const Offset price = saxpy_.entry_price(right, saxpy_.parts(longest)) + saxpy_.products_price(right);
    // One worker may get a whole unit of the dearest rows, beside its share of the rest.
    const auto high_for = [&](Offset mask_rows) {
      const Offset entries = std::min(product_.left.slots(), mask_rows * longest_row(product_.left));
      return nanoseconds(mask_rows, machine_.prices.mask_row) + nanoseconds(entries, price);
    };
    const Offset most_rows =
        is_profiled(mask_) ? mask_.pattern->profile(device_).occupied_rows : std::min(rows, mask_.slots());
    // A count reads the rows of A that the mask has, and steps over the others.
    const Offset counted = std::min(product_.left.slots(), most_rows * longest_row(product_.left));
    const double high =
        std::max(shared(high_for(most_rows)), high_for(std::min(most_rows, saxpy_.part_slots + saxpy_.unit_rows)));
    return estimate(saxpy_setup() + shared(nanoseconds(fewest_rows, machine_.prices.mask_row)), saxpy_setup() + high,
                    counted + product_.left.slots() / machine_.skipped + rows, price + machine_.prices.mask_row);
  }

  [[nodiscard]] double count_dot(Offset stride) const {
    const auto sample = product_.right_columns || stored_.dense() ? Array<Word>{} : sample_columns(stored_);
    const Storage columns = product_.right_columns.value_or(dense_matrix(device_, stored_.columns, stored_.rows, {}));
    work::DotModel model = dot_;
    if (may_stage() && !model.left_dense && !model.right_dense && model.inner > model.limits.window_bits) {
      model.meeting = static_cast<float>(products_in(product_.left, right_rows())) /
                      static_cast<float>(product_.left.slots()) / static_cast<float>(stored_.slots());
    }
    const Counted loads = no_loads(divide_up(mask_.slots(), dot_unit_), stride);
    for_each_chunk<work::count_dot>(
        mask_, stride, dot_unit_, mask_.view(), product_.left.view(),
        work::RightView{product_.right_columns.value_or(stored_).view(), product_.right_columns.has_value()},
        work::Lengths{columns.view(), sample}, model, loads.view);
    return dot_setup() + greatest(loads);
  }

  [[nodiscard]] double count_saxpy(Offset stride) const {
    const Storage left = to_sparse(product_.left);
    const RightRows right = right_rows();
    if (may_regroup(left, product_.workspace_limit)) {
      const Offset products = products_in(left, right);
      const double density = static_cast<double>(mask_.slots()) / static_cast<double>(mask_.rows.extent()) /
                             static_cast<double>(mask_.columns.extent());
      if (expects_to_regroup(left, products, density)) return saxpy_setup() + time(machine_.regrouping, products);
    }
    const Offset units = device_.runs_kernels() ? divide_up(mask_.slots(), saxpy_.part_slots)
                                                : divide_up(mask_.rows.extent(), saxpy_.unit_rows);
    const Counted loads = no_loads(units, stride);
    for_each_chunk<work::count_saxpy>(left, stride, mask_.view(), left.view(), right.lengths(), saxpy_, loads.view);
    return saxpy_setup() + greatest(loads);
  }

 private:
  static double nanoseconds(Offset count, Offset price) {
    return static_cast<double>(count) * static_cast<double>(price) * kNanosecondsPerPrice;
  }
  [[nodiscard]] double shared(double time) const { return time / static_cast<double>(workers_); }
  [[nodiscard]] double time(Step step, Offset items) const {
    const Offset busy =
        device_.runs_kernels() ? workers_ : std::clamp<Offset>(items / device_.tuning().grain, 1, workers_);
    return step.fixed + step.each * static_cast<double>(items) / static_cast<double>(busy);
  }

  /// On the CPU a count of all `items` can take longer than the product. So it samples, as thinly as keeps what one
  /// chunk stands for small beside the whole, even if each of its items has the `dearest` price.
  [[nodiscard]] Estimate estimate(double low, double high, Offset items, Offset dearest) const {
    constexpr double kMostStride = 16;
    constexpr double kLeastParts = 4;
    const double safe = device_.runs_kernels() ? 1 : low / (kLeastParts * nanoseconds(kWordBits, dearest));
    const auto stride = static_cast<Offset>(std::clamp(safe, 1.0, kMostStride));
    return {.low = low, .high = high, .counting = time(machine_.counting, items / stride), .stride = stride};
  }

  [[nodiscard]] double dot_setup() const {
    return time(machine_.dot, 0) + (product_.right_columns ? 0 : time(machine_.transposing, stored_.slots()));
  }

  [[nodiscard]] double saxpy_setup() const {
    const auto unpacking = [&](const Storage& operand) {
      return operand.dense() ? time(machine_.unpacking, operand.slots()) : 0;
    };
    return time(machine_.saxpy, mask_.rows.extent()) + shared(nanoseconds(mask_.slots(), machine_.prices.slot)) +
           unpacking(product_.left) + unpacking(stored_) +
           (product_.right_rows ? 0 : time(machine_.transposing, stored_.slots()));
  }

  /// A profile reads every row, and on a GPU waits, which only a large product repays.
  [[nodiscard]] bool is_profiled(const Storage& matrix) const {
    constexpr Offset kRowsPerMaskEntry = 32;
    // Without B's columns, either method reads every row too.
    const bool cheap = !product_.right_columns || kRowsPerMaskEntry * mask_.slots() >= matrix.rows.extent();
    const bool repays = mask_.slots() >= device_.tuning().profiled_mask || (cheap && !device_.runs_kernels());
    return repays && !matrix.dense();
  }

  /// A bound.
  [[nodiscard]] Offset longest_row(const Storage& matrix) const {
    if (!is_profiled(matrix)) return std::min(matrix.slots(), matrix.columns.extent());
    return matrix.pattern->profile(device_).longest_row;
  }

  [[nodiscard]] bool may_stage() const {
    return mask_.slots() >= dot_.limits.staged_partners && longest_row(product_.left) >= dot_.limits.staged_length;
  }

  struct RightRows {
    Storage stored;
    Array<Word> sample;  // If B is stored by columns.

    [[nodiscard]] work::Lengths lengths() const { return {stored.view(), sample}; }
  };

  [[nodiscard]] RightRows right_rows() const {
    const Storage right = to_sparse(stored_);
    return {right, product_.right_rows ? Array<Word>{} : sample_columns(right)};
  }

  /// Without the mask, and from a sample of a large A.
  [[nodiscard]] Offset products_in(const Storage& left, const RightRows& right) const {
    const Offset size = divide_up(left.slots(), kCountingThreads);
    return tally<work::products_of>(device_, left.slots() / size, size, left.view().indices, right.lengths());
  }

  /// Runs a count over a matrix's slots. No chunk of them is split between units.
  template <auto kCount, class... Given>
  void for_each_chunk(const Storage& matrix, Offset stride, const Given&... given) const {
    if (device_.runs_kernels()) {
      const auto slots = std::bit_floor<Key>(std::clamp<Offset>(matrix.slots() / kCountingThreads, 1, kWordBits));
      const auto chunk = static_cast<Offset>(slots);
      for_each<kCount>(device_, divide_up(matrix.slots(), chunk), chunk, given...);
      return;
    }
    // Unlike for_each's items, a few chunks are worth a thread.
    device_.count(&Counters::launches);
    const Offset chunks = divide_up(matrix.slots(), kWordBits);
    parallel_for(divide_up(chunks, stride), grain_for(device_, kWordBits) / 4, [&](Offset begin, Offset end) {
      constexpr Offset kRun = 16;
      for (Offset first = begin; first < end; first += kRun) {
        const Offset last = std::min(first + kRun, end);
        if (!meets_mask(matrix, first * stride * kWordBits, last * stride * kWordBits)) continue;
        for (Offset group = first; group < last; ++group) {
          const Offset chunk = work::one_of_group(group, stride);
          if (chunk < chunks) kCount(chunk, kWordBits, given...);
        }
      }
    });
  }

  /// Whether the mask has entries in the rows that these slots of a sparse matrix span. For the CPU.
  [[nodiscard]] bool meets_mask(const Storage& matrix, Offset begin, Offset end) const {
    const StructureView rows = matrix.view();
    const StructureView mask = mask_.view();
    return mask.begin(rows.row_of(begin)) < mask.end(rows.row_of(std::min(end, matrix.slots()) - 1));
  }

  [[nodiscard]] Array<Word> sample_columns(const Storage& sparse) const {
    auto counts = device_.zeros<Word>(sparse.columns.extent());
    for_each<work::sample_column>(device_, divide_up(sparse.slots(), work::Lengths::kSample), sparse.view().indices,
                                  sparse.slots(), counts);
    return counts;
  }

  struct Counted {
    Array<Offset> memory;  // The loads, and then the greatest.
    work::Loads view;
  };

  [[nodiscard]] Counted no_loads(Offset units, Offset stride) const {
    const Offset workers = std::min(workers_, units);
    const Offset spacing = device_.runs_kernels() ? 1 : 16;  // The CPU's threads would fight over a cache line.
    const auto memory = device_.zeros<Offset>(workers * spacing + 1);
    return {memory, {.of_worker = memory, .workers = workers, .spacing = spacing, .weight = stride}};
  }

  [[nodiscard]] double greatest(const Counted& loads) const {
    Offset* last = loads.memory + (loads.memory.size() - 1);
    for_each<work::keep_greatest>(device_, divide_up(loads.view.workers, kWordBits), loads.view, last);
    return nanoseconds(1, device_.read(last));
  }

  const MaskedProduct& product_;
  Device& device_;
  Storage mask_;
  const Storage& stored_;  // B by rows if it is there so, and otherwise by columns.
  const Machine& machine_;
  Offset workers_;
  work::DotModel dot_;
  work::SaxpyModel saxpy_;
  Offset dot_unit_ = kWordBits;
};

}  // namespace

MxmMethod cheaper_method(const MaskedProduct& product) {
  Device& device = *product.mask.device;
  const Storage& right = product.right_rows ? *product.right_rows : *product.right_columns;
  if (product.mask.count() == 0 || product.left.slots() == 0 || right.slots() == 0) {
    device.chose(product.right_rows ? Path::mxm_saxpy : Path::mxm_dot, "there is nothing to multiply");
    return product.right_rows ? MxmMethod::saxpy : MxmMethod::dot;
  }
  const Costs costs(product);
  Estimate dot = costs.bound_dot();
  Estimate saxpy = costs.bound_saxpy();
  while (!dot.surely_serves(saxpy) && !saxpy.surely_serves(dot)) {
    // The one that may be done sooner comes first, and may spare the other its count.
    const bool counts_dot =
        dot.counting > 0 && (saxpy.counting == 0 || dot.low + dot.counting <= saxpy.low + saxpy.counting);
    const double time = counts_dot ? costs.count_dot(dot.stride) : costs.count_saxpy(saxpy.stride);
    device.chose(counts_dot ? Path::mxm_count_dot : Path::mxm_count_saxpy, "{:.3f} ms", time / 1e6);
    (counts_dot ? dot : saxpy) = {time, time, 0};
  }
  const bool by_dot = dot.surely_serves(saxpy) && (!saxpy.surely_serves(dot) || dot.high <= saxpy.high);
  device.chose(by_dot ? Path::mxm_dot : Path::mxm_saxpy, "at most {:.3f} ms against at least {:.3f}",
               (by_dot ? dot : saxpy).high / 1e6, (by_dot ? saxpy : dot).low / 1e6);
  return by_dot ? MxmMethod::dot : MxmMethod::saxpy;
}

}  // namespace rig::detail
