#include "graphblas/runtime/device.hpp"

#include <link.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "graphblas/runtime/launch.hpp"
#include "graphblas/runtime/staging.hpp"

namespace rig::detail {
namespace {

std::uint64_t modules_unloaded() {
  std::uint64_t count = 0;
  const auto read = [](dl_phdr_info* info, std::size_t /*bytes*/, void* out) {
    *static_cast<std::uint64_t*>(out) = info->dlpi_subs;
    return 1;  // Every module has the same count, so one is enough.
  };
  dl_iterate_phdr(read, &count);
  return count;
}

}  // namespace

Device::Device(std::unique_ptr<Backend> backend, const Context::Options& options, const Tuning& tuning)
    : memory_(std::make_shared<Memory>(std::move(backend), options.memory_limit)),
      tuning_(tuning),
      runner_(memory_->backend().kernel_runner()),
      repeatable_(options.repeatable) {}

void throw_not_distributed(const char* operation) {
  throw InvalidValue(fmt::format(
      "{} is not distributed, and gathers nothing; to(context) brings an object whole to one device", operation));
}

Device& Device::of(const Context& context, const char* operation) {
  if (is_distributed(context)) throw_not_distributed(operation);
  return beneath(context);
}

Context Device::make_context(std::unique_ptr<Backend> backend, const Context::Options& options, const Tuning& tuning) {
  return Context(std::make_shared<Device>(std::move(backend), options, tuning));
}

void Device::release_memory() {
  give_up_scratch();
  backend().release_idle();
}

bool Device::repays_staging(const void* on_host, std::size_t bytes) const {
  return runs_kernels() && std::cmp_greater_equal(bytes, tuning_.staged_copy_bytes) && backend().is_pageable(on_host);
}

void Device::upload_bytes(void* to, const void* from, std::size_t bytes) {
  if (!repays_staging(from, bytes)) {
    if (bytes > 0) backend().upload(to, from, bytes);
    return;
  }
  upload_staged(*this, static_cast<char*>(to), static_cast<Offset>(bytes), [&](char* items, Offset begin, Offset end) {
    std::memcpy(items, static_cast<const char*>(from) + begin, end - begin);
  });
}

void Device::download(void* to, const void* from, std::size_t bytes) {
  if (bytes == 0) return;
  if (!repays_staging(to, bytes)) {
    backend().download(to, from, bytes);
    count_read_back(bytes);
    return;
  }
  download_staged(*this, static_cast<const char*>(from), static_cast<Offset>(bytes),
                  [&](const char* items, Offset begin, Offset end) {
                    std::memcpy(static_cast<char*>(to) + begin, items, end - begin);
                  });
}

void Device::count_read_back(std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  ++counters_.read_backs;
  counters_.read_back_bytes += static_cast<std::int64_t>(bytes);
}

bool Device::scan_if_small(const Array<Offset>& items, const Word* words) {
  if (!runs_kernels() || items.size() > tuning_.small_scan) return false;
  constexpr Kernel<Offset*, Offset, const Word*> kSmallScan{"scan::small"};
  detail::launch(*this, kSmallScan, {}, {.blocks = 1, .threads = threads_for(items.size())}, items, items.size(),
                 words);
  return true;
}

void Device::scan(const Array<Offset>& items) {
  if (scan_if_small(items, nullptr)) return;
  const auto run = [&](void* scratch, std::size_t bytes) {
    return memory_->with_room([&] { return backend().scan(scratch, bytes, items, items.size()); });
  };
  const std::size_t bytes = run(nullptr, 0);
  run(allocate_items(1, bytes), bytes);
  count(&Counters::launches);
}

void Device::sort(Array<Key>& keys, Array<Offset>& payload, int begin_bit, int end_bit) {
  if (keys.size() < 2 || begin_bit >= end_bit) return;
  const auto spare_keys = allocate<Key>(keys.size());
  const auto spare_payload = payload == nullptr ? Array<Offset>{} : allocate<Offset>(keys.size());
  Halves<Key> key_halves{keys, spare_keys};
  Halves<Offset> payload_halves{payload, spare_payload};
  const auto run = [&](void* scratch, std::size_t bytes) {
    return memory_->with_room(
        [&] { return backend().sort(scratch, bytes, key_halves, payload_halves, keys.size(), begin_bit, end_bit); });
  };
  const std::size_t bytes = run(nullptr, 0);
  run(allocate_items(1, bytes), bytes);
  if (key_halves.current != keys) keys = spare_keys;
  if (payload_halves.current != payload) payload = spare_payload;
  count(&Counters::launches);
}

void* Device::find_kernel(const UntypedKernel& kernel, const TypeList& types) {
  const std::tuple key{types, kernel.name, kernel.threads, kernel.resident_blocks};
  const std::uint64_t unloads = modules_unloaded();
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = kernels_.find(key); found != kernels_.end()) {
      KnownKernel& known = found->second;
      if (known.checked_at != unloads && known.fingerprint == fingerprint(types)) known.checked_at = unloads;
      if (known.checked_at == unloads) return known.handle;
    }
  }
  // Compiling takes long, so it is done unlocked. Two threads may then load the same kernel, which is harmless.
  const KernelSource source = generate_source(kernel, types);
  const LoadedKernel loaded = memory_->with_room([&] { return runner_->load(source); });
  if (loaded.compiled) {
    count(&Counters::compilations);
    if (Trace::enabled()) Trace::note("compiled", kernel.name);
  }
  const std::scoped_lock lock(mutex_);
  kernels_[key] = {.handle = loaded.handle, .fingerprint = fingerprint(types), .checked_at = unloads};
  return loaded.handle;
}

std::size_t Device::loaded_kernels() const {
  const std::scoped_lock lock(mutex_);
  return kernels_.size();
}

void Device::launch(const UntypedKernel& kernel, const TypeList& types, Grid grid, const void* const* arguments) {
  if (grid.blocks == 0) return;
  grid.threads = grid.threads > 0 ? std::min(grid.threads, kernel.threads) : kernel.threads;
  runner_->launch(find_kernel(kernel, types), grid, {arguments, kernel.parameters.size()});
  count(&Counters::launches);
}

void Device::give_up_scratch() {
  const std::scoped_lock lock(mutex_);
  for (const auto& [type, scratch] : scratch_) scratch->give_up();
}

void Device::count(std::int64_t Counters::* counter, std::int64_t amount) {
  const std::scoped_lock lock(mutex_);
  counters_.*counter += amount;
}

void Device::count_path(std::string_view path) {
  const std::scoped_lock lock(mutex_);
  auto found = counters_.kernels.find(path);
  if (found == counters_.kernels.end()) found = counters_.kernels.emplace(path, 0).first;
  ++found->second;
}

Counters Device::counters() const {
  const std::scoped_lock lock(mutex_);
  Counters counters = counters_;
  counters.allocations = memory_->allocations();
  counters.bytes = memory_->bytes();
  counters.peak_bytes = memory_->peak_bytes();
  return counters;
}

}  // namespace rig::detail
