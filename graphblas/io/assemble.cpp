#include "graphblas/io/assemble.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <span>

#include "graphblas/errors.hpp"
#include "graphblas/operators.hpp"
#include "graphblas/typed/core.hpp"

namespace rig::detail::io {
namespace {

using experimental::Duplicates;

IndexList indices(const Bytes& list, Offset count) { return std::span<const Index>(list.as<Index>(), count); }

template <class T, class Op>
void build(Object& A, const Entries& entries, const Op& op) {
  const auto call = adapt<T, T>(op);
  const Operator fold = for_fold(call);
  core::build(A, indices(entries.rows, entries.count), indices(entries.columns, entries.count),
              List(entries.values.as<T>(), entries.count), &fold);
}

void build_values(Object& A, const Entries& entries, Duplicates rule) {
  visit_number_type(A.type().code, [&]<class T>(T /*zero*/) {
    if constexpr (!is_complex<T>) {
      if (rule == Duplicates::min) return build<T>(A, entries, min<T>);
      if (rule == Duplicates::max) return build<T>(A, entries, max<T>);
    }
    build<T>(A, entries, plus<T>);
  });
}

/// The entries by position.
std::vector<Offset> sorted_order(const Entries& entries) {
  std::vector<Offset> order(entries.count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {},
                    [&](Offset k) { return std::pair(entries.rows.as<Index>()[k], entries.columns.as<Index>()[k]); });
  return order;
}

/// The library's integers wrap, which for a file would be a silent misreading. Few files come near enough to be sorted.
void check_sums(const Parsed& parsed, const std::string& file) {
  __extension__ using Wide = __int128;
  const Entries& entries = parsed.entries;
  const auto [least, most] = visit_number_type(entries.type->code, []<class T>(T /*zero*/) {
    if constexpr (is_integer<T>)
      return std::pair<Wide, Wide>(std::numeric_limits<T>::min(), std::numeric_limits<T>::max());
    else return std::pair<Wide, Wide>();
  });
  if (most == 0 || Wide{entries.range.largest} * (parsed.summary.duplicates + 1) <= most) return;

  const ValuesView values{entries.values.data(), ~Offset{0}, static_cast<int>(entries.type->size), entries.type->code};
  const Index* rows = entries.rows.as<Index>();
  const Index* columns = entries.columns.as<Index>();
  const std::vector<Offset> order = sorted_order(entries);
  Wide sum = 0;
  for (auto k = order.begin(); k != order.end(); ++k) {
    const Number number = load_number(values, *k);
    sum += least < 0 ? Wide{number.as<std::int64_t>()} : Wide{number.as<std::uint64_t>()};
    if (k + 1 != order.end() && rows[k[1]] == rows[*k] && columns[k[1]] == columns[*k]) continue;
    if (sum < least || sum > most) {
      const auto& names = parsed.summary.names;
      throw ParseError(fmt::format("{}: the sum of the values at ({}, {}) does not fit the type {}", file,
                                   names.name(rows[*k]), names.name(columns[*k]), entries.type->name));
    }
    sum = 0;
  }
}

void give_ones(Entries& entries, const ValueType& type) {
  entries.type = type;
  entries.range.largest = 1;
  entries.values.resize(entries.count * type.size);
  for (Offset k = 0; k < entries.count; ++k) type.store(entries.values.data() + k * type.size, {.integer = 1}, {});
}

}  // namespace

void assemble(Object& A, Parsed& parsed, Duplicates rule, const std::string& file) {
  Entries& entries = parsed.entries;
  A = Object(A.type(), {Rank::matrix, parsed.rows, parsed.columns}, A.context());
  if (entries.count == 0) return;
  const ValueType type = value_type(A.type().code);
  if (entries.type) {
    build_values(A, entries, rule);
  } else {
    Complex<double> one{};  // Room for any type.
    type.store(&one, {.integer = 1}, {});
    core::build_pattern(A, indices(entries.rows, entries.count), indices(entries.columns, entries.count), &one);
  }
  parsed.summary.duplicates = entries.count - A.nvals();
  if (parsed.summary.duplicates > 0 && parsed.counts_repeats && type.code != TypeCode::boolean) {
    give_ones(entries, type);
    build_values(A, entries, rule);
  }
  if (parsed.summary.duplicates > 0 && entries.type && rule == Duplicates::sum) check_sums(parsed, file);
  if (parsed.symmetric) A.declare_symmetric();
}

}  // namespace rig::detail::io
