// Runs portable bodies: as OpenMP loops on the CPU, as kernels elsewhere.
//
// A body is a function in kernels/portable whose first parameter is an item number. The arguments that follow are
// converted to its parameter types, so an Array stands for its pointer.
#pragma once

#include <algorithm>
#include <atomic>
#include <cassert>
#include <tuple>

#include "graphblas/core/operator.hpp"
#include "graphblas/runtime/device.hpp"
#include "graphblas/runtime/parallel.hpp"

namespace rig::detail {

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

/// A grid for a driver, which strides over the items however many blocks it has.
inline Grid grid_over(const Device& device, Offset items, Offset blocks_per_multiprocessor = 1 << 16) {
  const Offset blocks = divide_up(items, Kernel{}.threads);
  return {std::min(blocks, device.multiprocessors() * blocks_per_multiprocessor), 0, 0, false};
}

template <auto kBody, class... Last>
void launch_body(Device& device, Kernel::Driver driver, Grid grid, Offset count, const Arguments<kBody>& arguments,
                 const Last&... last) {
  std::apply(
      [&](const auto&... each) {
        device.launch({kBodyName<kBody>, driver}, {}, grid,
                      std::initializer_list<const void*>{&count, static_cast<const void*>(&each)...,
                                                         static_cast<const void*>(&last)...});
      },
      arguments);
}

template <auto kBody>
auto call_body(Offset item, const Arguments<kBody>& arguments) {
  return std::apply([&](const auto&... each) { return kBody(item, each...); }, arguments);
}

template <auto kBody, class... Given>
void for_each(Device& device, Offset count, const Given&... given) {
  const Arguments<kBody> arguments(given...);
  if (device.runs_kernels()) {
    launch_body<kBody>(device, Kernel::Driver::for_each, grid_over(device, count), count, arguments);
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
  device.find_kernel({kBodyName<kBody>, Kernel::Driver::for_each}, {}, 1 + std::tuple_size_v<Arguments<kBody>>);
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
    launch_body<kBody>(device, Kernel::Driver::mark, grid_over(device, count + 1), count, arguments, bits.data());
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
    launch_body<kBody>(device, Kernel::Driver::tally, grid_over(device, count, 8), count, arguments, total.data());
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
  parallel_for(count, grain, [&](Offset begin, Offset end) { loop(op.host_state, args, begin, end, bits); });
}

/// The grain for items that each cost as much as `weight` simple ones.
inline Offset grain_for(const Device& device, Offset weight) {
  return divide_up(device.tuning().grain, std::max<Offset>(weight, 1) * kWordBits) * kWordBits;
}

/// One of the value kernels of kernels/portable/operate.hpp.
struct ValueBody {
  std::string_view name;
  Job job;
  Loop Loops::* loop;
};
constexpr ValueBody body_for(const operate::MapArgs& /*args*/) { return {"operate::map", Job::map, &Loops::map}; }
constexpr ValueBody body_for(const operate::CombineArgs& /*args*/) {
  return {"operate::combine", Job::combine, &Loops::combine};
}
constexpr ValueBody body_for(const operate::FoldArgs& /*args*/) { return {"operate::fold", Job::fold, &Loops::fold}; }

/// Runs the value kernel that takes these arguments.
template <class Args>
void for_each_value(Device& device, Offset count, const Operator& op, const Args& args) {
  const ValueBody body = body_for(args);
  assert(op.job == body.job);
  if (device.runs_kernels()) {
    device.launch({body.name, Kernel::Driver::for_each}, {op.type}, grid_over(device, count),
                  std::initializer_list<const void*>{&count, op.state, &args});
  } else {
    run_loop(device, op.loops.*body.loop, op, &args, count, device.tuning().grain);
  }
}

inline Array<Word> mark_values(Device& device, Offset count, const Operator& predicate, const operate::MapArgs& args) {
  Array<Word> bits = allocate_marks(device, count);
  if (device.runs_kernels()) {
    const Word* marks = bits;
    device.launch({"operate::test", Kernel::Driver::mark}, {predicate.type}, grid_over(device, count + 1),
                  std::initializer_list<const void*>{&count, predicate.state, &args, static_cast<const void*>(&marks)});
  } else {
    run_loop(device, predicate.loops.test, predicate, &args, count, device.tuning().grain, bits);
  }
  return bits;
}

/// Launches a kernel of kernels/cuda whose parameters are an operator and one struct.
template <class Args>
void launch(Device& device, const Kernel& kernel, const TypeList& types, Offset blocks, const Operator& op,
            const Args& args, int shared_bytes = 0) {
  device.launch(kernel, types, {blocks, 0, shared_bytes, false}, std::initializer_list<const void*>{op.state, &args});
}

/// Loads the kernel of a later `launch`, which then can fail only with the device.
inline void load_for_launch(Device& device, const Kernel& kernel, const TypeList& types) {
  device.find_kernel(kernel, types, 2);
}

}  // namespace rig::detail
