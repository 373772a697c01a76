#include "graphblas/storage/panels.hpp"

#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/indices.hpp"
#include "graphblas/storage/storage.hpp"
#include "kernels/portable/panelling.hpp"

namespace rig::detail {
namespace {

/// Sorting by a column's low bits as well would cost a pass, and gains nothing: the cache has those neighbours anyway.
constexpr int kUnsortedBits = 6;

Offset wave(const Device& device) {
  constexpr int kMostNumbered = 1 << (64 - 31 - panelling::kColumnShift);  // What a sort key has room for.
  return std::min({device.multiprocessors(), device.tuning().panel_wave, kMostNumbered});
}

int bin_bytes_for(int sum_bytes) { return sum_bytes <= 4 ? 4 : 8; }

constexpr Offset kMostTurns = Offset{1} << kTurnBits;

struct BinCounts {
  Offset panel;    // The most bins of a panel.
  Offset panels;   // The fewest whole waves of panels that have a bin for each row.
  Offset entries;  // The most entries of a bin.
};

/// The fewer entries share a bin, the rarer two of them collide, so the room that the rows leave is used up.
BinCounts bin_counts(const Storage& A, int sum_bytes) {
  Device& device = *A.device;
  const Tuning& tuning = device.tuning();
  const Offset rows = A.pattern->profile(device).occupied_rows;
  const int room = std::min(device.shared_bytes(), tuning.panel_bytes);
  Offset panel = std::min<Offset>(room / bin_bytes_for(sum_bytes), kNoBin);
  if (rows <= tuning.single_wave_bins * wave(device)) panel = std::min(panel, tuning.single_wave_bins);
  const Offset panels = divide_up(rows, panel * wave(device)) * wave(device);
  const Offset spare = std::max<Offset>(panels * panel * 15 / 16 - rows, 1);
  return {panel, panels, std::clamp(divide_up(A.slots(), spare), tuning.bin_entries, kMostTurns)};
}

Offset longest_row(const Storage& A) { return A.pattern->profile(*A.device).longest_row; }

class Builder {
 public:
  Builder(const Storage& A, int sum_bytes)
      : A_(A), device_(*A.device), rows_(A.rows.extent()), bins_(device_.allocate<Offset>(rows_ + 1)) {
    const BinCounts wanted = bin_counts(A, sum_bytes);
    if (const Offset fullest = cut(wanted); fullest > wanted.entries) thin_bins(wanted, fullest);
    for (Offset k = 0; k < count(); ++k) {
      assert(cuts_[k + 1].bin - cuts_[k].bin <= wanted.panel);
      cuts_[k + 1].chunk = cuts_[k].chunk + divide_up(cuts_[k + 1].slot - cuts_[k].slot, kChunkEntries);
    }
    plan_ = {device_.upload(cuts_.data(), count() + 1), device_.allocate<std::uint16_t>(rows_)};
    for (Offset k = 0; k < count(); ++k) {
      const auto bytes = static_cast<int>(cuts_[k + 1].bin - cuts_[k].bin) * bin_bytes_for(sum_bytes);
      plan_.shared_bytes = std::max(plan_.shared_bytes, bytes);
    }
    panel_of_ = device_.allocate<Column>(rows_);
    if (!A.values.iso) sources_ = device_.allocate<panelling::BinSource>(cuts_.back().bin);
    for_each<panelling::place_row>(device_, rows_, plan_.panels, count(), offsets(), bins_, panel_of_, plan_.bin_ends,
                                   sources_);
  }

  /// A launch takes one wave, whose panels then go through x together and share it in the cache. Sorting one at a time
  /// also bounds the scratch memory.
  Panels build() && {
    for (Offset first = 0; first < count(); first += wave(device_)) {
      plan_.batches.push_back(build_batch({first, std::min(wave(device_), count() - first)}));
    }
    return std::move(plan_);
  }

 private:
  [[nodiscard]] const Array<Offset>& offsets() const { return A_.pattern->offsets(); }
  [[nodiscard]] Offset count() const { return static_cast<Offset>(cuts_.size()) - 1; }

  [[nodiscard]] std::vector<Panel> cut_at(const std::vector<Offset>& targets, const Offset* totals) const {
    const auto size = static_cast<Offset>(targets.size());
    const auto found = device_.allocate<Panel>(size);
    for_each<panelling::cut>(device_, size, device_.upload(targets.data(), size), totals, rows_, offsets(), bins_,
                             found);
    std::vector<Panel> cuts(targets.size());
    device_.download(cuts.data(), found, found.bytes());
    cuts.back().row = rows_;
    return cuts;
  }

  /// Panels of equally many entries keep in step, which on an H100 halves the time where x is far larger than the
  /// cache. To get them it takes fuller bins, and then up to half as many waves again. Returns a bin's entries.
  Offset cut(BinCounts bins) {
    for (;; bins.entries = std::min(2 * bins.entries, kMostTurns)) {
      for_each<panelling::count_bins>(device_, rows_ + 1, rows_, offsets(), bins.entries, bins_);
      device_.scan(bins_);
      if (cut_into(bins.panels, bins)) return bins.entries;
      if (bins.entries == kMostTurns) break;
    }
    for (Offset parts = bins.panels + wave(device_); 2 * (parts - wave(device_)) < 3 * bins.panels;
         parts += wave(device_)) {
      if (cut_into(parts, bins)) return bins.entries;
    }
    cut_into(wave(device_), bins);
    return bins.entries;
  }

