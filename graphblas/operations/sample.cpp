// sample_rows: entries drawn at random from listed rows.
#include "graphblas/operations/sample.hpp"

#include "graphblas/operations/arguments.hpp"
#include "graphblas/operations/extract.hpp"
#include "graphblas/operations/rows.hpp"
#include "graphblas/runtime/launch.hpp"
#include "graphblas/storage/hypersparse.hpp"
#include "graphblas/storage/layout.hpp"
#include "kernels/portable/choosing.hpp"
#include "kernels/portable/sampling.hpp"

namespace rig::detail {
namespace {

sampling::Draws draws_from(const Storage& A, const Indices& rows, const Sampler& sampler, const Values& weights = {}) {
  const SampleOptions& options = sampler.options;
  return {.matrix = A.view(),
          .rows = rows,
          .skipped = sampler.skipped,
          .k = sampler.k,
          .seed = options.seed,
          .replace = options.replace || options.weighted,
          .weights = weights.bytes.as<double>()};
}

Storage draw_entries(const Storage& A, const sampling::Draws& draws) {
  Device& device = *A.device;
  const Offset picks = draws.rows.size;
  device.chose(Path::sample_draws, "{} from each of {} rows", draws.k, picks);
  const auto starts = device.allocate<Offset>(picks + 1);
  if (draws.k == 1 && picks > 0) {  // One pass, which makes a walk's step a third quicker on an H100.
    const auto indices = device.allocate<Column>(picks);
    const Values values = values_like(device, A.values, picks);
    const auto drawn =
        mark<sampling::draw_single>(device, picks, draws, A.values, starts, indices, values.unless_iso());
    return keep_entries(
        sparse_matrix(device, {picks}, A.columns, std::make_shared<const Pattern>(starts, indices), values),
        make_presence(drawn));
  }
  for_each<sampling::count_draws>(device, picks + 1, draws, starts);
  device.scan(starts);
  const auto slots = device.allocate<Offset>(device.read(starts + picks));
  for_each<sampling::draw>(device, picks, draws, starts, slots);
  Storage drawn = take_choice(A, {picks}, {starts, slots});
  if (!draws.replace || draws.k < 2) return drawn;
  return keep_entries(drawn, make_presence(mark<choosing::is_chosen>(device, slots.size(), slots)));
}

/// The entries whose weights are above 0, as a sparse matrix.
Storage weighted_entries(const Storage& given) {
  Device& device = *given.device;
  const Storage A = to_sparse(given);
  const auto fault = device.zeros<Word>(1);
  const auto positive = mark<sampling::has_weight>(device, A.slots(), A.values, fault);
  if (device.read(fault.data()) != 0) throw InvalidValue("sample_rows: weights must be finite and at least 0");
  return keep_entries(A, make_presence(positive));
}

Storage whole_rows(const Storage& A, const Indices& rows) {
  return extract_lists(A, {rows, Indices::progression(0, 1, A.columns.size)});
}

Storage draw_by_keys(const Storage& A, const Indices& rows, const Sampler& sampler) {
  Device& device = *A.device;
  const Storage entries = weighted_entries(whole_rows(A, rows));
  device.chose(Path::sample_keys, "{} entries have weights", entries.slots());
  const auto keys = device.allocate<double>(entries.slots());
  for_each<sampling::key_of_entry>(device, keys.size(), entries.walk(), entries.values, sampler.options.seed,
                                   sampler.skipped, keys);
  return best_of_rows(entries, per_slot(type_of<double>, keys.as<std::byte>()), sampler.k, sampler.order);
}

/// With replacement. It sums the weights of the listed rows, or those of the whole matrix if they are fewer.
Storage draw_by_weights(const Storage& A, const Indices& rows, const Sampler& sampler) {
  Device& device = *A.device;
  const bool gathers = tally<sampling::row_length>(device, rows.size, draws_from(A, rows, sampler)) < A.slots();
  const Storage entries = weighted_entries(gathers ? whole_rows(A, rows) : A);
  const Values sums = running_sums(entries, sampler.add);
  if (tally<sampling::overflows>(device, entries.slots(), sums.bytes.as<double>()) > 0)
    throw InvalidValue("sample_rows: the weights of a row overflow a double; scale them down");
  return draw_entries(entries,
                      draws_from(entries, gathers ? Indices::progression(0, 1, rows.size) : rows, sampler, sums));
}

}  // namespace

Shape Sampler::result_shape(Offset rows, Shape A) {
  if (rows <= kMaxExtent) return {Rank::matrix, rows, A.columns};
  throw InvalidValue(fmt::format("sample_rows: {} rows are listed; the most is {}", rows, kMaxExtent));
}

Storage Sampler::draw(const Storage& A, const Indices& rows) const {
  const Storage matrix = A.presence ? to_sparse(A) : A;
  if (!options.weighted) return draw_entries(matrix, draws_from(matrix, rows, *this));
  return options.replace || k == 1 ? draw_by_weights(matrix, rows, *this) : draw_by_keys(matrix, rows, *this);
}

void core::sample_rows(const Output& C, Operand A, const IndexList& rows, Index k, const SampleOptions& options,
                       const Operator& order, const Operator& add) {
  if (k < 0 || (options.replace && k > kMaxExtent))
    throw InvalidValue(
        fmt::format("sample_rows: k must be at least 0, and with replacement below 2^31, but it is {}", k));
  const TypeCode code = A.object->type().code;
  if (options.weighted && (code == TypeCode::user || code == TypeCode::complex32 || code == TypeCode::complex64))
    throw InvalidValue("sample_rows: weights must be real numbers");
  if (is_distributed(A)) return collective::sample_rows(C, A, rows, k, options, order, add);
  Operation operation("sample_rows", C, {A.object, rows.list.vector()});
  const Indices listed = read_indices(operation, rows, rows_of(A.shape()));
  operation.expect(Sampler::result_shape(listed.size, A.shape()));
  operation.write(Sampler{k, options, order, add}.draw(operation.read(A), listed));
}

}  // namespace rig::detail
