#include "graphblas/core/object.hpp"

#include <algorithm>
#include <cstring>

#include "graphblas/core/collective.hpp"
#include "graphblas/errors.hpp"
#include "graphblas/storage/contents.hpp"
#include "graphblas/storage/layout.hpp"
#include "graphblas/storage/shape.hpp"
#include "graphblas/storage/tuples.hpp"

namespace rig::detail {

Object::Object(const Type& type, Shape shape, Context context, Layout pinned)
    : type_(&type), shape_(shape), context_(std::move(context)), pinned_(pinned) {
  check_shape(shape.rank == Rank::matrix ? "Matrix" : "Vector", shape);
}

Object::Object(const Object& other)
    : type_(other.type_),
      shape_(other.shape_),
      context_(other.context_),
      pinned_(other.pinned_),
      contents_(other.contents_ ? other.contents_->clone() : nullptr),
      share_(other.share_) {}

// The context is copied, so that the object left behind stays usable.
Object::Object(Object&& other) noexcept : type_(other.type_), shape_(other.shape_), context_(other.context()) {
  *this = std::move(other);
}

Object& Object::operator=(const Object& other) {
  if (this != &other) *this = Object(other);
  return *this;
}

Object& Object::operator=(Object&& other) noexcept {
  contents_ = std::move(other.contents_);
  share_ = std::move(other.share_);
  type_ = other.type_;
  shape_ = other.shape_;
  context_ = other.context_;
  pinned_ = other.pinned_;
  return *this;
}

Object::~Object() = default;

Offset Object::nvals() const {
  if (share_) return collective::nvals(*this);
  return contents_ ? contents_->nvals() : 0;
}

bool Object::get(Index row, Index column, void* value) const {
  if (is_distributed(context_)) return collective::get(*this, row, column, value);
  check_cell("get", shape_, row, column);
  if (!contents_) return false;
  const Cell cell{row, column};
  const HostEntries found = contents_->look_up({&cell, 1});
  if (found.has(0)) std::memcpy(value, found.values().data, type_->size);
  return found.has(0);
}

void Object::update(Index row, Index column, const void* value) {
  if (is_distributed(context_)) return collective::update_one(*this, row, column, value);
  check_cell(value == nullptr ? "erase" : "set", shape_, row, column);
  ensure_contents().log({{nullptr, row, 0, 1}, {nullptr, column, 0, 1}},
                        {const_cast<void*>(value), 0, type_->size, type_->code});
}

void Object::copy_tuples(Index* rows, Index* columns, void* values) const {
  copy_first_tuples(std::numeric_limits<Offset>::max(), rows, columns, values);
}

void Object::copy_first_tuples(Offset count, Index* rows, Index* columns, void* values) const {
  if (share_) return collective::copy_first_tuples(*this, count, rows, columns, values);
  if (!contents_) return;
  Device& device = Device::of(context_);
  const Trace trace("tuples", device);
  Storage storage = contents_->materialised();
  if (!storage.full()) storage = to_sparse(storage);
  count = std::min(count, storage.slots());
  if (rows != nullptr || columns != nullptr) {
    const Cells cells = list_first_cells(storage, count);
    if (rows != nullptr && !cells.rows.listed()) std::fill_n(rows, count, 0);
    if (rows != nullptr) device.download(rows, cells.rows.items, cells.rows.items.bytes());
    if (columns != nullptr) device.download(columns, cells.columns.items, cells.columns.items.bytes());
  }
  if (values != nullptr) device.download(values, expand(device, storage.values, count).bytes, count * type_->size);
}

Offset Object::local_nvals() const { return share_ ? collective::block_of(*this).nvals() : nvals(); }

void Object::copy_local_tuples(Index* rows, Index* columns, void* values) const {
  if (share_) return collective::copy_local_tuples(*this, rows, columns, values);
  copy_tuples(rows, columns, values);
}

void Object::clear() {
  contents_.reset();
  share_.reset();
}

void Object::wait() const {
  if (is_distributed(context_)) return collective::wait(*this);
  Device& device = Device::of(context_);
  const Trace trace("wait", device);
  if (contents_) contents_->materialised();
  device.synchronize();
}

Object Object::to(const Context& context) const {
  if (context == context_) return *this;
  if (is_distributed(context) || is_distributed(context_)) return collective::to(*this, context);
  const Trace trace("to", Device::of(context_));
  Object copy(*type_, shape_, context, pinned_);
  if (contents_) copy.install(shape_, context, transfer(contents_->materialised(Order::any), Device::of(context)));
  return copy;
}

std::size_t Object::memory_bytes() const {
  if (share_) return collective::memory_bytes(*this);
  return contents_ ? contents_->bytes() : 0;
}

void Object::drop_caches() const {
  if (share_) collective::drop_caches(*this);
  if (contents_) contents_->drop_caches();
}

Layout Object::layout() const {
  if (share_) return collective::block_of(*this).layout();
  if (!contents_) return pinned_ == Layout::automatic || pinned_ == Layout::sparse ? Layout::sparse : Layout::bitmap;
  const Storage base = contents_->base();
  if (!base.dense()) return Layout::sparse;
  return base.full() ? Layout::full : Layout::bitmap;
}

void Object::pin_layout(Layout layout) {
  if (is_distributed(context_)) return collective::pin_layout(*this, layout);
  Object pinned(*type_, shape_, context_, layout);
  pinned.install(shape_, context_, ensure_contents().materialised(Order::any));
  *this = std::move(pinned);
}

void Object::declare_symmetric() {
  if (share_) collective::declare_symmetric(*this);
  if (contents_) contents_->declare_symmetric();
}

bool Object::has_symmetric_pattern() const {
  if (share_) return collective::has_symmetric_pattern(*this);
  return contents_ && contents_->has_symmetric_pattern();
}

Contents& Object::ensure_contents() {
  if (!contents_) install(shape_, context_, empty_storage(Device::of(context_), shape_, *type_));
  return *contents_;
}

bool Object::resize_lazily(Shape shape) {
  if (contents_ && !contents_->resize_lazily(shape)) return false;
  shape_ = shape;
  return true;
}

void Object::install(Shape shape, const Context& context, Storage storage) {
  assert(storage.rows.size == shape.rows && storage.columns.size == shape.columns &&
         storage.device == &Device::of(context));
  contents_ = std::make_unique<Contents>(conform(std::move(storage), shape.rank, pinned_), shape.rank, pinned_);
  share_.reset();
  shape_ = shape;
  context_ = context;
}

void Object::install(Shape shape, const Context& context, std::shared_ptr<Share> share, Layout pinned) noexcept {
  contents_.reset();
  share_ = std::move(share);
  shape_ = shape;
  context_ = context;
  pinned_ = pinned;
}

}  // namespace rig::detail