  /// Only the panels of many short rows need the fuller bins. In a panel of hubs, the lanes of a warp would queue up at
  /// them, so each panel uses up its own room.
  void thin_bins(BinCounts wanted, Offset fullest) {
    std::vector<Offset> entries;
    std::vector<Offset> starts{0};
    for (Offset k = 0; k < count(); ++k) {
      const Offset spare = wanted.panel - (cuts_[k + 1].bin - cuts_[k].bin);
      const Offset slots = cuts_[k + 1].slot - cuts_[k].slot;
      entries.push_back(spare == 0 ? fullest : std::clamp(divide_up(slots, spare), wanted.entries, fullest));
      starts.push_back(cuts_[k + 1].slot);
    }
    for_each<panelling::count_bins_by_panel>(device_, rows_ + 1, rows_, offsets(),
                                             device_.upload(cuts_.data(), count() + 1), count(),
                                             device_.upload(entries.data(), count()), bins_);
    device_.scan(bins_);
    cuts_ = cut_at(starts, offsets());
  }

  /// Parts of equally many entries; then one with too many bins is divided equally. Returns whether none was.
  bool cut_into(Offset parts, BinCounts bins) {
    std::vector<Offset> targets;
    for (Offset k = 0; k <= parts; ++k) targets.push_back(A_.slots() * k / parts);
    const std::vector<Panel> even = cut_at(targets, offsets());
    targets.clear();
    for (Offset k = 0; k < parts; ++k) {
      const Offset wanted = even[k + 1].bin - even[k].bin;
      const Offset pieces =
          wanted <= bins.panel ? 1 : divide_up(wanted, bins.panel - divide_up(longest_row(A_), bins.entries));
      for (Offset piece = 0; piece < pieces; ++piece) targets.push_back(even[k].bin + wanted * piece / pieces);
    }
    targets.push_back(even.back().bin);
    cuts_ = cut_at(targets, bins_);
    return count() == parts;
  }

  [[nodiscard]] Panels::Batch build_batch(Panels::Batch batch) const {
    const Panel& begin = cuts_[batch.first];
    const Panel& end = cuts_[batch.first + batch.count];

    const int column_bits = std::max(bits_below(A_.columns.extent()), kUnsortedBits);
    const int panel_bits = bits_below(batch.count);
    const panelling::KeyFormat format{column_bits, (1 << kUnsortedBits) - 1};
    auto keys = device_.allocate<Key>(end.slot - begin.slot);
    for_each<panelling::make_key>(device_, keys.size(), begin.slot, static_cast<Column>(batch.first), A_.walk(), bins_,
                                  panel_of_, plan_.bin_ends, format, keys);
    Array<Offset> no_payload;
    device_.sort(keys, no_payload, panelling::kColumnShift + kUnsortedBits,
                 panelling::kColumnShift + column_bits + panel_bits);

    const Offset chunks = end.chunk - begin.chunk;
    const auto starts = device_.allocate<Offset>(chunks + 1);
    batch.bases = device_.allocate<Column>(chunks);
    const Ranks wide =
        rank_bits(device_, mark<panelling::open_chunk>(device_, chunks, plan_.view(batch), keys, format, starts));
    batch.wide = device_.allocate<Column>(wide.total(device_) * kChunkEntries);
    batch.entries = device_.allocate<Word>(chunks * kChunkEntries);
    if (!A_.values.iso) batch.values = allocate_values(device_, *A_.values.type, batch.entries.size());
    for_each<panelling::pack>(device_, batch.entries.size(), plan_.view(batch), keys, format, starts, wide, sources_,
                              A_.values);
    return batch;
  }

  const Storage& A_;
  Device& device_;
  Offset rows_;
  Array<Offset> bins_;  // Those before each row.
  std::vector<Panel> cuts_;
  Array<Column> panel_of_;
  Array<panelling::BinSource> sources_;
  Panels plan_;
};

}  // namespace

std::size_t Panels::bytes() const {
  std::size_t total = panels.bytes() + bin_ends.bytes();
  for (const Batch& batch : batches) {
    total += batch.entries.bytes() + batch.bases.bytes() + batch.wide.bytes() + batch.values.bytes.bytes();
  }
  return total;
}

bool fits_panels(const Storage& A, int sum_bytes) {
  if (sum_bytes > 8) return false;
  const BinCounts bins = bin_counts(A, sum_bytes);
  return longest_row(A) <= A.slots() / wave(*A.device) && 2 * divide_up(longest_row(A), bins.entries) <= bins.panel;
}

Panels build_panels(const Storage& A, int sum_bytes) { return Builder(A, sum_bytes).build(); }

}  // namespace rig::detail
