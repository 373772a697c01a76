#include "graphblas/distributed/cluster.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <cassert>
#include <cstdio>
#include <cstring>
#include <numeric>

#include "graphblas/core/object.hpp"
#include "graphblas/errors.hpp"

namespace rig::detail {
namespace {

constexpr std::uint64_t kFailed = 0;
constexpr Offset kEnd = -1;  // Keeps the last vote of a call from pairing with one of a rank that is still in it.
constexpr std::size_t kLongestMessage = 1 << 16;
constexpr std::size_t kNameBytes = 32;

struct ErrorKind {
  bool (*is)(const std::exception*);
  std::exception_ptr (*make)(const std::string&);
  bool names_rank;  // Its cause lies with one rank, and its text does not say where.
};

template <class Caught, class Thrown = Caught>
constexpr ErrorKind error_kind(bool names_rank) {
  return {[](const std::exception* error) { return dynamic_cast<const Caught*>(error) != nullptr; },
          [](const std::string& message) { return std::make_exception_ptr(Thrown(message)); }, names_rank};
}

constexpr std::array kErrorKinds{error_kind<DimensionMismatch>(false),
                                 error_kind<IndexOutOfBounds>(false),
                                 error_kind<InvalidValue>(false),
                                 error_kind<ParseError>(false),
                                 error_kind<OutOfMemory>(true),
                                 error_kind<std::bad_alloc, OutOfMemory>(true),
                                 error_kind<CompileError>(true),
                                 error_kind<DeviceError>(true),
                                 error_kind<Error>(false),
                                 error_kind<std::exception, Error>(true)};
constexpr Offset kKinds = kErrorKinds.size();
constexpr Offset kForeign = kKinds - 1;

std::byte* address_of(const void* array, Range part, std::size_t item_bytes) {
  return static_cast<std::byte*>(const_cast<void*>(array)) + part.first * item_bytes;
}

}  // namespace

struct Cluster::Failure {
  Offset kind;
  std::string_view message;
};

Parts end_to_end(const std::vector<Offset>& counts) {
  Parts parts;
  for (const Offset count : counts) parts.push_back({parts.empty() ? 0 : parts.back().end(), count});
  return parts;
}

Offset end_of(const Parts& parts) { return std::ranges::max(parts, {}, &Range::end).end(); }

Cluster::Cluster(Context local, Links links)
    : local_(std::move(local)),
      links_(std::move(links)),
      rank_(links_.hosts->rank()),
      ballots_(links_.hosts->ranks()),
      news_(std::max(kLongestMessage, kNameBytes * ballots_.size())) {
  notices_.reserve(ballots_.size());
}

Context Cluster::make_context(const Context& local, Links links) {
  Context context = local;
  context.cluster_ = std::make_shared<Cluster>(local, std::move(links));
  return context;
}

void Cluster::run(const char* name, const std::function<void()>& body) {
  const std::scoped_lock lock(mutex_);
  if (ended_) throw DeviceError(fmt::format("{}: the ranks have lost each other", name));
  const char* const outer = name_;
  if (outer == nullptr) {
    name_ = name;
    call_ = 0;
  }
  const std::unique_ptr<Cluster, std::function<void(Cluster*)>> leave(this,
                                                                      [outer](Cluster* self) { self->name_ = outer; });
  try {
    const Trace trace(name, device());
    agree_on(name, std::strlen(name));
    body();
    agree_on(kEnd);
    vote();
  } catch (...) {
    if (ranks() == 1 || ended_ || std::current_exception() == shared_) throw;
    fail();
  }
}

void Cluster::agree_on(const void* data, std::size_t bytes) { call_ = XXH3_64bits_withSeed(data, bytes, call_); }

void Cluster::cast(Ballot ballot) {
  ++votes_;
  ballots_[rank_] = ballot;
  if (ranks() == 1) return;
  const auto start = [&] { links_.hosts->start_gather(&ballot, ballots_.data(), sizeof(Ballot)); };
  transfer(*links_.hosts, std::ref(start));
  device().count(&Counters::sent_bytes, sizeof(Ballot));
}

void Cluster::vote(Offset number) {
  assert(name_ != nullptr && "ranks talk only within `together`");
  const std::uint64_t call = call_ | 1U;
  cast({call, number});
  if (std::ranges::count(ballots_, call, &Ballot::call) == ranks()) return;
  if (std::ranges::count(ballots_, kFailed, &Ballot::call) > 0) throw_lowest(nullptr);
  throw_mismatch();
}

void Cluster::fail() {
  const std::exception_ptr thrown = std::current_exception();  // It keeps the message alive.
  Failure own{kForeign, "an unknown exception"};
  try {
    throw;
  } catch (const std::exception& error) {
    own.kind =
        std::ranges::find_if(kErrorKinds, [&](const ErrorKind& kind) { return kind.is(&error); }) - kErrorKinds.begin();
    own.message = std::string_view(error.what()).substr(0, kLongestMessage);
  } catch (...) {
    own.kind = kForeign;
  }
  cast({kFailed, std::ssize(own.message) * kKinds + own.kind});
  throw_lowest(&own);
}

template <class Make>
void Cluster::throw_on_all(const Make& make) {
  call_ = 0;  // A rank that failed has agreed on less than the others.
  try {
    std::rethrow_exception(make());
  } catch (...) {
    shared_ = std::current_exception();
    throw;
  }
}

void Cluster::throw_lowest(const Failure* own) {
  const auto lowest = static_cast<int>(std::ranges::find(ballots_, kFailed, &Ballot::call) - ballots_.begin());
  const auto length = static_cast<std::size_t>(ballots_[lowest].number / kKinds);
  const Offset kind = ballots_[lowest].number % kKinds;
  if (lowest == rank_) own->message.copy(news_.data(), length);
  notices_.clear();
  for (int peer = 0; peer < ranks() && length > 0; ++peer) {
    if (peer != rank_ && (peer == lowest || rank_ == lowest)) notices_.push_back({peer, news_.data(), length});
  }
  const auto start = [&] {
    if (lowest == rank_) links_.hosts->start_exchange(notices_, {});
    else links_.hosts->start_exchange({}, notices_);
  };
  transfer(*links_.hosts, std::ref(start));

  throw_on_all([&] {
    // What is not the library's, such as Python's interrupt, has a meaning only where it was thrown.
    if (own != nullptr && own->kind == kForeign) return std::current_exception();
    std::string message(news_.data(), length);
    if (kErrorKinds.at(kind).names_rank) message += fmt::format(" (on rank {})", lowest);
    return kErrorKinds.at(kind).make(message);
  });
}

void Cluster::throw_mismatch() {
  std::array<char, kNameBytes> name{};
  std::string_view(name_).copy(name.data(), name.size() - 1);
  const auto start = [&] { links_.hosts->start_gather(name.data(), news_.data(), name.size()); };
  transfer(*links_.hosts, std::ref(start));
  const auto other =
      std::ranges::find_if(ballots_, [&](Ballot ballot) { return ballot.call != ballots_[0].call; }) - ballots_.begin();
  const std::string_view first = news_.data();
  const std::string_view second = news_.data() + other * kNameBytes;
  throw_on_all([&] {
    return std::make_exception_ptr(InvalidValue(
        fmt::format("the ranks' calls do not match: rank 0 is in {}, and rank {} {}; all ranks must make the same "
                    "calls in the same order",
                    first, other, first == second ? "gave it other arguments" : fmt::format("in {}", second))));
  });
}

void Cluster::transfer(Link& link, const std::function<void()>& start) {
  try {
    start();
    if (link.wait(links_.patience)) return;
  } catch (const std::exception& error) {
    end_job(error.what());
  }
  const double seconds = std::chrono::duration<double>(links_.patience).count();
  end_job(
      fmt::format(
          "another rank has not answered for {:g} s: it has ended, makes other calls, or needs a longer RIG_TIMEOUT",
          seconds)
          .c_str());
}

void Cluster::end_job(const char* cause) {
  ended_ = true;
  std::fprintf(stderr, "rigblas: rank %d ends the job in %s: %s\n", rank_, name_, cause);
  if (links_.devices) links_.devices->abort();
  links_.hosts->abort();
  throw DeviceError(fmt::format("{}: {}", name_, cause));
}

Offset Cluster::most(Offset number) {
  vote(number);
  return std::ranges::max(ballots_, {}, &Ballot::number).number;
}

Offset Cluster::sum(Offset number) {
  vote(number);
  return std::transform_reduce(ballots_.begin(), ballots_.end(), Offset{0}, std::plus{}, std::mem_fn(&Ballot::number));
}

Parts Cluster::line_up(Offset count) {
  vote(count);
  std::vector<Offset> counts(ranks());
  std::ranges::transform(ballots_, counts.begin(), &Ballot::number);
  return end_to_end(counts);
}

void Cluster::gather(const void* mine, void* all, std::size_t bytes) {
  if (ranks() == 1) {
    std::memcpy(all, mine, bytes);
    return;
  }
  agree_on(static_cast<Offset>(bytes));
  vote();
  const auto start = [&] { links_.hosts->start_gather(mine, all, bytes); };
  transfer(*links_.hosts, std::ref(start));
  device().count(&Counters::sent_bytes, static_cast<Offset>(bytes));
}

Parts Cluster::announce(const Parts& sent) {
  std::vector<Offset> counts(ranks());
  std::vector<Offset> table(counts.size() * ranks());
  std::ranges::transform(sent, counts.begin(), &Range::size);
  gather(counts.data(), table.data(), counts.size() * sizeof(Offset));
  for (std::size_t peer = 0; peer < counts.size(); ++peer) counts[peer] = table[peer * ranks() + rank_];
  return end_to_end(counts);
}

void Cluster::move_parts(Link& link, const void* from, const Parts& sent, void* to, const Parts& received,
                         std::size_t item_bytes) {
  if (ranks() == 1) return;
  const auto messages = [&](const void* array, const Parts& parts) {
    std::vector<Message> list;
    for (int peer = 0; peer < ranks(); ++peer) {
      if (peer != rank_ && parts[peer].size > 0)
        list.push_back({peer, address_of(array, parts[peer], item_bytes), parts[peer].size * item_bytes});
    }
    return list;
  };
  const std::vector<Message> sends = messages(from, sent);
  const std::vector<Message> receives = messages(to, received);
  agree_on(static_cast<Offset>(item_bytes));
  vote();
  const auto start = [&] { link.start_exchange(sends, receives); };
  transfer(link, std::ref(start));
  for (const Message& message : sends) device().count(&Counters::sent_bytes, static_cast<Offset>(message.bytes));
}

void Cluster::exchange_on_hosts(const void* from, const Parts& sent, void* to, const Parts& received,
                                std::size_t item_bytes) {
  if (sent[rank_].size > 0) {
    std::memmove(address_of(to, received[rank_], item_bytes), address_of(from, sent[rank_], item_bytes),
                 sent[rank_].size * item_bytes);
  }
  move_parts(*links_.hosts, from, sent, to, received, item_bytes);
}

void Cluster::exchange(const void* from, const Parts& sent, void* to, const Parts& received, std::size_t item_bytes) {
  Device& here = device();
  if (sent[rank_].size > 0) {
    here.backend().copy(address_of(to, received[rank_], item_bytes), address_of(from, sent[rank_], item_bytes),
                        sent[rank_].size * item_bytes);
  }
  if (links_.devices || !here.runs_kernels()) {
    move_parts(links_.devices ? *links_.devices : *links_.hosts, from, sent, to, received, item_bytes);
    return;
  }
  const auto without_own = [&](const Parts& parts) {
    std::vector<Offset> counts(ranks());
    for (int peer = 0; peer < ranks(); ++peer) counts[peer] = peer == rank_ ? 0 : parts[peer].size;
    return end_to_end(counts);
  };
  const Parts leaving = without_own(sent);
  const Parts arriving = without_own(received);
  const auto outgoing = std::make_unique_for_overwrite<std::byte[]>(end_of(leaving) * item_bytes);
  const auto incoming = std::make_unique_for_overwrite<std::byte[]>(end_of(arriving) * item_bytes);
  for (int peer = 0; peer < ranks(); ++peer) {
    here.download(address_of(outgoing.get(), leaving[peer], item_bytes), address_of(from, sent[peer], item_bytes),
                  leaving[peer].size * item_bytes);
  }
  move_parts(*links_.hosts, outgoing.get(), leaving, incoming.get(), arriving, item_bytes);
  for (int peer = 0; peer < ranks(); ++peer) {
    here.upload_bytes(address_of(to, received[peer], item_bytes),
                      address_of(incoming.get(), arriving[peer], item_bytes), arriving[peer].size * item_bytes);
  }
}

void run_together(const Context& distributed, const char* name, void (*call)(const void*), const void* body) {
  Cluster::of(distributed).together(name, [&] { call(body); });
}

void agree_on(const Context& distributed, std::span<const std::byte> bytes) {
  Cluster::of(distributed).agree_on(bytes.data(), bytes.size());
}

std::vector<std::string> gather_texts(const Context& distributed, std::string_view own) {
  Cluster& cluster = Cluster::of(distributed);
  const Parts parts = cluster.line_up(std::ssize(own));
  std::string joined(end_of(parts), '\0');
  cluster.exchange_on_hosts(own.data(), Parts(parts.size(), Range{0, std::ssize(own)}), joined.data(), parts, 1);
  std::vector<std::string> texts;
  for (const Range part : parts) texts.push_back(joined.substr(part.first, part.size));
  return texts;
}

}  // namespace rig::detail

namespace rig {

int Context::rank() const { return cluster_ ? cluster_->rank() : 0; }

int Context::ranks() const { return cluster_ ? cluster_->ranks() : 1; }

std::string Context::name() const {
  std::string device = device_->backend().name();
  if (!cluster_) return device;
  return fmt::format("{}, {} rank{} over {}", device, ranks(), ranks() == 1 ? "" : "s", cluster_->link_name());
}

}  // namespace rig
