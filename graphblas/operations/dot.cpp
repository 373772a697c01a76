#include "graphblas/operations/dot.hpp"

#include <array>

#include "graphblas/operations/pull.hpp"
#include "graphblas/runtime/launch.hpp"

namespace rig::detail {
namespace {

struct BucketKernel {
  std::string_view path;
  Kernel kernel;
};

constexpr Kernel kClassify{"dot3::buckets::classify"};

/// In the order of Bucket. The empty one needs no kernel: its entries stay zombies.
constexpr std::array<BucketKernel, kBucketCount> kBuckets{{
    {"dot3.empty", {}},
    {"dot3.short", {"dot3::by_entry::short_pairs"}},
    {"dot3.lopsided", {"dot3::by_entry::lopsided_pairs"}},
    {"dot3.long", {"dot3::by_entry::long_pairs"}},
    {"dot3.staged", {.name = "dot3::staged::shared_rows", .threads = kStagedThreads}},
    {"dot3.dense_right", {"dot3::by_entry::dense_right"}},
    {"dot3.dense_left", {"dot3::by_entry::dense_left"}},
}};

std::array<Offset, kBucketCount> classify(Device& device, const DotArgs& args) {
  const auto counts = device.zeros<Offset>(kBucketCount);
  const Offset* on_device = counts;
  device.launch(kClassify, {}, grid_over(device, args.slots, 8),
                std::initializer_list<const void*>{&args, static_cast<const void*>(&on_device)});
  std::array<Offset, kBucketCount> sizes{};
  device.download(sizes.data(), counts, counts.bytes());
  return sizes;
}

void run_buckets(Device& device, DotArgs args, const Operator& ring, const TypeList& types) {
  const auto buckets = device.allocate<Bucket>(args.slots);
  args.buckets = buckets;
  const auto sizes = classify(device, args);
  for (std::size_t bucket = 0; bucket < sizes.size(); ++bucket) {
    if (sizes.at(bucket) == 0) continue;
    const auto& [path, kernel] = kBuckets.at(bucket);
    device.chose(path, "{} mask entries", sizes.at(bucket));
    if (static_cast<Bucket>(bucket) == Bucket::staged) {
      launch(device, kernel, types, divide_up(args.slots, kStagedEntries), ring, args, args.limits.staged_bytes());
    } else if (static_cast<Bucket>(bucket) != Bucket::empty) {
      launch(device, kernel, types, divide_up(args.slots, kernel.threads), ring, args);
    }
  }
}

/// Returns `alive`, as DotArgs describes it. It has room for a whole last block of the staged bucket.
Array<Word> run_dot(const Storage& mask, const Storage& A, const Storage& Bt, const Operator& ring,
                    const Values& values, bool summed) {
  Device& device = *mask.device;
  const Offset slots = mask.slots();
  auto alive = device.zeros<Word>(words_for(slots + (summed ? kStagedEntries : 0)));
  if (slots == 0) return alive;
  const auto walk = mask.walk();
  const DotArgs args{
      walk,  slots, {A.view(), A.values}, {Bt.view(), Bt.values}, values.bytes, alive, nullptr, device.tuning().buckets,
      summed};
  if (device.runs_kernels()) {
    run_buckets(device, args, ring, {ring.type, stored_type(ring, 0, A.values), stored_type(ring, 1, Bt.values)});
  } else {
    device.chose("dot3.cpu", "{} mask entries", slots);
    run_loop(device, ring.loops.dot, ring, &args, slots, dot_grain(A), summed ? allocate_marks(device, slots) : alive);
  }
  return alive;
}

}  // namespace

Offset dot_grain(const Storage& A) { return grain_for(*A.device, A.slots() / A.rows.extent()); }

Storage dot(const Storage& mask, const Storage& A, const Storage& Bt, const Operator& ring) {
  const Values values = allocate_values(*mask.device, *ring.result, mask.slots());
  if (mask.slots() == 0) return mask.with(values);
  return mask.with(values).with(make_presence(run_dot(mask, A, Bt, ring, values, false)));
}

Storage dot_summed(const Storage& mask, const Storage& A, const Storage& Bt, const Operator& ring) {
  Device& device = *mask.device;
  const Offset words = words_for(mask.slots() + kStagedEntries);
  const Values sums = allocate_values(device, *ring.result, words);
  const auto exists = run_dot(mask, A, Bt, ring, sums, true);
  return {&device, {1}, {words}, nullptr, make_presence(mark<bits::is_occupied>(device, words, exists)), sums};
}

}  // namespace rig::detail
