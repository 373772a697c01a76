#include "tests/faults/injector.hpp"

#include <doctest/doctest.h>

#include <optional>
#include <set>
#include <stdexcept>
#include <tuple>
#include <unordered_map>

#include "graphblas/errors.hpp"
#include "graphblas/runtime/device.hpp"
#include "tests/faults/host_allocations.hpp"
#include "tests/support/backend.hpp"
#include "tests/support/invariants.hpp"

namespace rig::test {
namespace {

using detail::Device;
using detail::Halves;
using detail::Key;
using detail::Offset;

/// Passes everything on to a back end of the kind under test, except while it is armed.
class FaultyBackend final : public detail::Backend, public detail::KernelRunner {
 public:
  /// The fault strikes after this many allocations. Each kernel is instead refused the first time that it is asked for.
  void arm(Fault fault, std::int64_t spared) {
    fault_ = fault;
    spared_ = spared;
    capacity_.reset();
    struck_ = false;
    if (fault == Fault::host) host_allocations_left() = spared;
  }

  /// Returns whether the fault struck.
  bool disarm() {
    const bool spent = std::exchange(host_allocations_left(), kNoHostFault) == kNoHostFault;
    return std::exchange(fault_, std::nullopt) == Fault::host ? spent : struck_;
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  void* allocate(std::size_t bytes) override {
    if ((fault_ == Fault::full || fault_ == Fault::tight) && spared_-- == 0) {
      capacity_ = fault_ == Fault::full ? 0 : bytes_;
      struck_ = true;
    }
    if (fault_ && capacity_ && bytes_ + bytes > *capacity_) return nullptr;
    const Unarmed unarmed;
    void* memory = inner_.allocate(bytes);
    if (memory != nullptr) bytes_ += sizes_[memory] = bytes;
    return memory;
  }

  void release(void* memory) noexcept override {
    bytes_ -= sizes_.extract(memory).mapped();
    inner_.release(memory);
  }

  detail::LoadedKernel load(const detail::KernelSource& source) override {
    const Unarmed unarmed;
    if (fault_ == Fault::kernel && refused_.insert(source.text).second) {
      struck_ = true;
      throw std::bad_alloc();
    }
    return runner_->load(source);
  }

  void launch(void* kernel, const detail::Grid& grid, std::span<const void* const> arguments) override {
    const Unarmed unarmed;
    runner_->launch(kernel, grid, arguments);
  }

  [[nodiscard]] std::string name() const override { return inner_.name(); }
  [[nodiscard]] KernelRunner* kernel_runner() override { return runner_ == nullptr ? nullptr : this; }
  [[nodiscard]] int multiprocessors() const override { return runner_->multiprocessors(); }
  [[nodiscard]] int shared_bytes() const override { return runner_->shared_bytes(); }
  [[nodiscard]] bool reaches(const void* memory) const override { return inner_.reaches(memory); }
  void upload(void* to, const void* from, std::size_t bytes) override { inner_.upload(to, from, bytes); }
  void download(void* to, const void* from, std::size_t bytes) override { inner_.download(to, from, bytes); }
  void copy(void* to, const void* from, std::size_t bytes) override { inner_.copy(to, from, bytes); }
  void zero(void* memory, std::size_t bytes) override { inner_.zero(memory, bytes); }
  void release_idle() override { inner_.release_idle(); }
  void synchronize() override { inner_.synchronize(); }
  std::size_t scan(void* scratch, std::size_t scratch_bytes, Offset* items, Offset count) override {
    return inner_.scan(scratch, scratch_bytes, items, count);
  }
  std::size_t sort(void* scratch, std::size_t scratch_bytes, Halves<Key>& keys, Halves<Offset>& payload, Offset count,
                   int begin_bit, int end_bit) override {
    return inner_.sort(scratch, scratch_bytes, keys, payload, count, begin_bit, end_bit);
  }

 private:
  /// Keeps the host's fault away from the test's own allocations, and the emulator's.
  class Unarmed {
   public:
    Unarmed() = default;
    Unarmed(const Unarmed&) = delete;
    Unarmed& operator=(const Unarmed&) = delete;
    ~Unarmed() { host_allocations_left() = left_; }

   private:
    std::int64_t left_ = std::exchange(host_allocations_left(), kNoHostFault);
  };

  Context owner_ = make_context();
  Backend& inner_ = Device::of(owner_).backend();
  KernelRunner* runner_ = inner_.kernel_runner();
  std::unordered_map<void*, std::size_t> sizes_;
  std::size_t bytes_ = 0;

  std::optional<Fault> fault_;
  std::int64_t spared_ = 0;
  std::optional<std::size_t> capacity_;
  std::set<std::string> refused_;
  bool struck_ = false;
};

std::string differences(const std::vector<Table>& actual, const std::vector<Table>& expected) {
  for (std::size_t k = 0; k < expected.size(); ++k) {
    const std::string found = test::differences(actual.at(k), expected[k]);
    if (!found.empty()) return "in object " + std::to_string(k) + ", " + found;
  }
  return "";
}

struct Outcome {
  bool threw;
  bool struck;
};

Outcome call_with_fault(FaultyBackend& backend, Fault fault, std::int64_t spared, const Trial& trial) {
  const bool on_device = fault == Fault::full || fault == Fault::tight;
  backend.arm(fault, spared);
  try {
    trial.call();
    return {false, backend.disarm()};
  } catch (const OutOfMemory&) {
    if (!backend.disarm()) throw;
  } catch (const std::bad_alloc&) {
    if (!backend.disarm() || on_device) throw;
  } catch (...) {
    backend.disarm();
    throw;
  }
  return {true, true};
}

const char* name_of(Fault fault) {
  constexpr std::array kNames{"full", "tight", "host", "kernel"};
  return kNames.at(static_cast<std::size_t>(fault));
}

}  // namespace

std::vector<Fault> faults() {
  if (backend() == BackendKind::cpu) return {Fault::full, Fault::tight, Fault::host};
  return {Fault::full, Fault::tight, Fault::host, Fault::kernel};
}

Table checked_table(const detail::Object& object) {
  const std::string invariant = broken_invariant(object);
  if (!invariant.empty()) throw std::logic_error("it is not so that " + invariant);
  return read_table(detail::Object(object));
}

int fail_in_turn(const Context& model, Fault fault, const std::function<Trial(const Context&)>& prepare) {
  const std::vector<Table> before = prepare(model).entries();
  const std::vector<Table> after = [&] {
    const Trial trial = prepare(model);
    trial.call();
    return trial.entries();
  }();

  const Context context = Device::make_context(std::make_unique<FaultyBackend>(), {}, Device::of(model).tuning());
  auto& backend = dynamic_cast<FaultyBackend&>(Device::of(context).backend());
  // With the kernels loaded, every call makes the same allocations on the host.
  if (fault == Fault::host) prepare(context).call();
  int failures = 0;
  bool struck = true;
  for (std::int64_t spared = 0; struck; ++spared) {
    INFO("fault \"", std::string(name_of(fault)), "\" at point ", spared);
    {
      const Trial trial = prepare(context);
      const Outcome outcome = call_with_fault(backend, fault, spared, trial);
      struck = outcome.struck;
      failures += outcome.threw ? 1 : 0;
      REQUIRE(differences(trial.entries(), outcome.threw ? before : after) == "");
      // Calling again would load the kernels that are yet to be refused.
      if (outcome.threw && fault != Fault::kernel) {
        trial.call();
        REQUIRE(differences(trial.entries(), after) == "");
      }
    }
    Device::of(context).give_up_scratch();  // It is all that a context keeps for itself.
    REQUIRE(backend.bytes() == 0);
    REQUIRE(context.counters().bytes == 0);
  }
  return failures;
}

}  // namespace rig::test
