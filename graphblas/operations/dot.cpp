#include "graphblas/operations/dot.hpp"

#include <array>

#include "graphblas/operations/pull.hpp"
#include "graphblas/runtime/launch.hpp"

namespace rig::detail {
namespace {

struct BucketKernel {
  Path path;
  Kernel<Operator, DotArgs> kernel;
};

constexpr Kernel<DotArgs, Offset*> kClassify{"dot3::buckets::classify"};

/// In the order of Bucket. The empty one needs no kernel: its entries stay zombies.
constexpr std::array<BucketKernel, kBucketCount> kBuckets{{
    {Path::dot3_empty, {}},
    {Path::dot3_short, {"dot3::by_entry::short_pairs"}},
    {Path::dot3_lopsided, {"dot3::by_entry::lopsided_pairs"}},
    {Path::dot3_long, {"dot3::by_entry::long_pairs"}},
    {Path::dot3_staged, {.name = "dot3::staged::shared_rows", .threads = kStagedThreads}},
    {Path::dot3_dense_right, {"dot3::by_entry::dense_right"}},
    {Path::dot3_dense_left, {"dot3::by_entry::dense_left"}},
}};

std::array<Offset, kBucketCount> classify(Device& device, const DotArgs& args) {
  const auto counts = device.zeros<Offset>(kBucketCount);
  launch(device, kClassify, {}, grid_over(device, args.slots, 8), args, counts);
  std::array<Offset, kBucketCount> sizes{};
  device.download(sizes.data(), counts, counts.bytes());
  return sizes;
}

void run_buckets(Device& device, DotArgs args, const Operator& semiring, const TypeList& types) {
  const auto buckets = device.allocate<Bucket>(args.slots);
  args.buckets = buckets;
  const auto sizes = classify(device, args);
  for (std::size_t bucket = 0; bucket < sizes.size(); ++bucket) {
    if (sizes.at(bucket) == 0) continue;
    const auto& [path, kernel] = kBuckets.at(bucket);
    device.chose(path, "{} mask entries", sizes.at(bucket));
    if (static_cast<Bucket>(bucket) == Bucket::staged) {
      launch(device, kernel, types,
             {.blocks = divide_up(args.slots, kStagedEntries), .shared_bytes = args.limits.staged_bytes()}, semiring,
             args);
    } else if (static_cast<Bucket>(bucket) != Bucket::empty) {
      launch(device, kernel, types, {divide_up(args.slots, kernel.threads)}, semiring, args);
    }
  }
}

/// Returns `alive`, as DotArgs describes it. It has room for a whole last block of the staged bucket.
Array<Word> run_dot(const Storage& mask, const Storage& A, const Storage& Bt, const Operator& semiring,
                    const Values& values, bool summed) {
  Device& device = *mask.device;
  const Offset slots = mask.slots();
  auto alive = device.zeros<Word>(words_for(slots + (summed ? kStagedEntries : 0)));
  if (slots == 0) return alive;
  const auto walk = mask.walk();
  const DotArgs args{.mask = walk,
                     .slots = slots,
                     .left = {A.view(), A.values},
                     .right = {Bt.view(), Bt.values},
                     .values = values.bytes,
                     .alive = alive,
                     .limits = device.tuning().buckets,
                     .summed = summed};
  if (device.runs_kernels()) {
    run_buckets(device, args, semiring,
                {semiring.type, stored_type(semiring, 0, A.values), stored_type(semiring, 1, Bt.values)});
  } else {
    device.chose(Path::dot3_cpu, "{} mask entries", slots);
    run_loop(device, semiring.loops.dot, semiring, &args, slots, dot_grain(A),
             summed ? allocate_marks(device, slots) : alive);
  }
  return alive;
}

}  // namespace

Offset dot_grain(const Storage& A) { return grain_for(*A.device, A.slots() / A.rows.extent()); }

Storage dot(const Storage& mask, const Storage& A, const Storage& Bt, const Operator& semiring) {
  const Values values = allocate_values(*mask.device, *semiring.result, mask.slots());
  if (mask.slots() == 0) return mask.with(values);
  return mask.with(values).with(make_presence(run_dot(mask, A, Bt, semiring, values, /*summed=*/false)));
}

Storage dot_summed(const Storage& mask, const Storage& A, const Storage& Bt, const Operator& semiring) {
  Device& device = *mask.device;
  const Offset words = words_for(mask.slots() + kStagedEntries);
  const Values sums = allocate_values(device, *semiring.result, words);
  const auto exists = run_dot(mask, A, Bt, semiring, sums, /*summed=*/true);
  return dense_vector(device, {words}, sums, make_presence(mark<bits::is_occupied>(device, words, exists)));
}

}  // namespace rig::detail
