// mxm chooses among dot products under the mask, saxpy by rows, the wide method, SpMM and SDDMM. The two phases of
// saxpy are public too.
#include "graphblas/errors.hpp"
#include "graphblas/operations/dot.hpp"
#include "graphblas/operations/mxm_full.hpp"
#include "graphblas/operations/mxm_method.hpp"
#include "graphblas/operations/mxm_wide.hpp"
#include "graphblas/operations/operation.hpp"
#include "graphblas/operations/pull.hpp"
#include "graphblas/operations/saxpy.hpp"
#include "graphblas/storage/align.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "graphblas/storage/layout.hpp"

namespace rig::detail {
namespace {

/// How the right operand is held: as B, or as its transpose.
enum class Orientation : std::uint8_t { by_rows, by_columns };

Orientation held_as(Operand B) { return B.transposed ? Orientation::by_columns : Orientation::by_rows; }

struct ProductAxes {
  Axis inner;
  Axis columns;

  [[nodiscard]] Storage relabel_right(const Storage& right, Orientation orientation) const {
    return orientation == Orientation::by_rows ? relabel(right, inner, columns) : relabel(right, columns, inner);
  }
};

/// Puts the operands and the mask on common axes.
ProductAxes line_up(Storage& left, Storage& right, Orientation orientation, ResolvedMask& mask) {
  Device& device = *left.device;
  const bool by_rows = orientation == Orientation::by_rows;
  const Axis rows = common_axis(device, {&left.rows, mask.rows()});
  ProductAxes axes{.inner = common_axis(device, {&left.columns, by_rows ? &right.rows : &right.columns}),
                   .columns = common_axis(device, {by_rows ? &right.columns : &right.rows, mask.columns()})};
  left = relabel(left, rows, axes.inner);
  right = axes.relabel_right(right, orientation);
  mask.relabel(rows, axes.columns);
  return axes;
}

/// The operands of dot products, saxpy or the wide method. All have the same axes, so the choice among them and the
/// product share one lining up. That takes place at the first read, and moves the operation's mask too.
class Factors {
 public:
  Factors(Operation& operation, Operand A, Operand B, const Operator& semiring)
      : operation_(operation), B_(B), left_(operation.read(A, {.values = semiring.reads(0)})) {}

  Storage read_right(Orientation orientation, Needs needs) {
    Storage right = operation_.read(orientation == Orientation::by_rows ? B_ : flipped(B_), needs);
    if (axes_) return axes_->relabel_right(right, orientation);
    axes_ = line_up(left_, right, orientation, operation_.mask());
    return right;
  }

  [[nodiscard]] const Storage& left() const {
    assert(axes_);
    return left_;
  }

