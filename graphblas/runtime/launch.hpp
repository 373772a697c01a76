// Launches kernels, and runs portable bodies: as OpenMP loops on the CPU, as kernels elsewhere.
//
// A body is a function in kernels/portable whose first parameter is an item number. The arguments that follow are
// converted to its parameter types, so an Array stands for its pointer.
#pragma once

#include <algorithm>
#include <atomic>
#include <cassert>
#include <tuple>

#include "graphblas/core/interrupts.hpp"
#include "graphblas/core/operator.hpp"
#include "graphblas/runtime/device.hpp"
#include "graphblas/runtime/parallel.hpp"

namespace rig::detail {

template <class T>
const void* address_of_argument(const T& argument) {
  return static_cast<const void*>(&argument);
}
inline const void* address_of_argument(const Operator& op) { return op.state; }

/// Compiles the kernel for `types` on first use. The arguments are converted to the parameters that it declares.
template <class... Parameters>
void launch(Device& device, const Kernel<Parameters...>& kernel, const TypeList& types, Grid grid,
            const std::type_identity_t<Parameters>&... arguments) {
  const std::array<const void*, sizeof...(Parameters)> addresses{address_of_argument(arguments)...};
  device.launch(kernel, types, grid, addresses.data());
}

/// Loads the kernel of a later `launch`, which then can fail only with the device.
inline void load_for_launch(Device& device, const UntypedKernel& kernel, const TypeList& types) {
  device.find_kernel(kernel, types);
}

/// "unit::name", as the compiler spells the function.
template <auto kBody>
constexpr std::string_view name_of_body() {
  std::string_view name = static_cast<const char*>(__PRETTY_FUNCTION__);
  name.remove_prefix(name.find("kBody = ") + std::string_view("kBody = ").size());
  name = name.substr(0, name.find_first_of(";]"));
  return name.substr(name.find_last_of(":&", name.rfind("::") - 1) + 1);
}

template <auto kBody>
inline constexpr std::string_view kBodyName = name_of_body<kBody>();

template <class Result, class... Parameters>
std::tuple<std::remove_cvref_t<Parameters>...> parameters_after_item(Result (*body)(Offset, Parameters...));

template <auto kBody>
using Arguments = decltype(parameters_after_item(kBody));

/// The whole warps that give each item a thread, up to a block. Tiny launches then take the emulator far less time.
inline int threads_for(Offset items) {
  return static_cast<int>(divide_up(std::min<Offset>(items, kDefaultThreads), kWordBits) * kWordBits);
}

/// A grid for a driver, which strides over the items however many blocks it has.
inline Grid grid_over(const Device& device, Offset items, Offset blocks_per_multiprocessor = 1 << 16) {
  const Offset blocks = divide_up(items, kDefaultThreads);
  return {.blocks = std::min(blocks, device.multiprocessors() * blocks_per_multiprocessor),
          .threads = threads_for(items)};
}

/// `Last` is where the driver puts the results, if there are any.
template <auto kBody, class... Last, class Result, class... Parameters>
constexpr auto body_kernel(Driver driver, Result (* /*body*/)(Offset, Parameters...)) {
  return Kernel<Offset, std::remove_cvref_t<Parameters>..., Last...>{kBodyName<kBody>, driver};
}

/// Every body that the library can launch is built with it.
template <auto kBody, Driver kDriver, class... Last>
inline const bool body_is_enlisted = enlist<UntypedKernel>(body_kernel<kBody, Last...>(kDriver, kBody));

template <auto kBody, Driver kDriver, class... Last>
void launch_body(Device& device, Grid grid, Offset count, const Arguments<kBody>& arguments, const Last&... last) {
  static_cast<void>(&body_is_enlisted<kBody, kDriver, Last...>);
  const auto kernel = body_kernel<kBody, Last...>(kDriver, kBody);
  std::apply([&](const auto&... each) { launch(device, kernel, {}, grid, count, each..., last...); }, arguments);
}

template <auto kBody>
auto call_body(Offset item, const Arguments<kBody>& arguments) {
  return std::apply([&](const auto&... each) { return kBody(item, each...); }, arguments);
}

template <auto kBody, class... Given>
void for_each(Device& device, Offset count, const Given&... given) {
  const Arguments<kBody> arguments(given...);
  if (device.runs_kernels()) {
    launch_body<kBody, Driver::for_each>(device, grid_over(device, count), count, arguments);
    return;
  }
  device.count(&Counters::launches);
  parallel_for(count, device.tuning().grain, [&](Offset begin, Offset end) {
    const Arguments<kBody> local = arguments;
    for (Offset item = begin; item < end; ++item) call_body<kBody>(item, local);
  });
}

/// Loads the kernel of a later for_each, which then can fail only with the device.
template <auto kBody>
void load_for_each(Device& device) {
  if (!device.runs_kernels()) return;
  load_for_launch(device, body_kernel<kBody>(Driver::for_each, kBody), {});
}

/// Room for one bit an item. On the CPU the last word, which no item may fall into, is cleared.
inline Array<Word> allocate_marks(Device& device, Offset count) {
  auto bits = device.allocate<Word>(words_for(count));
  if (!device.runs_kernels()) bits[word_of(count)] = 0;
  return bits;
}

/// The set of items for which the body returns true.
template <auto kBody, class... Given>
Array<Word> mark(Device& device, Offset count, const Given&... given) {
  const Arguments<kBody> arguments(given...);
  Array<Word> bits = allocate_marks(device, count);
  if (device.runs_kernels()) {
    launch_body<kBody, Driver::mark>(device, grid_over(device, count + 1), count, arguments, bits.data());
    return bits;
  }
  device.count(&Counters::launches);
  parallel_for(count, device.tuning().grain, [&](Offset begin, Offset end) {
    const Arguments<kBody> local = arguments;
    mark_range(begin, end, bits, [&](Offset item) { return call_body<kBody>(item, local); });
  });
  return bits;
}

/// The sum of what the body returns. It waits for the device.
template <auto kBody, class... Given>
Offset tally(Device& device, Offset count, const Given&... given) {
  if (count == 0) return 0;
  const Arguments<kBody> arguments(given...);
  const auto total = device.zeros<Offset>(1);
  if (device.runs_kernels()) {
    launch_body<kBody, Driver::tally>(device, grid_over(device, count, 8), count, arguments, total.data());
  } else {
    device.count(&Counters::launches);
    parallel_for(count, device.tuning().grain, [&](Offset begin, Offset end) {
      Offset sum = 0;
      for (Offset item = begin; item < end; ++item) sum += call_body<kBody>(item, arguments);
      std::atomic_ref<Offset>(*total) += sum;
    });
  }
  return device.read(total.data());
}

/// Runs one of an operator's CPU loops over `count` items, `grain` of which are worth a thread.
inline void run_loop(Device& device, Loop loop, const Operator& op, const void* args, Offset count, Offset grain,
                     Word* bits = nullptr) {
  assert(loop != nullptr && "the operator was described for another job");
  device.count(&Counters::launches);
  parallel_for(count, grain, [&](Offset begin, Offset end) {
    if (op.job == Job::mxm) Interruptible::poll();  // Its loops are the long ones, and write to no object.
    loop(op.host_state, args, begin, end, bits);
  });
}

/// The grain for items that each cost as much as `weight` simple ones.
inline Offset grain_for(const Device& device, Offset weight) {
  return divide_up(device.tuning().grain, std::max<Offset>(weight, 1) * kWordBits) * kWordBits;
}

/// One of the value kernels of kernels/portable/operate.hpp.
template <class Args>
struct ValueBody {
  Kernel<Offset, Operator, Args> kernel;
  Job job;
  Loop Loops::* loop;
};
constexpr ValueBody<operate::MapArgs> body_for(const operate::MapArgs& /*args*/) {
  return {{"operate::map", Driver::for_each}, Job::map, &Loops::map};
}
constexpr ValueBody<operate::CombineArgs> body_for(const operate::CombineArgs& /*args*/) {
  return {{"operate::combine", Driver::for_each}, Job::combine, &Loops::combine};
}
constexpr ValueBody<operate::FoldArgs> body_for(const operate::FoldArgs& /*args*/) {
  return {{"operate::fold", Driver::for_each}, Job::fold, &Loops::fold};
}

/// Runs the value kernel that takes these arguments.
template <class Args>
void for_each_value(Device& device, Offset count, const Operator& op, const Args& args) {
  const ValueBody<Args> body = body_for(args);
  assert(op.job == body.job);
  if (device.runs_kernels()) launch(device, body.kernel, {op.type}, grid_over(device, count), count, op, args);
  else run_loop(device, op.loops.*body.loop, op, &args, count, device.tuning().grain);
}

inline Array<Word> mark_values(Device& device, Offset count, const Operator& predicate, const operate::MapArgs& args) {
  Array<Word> bits = allocate_marks(device, count);
  if (device.runs_kernels()) {
    constexpr Kernel<Offset, Operator, operate::MapArgs, Word*> kTest{"operate::test", Driver::mark};
    launch(device, kTest, {predicate.type}, grid_over(device, count + 1), count, predicate, args, bits);
  } else {
    run_loop(device, predicate.loops.test, predicate, &args, count, device.tuning().grain, bits);
  }
  return bits;
}

}  // namespace rig::detail
