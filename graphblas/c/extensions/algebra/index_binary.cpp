// Users' operators that take the indices of both operands.
#include "graphblas/c/operators.hpp"

namespace rig::detail::c {
namespace {

void call_index_binary(const Function& function, const dynamic::Calls& calls) {
  const IndexBinaryFunction& op = *bound_index_binary(function);
  const ValuesView z = op.result->view(calls.results);
  const ValuesView x = op.operands[0]->view(calls.operands[0]);
  const ValuesView y = op.operands[1]->view(calls.operands[1]);
  for (int k = 0; k < calls.count; ++k) {
    const Place& at = calls.places[k];
    op.pointer(z.bytes(k), x.bytes(k), at.row, at.inner, y.bytes(k), at.second_row, at.column, op.theta.data());
  }
}

void new_index_binary(GxB_IndexBinaryOp* op, GxB_index_binary_function pointer, std::array<GrB_Type, 4> types,
                      Source source) {
  reset(op);
  require_function(pointer != nullptr, source);
  const auto& [z, x, y, theta] = types;
  create(op, {.pointer = pointer, .result = open(z), .operands = {open(x), open(y)}, .theta_domain = open(theta)});
  (*op)->source = std::move(source);
}

void bind_theta(GrB_BinaryOp* op, GxB_IndexBinaryOp indexed, GrB_Scalar theta) {
  reset(op);
  const auto bound = std::make_shared<IndexBinaryFunction>(open(indexed));
  bound->theta = ValueArgument(theta).in(*bound->theta_domain, "theta");
  const Type& type = *bound->theta_domain->type;
  // Theta is the operator's state. It is listed as an operand only so that the text has its type.
  Function function = dynamic::user_function({.result = bound->result,
                                              .operands = {bound->operands[0], bound->operands[1], bound->theta_domain},
                                              .takes = dynamic::Takes::place,
                                              .evaluate = call_index_binary,
                                              .closure = bound,
                                              .text = with_glue(indexed->source, "RIG_C_INDEX_BINARY"),
                                              .extent = {type.size, type.alignment},
                                              .state = bound->theta});
  function.operands.pop_back();
  Source source = indexed->source;
  create(op, std::move(function));
  (*op)->source = std::move(source);
}

}  // namespace
}  // namespace rig::detail::c

using namespace rig::detail::c;

GrB_Info GxB_IndexBinaryOp_new(GxB_IndexBinaryOp* op, GxB_index_binary_function function, GrB_Type z, GrB_Type x,
                               GrB_Type y, GrB_Type theta, const char* name, const char* text) {
  RIG_ENTRY_POINT(nullptr, new_index_binary(op, function, {z, x, y, theta}, source_of(name, text)));
}

GrB_Info GxB_BinaryOp_new_IndexOp(GrB_BinaryOp* op, GxB_IndexBinaryOp indexed, GrB_Scalar theta) {
  RIG_ENTRY_POINT(nullptr, bind_theta(op, indexed, theta));
}
