#include "graphblas/dynamic/domain.hpp"

#include <fmt/core.h>

#include <bit>

#include "graphblas/dynamic/compose.hpp"

namespace rig::detail::dynamic {

const DomainPointer& builtin_domain(TypeCode code) {
  static const auto& domains = *[] {
    auto* all = new std::array<DomainPointer, static_cast<std::size_t>(TypeCode::user)>;
    const auto add = [&]<class T>(T /*zero*/, const char* name) {
      all->at(static_cast<std::size_t>(code_of<T>())) = std::make_shared<Domain>(Domain{&type_of<T>, name, ""});
    };
    add(bool{}, "bool");
    add(std::int8_t{}, "int8_t");
    add(std::int16_t{}, "int16_t");
    add(std::int32_t{}, "int32_t");
    add(std::int64_t{}, "int64_t");
    add(std::uint8_t{}, "uint8_t");
    add(std::uint16_t{}, "uint16_t");
    add(std::uint32_t{}, "uint32_t");
    add(std::uint64_t{}, "uint64_t");
    add(float{}, "float");
    add(double{}, "double");
    add(Complex<float>{}, "float complex");
    add(Complex<double>{}, "double complex");
    add(Half{}, "Half");
    add(BFloat16{}, "BFloat16");
    add(Float8E4M3{}, "Float8E4M3");
    add(Float8E5M2{}, "Float8E5M2");
    return all;
  }();
  return domains.at(static_cast<std::size_t>(code));
}

DomainPointer user_domain(std::size_t size, std::string_view c_name, std::string_view text) {
  constexpr std::size_t kLargest = 1 << 20;
  constexpr std::size_t kLargestOnDevice = 128;  // Kernels keep values in registers, shared memory and parameters.
  if (size == 0 || size > kLargest) throw InvalidValue("a type has from 1 to 2^20 bytes");
  // The true alignment is not told, but it divides this.
  const int alignment = std::min(16, 1 << std::countr_zero(size));
  const bool on_device = !c_name.empty() && !text.empty() && size <= kLargestOnDevice;
  const std::string source = on_device ? fmt::format("{}\nRIG_C_TYPE({}, {}, {})", text, c_name, size, alignment) : "";
  return std::make_shared<Domain>(
      Domain{type_from_text(source, {}, {static_cast<int>(size), alignment}), std::string(c_name), ""});
}

void require_cast(const Domain& from, const Domain& to, const char* what) {
  if (&from == &to || (!from.is_user() && !to.is_user())) return;
  throw DomainMismatch(fmt::format("{} cannot be cast from {} to {}", what, from.label(), to.label()));
}

}  // namespace rig::detail::dynamic
