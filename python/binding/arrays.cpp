// Other libraries' arrays, in and out through DLPack. The package sees to the order of the streams.
#include <nanobind/ndarray.h>

#include "graphblas/blas/linear_operator.hpp"
#include "graphblas/core/streams.hpp"
#include "python/binding/target.hpp"

namespace rig::python {
namespace {

using namespace nb::literals;
using detail::TypeCode;
using Given = nb::ndarray<nb::ro, nb::c_contig>;
using Lent = nb::ndarray<nb::array_api, nb::ro>;

/// A struct has none, and goes as its bytes.
nb::dlpack::dtype dlpack_type(const detail::Type& type) {
  using enum nb::dlpack::dtype_code;
  constexpr std::array kKinds{Bool,  Int,   Int,     Int,     Int,   UInt,   UInt,          UInt,       UInt,
                              Float, Float, Complex, Complex, Float, Bfloat, Float8_E4M3FN, Float8_E5M2};
  return {static_cast<std::uint8_t>(kKinds.at(static_cast<std::size_t>(type.code))),
          static_cast<std::uint8_t>(8 * type.size), 1};
}

const DomainPointer& domain_of(const Given& array) {
  for (std::uint8_t code = 0; TypeCode{code} != TypeCode::user; ++code) {
    const DomainPointer& domain = dynamic::builtin_domain(TypeCode{code});
    if (dlpack_type(*domain->type) == array.dtype()) return domain;
  }
  throw dynamic::DomainMismatch("the array's values are of a type that rigblas does not have");
}

/// A full object on the context, in whose memory the array lies. With a domain, the array is that type's bytes.
Handle copy_of(const Given& array, DomainPointer domain, bool is_matrix, Index rows, Index columns,
               const Context& context) {
  if (domain == nullptr) domain = domain_of(array);
  if (std::cmp_not_equal(array.nbytes(), rows * columns * domain->type->size))
    throw InvalidValue("the array's size does not fit its shape");
  const Released released;
  const detail::RawDense dense{rows, columns, {array.data(), domain->type}, blas::Order::row_major, 0};
  Object copy = core::copy_dense(context, is_matrix ? Rank::matrix : Rank::vector, dense);
  context.synchronize();  // Its owner may now change or free the array.
  return {std::move(copy), std::move(domain)};
}

/// Of three full vectors. The first two are of int32 or int64.
Handle from_csr(const Handle& offsets, const Handle& indices, const Handle& values, Index rows, Index columns,
                bool transposed, const dynamic::Function& duplicates) {
  const Locks locks({&offsets, &indices, &values});
  const auto size = [](const Handle& u) { return u.object().shape().columns; };
  if (size(offsets) != rows + 1 || size(indices) != size(values))
    throw DimensionMismatch("asmatrix: the lengths of the compressed arrays do not fit the shape and each other");
  const auto raw = [](const Handle& u) { return detail::RawArray{core::view_as_dense(u.object()), u.domain()->type}; };
  const detail::RawCsr A{rows, columns, size(values), raw(offsets), raw(indices), raw(values), 0, transposed};
  return {core::copy_csr(values.context(), A, Described(Job::fold, duplicates)), values.domain()};
}

/// A copy of an object, which no write can reach, for arrays to be views of.
class Loan {
 public:
  explicit Loan(const Handle& A) {
    {
      const Locks locks({&A});
      object_ = new Object(A.snapshot());
    }
    owner_ = nb::capsule(object_, [](void* lent) noexcept {
      const std::unique_ptr<Object> object(static_cast<Object*>(lent));
      const WithoutGil without_gil;
      core::await_all_streams(object->context());
    });
  }

  [[nodiscard]] const Object& object() const { return *object_; }

  [[nodiscard]] Lent view(const void* data, const detail::Type& type, std::vector<std::size_t> shape,
                          bool as_bytes) const {
    if (as_bytes) shape.back() *= type.size;
    const int device = object_->context().device();
    return {data,
            shape.size(),
            shape.data(),
            owner_,
            nullptr,
            as_bytes ? nb::dtype<std::uint8_t>() : dlpack_type(type),
            device < 0 ? nb::device::cpu::value : nb::device::cuda::value,
            std::max(device, 0)};
  }

