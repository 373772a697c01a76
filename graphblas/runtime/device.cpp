#include "graphblas/runtime/device.hpp"

#include <algorithm>
#include <utility>

namespace rig::detail {

Device::Device(std::unique_ptr<Backend> backend, const Context::Options& options, const Tuning& tuning)
    : memory_(std::make_shared<Memory>(std::move(backend), options.memory_limit)),
      tuning_(tuning),
      multiprocessors_(memory_->backend().multiprocessors()),
      repeatable_(options.repeatable) {}

Context Device::make_context(std::unique_ptr<Backend> backend, const Context::Options& options, const Tuning& tuning) {
  return Context(std::make_shared<Device>(std::move(backend), options, tuning));
}

void Device::release_memory() {
  std::ignore = borrow_workspace();
  backend().release_idle();
}

void Device::download(void* to, const void* from, std::size_t bytes) {
  if (bytes == 0) return;
  backend().download(to, from, bytes);
  const std::scoped_lock lock(mutex_);
  ++counters_.read_backs;
  counters_.read_back_bytes += static_cast<std::int64_t>(bytes);
}

bool Device::scan_if_small(const Array<Offset>& items, const Word* words) {
  if (!runs_kernels() || items.size() > tuning_.small_scan) return false;
  const Offset* first = items;
  const Offset size = items.size();
  launch({"scan::small"}, {}, {1, 0, 0, false},
         std::initializer_list<const void*>{static_cast<const void*>(&first), &size, static_cast<const void*>(&words)});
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

void* Device::find_kernel(const Kernel& kernel, const TypeList& types, std::size_t arguments) {
  const std::tuple key{kernel.name.data(), kernel.threads, kernel.resident_blocks, types, fingerprint(types)};
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = kernels_.find(key); found != kernels_.end()) return found->second;
  }
  // Compiling takes long, so it is done unlocked. Two threads may then load the same kernel, which is harmless.
  const KernelSource source = generate_source(kernel, types, arguments);
  const LoadedKernel loaded = memory_->with_room([&] { return backend().load(source); });
  if (loaded.compiled) {
    count(&Counters::compilations);
    if (Trace::enabled()) Trace::note("compiled", kernel.name);
  }
  const std::scoped_lock lock(mutex_);
  return kernels_.emplace(key, loaded.handle).first->second;
}

void Device::launch(const Kernel& kernel, const TypeList& types, Grid grid, std::span<const void* const> arguments) {
  if (grid.blocks == 0) return;
  grid.threads = kernel.threads;
  backend().launch(find_kernel(kernel, types, arguments.size()), grid, arguments);
  count(&Counters::launches);
}

PushWorkspace Device::borrow_workspace() {
  const std::scoped_lock lock(mutex_);
  const auto held = workspace_.take();
  return held ? std::move(*held) : PushWorkspace{};
}

void Device::return_workspace(PushWorkspace workspace) {
  const std::scoped_lock lock(mutex_);
  workspace_.set(caches(), std::move(workspace));
}

const Offset* Device::lasting_zeros(Offset count) {
  const std::scoped_lock lock(mutex_);
  if (zeros_.empty() || zeros_.back().size() < count) {
    zeros_.push_back(zeros<Offset>(std::max(count, zeros_.empty() ? 0 : 2 * zeros_.back().size())));
  }
  return zeros_.back();
}

void Device::count(std::int64_t Counters::* counter) {
  const std::scoped_lock lock(mutex_);
  ++(counters_.*counter);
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
