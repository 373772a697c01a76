#include "graphblas/io/read.hpp"

#include <algorithm>
#include <cctype>

#include "graphblas/errors.hpp"
#include "graphblas/io/assemble.hpp"
#include "graphblas/io/delivery.hpp"
#include "graphblas/io/encoding.hpp"
#include "graphblas/io/formats.hpp"
#include "graphblas/io/load.hpp"
#include "graphblas/io/matrix_market.hpp"
#include "graphblas/io/portion.hpp"
#include "graphblas/io/source.hpp"
#include "graphblas/io/vertex_list.hpp"

namespace rig {
namespace {

using namespace detail;
using namespace detail::io;
using namespace experimental;

void check_options(const std::string& path, const ReadOptions& options) {
  const auto require = [](bool holds, const char* rule) {
    if (!holds) throw InvalidValue(fmt::format("read_matrix: {}", rule));
  };
  const auto separates = [](char c) { return is_blank(c) || std::string_view(",;|:/").find(c) != std::string::npos; };
  const auto is_mark = [](unsigned char c) { return c < 0x80 && std::ispunct(c) != 0; };
  std::vector<int> columns = options.columns;
  std::ranges::sort(columns);
  require(columns.empty() || ((columns.size() == 2 || columns.size() == 3) && columns[0] >= 1 &&
                              std::ranges::adjacent_find(columns) == columns.end()),
          "columns must be two or three different numbers from 1 up");
  const std::size_t named = options.column_names.size();
  require(named == 0 || (columns.empty() && (named == 2 || named == 3)),
          "column_names must be two or three, and exclude columns");
  require(named == 0 || options.header != false, "columns cannot be named without a header");
  require(path != "-" || options.vertices != "-", "edges and vertices cannot both come from standard input");
  require(options.delimiter == 0 || separates(options.delimiter), "the delimiter must be a blank or one of , ; | : /");
  require(options.decimal == 0 || options.decimal == '.' || options.decimal == ',', "decimal must be '.' or ','");
  require(options.skip_lines >= 0, "skip_lines cannot be negative");
  require(std::ranges::all_of(options.comments.value_or(""), is_mark), "comments must begin with punctuation");
}

Text load_text(const std::string& path, const std::string& encoding) {
  const std::string file = name_of_input(path);
  return decode(file, load_bytes(path, file), encoding);
}

/// What the ranks must have in common, beyond the files.
void agree_on_options(const ReadOptions& options, const Team& team) {
  std::string all = fmt::format("{} {} {} {} {} {} {} {} {} {} {} {}", options.pattern, options.keep_order,
                                static_cast<int>(options.duplicates), static_cast<int>(options.names),
                                static_cast<int>(options.format), options.delimiter, options.decimal,
                                options.header ? int{*options.header} : -1, options.skip_lines,
                                options.comments.value_or("#%"), options.vertices.empty(), options.more_files.size());
  for (const int column : options.columns) all += fmt::format(" {}", column);
  for (const std::string& name : options.column_names) all += " " + name;
  team.agree_on(all + options.encoding);
  team.meet();
}

/// The bytes of a whole file, or else a text in parts.
struct Input {
  Input(const std::string& path, const ReadOptions& options, const Context& context) : file(name_of_input(path)) {
    check_options(path, options);
    if (context.ranks() > 1 && is_stream(options.vertices)) {
      throw InvalidValue(fmt::format("{}: every rank reads the list of vertices: save it to a file first",
                                     name_of_input(options.vertices)));
    }
    if (is_distributed(context) || !options.more_files.empty()) {
      if (options.format == Format::rig)
        throw InvalidValue(fmt::format("{}: {}", file, not_in_parts("a saved matrix")));
      std::vector<std::string> paths = options.more_files;
      paths.insert(paths.begin(), path);
      agree_on_options(options, Team(context));
      in_parts = load_portion(paths, options, Team(context));
      return;
    }
    bytes = load_bytes(path, file);
    constexpr std::size_t kSniffedBytes = 64;
    // Taken for text, a file that is damaged at its start would get an error that misleads.
    const bool named = options.format == Format::automatic && (path.ends_with(".rig") || path.ends_with(".rig.gz")) &&
                       bytes.view().substr(0, kSniffedBytes).find('\0') != std::string_view::npos;
    is_saved = named || options.format == Format::rig || bytes.view().starts_with(blob::kMagic);
  }

  std::string file;
  Bytes bytes;
  std::optional<Text> in_parts;
  bool is_saved = false;
};

/// A text in memory. It can be parsed several times, and sorted once.
class Reader {
 public:
  Reader(Input input, const ReadOptions& options) : options_(options) {
    if (!options.vertices.empty()) vertices_ = load_text(options.vertices, options.encoding);
    text_ = input.in_parts ? std::move(*input.in_parts)
                           : decode(std::move(input.file), std::move(input.bytes), options.encoding);
    if (vertices_) text_.team().agree_on(vertices_->bytes.view());
    text_.team().meet();
    header_ = find_market_header(text_, options);
  }

  [[nodiscard]] bool declares(Field field) const { return header_ && header_->field == field; }

  [[nodiscard]] Parsed parse(TypeCode code) const {
    const std::optional<TypeCode> type = options_.pattern ? std::nullopt : std::optional(code);
    Parsed parsed = header_ ? parse_matrix_market(*header_, type) : parse_graph(text_, options_, type);
    if (vertices_) take_vertices(*vertices_, options_, parsed);
    for (const ValueRange& range : text_.team().join(std::vector{parsed.entries.range}))
      parsed.entries.range.include(range);
    return parsed;
  }

