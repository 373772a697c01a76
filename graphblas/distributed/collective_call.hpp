// What every distributed operation does around its own work. It checks the whole objects' shapes, and gives the local
// operations a copy of the output's block to write to. That takes the output's place once all ranks have succeeded.
#pragma once

#include <optional>

#include "graphblas/distributed/routing.hpp"
#include "graphblas/operations/arguments.hpp"

namespace rig::detail {

class CollectiveCall {
 public:
  /// Calls body(call). Null operands are skipped; the first is distributed, or else the output is.
  template <class Body>
  static void run(const char* name, const Output& output, std::span<const Object* const> operands, const Operator* op,
                  const Body& body) {
    const Object* first = operands.empty() ? nullptr : operands.front();
    CollectiveCall call(name, output, (first != nullptr && is_distributed(*first) ? first : output.object)->context());
    call.cluster().together(name, [&] {
      call.begin(operands, op);
      body(call);
      call.finish();
    });
    call.commit();
  }
  template <class Body>
  static void run(const char* name, const Output& output, std::initializer_list<const Object*> operands,
                  const Operator* op, const Body& body) {
    run(name, output, std::span(operands.begin(), operands.size()), op, body);
  }

  CollectiveCall(const CollectiveCall&) = delete;
  CollectiveCall(CollectiveCall&&) = delete;
  CollectiveCall& operator=(const CollectiveCall&) = delete;
  CollectiveCall& operator=(CollectiveCall&&) = delete;
  ~CollectiveCall() = default;

  [[nodiscard]] const char* name() const { return name_; }
  [[nodiscard]] const Context& context() const { return context_; }
  [[nodiscard]] Cluster& cluster() const { return Cluster::of(context_); }
  [[nodiscard]] Device& device() const { return cluster().device(); }

  /// As Operation's, with the shapes of the whole objects.
  void expect(Shape result) { expect(result, result); }
  void expect(Shape result, Shape mask);
  /// The result has the positions of this share's entries, unless the output's rules change them.
  void keeps_structure_of(const Share& share);
  /// The result's block may still lie on this object's halo, which then need not be found again.
  void may_keep_halo_of(const Object& A) { halo_ = share_of(A)->halo; }

  /// This rank's block, never transposed. It lasts as long as the call.
  Operand read(Operand operand, bool with_values = true);
  Constant read(Constant constant);
  /// The same, compacted.
  Storage entries(Operand operand, bool with_values = true);
  /// Keeps a local object for as long.
  const Object& keep(Object object);

  /// For one local operation: the copy of the output's block, with the mask's block and the other rules.
  Output output() { return output(mask()); }
  /// The same with another mask, which is on the local context.
  Output output(const MaskOperand& mask);
  MaskOperand mask();
  /// Writes this rank's block of the result, as Operation does.
  void write(const Storage& block);

 private:
  CollectiveCall(const char* name, const Output& output, Context context)
      : name_(name), output_(output), context_(std::move(context)) {}
  void begin(std::span<const Object* const> operands, const Operator* op);
  void finish();
  void commit() noexcept;
  Object& staged();

  const char* name_;
  const Output& output_;
  Context context_;
  Shape shape_{};
  std::vector<std::shared_ptr<const void>> kept_;
  std::shared_ptr<Structure> structure_;
  std::shared_ptr<const Fetcher> halo_;
  std::shared_ptr<Share> result_;
};

/// While one lives, a positional operator sees true indices on blocks.
class Located {
 public:
  /// For an operator at each entry of a block that begins at this row, or index.
  Located(const Operator& op, Index first);
  /// For the terms of a product that writes to `output`. The indices of one side may be the keys of an axis.
  struct Side {
    Index first = 0;
    Array<Index> keys = {};
  };
  Located(const Operator& semiring, Device& device, const Output& output, const Side& row, const Side& inner,
          const Side& column);
  Located(const Located&) = delete;
  Located(Located&&) = delete;
  Located& operator=(const Located&) = delete;
  Located& operator=(Located&&) = delete;
  ~Located() { set({}); }

 private:
  void set(const Origin& origin) const;

  const Operator& op_;
  Array<Index> keys_;  // Where the operator runs.
};

}  // namespace rig::detail