 private:
  Object* object_ = nullptr;
  nb::capsule owner_;
};

Lent lend_dense(const Handle& A, bool as_bytes) {
  if (!as_bytes && A.domain()->is_user()) throw dynamic::DomainMismatch("DLPack has no structs: use to_numpy");
  const Loan loan(A);
  const void* values = released([&] { return core::view_as_dense(loan.object()); });
  std::vector<std::size_t> shape{static_cast<std::size_t>(loan.object().shape().columns)};
  if (A.rank() == Rank::matrix) shape.insert(shape.begin(), loan.object().shape().rows);
  return loan.view(values, *A.domain()->type, shape, as_bytes);
}

std::tuple<Lent, Lent, Lent> lend_csr(const Handle& A) {
  if (A.domain()->is_user()) throw dynamic::DomainMismatch("other libraries' matrices hold no structs: use to_tuples");
  const Loan loan(A);
  const detail::RawCsr csr = released([&] { return core::view_as_csr(loan.object()); });
  const auto entries = static_cast<std::size_t>(csr.entries);
  return {loan.view(csr.offsets.data, detail::type_of<std::int64_t>, {static_cast<std::size_t>(csr.rows) + 1}, false),
          loan.view(csr.indices.data, detail::type_of<std::int32_t>, {entries}, false),
          loan.view(csr.values.data, *A.domain()->type, {entries}, false)};
}

using HostBytes = nb::ndarray<nb::numpy, std::uint8_t, nb::ndim<1>>;

/// The bytes of the rows, the columns and the values of the first entries, or without a limit of all that this rank
/// owns. A vector has no rows.
std::tuple<HostBytes, HostBytes, HostBytes> tuples_of(const Handle& A, std::optional<Index> most) {
  std::array<std::unique_ptr<dynamic::Bytes>, 3> lists;
  {
    const Locks locks({&A});
    const Object entries = A.snapshot();
    const Index count = most ? std::min(*most, entries.nvals()) : entries.local_nvals();
    const bool has_rows = A.rank() == Rank::matrix;
    lists = {std::make_unique<dynamic::Bytes>(has_rows ? count * sizeof(Index) : 0),
             std::make_unique<dynamic::Bytes>(count * sizeof(Index)),
             std::make_unique<dynamic::Bytes>(count * entries.type().size)};
    auto* const rows = has_rows ? reinterpret_cast<Index*>(lists[0]->data()) : nullptr;
    auto* const columns = reinterpret_cast<Index*>(lists[1]->data());
    if (most) entries.copy_first_tuples(count, rows, columns, lists[2]->data());
    else entries.copy_local_tuples(rows, columns, lists[2]->data());
  }
  const auto give = [](std::unique_ptr<dynamic::Bytes>& list) {
    dynamic::Bytes& bytes = *list;
    const nb::capsule owner(list.release(), [](void* held) noexcept { delete static_cast<dynamic::Bytes*>(held); });
    return HostBytes(bytes.data(), {bytes.size()}, owner);
  };
  return {give(lists[0]), give(lists[1]), give(lists[2])};
}

void bind_linear_operator(nb::module_& module) {
  using detail::AnyLinearOperator;
  nb::class_<AnyLinearOperator>(module, "LinearOperator")
      .def("__init__",
           [](AnyLinearOperator* self, const Handle& A, bool symmetric) {
             const Locks locks({&A});
             new (self)
                 AnyLinearOperator(A.snapshot(), symmetric ? blas::Symmetry::symmetric : blas::Symmetry::general);
           })
      .def(
          "multiply",
          [](const AnyLinearOperator& A, bool transposed, const Given& x, const nb::ndarray<nb::c_contig>& y) {
            const detail::Type& type = A.matrix().type();
            if (x.dtype() != dlpack_type(type) || y.dtype() != x.dtype())
              throw dynamic::DomainMismatch("the vectors are not of the operator's type");
            const Released released;
            A.multiply(transposed ? "rmatvec" : "matvec", transposed, 1,
                       {static_cast<Index>(x.size()), {x.data(), &type}}, 0,
                       {static_cast<Index>(y.size()), {y.data(), &type}});
          },
          "transposed"_a, "x"_a.noconvert(), "y"_a.noconvert(),
          nb::sig("def multiply(self, transposed: bool, x: object, y: object) -> None"));
}

}  // namespace

void bind_arrays(nb::module_& module) {
  module.def("copy_of", copy_of, "array"_a.noconvert(), "domain"_a.none(), "is_matrix"_a, "rows"_a, "columns"_a,
             "context"_a,
             nb::sig("def copy_of(array: object, domain: Domain | None, is_matrix: bool, rows: int, columns: int, "
                     "context: Context) -> Handle"));
  module.def("from_csr", from_csr);
  module.def("lend_dense", lend_dense, nb::sig("def lend_dense(A: Handle, as_bytes: bool, /) -> typing.Any"));
  module.def("lend_csr", lend_csr, nb::sig("def lend_csr(A: Handle, /) -> tuple[typing.Any, typing.Any, typing.Any]"));
  module.def("tuples_of", tuples_of, "A"_a, "most"_a.none(),
             nb::sig("def tuples_of(A: Handle, most: int | None) -> tuple[typing.Any, ...]"));
  module.def("precede", [](const Context& context, std::uintptr_t stream) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): Python's libraries give streams as integers.
    core::precede(context, reinterpret_cast<void*>(stream));
  });
  bind_linear_operator(module);
}

}  // namespace rig::python
