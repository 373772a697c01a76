#include "graphblas/c/arguments.hpp"

namespace rig::detail::c {
namespace {

/// SuiteSparse's ranges include their end, and are empty if their step is 0. A bound is clipped, so that it
/// is still outside every dimension and nothing overflows.
Slice range_of(const GrB_Index* bounds, GrB_Index form) {
  const auto read = [&](int k) { return static_cast<Index>(std::min(bounds[k], 2 * GrB_INDEX_MAX)); };
  const Index direction = form == GxB_BACKWARDS ? -1 : 1;
  const Index step = form == GxB_RANGE ? 1 : read(GxB_INC);
  if (step == 0 || (read(GxB_END) - read(GxB_BEGIN)) * direction < 0) return {0, 0, 1};
  return {read(GxB_BEGIN), read(GxB_END) + direction, step * direction};
}

}  // namespace

const Domain& Items::domain_for(const Domain& other, const char* what) const {
  if (code_ == TypeCode::user) {
    if (other.is_user()) return other;  // NOLINT(bugprone-return-const-ref-from-parameter): a handle holds it.
    fail(GrB_DOMAIN_MISMATCH, fmt::format("{}: a user's type cannot be cast to {}", what, other.label()));
  }
  const Domain& own = *builtin_domain(code_);
  require_cast(own, other, what);
  return own;
}

const Domain& ValueArgument::domain_for(const Domain& other, const char* what) const {
  if (!scalar_) {
    required(value_.data(), what);
    return value_.domain_for(other, what);
  }
  const Domain& own = *open(*scalar_).domain;
  require_cast(own, other, what);
  return own;
}

Constant ValueArgument::constant(const Domain& to, const char* what) const {
  return {domain_for(to, what).type, value_.data(), scalar_ ? &open(*scalar_).object : nullptr};
}

Bytes ValueArgument::in(const Domain& to, const char* what) const {
  const Domain& own = domain_for(to, what);
  if (!scalar_) return {to, own, value_.data()};
  Bytes value(own.type->size);
  if (!open(*scalar_).object.get(0, 0, value.data()))
    fail(GrB_EMPTY_OBJECT, fmt::format("{} is an empty scalar", what));
  return {to, own, value.data()};
}

Object ValueArgument::on_device(const Domain& to, const char* what) const {
  const Constant value = constant(to, what);
  if (empty()) fail(GrB_EMPTY_OBJECT, fmt::format("{} is an empty scalar", what));
  if (value.scalar != nullptr) return *value.scalar;
  Object scalar(*value.type, {Rank::scalar, 1, 1}, context());
  core::assign({&scalar}, {}, value);
  return scalar;
}

IndexList index_list(const GrB_Index* indices, GrB_Index count) {
  if (required(indices, "a list of indices") == GrB_ALL) return all;
  if (kDropIn && count >= GxB_BACKWARDS && count <= GxB_RANGE) return range_of(indices, count);
  return listed_indices(indices, count);
}

IndexList listed_indices(const GrB_Index* indices, GrB_Index count) {
  required(indices, "a list of indices");
  if (count > GrB_INDEX_MAX + 1) fail(GrB_INVALID_VALUE, fmt::format("a list cannot have {} indices", count));
  return std::span(reinterpret_cast<const Index*>(indices), count);
}

Index checked_index(GrB_Index index, Index size) {
  if (index < static_cast<GrB_Index>(size)) return static_cast<Index>(index);
  fail(GrB_INVALID_INDEX, fmt::format("index {} is outside a dimension of {}", index, size));
}

Settings settings_of(GrB_Descriptor descriptor) { return descriptor == nullptr ? Settings{} : open(descriptor); }

OutputArguments::OutputArguments(Container& C, const Container* mask, const Function* accum, Settings settings)
    : container_(C), accum_(accum), settings_(settings), output_{&C.object} {
  output_.replace = settings.replace;
  output_.mask = {mask == nullptr ? nullptr : &mask->object, !settings.structural, settings.complement};
  if (mask != nullptr && !settings.structural)
    require_cast(*mask->domain, *builtin_domain(TypeCode::boolean), "the mask");
  if (accum != nullptr) output_.accumulator = &static_cast<const Operator&>(accumulator_.emplace(Job::combine, *accum));
}

const Output& OutputArguments::taking(const Domain& result) const {
  const Domain& own = *container_.domain;
  require_cast(result, own, "the result");
  if (accum_ != nullptr) require_accumulation(*accum_, result, own);
  return output_;
}

}  // namespace rig::detail::c
