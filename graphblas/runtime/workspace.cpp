#include "graphblas/runtime/workspace.hpp"

#include <utility>

namespace rig::detail {
namespace {

Workspace*& own_workspace() {
  thread_local Workspace* workspace = nullptr;
  return workspace;
}

}  // namespace

Workspace::Use::Use(Workspace* workspace) : before_(std::exchange(own_workspace(), workspace)) {}

Workspace::Use::~Use() { own_workspace() = before_; }

Workspace* Workspace::in_use() { return own_workspace(); }

std::shared_ptr<void> Workspace::lend(Offset bytes) {
  for (auto block = blocks_.lower_bound(bytes); block != blocks_.end(); ++block) {
    if (block->second.use_count() == 1) return block->second;
  }
  if (!source_) return nullptr;
  std::shared_ptr<void> block(source_(bytes), [](void* /*memory*/) {});
  keep(block, bytes);
  return block;
}

}  // namespace rig::detail
