// What core:: functions and Object hand over to, for objects on a distributed context. All ranks call these together.
// Operations that are not here refuse such objects.
#pragma once

#include "graphblas/core/operations.hpp"

namespace rig::detail {

inline bool is_distributed(const Object& object) { return is_distributed(object.context()); }
inline bool is_distributed(const Operand& operand) { return is_distributed(*operand.object); }

namespace collective {

decltype(core::mxv) mxv;
decltype(core::vxm) vxm;
decltype(core::plan_mxv) plan_mxv;
decltype(core::mxm) mxm;
decltype(core::partial_sums_of_product) partial_sums_of_product;
decltype(core::propagate) propagate;
decltype(core::peel) peel;

decltype(core::ewise_add) ewise_add;
decltype(core::ewise_mult) ewise_mult;
decltype(core::ewise_union) ewise_union;
decltype(core::apply) apply;
decltype(core::select) select;
decltype(core::erase_if) erase_if;

decltype(core::reduce) reduce;
decltype(core::reduce_rows) reduce_rows;
decltype(core::reduce_columns) reduce_columns;
decltype(core::scatter) scatter;

decltype(core::top_k) top_k;
decltype(core::best_columns) best_columns;
decltype(core::scan) scan;
decltype(core::sample_rows) sample_rows;

decltype(core::iota) iota;
decltype(core::indices_of) indices_of;
decltype(core::values_of) values_of;
decltype(core::sort_order) sort_order;

decltype(core::extract) extract;
void assign(const Output& C, const Placement& placement, Operand A);
void assign(const Output& C, const Placement& placement, Constant value);
decltype(core::diagonal) diagonal;
decltype(core::resize) resize;
/// concatenate and block_diagonal.
void join(const char* name, const Output& C, std::span<const Operand> tiles, Offset width, bool diagonal);

decltype(core::build) build;
decltype(core::build_pattern) build_pattern;
decltype(core::update) update;

// As the members of Object.

Offset nvals(const Object& A);
bool get(const Object& A, Index row, Index column, void* value);
void update_one(Object& A, Index row, Index column, const void* value);
void copy_first_tuples(const Object& A, Offset count, Index* rows, Index* columns, void* values);
void wait(const Object& A);
Object to(const Object& A, const Context& context);
void pin_layout(Object& A, Layout layout);

// These involve no other rank, and take an object that has a share.

const Object& block_of(const Object& A);
void copy_local_tuples(const Object& A, Index* rows, Index* columns, void* values);
std::size_t memory_bytes(const Object& A);
void drop_caches(const Object& A);
void declare_symmetric(const Object& A);
bool has_symmetric_pattern(const Object& A);

}  // namespace collective
}  // namespace rig::detail
