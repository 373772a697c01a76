// Every built-in operator and cast, on the edge values of every type. One kernel for each type holds all operators.
#include <dlfcn.h>

#include "tests/conformance/suitesparse.hpp"
#include "tests/support/case_count.hpp"
#include "tests/support/setting.hpp"

namespace rig::test {
namespace {

/// SuiteSparse's names, in the order of AnyOperator. It has the bitwise ones for integers only.
constexpr std::array kBinary{"GrB_FIRST", "GrB_SECOND", "GrB_ONEB", "GxB_ANY",  "GrB_PLUS", "GrB_MINUS",
                             "GrB_TIMES", "GrB_DIV",    "GrB_MIN",  "GrB_MAX",  "GxB_LOR",  "GxB_LAND",
                             "GxB_LXOR",  "GrB_EQ",     "GrB_NE",   "GrB_LT",   "GrB_LE",   "GrB_GT",
                             "GrB_GE",    "GrB_LXNOR",  "GrB_BOR",  "GrB_BAND", "GrB_BXOR", "GrB_BXNOR"};
constexpr std::array kUnary{"GrB_IDENTITY", "GxB_ONE", "GrB_AINV", "GrB_MINV", "GrB_ABS", "GxB_LNOT", "GrB_BNOT"};
constexpr std::array kSuffixes{"BOOL",   "INT8",   "INT16",  "INT32", "INT64", "UINT8",
                               "UINT16", "UINT32", "UINT64", "FP32",  "FP64"};

RIG_STRUCT(AnyOperator,
  template <class T>
  T operator()(T x, T y, int which) const {
    namespace op = rig::detail;
    using Bits = std::conditional_t<op::is_integer<T>, T, int>;
    const auto i = op::cast<Bits>(x);
    const auto j = op::cast<Bits>(y);
    const T results[] = {
        op::First<T>{}(x, y), op::Second<T>{}(x, y), op::Pair<T>{}(x, y), op::Any<T>{}(x, y),
        op::Plus<T>{}(x, y), op::Minus<T>{}(x, y), op::Times<T>{}(x, y), op::Divide<T>{}(x, y),
        op::Min<T>{}(x, y), op::Max<T>{}(x, y),
        op::LogicalOr<T>{}(x, y), op::LogicalAnd<T>{}(x, y), op::LogicalXor<T>{}(x, y),
        T(op::Equal<T>{}(x, y)), T(op::NotEqual<T>{}(x, y)), T(op::Less<T>{}(x, y)),
        T(op::LessEqual<T>{}(x, y)), T(op::Greater<T>{}(x, y)), T(op::GreaterEqual<T>{}(x, y)),
        op::LogicalXnor<T>{}(x, y), T(op::BitwiseOr<Bits>{}(i, j)), T(op::BitwiseAnd<Bits>{}(i, j)),
        T(op::BitwiseXor<Bits>{}(i, j)), T(op::BitwiseXnor<Bits>{}(i, j)),
        op::Identity<T>{}(x), op::One<T>{}(x), op::Negate<T>{}(x), op::Reciprocal<T>{}(x), op::Abs<T>{}(x),
        op::LogicalNot<T>{}(x), T(op::BitwiseNot<Bits>{}(i))};
    return results[which];
  }
);

template <class T>
std::vector<T> edge_values() {
  using Limits = std::numeric_limits<T>;
  std::vector<T> values{Limits::lowest(), Limits::max()};
  for (const Index whole : {0, 1, -1, 2, 7, -7, 256, 300, -300, 65536}) values.push_back(static_cast<T>(whole));
  if constexpr (std::is_floating_point_v<T>) {
    for (const double real : {-0.0, -0.5, -2.9, 1e30, 0x1p31, 0x1p63, 0x1p64}) values.push_back(static_cast<T>(real));
    values.insert(values.end(), {Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity()});
  }
  return values;
}

template <class T>
Table table_from(const std::vector<T>& values) {
  Table table{{Rank::vector, 1, std::ssize(values)}, detail::code_of<T>()};
  for (const T value : values) table.entries.emplace(Cell{0, std::ssize(table.entries)}, static_cast<Real>(value));
  return table;
}

/// Null if there is no such operator.
template <class Op>
Op find_operator(const std::string& name, TypeCode type) {
  const std::string symbol = name + "_" + kSuffixes.at(static_cast<std::size_t>(type));
  const auto* found = static_cast<Op*>(dlsym(RTLD_DEFAULT, symbol.c_str()));
  return found == nullptr ? nullptr : *found;
}

void compare_operators(const Table& x, const Table& y, const std::function<Table(int)>& compute) {
  const Foreign left(x);
  const Foreign right(y);
  int compared = 0;
  for (std::size_t which = 0; which < kBinary.size() + kUnary.size(); ++which) {
    const bool binary = which < kBinary.size();
    const std::string name = binary ? kBinary.at(which) : kUnary.at(which - kBinary.size());
    const Foreign result({x.shape, x.type});
    if (binary) {
      auto* const op = name == "GrB_LXNOR" ? GrB_LXNOR : find_operator<GrB_BinaryOp>(name, x.type);
      if (op == nullptr) continue;
      succeed(GrB_Vector_eWiseMult_BinaryOp(result, nullptr, nullptr, op, left, right, nullptr));
    } else {
      auto* const op = find_operator<GrB_UnaryOp>(name, x.type);
      if (op == nullptr) continue;
      succeed(GrB_Vector_apply(result, nullptr, nullptr, op, left, nullptr));
    }
    INFO(name, " on ", to_text(x), " and ", to_text(y));
    CHECK(differences(compute(static_cast<int>(which)), result.read()) == "");
    ++compared;
  }
  CHECK(compared == (x.type == TypeCode::boolean || x.type >= TypeCode::float32 ? 26 : 31));
  conformance_cases += compared;
}

void compare_casts(const detail::Object& source, const Table& values) {
  for (std::size_t to = 0; to < kSuffixes.size(); ++to) {
    const auto type = static_cast<TypeCode>(to);
    const Foreign expected({values.shape, type});
    succeed(GrB_Vector_assign(expected, nullptr, nullptr, Foreign(values), GrB_ALL, values.shape.columns, nullptr));
    detail::Object actual(*detail::visit_number_type(type, []<class T>(T) { return &detail::type_of<T>; }),
                          values.shape, context());
    detail::core::assign({&actual}, {}, detail::Operand{&source});
    INFO("to ", std::string(kSuffixes.at(to)), " from ", to_text(values));
    CHECK(differences(read_table(actual), expected.read()) == "");
    ++conformance_cases;
  }
}

template <class T, class Op>
void check_monoid(const Op& op) {
  for (const T x : edge_values<T>()) {
    if (std::isnan(static_cast<double>(x))) continue;
    CHECK(op(Op::identity(), x) == x);
    if constexpr (requires { Op::terminal(); }) CHECK(op(Op::terminal(), x) == Op::terminal());
  }
}

TEST_SUITE_BEGIN("conformance");

TEST_CASE_TEMPLATE("operators and casts of", T, bool, std::int8_t, std::int16_t, std::int32_t, std::int64_t,
                   std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t, float, double) {
  const std::vector<T> edges = edge_values<T>();
  std::vector<T> x;
  std::vector<T> y;
  for (const T value : edges) {
    x.insert(x.end(), edges.size(), value);
    y.insert(y.end(), edges.begin(), edges.end());
  }
  const auto upload = [](const std::vector<T>& values) {
    return Vector<T>::from_tuples(std::ssize(values), all, values, context());
  };
  const Vector<T> u = upload(x);
  const Vector<T> v = upload(y);
  compare_operators(table_from(x), table_from(y), [&](int which) {
    return table_of(Vector<T>(apply(u, v, Scalar<int>(which, context()), AnyOperator{})));
  });
  const Vector<T> source = upload(edges);
  compare_casts(detail::Access::object(source), table_from(edges));

  std::apply([](const auto&... op) { (check_monoid<T>(op), ...); }, std::tuple{plus<T>, times<T>, min<T>, max<T>});
  if constexpr (detail::is_integer<T>) {
    std::apply([](const auto&... op) { (check_monoid<T>(op), ...); },
               std::tuple{bitwise_or<T>, bitwise_and<T>, bitwise_xor<T>, bitwise_xnor<T>});
  } else if constexpr (detail::is_bool<T>) {
    std::apply([](const auto&... op) { (check_monoid<T>(op), ...); },
               std::tuple{logical_or<T>, logical_and<T>, logical_xor<T>, logical_xnor<T>});
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace rig::test
