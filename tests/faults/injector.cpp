#include "tests/faults/injector.hpp"

#include <doctest/doctest.h>

#include <map>
#include <optional>
#include <set>
#include <stdexcept>
#include <tuple>
#include <unordered_map>

#include "graphblas/distributed/cluster.hpp"
#include "graphblas/errors.hpp"
#include "graphblas/runtime/device.hpp"
#include "tests/faults/host_allocations.hpp"
#include "tests/support/backend.hpp"
#include "tests/support/invariants.hpp"
#include "tests/support/ranks.hpp"

namespace rig::test {
namespace {

using detail::Device;
using detail::Halves;
using detail::Key;
using detail::Offset;

bool strikes_kernels(Fault fault) { return fault == Fault::kernel || fault == Fault::compiler; }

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
    if (fault_ && strikes_kernels(*fault_) && refused_.insert(source.text).second) {
      struck_ = true;
      if (fault_ == Fault::compiler) throw CompileError("the test refuses " + source.entry);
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
  std::string message;  // Of what it threw, if anything.
  bool struck;
};

/// Any other exception than the fault's passes through. Only the victim is armed.
Outcome call_with_fault(FaultyBackend& backend, Fault fault, std::int64_t spared, bool is_victim, const Trial& trial) {
  if (is_victim) backend.arm(fault, spared);
  try {
    trial.call();
    return {"", backend.disarm()};
  } catch (const std::exception& error) {
    const bool struck = backend.disarm();
    const bool on_host = fault == Fault::host || fault == Fault::kernel;
    const bool fits = fault == Fault::compiler
                          ? dynamic_cast<const CompileError*>(&error) != nullptr
                          : dynamic_cast<const OutOfMemory*>(&error) != nullptr ||
                                (on_host && dynamic_cast<const std::bad_alloc*>(&error) != nullptr);
    if (!fits || struck != is_victim) throw;
    return {error.what(), struck};
  } catch (...) {
    backend.disarm();
    throw;
  }
}

bool holds_on_any_rank(const Context& context, bool holds) {
  if (!detail::is_distributed(context)) return holds;
  detail::Cluster& cluster = detail::Cluster::of(context);
  cluster.together("the test", [&] { holds = !cluster.all(!holds); });
  return holds;
}

const char* name_of(Fault fault) {
  constexpr std::array kNames{"full", "tight", "host", "kernel", "compiler"};
  return kNames.at(static_cast<std::size_t>(fault));
}

/// A trial, and what it must leave if it fails and if it does not.
class Ordeal {
 public:
  Ordeal(const Context& model, Fault fault, const std::function<Trial(const Context&)>& prepare)
      : tuning_(Device::of(model).tuning()), fault_(fault), prepare_(prepare), before_(prepare(model).entries()) {
    const Trial trial = prepare(model);
    trial.call();
    after_ = trial.entries();
  }

  [[nodiscard]] Context make_device() const {
    return Device::make_context(std::make_unique<FaultyBackend>(), {}, tuning_);
  }

  /// On a context from make_device, or a rank above one. Returns the messages of what was thrown, by the point.
  [[nodiscard]] std::map<std::int64_t, std::string> run(const Context& context, bool is_victim) const {
    Device& device = Device::beneath(context);
    auto& backend = dynamic_cast<FaultyBackend&>(device.backend());
    // With the kernels loaded, every call makes the same allocations on the host.
    if (fault_ == Fault::host) prepare_(context).call();
    std::map<std::int64_t, std::string> messages;
    bool struck = true;
    for (std::int64_t spared = 0; struck; ++spared) {
      INFO("fault \"", std::string(name_of(fault_)), "\" at point ", spared);
      {
        const Trial trial = prepare_(context);
        const Outcome outcome = call_with_fault(backend, fault_, spared, is_victim, trial);
        const bool threw = !outcome.message.empty();
        struck = holds_on_any_rank(context, outcome.struck);
        if (threw) messages[spared] = outcome.message;
        REQUIRE(differences(trial.entries(), threw ? before_ : after_) == "");
        // Calling again would load the kernels that are yet to be refused.
        if (threw && !strikes_kernels(fault_)) {
          trial.call();
          REQUIRE(differences(trial.entries(), after_) == "");
        }
      }
      device.give_up_scratch();  // It is all that a context keeps for itself.
      REQUIRE(backend.bytes() == 0);
      REQUIRE(context.counters().bytes == 0);
    }
    return messages;
  }

 private:
  detail::Tuning tuning_;
  Fault fault_;
  const std::function<Trial(const Context&)>& prepare_;
  std::vector<Table> before_;
  std::vector<Table> after_;
};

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
  const Ordeal ordeal(model, fault, prepare);
  return static_cast<int>(ordeal.run(ordeal.make_device(), /*is_victim=*/true).size());
}

int fail_on_one_rank(const Context& model, Fault fault, std::uint64_t turn,
                     const std::function<Trial(const Context&)>& prepare) {
  // Many ranks take long, and one has no other to tell.
  constexpr std::array kCounts{2, 3, 2, 1, 3, 2, 7};
  const int ranks = kCounts.at(turn % kCounts.size());
  const auto victim = static_cast<int>(turn / kCounts.size() % ranks);
  INFO("the victim is rank ", victim, " of ", ranks);
  const Ordeal ordeal(model, fault, prepare);
  std::vector<Context> devices;
  while (std::ssize(devices) < ranks) devices.push_back(ordeal.make_device());
  std::vector<std::map<std::int64_t, std::string>> messages(ranks);
  on_ranks(devices,
           [&](const Context& cluster) { messages[cluster.rank()] = ordeal.run(cluster, cluster.rank() == victim); });
  REQUIRE(std::ranges::count(messages, messages[victim]) == ranks);
  const std::string origin = "(on rank " + std::to_string(victim) + ")";
  for (const auto& [point, message] : messages[victim]) REQUIRE((ranks == 1 || message.ends_with(origin)));
  return static_cast<int>(messages[victim].size());
}

}  // namespace rig::test
