// The arguments of a Case as rigblas takes them.
#pragma once

#include "graphblas/graphblas.hpp"
#include "tests/conformance/case.hpp"

namespace rig::test {

const Context& context_for(Space space);

class Objects {
 public:
  explicit Objects(const Case& drawn) : Objects(drawn, context_for(drawn.space)) {}
  /// Both must outlast the objects.
  Objects(const Case& drawn, const Context& context);

  [[nodiscard]] const Case& drawn() const { return *drawn_; }
  [[nodiscard]] const Context& context() const { return *context_; }
  [[nodiscard]] const detail::Object& object(Role role) const { return *held_.at(role).object; }

  /// The Matrix or Vector in that role, which must be of this type.
  template <class Typed>
  [[nodiscard]] Typed& as(Role role) const {
    require_type(role, Typed::rank, detail::code_of<typename Typed::value_type>());
    return *static_cast<Typed*>(held_.at(role).typed.get());
  }

  [[nodiscard]] Mask mask() const;
  [[nodiscard]] detail::IndexList rows() const { return list(drawn_->rows, device_rows_); }
  [[nodiscard]] detail::IndexList columns() const { return list(drawn_->columns, device_columns_); }

 private:
  struct Held {
    std::shared_ptr<void> typed;
    detail::Object* object = nullptr;  // Inside it.
  };

  static Held make(Shape shape, TypeCode type, const Context& context);
  static detail::IndexList list(const Selection& selection, const Vector<Index>& on_device);
  void require_type(Role role, Rank rank, TypeCode type) const;

  const Case* drawn_;
  const Context* context_;
  std::array<Held, kRoles> held_;
  Vector<Index> device_rows_;
  Vector<Index> device_columns_;
};

}  // namespace rig::test