 private:
  Operation& operation_;
  Operand B_;
  Storage left_;
  std::optional<ProductAxes> axes_;
};

/// The methods add in different orders, so a repeatable choice must not rest on what happens to be cached, or to fit.
bool must_repeat(const Operation& operation, const Operator& semiring, const Descriptor& descriptor) {
  return operation.repeatable(descriptor) && semiring.order_matters;
}

bool has_transpose(Operand B, const Operator& semiring) {
  return B.object->contents() != nullptr && B.object->contents()->transpose_ready(semiring.reads(1));
}

/// Whether saxpy has more work than the wide method, and so have any dot products that the mask lists.
bool wide_is_quicker(Operation& operation, Factors& factors, Operand B, const Storage& stored, const Operator& semiring,
                     bool repeatable) {
  const ResolvedMask& mask = operation.mask();
  const bool saxpy_transposes = B.transposed && !mask.selects();
  const std::optional<Offset> least =
      wide_break_even({.rows = factors.left().rows.extent(),
                       .inner = factors.left().columns.extent(),
                       .columns = (B.transposed ? stored.rows : stored.columns).extent(),
                       .left_slots = factors.left().slots(),
                       .right_slots = stored.slots(),
                       .adds_transpose = !saxpy_transposes && (repeatable || !has_transpose(B, semiring)),
                       .sum_bytes = semiring.result->size},
                      operation.device().tuning());
  if (!least) return false;
  const auto has_enough_work = [&](bool saxpy) {
    if (!saxpy && !mask.selects()) return true;
    const Storage lines = factors.read_right(saxpy ? Orientation::by_rows : Orientation::by_columns, {.values = false});
    if (saxpy) return names_enough(factors.left(), lines, *least);
    return names_enough(*mask.structure, lines, *least) ||
           lists_slow_dot(*mask.structure, factors.left(), lines, *least);
  };
  // The method that reads B as it is held comes first, and may spare the transpose.
  if (!has_enough_work(/*saxpy=*/!B.transposed) || !has_enough_work(/*saxpy=*/B.transposed)) return false;
  operation.device().chose(Path::numeric_wide, "{} rows, and at least {} products for the other methods",
                           factors.left().rows.extent(), *least);
  return true;
}

/// Nothing where another method is to be used.
std::optional<Storage> try_wide(Operation& operation, Factors& factors, Shape shape, Operand B,
                                const Operator& semiring, const Descriptor& descriptor) {
  Device& device = operation.device();
  if (!device.runs_kernels() || !may_be_wide(shape, descriptor, device.tuning())) return std::nullopt;
  const bool repeatable = must_repeat(operation, semiring, descriptor);
  const Storage stored = factors.read_right(held_as(B), {.values = false});
  if (stored.dense()) return std::nullopt;
  try {
    const KeepCaches keep(!repeatable);
    if (!wide_is_quicker(operation, factors, B, stored, semiring, repeatable)) return std::nullopt;
    const Storage right = factors.read_right(Orientation::by_columns, {.values = semiring.reads(1)});
    return multiply_wide(factors.left(), right, operation.mask(), semiring);
  } catch (const OutOfMemory&) {
    if (repeatable) throw;
    device.chose(Path::by_rows, "there is no room for the wide method");
    return std::nullopt;
  }
}

MxmMethod dot_or_saxpy(Operation& operation, Factors& factors, Operand B, const Operator& semiring,
                       const Descriptor& descriptor) {
  const auto chosen = [&](MxmMethod method, const char* reason) {
    operation.device().chose(method == MxmMethod::dot ? Path::mxm_dot : Path::mxm_saxpy, "{}", reason);
    return method;
  };
  if (!operation.mask().selects()) return chosen(MxmMethod::saxpy, "no mask lists the dot products");
  if (descriptor.method != Method::automatic)
    return chosen(descriptor.method == Method::dot ? MxmMethod::dot : MxmMethod::saxpy, "the descriptor says so");

  const bool repeatable = must_repeat(operation, semiring, descriptor);
  const Storage stored = factors.read_right(held_as(B), {.values = false});
  std::optional<Storage> other;
  if (!repeatable && has_transpose(B, semiring))
    other = factors.read_right(B.transposed ? Orientation::by_rows : Orientation::by_columns, {.values = false});
  return cheaper_method({.mask = *operation.mask().structure,
                         .left = factors.left().bare(),
                         .right_rows = B.transposed ? other : stored,
                         .right_columns = B.transposed ? stored : other,
                         .stops_early = stops_early(semiring),
                         .repeatable = repeatable,
                         .workspace_limit = descriptor.workspace_limit});
}

Storage with_room(const Storage& structure, const Type& type) {
  const Storage sparse = to_sparse(structure);
  return sparse.with(allocate_values(*sparse.device, type, sparse.slots()));
}

Storage saxpy(const Storage& A, const Storage& B, ResolvedMask& mask, const Operator& semiring, std::size_t limit) {
  if (std::optional<Storage> product = multiply_tiny(A, B, mask, semiring, limit)) return std::move(*product);
  if (std::optional<Storage> product = multiply_by_regrouping(A, B, mask, semiring, limit)) return std::move(*product);
  const Frame frame = mask.selects() ? Frame{with_room(*mask.structure, *semiring.result), Slots::anywhere}
                                     : find_pattern(A, B, mask, semiring.result, limit);
  return fill_values(frame, A, B, semiring, limit);
}

/// The type that the write-back casts a result to: an accumulator takes it as it is.
const Type* cast_to(const Output& C) { return C.accumulator == nullptr ? &C.object->type() : nullptr; }

Storage read_planned(const Operation& operation, const char* name, Operand operand, bool with_values,
                     const Object& planned) {
  require_fit(operand.shape() == planned.shape(), name, operand.shape(), "the plan's", planned.shape());
  const Storage given = operation.read(operand, {.values = with_values});
  if (!line_up_slots(given, operation.read({&planned}, {.values = false})).same) {
    throw InvalidValue(fmt::format("mxm_numeric: {} has another structure than the plan was made for", name));
  }
  return given;
}

}  // namespace

void core::mxm(const Output& C, Operand A, Operand B, const Operator& semiring, const Descriptor& descriptor) {
  if (is_distributed(A)) return collective::mxm(C, A, B, semiring, descriptor);
  Operation operation("mxm", C, {A.object, B.object}, &semiring);
  const Shape shape = product_shape(A, B);
  operation.expect(shape);
  ResolvedMask& mask = operation.mask();
  std::optional<MxmMethod> method = method_for_full_operand(A, B, mask);
  std::optional<Factors> factors;
  if (!method) {
    factors.emplace(operation, A, B, semiring);
    if (std::optional<Storage> product = try_wide(operation, *factors, shape, B, semiring, descriptor)) {
      operation.write(std::move(*product), {.masked = true});
      return;
    }
    method = dot_or_saxpy(operation, *factors, B, semiring, descriptor);
  }

  switch (*method) {
    case MxmMethod::spmm: operation.write(multiply_by_spmm(operation, A, B, semiring, cast_to(C))); break;
    case MxmMethod::sddmm: operation.write(multiply_by_sddmm(operation, A, B, semiring), {.masked = true}); break;
    case MxmMethod::dot: {
      const Storage right = factors->read_right(Orientation::by_columns, {.values = semiring.reads(1)});
      operation.write(dot(to_sparse(*mask.structure), factors->left(), right, semiring), {.masked = true});
      break;
    }
    case MxmMethod::saxpy: {
      const Storage right = factors->read_right(Orientation::by_rows, {.values = semiring.reads(1)});
      operation.write(saxpy(to_sparse(factors->left()), to_sparse(right), mask, semiring, descriptor.workspace_limit),
                      {.masked = true});
      break;
    }
  }
}

void core::partial_sums_of_product(const Output& w, Operand A, Operand B, const Operator& semiring) {
  if (is_distributed(A)) return collective::partial_sums_of_product(w, A, B, semiring);
  Operation operation("reduce_product", w, {A.object, B.object}, &semiring);
  operation.expect(vector_shape(0), product_shape(A, B));
  ResolvedMask mask = std::exchange(operation.mask(), {});
  if (!mask.selects())
    throw InvalidValue("reduce_product: the mask must list the positions, so it cannot be absent or complemented");
  Storage left = operation.read(A, {.values = semiring.reads(0)});
  Storage right = operation.read(flipped(B), {.values = semiring.reads(1)});
  line_up(left, right, Orientation::by_columns, mask);
  const Storage sums = dot_summed(to_sparse(*mask.structure), left, right, semiring);
  w.object->install(vector_shape(sums.columns.size), A.object->context(),
                    transfer(sums, Device::of(A.object->context())));
}

void core::mxm_symbolic(const Output& C, Operand A, Operand B, const Descriptor& descriptor) {
  Operation operation("mxm_symbolic", C, {A.object, B.object});
  operation.expect(product_shape(A, B));
  Storage left = operation.read(A, {.values = false});
  Storage right = operation.read(B, {.values = false});
  line_up(left, right, Orientation::by_rows, operation.mask());
  const bool present = true;
  operation.write(find_pattern(to_sparse(left), to_sparse(right), operation.mask(), nullptr, descriptor.workspace_limit)
                      .result.with(iso_values(operation.device(), type_of<bool>, &present)));
}

void core::mxm_numeric(const Output& C, const Planned& plan, Operand A, Operand B, const Operator& semiring,
                       const Descriptor& descriptor) {
  Operation operation("mxm_numeric", C, {A.object, B.object, plan.result}, &semiring);
  operation.expect(product_shape(A, B));
  Storage left = read_planned(operation, "A", A, semiring.reads(0), *plan.left);
  Storage right = read_planned(operation, "B", B, semiring.reads(1), *plan.right);
  ResolvedMask planned{operation.read({plan.result}, {.values = false})};
  line_up(left, right, Orientation::by_rows, planned);
  operation.write(fill_values({with_room(*planned.structure, *semiring.result), Slots::exact}, to_sparse(left),
                              to_sparse(right), semiring, descriptor.workspace_limit));
}

}  // namespace rig::detail
