// A family is an operator from a number to a link. Where there is no link, its row is negative.
#include "benchmarks/families.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "graphblas/graphblas.hpp"
#include "graphblas/io/split_mix.hpp"

namespace rig::bench {
namespace {

using detail::io::SplitMix;

// clang-format off
RIG_STRUCT(Link, Index row; Index column;);

RIG_STRUCT(Draw, using uses = rig::Uses<SplitMix, Link>;
  static Index below(Index seed, Index limit) { return static_cast<Index>(SplitMix::bits(seed) % limit); }
  /// Each power of two below the limit is about as likely as the next.
  static Index mostly_small(Index seed, Index limit) {
    const auto value = static_cast<Index>(std::exp(SplitMix::fraction(seed) * std::log(static_cast<double>(limit))));
    return std::min(value, limit) - 1;
  }
  static Index scaled(double share, Index limit) { return static_cast<Index>(share * static_cast<double>(limit)); }
  static Link unless_loop(Index row, Index column) { return {row == column ? -1 : row, column}; });

// Directed. A quarter of the links leave a few large sites. Four in five stay near their page, and the rest go to
// popular ones.
RIG_STRUCT(Web, using uses = rig::Uses<Draw>; Index n; Index degree;
  Link operator()(Index k) const {
    const Index page = k % 4 != 0 ? k / degree : Draw::below(Draw::mostly_small(5 * k + 4, n / 64) + k % 4096 * n, n);
    if (SplitMix::fraction(5 * k) < 0.8) return Draw::unless_loop(page, (page + Draw::mostly_small(5 * k + 1, 4096)) % n);
    return Draw::unless_loop(page, Draw::below(Draw::mostly_small(5 * k + 2, n), n));
  });

// Few vertices with long rows, whose communities are hidden by the numbering.
RIG_STRUCT(Forum, using uses = rig::Uses<Draw>; Index n;
  Link operator()(Index k) const {
    const double first = SplitMix::fraction(3 * k);
    const double second = SplitMix::fraction(3 * k + 2);
    const Index poster = Draw::scaled(first * first, n);
    const bool nearby = SplitMix::fraction(3 * k + 1) < 0.7;
    const Index reader = nearby ? poster + Draw::scaled(second, 5000) : Draw::scaled(second * second, n);
    return Draw::unless_loop(poster * 7919 % n, reader * 7919 % n);
  });

// A 3 x 3 block for each pair of neighbours in a 27-point stencil.
RIG_STRUCT(Elastic, using uses = rig::Uses<Link>; Index side;
  Link operator()(Index k) const {
    const Index point = k / 243;
    Index neighbour = point;
    Index direction = k % 27;
    for (Index axis = 0, stride = 1; axis < 3; ++axis, stride *= side, direction /= 3) {
      const Index coordinate = point / stride % side + direction % 3 - 1;
      if (coordinate < 0 || coordinate >= side) return {-1, 0};
      neighbour += (direction % 3 - 1) * stride;
    }
    return {3 * point + k / 27 % 3, 3 * neighbour + k / 81 % 3};
  });

// Each node has four wires within a band, and may touch one of a few supply nets.
RIG_STRUCT(Circuit, using uses = rig::Uses<Draw>; Index n; Index nets;
  Link operator()(Index k) const {
    const Index node = k / 5;
    if (k % 5 < 4) return Draw::unless_loop(node, (node + 1 + Draw::mostly_small(k, 20000)) % n);
    if (nets == 0 || SplitMix::fraction(k) >= 0.4) return {-1, 0};
    return Draw::unless_loop(node, Draw::below(Draw::below(k + 1, nets), n));
  });

// Two numbers for each vertex: the link to the next in its chain, and a rare fork. The vertices are then shuffled.
RIG_STRUCT(Chains, using uses = rig::Uses<Draw>; Index scale;
  [[nodiscard]] Index shuffled(Index vertex) const {
    const Index spread = (vertex * 0x9e3779b1 + 7) % (Index{1} << scale);
    return spread ^ (spread >> (scale / 2));
  }
  Link operator()(Index k) const {
    const Index n = Index{1} << scale;
    const Index vertex = k / 2;
    const bool fork = k % 2 == 1;
    if (fork ? SplitMix::fraction(vertex) >= 0.04 : SplitMix::fraction(vertex + n - 1) >= 0.99) return {-1, 0};
    return Draw::unless_loop(shuffled(vertex), shuffled(fork ? Draw::below(vertex, n) : (vertex + 1) % n));
  });

// Communities of 16 to 1,024 consecutive vertices, which nine links in ten stay within.
RIG_STRUCT(Communities, using uses = rig::Uses<Draw>; Index n; Index links;
  Link operator()(Index k) const {
    const Index member = k / links;
    const Index size = Index{16} << Draw::below(member / 1024, 7);
    if (SplitMix::fraction(k) >= 0.9) return Draw::unless_loop(member, Draw::below(k + 2, n));
    return Draw::unless_loop(member, (member - member % size + Draw::below(k + 1, size)) % n);
  });

// No threshold or kernel is tuned on the next three. They only check a finished change.

// Points of a square in Z order, each with eight links to others at most four steps away on either axis.
RIG_STRUCT(Cloud, using uses = rig::Uses<Draw>; Index scale;
  Link operator()(Index k) const {
    const Index point = k / 8;
    Index other = 0;
    for (Index axis = 0; axis < 2; ++axis) {
      Index coordinate = Draw::below(2 * k + axis, 9) - 4;
      for (Index bit = 0; bit < scale; ++bit) coordinate += ((point >> (2 * bit + axis)) & 1) << bit;
      if (coordinate < 0 || coordinate >> scale != 0) return {-1, 0};
      for (Index bit = 0; bit < scale; ++bit) other |= ((coordinate >> bit) & 1) << (2 * bit + axis);
    }
    return Draw::unless_loop(point, other);
  });

// An optimiser's saddle point. Three quarters of the rows are variables, each tied to the next and to five of the
// constraints of its period; the rest are those constraints.
RIG_STRUCT(Saddle, using uses = rig::Uses<Draw>; Index constraints;
  Link operator()(Index k) const {
    const Index variable = k / 6;
    if (k % 6 == 0) return {variable, (variable + 1) % (3 * constraints)};
    return {variable, 3 * constraints + (variable / 6000 * 2000 + Draw::below(k, 4000)) % constraints};
  });

// Directed. A paper has up to 48 references: half to recent papers, and half to old ones, the oldest most of all.
RIG_STRUCT(Citations, using uses = rig::Uses<Draw>;
  Link operator()(Index k) const {
    const Index paper = k / 48;
    if (k % 48 > Draw::below(paper, 48)) return {-1, 0};
    const double age = SplitMix::fraction(k);
    const Index back = Draw::scaled(age * age * age, paper);
    return Draw::unless_loop(paper, k % 2 == 0 ? back : paper - back / 16);
  });
// clang-format on

enum class Links : std::uint8_t { one_way, both_ways };

template <class Family>
Matrix<bool> drawn(const Family& family, Index n, Index count, Links direction) {
  const Vector<Index> numbers = apply(Vector<bool>::full(count, true), row_index());
  const Vector<Link> links = apply(numbers, family);
  // A link that is none goes to an extra row, which is then cut off.
  const Vector<Index> rows =
      apply(links, Scalar<Index>(n), RIG_LAMBDA((Link link, Index extra) { return link.row < 0 ? extra : link.row; }));
  const Vector<Index> columns = apply(links, RIG_LAMBDA((Link link) { return link.column; }));
  Matrix<bool> A = Matrix<bool>::from_pattern(n + 1, n, rows, columns, true);
  A.resize(n, n);
  if (direction == Links::both_ways) A = ewise_add(A, transposed(A), pair<bool>);
  A = apply(A, one<bool>);
  experimental::pin_layout(A, experimental::Layout::sparse);
  A.wait();
  return A;
}

Matrix<bool> real_graph(const std::string& stem) {
  for (const auto& file : std::filesystem::directory_iterator(real_graphs_folder())) {
    if (file.path().filename().string().starts_with(stem + "."))
      return experimental::read_file<bool>(file.path(), {.pattern = true}).matrix;
  }
  throw std::runtime_error("there is no real graph " + stem);
}

/// On the default context.
Matrix<bool> from_own_family(const std::string& name) {
  std::vector<std::string> parts;
  std::istringstream stream(name);
  for (std::string part; std::getline(stream, part, ':');) parts.push_back(part);
  const auto is = [&](const char* family, std::size_t numbers) {
    return parts.size() == numbers + 1 && parts[0] == family;
  };
  const auto number = [&](std::size_t k, Index least, Index most) {
    const Index value = parts[k].find_first_not_of("0123456789") == std::string::npos ? std::stol(parts[k]) : -1;
    if (value < least || value > most)
      throw std::runtime_error(fmt::format("'{}' must be from {} to {}", parts[k], least, most));
    return value;
  };
  constexpr Index kMostVertices = Index{1} << 28;
  const auto vertices = [&] { return number(1, 64, kMostVertices); };
  const auto degree = [&] { return number(2, 2, 4096); };

  using enum Links;
  if (is("web", 2)) return drawn(Web{vertices(), degree()}, vertices(), vertices() * degree(), one_way);
  if (is("forum", 2)) return drawn(Forum{vertices()}, vertices(), vertices() * degree() / 2, both_ways);
  if (is("circuit", 2)) return drawn(Circuit{vertices(), number(2, 0, 4096)}, vertices(), 5 * vertices(), both_ways);
  if (is("groups", 2))
    return drawn(Communities{vertices(), degree() / 2}, vertices(), degree() / 2 * vertices(), both_ways);
  if (is("cites", 1)) return drawn(Citations{}, vertices(), 48 * vertices(), one_way);
  if (is("saddle", 1)) return drawn(Saddle{vertices()}, 4 * vertices(), 18 * vertices(), both_ways);
  if (is("elastic", 1)) {
    const Index side = number(1, 1, 400);
    return drawn(Elastic{side}, 3 * side * side * side, 243 * side * side * side, one_way);
  }
  if (is("kmer", 1)) {
    const Index scale = number(1, 2, 28);
    return drawn(Chains{scale}, Index{1} << scale, Index{2} << scale, both_ways);
  }
  if (is("cloud", 1)) {
    const Index scale = number(1, 1, 14);
    return drawn(Cloud{scale}, Index{1} << 2 * scale, Index{8} << 2 * scale, both_ways);
  }
  if (is("kronecker", 2)) return kronecker(real_graph(parts[1]), real_graph(parts[2]), pair<bool>);
  throw std::runtime_error("there is no such input");
}

}  // namespace

Matrix<bool> make_pattern(const std::string& name, const Context& context) {
  if (experimental::names_generated_graph(name)) return experimental::generate_graph(name, context);
  return from_own_family(name).to(context);
}

std::string real_graphs_folder() {
  const char* data = std::getenv("RIG_TEST_DATA");
  return data == nullptr || *data == '\0' ? "" : std::string(data) + "/graphs";
}

}  // namespace rig::bench