  Assembly sort(Parsed& parsed, const Context& context) {
    if (!options_.keep_order) balance(parsed, text_.team());
    return {parsed, std::move(text_.portion ? text_.portion->text.bytes : text_.bytes), context};
  }

  FileSummary finish(Object& A, const Parsed& parsed, Assembly assembly) const {
    const Duplicates rule = header_ ? Duplicates::sum : options_.duplicates;
    if (rule != Duplicates::sum && (A.type().code == TypeCode::complex32 || A.type().code == TypeCode::complex64))
      throw InvalidValue("read_matrix: complex duplicates have no min or max");
    std::move(assembly).finish(A, rule, text_.file);
    FileSummary summary = parsed.summary;
    summary.notes.insert(summary.notes.begin(), text_.notes.begin(), text_.notes.end());
    return summary;
  }

 private:
  const ReadOptions& options_;
  Text text_;
  std::optional<Text> vertices_;
  std::optional<MarketHeader> header_;
};

template <class T>
Loaded<ExactMatrix> finish_as(const Reader& reader, const Parsed& parsed, Assembly assembly, const Context& context) {
  Matrix<T> A(0, 0, context);
  FileSummary summary = reader.finish(Access::object(A), parsed, std::move(assembly));
  return {std::move(A), std::move(summary)};
}

template <class T>
Loaded<ExactMatrix> read_as(Reader& reader, const Context& context) {
  Parsed parsed = reader.parse(code_of<T>());
  return finish_as<T>(reader, parsed, reader.sort(parsed, context), context);
}

Loaded<ExactMatrix> read_exactly(Reader& reader, const Context& context) {
  if (reader.declares(Field::complex)) return read_as<Complex<double>>(reader, context);
  Parsed parsed = reader.parse(TypeCode::float64);
  if (!parsed.entries.type) {
    Assembly assembly = reader.sort(parsed, context);
    if (parsed.counts_repeats && parsed.summary.duplicates > 0)
      return finish_as<std::int64_t>(reader, parsed, std::move(assembly), context);
    return finish_as<bool>(reader, parsed, std::move(assembly), context);
  }
  const ValueRange range = parsed.entries.range;
  const bool may_round = range.integer_bits >> 53 != 0 && !reader.declares(Field::real);
  if (reader.declares(Field::real) || !(range.integers || (may_round && reader.declares(Field::integer)))) {
    if (may_round) parsed.summary.notes.emplace_back("not all weights are integers, so those above 2^53 were rounded");
    return finish_as<double>(reader, parsed, reader.sort(parsed, context), context);
  }
  parsed = {};
  if (range.negative || range.largest >> 63 == 0) return read_as<std::int64_t>(reader, context);
  return read_as<std::uint64_t>(reader, context);
}

ExactMatrix matrix_to_hold(const SavedFile& file, const ReadOptions& options, const Context& context) {
  const TypeCode code = file.parts().code;
  if (options.pattern || file.is_pattern()) return Matrix<bool>(0, 0, context);
  if (code == TypeCode::uint64) return Matrix<std::uint64_t>(0, 0, context);
  if (code < TypeCode::uint64) return Matrix<std::int64_t>(0, 0, context);
  if (code == TypeCode::complex32 || code == TypeCode::complex64) return Matrix<Complex<double>>(0, 0, context);
  return Matrix<double>(0, 0, context);
}

Loaded<ExactMatrix> load_exactly(SavedFile file, const ReadOptions& options, const Context& context) {
  ExactMatrix matrix = matrix_to_hold(file, options, context);
  Object& object = std::visit([](auto& A) -> Object& { return Access::object(A); }, matrix);
  FileSummary summary = load_into(object, std::move(file), options);
  return {std::move(matrix), std::move(summary)};
}

/// Calls read(input) as one call of all ranks.
template <class Read>
void with_input(const std::string& path, const ReadOptions& options, const Context& context, const Read& read) {
  Team(context).together([&] {
    try {
      read(Input(path, options, context));
    } catch (const std::bad_alloc&) {
      throw OutOfMemory(fmt::format("read_matrix: {} does not fit in the host's memory", printable(path)));
    }
  });
}

}  // namespace

FileSummary detail::read_into(Object& A, const std::string& path, const ReadOptions& options) {
  const Context context = A.context();
  FileSummary summary;
  with_input(path, options, context, [&](Input input) {
    if (input.is_saved) {
      summary = load_into(A, {std::move(input.bytes), input.file}, options);
      return;
    }
    Team(context).agree_on(value_type(A.type().code).name);
    Reader reader(std::move(input), options);
    Parsed parsed = reader.parse(A.type().code);
    summary = reader.finish(A, parsed, reader.sort(parsed, context));
  });
  return summary;
}

Loaded<ExactMatrix> experimental::read_exact(const std::string& path, const ReadOptions& options,
                                             const Context& context) {
  Loaded<ExactMatrix> loaded{Matrix<bool>(0, 0, context), {}};
  with_input(path, options, context, [&](Input input) {
    if (input.is_saved) {
      loaded = load_exactly({std::move(input.bytes), input.file}, options, context);
      return;
    }
    Reader reader(std::move(input), options);
    loaded = read_exactly(reader, context);
  });
  return loaded;
}

}  // namespace rig
