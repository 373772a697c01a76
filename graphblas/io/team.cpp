#include "graphblas/io/team.hpp"

#include <cstring>

#include "graphblas/distributed/cluster.hpp"
#include "graphblas/io/split_mix.hpp"

namespace rig::detail::io {

Team::Team(const Context& context) : cluster_(is_distributed(context) ? &Cluster::of(context) : nullptr) {}

int Team::rank() const { return cluster_ != nullptr ? cluster_->rank() : 0; }

int Team::size() const { return cluster_ != nullptr ? cluster_->ranks() : 1; }

int Team::keeper_of(std::uint64_t hash) const { return static_cast<int>(SplitMix::bits(hash) % size()); }

void Team::run(const std::function<void()>& body) const {
  if (cluster_ != nullptr) cluster_->together("read_matrix", body);
  else body();
}

void Team::agree_on(std::string_view bytes) const {
  if (cluster_ != nullptr) cluster_->agree_on(bytes.data(), bytes.size());
}

void Team::meet() const { static_cast<void>(sum(0)); }

Offset Team::sum(Offset number) const { return cluster_ != nullptr ? cluster_->sum(number) : number; }

Offset Team::most(Offset number) const { return cluster_ != nullptr ? cluster_->most(number) : number; }

Offset Team::before(Offset number) const { return cluster_ != nullptr ? cluster_->line_up(number)[rank()].first : 0; }

Parts Team::announce(const Parts& sent) const {
  return cluster_ != nullptr ? cluster_->announce(sent) : Parts{{0, sent[0].size}};
}

void Team::exchange(const void* from, const Parts& sent, void* to, const Parts& received,
                    std::size_t item_bytes) const {
  if (cluster_ != nullptr) {
    cluster_->exchange_on_hosts(from, sent, to, received, item_bytes);
  } else if (sent[0].size > 0) {
    std::memcpy(static_cast<char*>(to) + received[0].first * item_bytes,
                static_cast<const char*>(from) + sent[0].first * item_bytes, sent[0].size * item_bytes);
  }
}

}  // namespace rig::detail::io
