// IO::Spec::Unix.
// Roast: S32-io/io-spec-unix.t
#include "runtime/core/io/spec.h"

#include <unistd.h>

#include <fmt/core.h>
#include <algorithm>

#include "runtime/control/dynamics.h"
#include "runtime/core/any/forward.h"
#include "runtime/core/any/junction.h"
#include "runtime/core/io/path.h"
#include "runtime/core/list/seq.h"
#include "runtime/core/str/codec.h"
#include "runtime/core/str/text_parameter.h"
#include "runtime/dispatch/call.h"

namespace katachi {
namespace {

std::vector<std::string_view> pieces_of(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (size_t from = 0, to = 0; from <= text.size(); from = to + 1) {
    to = std::min(text.find(separator, from), text.size());
    pieces.push_back(text.substr(from, to - from));
  }
  return pieces;
}

std::string_view without_trailing_slashes(std::string_view path) {
  return path.substr(0, std::max<size_t>(1, path.find_last_not_of('/') + 1));
}

std::string bytes_of(Value text) { return to_system(as_text(decont(text))); }

List* list_of(std::initializer_list<std::string_view> texts) {
  List* list = make_list({});
  for (const std::string_view text : texts) append_element(list, from_system(text));
  return list;
}

template <SymbolText kText>
Str* constant(Value /*self*/) {
  return make_str(kText.chars);
}

Str* canonical(Value /*self*/, Value path, bool climbs) {
  return from_system(unix_path::canonical(bytes_of(path), climbs));
}
bool is_absolute(Value /*self*/, Value path) { return bytes_of(path).starts_with('/'); }

Str* base_name(Value /*self*/, Value path) {
  const std::string bytes = bytes_of(path);
  return from_system(bytes.substr(bytes.rfind('/') + 1));
}

Str* extension(Value /*self*/, Value path) {
  const std::string bytes = bytes_of(path);
  return from_system(bytes.find('.') == kNotFound ? "" : bytes.substr(bytes.rfind('.') + 1));
}

Str* concatenate_parts(Value /*self*/, List* parts) {
  std::string path;
  for (const Value part : reify_all(parts)) path += bytes_of(part) + "/";
  return from_system(unix_path::canonical(path));
}

Str* concatenate_path(Value /*self*/, Value /*volume*/, Value directory, Value file) {
  const std::string left = bytes_of(directory);
  const std::string right = bytes_of(file);
  const bool is_joined = left.empty() || right.empty() || left.ends_with('/') || right.starts_with('/');
  return from_system(left + (is_joined ? "" : "/") + right);
}

Str* join(Value /*self*/, Value /*volume*/, Value directory, Value file) {
  return from_system(unix_path::join(bytes_of(directory), bytes_of(file)));
}

Value split(Value /*self*/, Value path) {
  const auto [directory, base] = unix_path::split(bytes_of(path));
  return call_method("new"_sym,
                     {core_symbol("IO::Path::Parts"_sym), make_str(""), from_system(directory), from_system(base)});
}

List* split_path(Value /*self*/, Value given, bool has_no_file) {
  const std::string path = bytes_of(given);
  const std::string file = path.substr(path.rfind('/') + 1);
  if (has_no_file || path.ends_with("/.") || path.ends_with("/..")) return list_of({"", path, ""});
  return list_of({"", path.substr(0, path.size() - file.size()), file});
}

List* split_directory(Value /*self*/, Value given) {
  const std::string path = bytes_of(given);
  List* list = make_list({});
  for (const std::string_view piece : pieces_of(path, '/')) append_element(list, from_system(piece));
  return list;
}

std::string absolute_bytes(Value path, std::optional<Value> base) {
  const std::string current = to_system(current_directory());
  return unix_path::absolute(bytes_of(path), base ? unix_path::absolute(bytes_of(*base), current) : current);
}

Str* to_absolute(Value /*self*/, Value path, std::optional<Value> base) {
  return from_system(absolute_bytes(path, base));
}

Str* to_relative(Value /*self*/, Value path, std::optional<Value> base) {
  return from_system(unix_path::relative(absolute_bytes(path, std::nullopt), absolute_bytes(make_str("."), base)));
}

Value environment_variable(const char* name) {
  return decont(call_method("AT-KEY"_sym, {find_dynamic("%*ENV"_sym), make_str(name)}));
}

Seq* search_path(Value /*self*/) {
  const Value variable = environment_variable("PATH");
  const std::string path = is_type_object(variable) ? "" : bytes_of(variable);
  List* list = make_list({});
  for (const std::string_view piece : pieces_of(path, ':')) {
    if (!path.empty()) append_element(list, from_system(piece.empty() ? "." : piece));
  }
  return make_seq_of(list);
}

Value temporary_directory() {
  const Value chosen = environment_variable("TMPDIR");
  for (const std::string& path : {is_type_object(chosen) ? "" : bytes_of(chosen), std::string("/tmp")}) {
    if (!path.empty() && access((path + "/").c_str(), R_OK | W_OK | X_OK) == 0) return make_path(path);
  }
  return make_path(".");
}

Value temporary_directory_method(Value /*self*/) { return temporary_directory(); }
Value neither_dot(Value /*self*/) { return call(core_sub("none"), {make_str("."), make_str("..")}); }

constexpr Row kMethods[] = {
    {"curdir", "(Any:)", native<constant<".">>},
    {"updir", "(Any:)", native<constant<"..">>},
    {"rootdir", "(Any:)", native<constant<"/">>},
    {"dir-sep", "(Any:)", native<constant<"/">>},
    {"devnull", "(Any:)", native<constant<"/dev/null">>},
    {"curupdir", "(Any:)", native<neither_dot>},
    {"tmpdir", "(Any:)", native<temporary_directory_method>},
    {"path", "(Any:)", native<search_path>},
    {"canonpath", "(Any: $path, :$parent)", native<canonical>},
    {"is-absolute", "(Any: $path)", native<is_absolute>},
    {"basename", "(Any: $path)", native<base_name>},
    {"extension", "(Any: $path)", native<extension>},
    {"catdir", "(Any: *@parts)", native<concatenate_parts>},
    {"catfile", "(Any: *@parts)", native<concatenate_parts>},
    {"catpath", "(Any: $volume, $directory, $file)", native<concatenate_path>},
    {"join", "(Any: $volume, $directory, $file)", native<join>},
    {"split", "(Any: $path)", native<split>},
    {"splitpath", "(Any: $path, :$nofile)", native<split_path>},
    {"splitdir", "(Any: $path)", native<split_directory>},
    {"rel2abs", "(Any: $path, $base?)", native<to_absolute>},
    {"abs2rel", "(Any: $path, $base?)", native<to_relative>},
};
const MethodTable kMethodTable{CoreType::IOSpecUnix, kMethods};

constexpr TermRow kTerms[] = {
    {"$*SPEC", []() -> Value { return make_scalar(plain_descriptor(), type_object(CoreType::IOSpecUnix).item()); }},
    {"$*TMPDIR", []() -> Value { return make_scalar(plain_descriptor(), temporary_directory().item()); }},
};
const TermTable kTermTable{kTerms};

}  // namespace

std::string unix_path::canonical(std::string_view path, bool climbs) {
  const bool is_rooted = path.starts_with('/');
  std::vector<std::string_view> kept;
  for (const std::string_view part : pieces_of(path, '/')) {
    if (part.empty() || part == "." || (part == ".." && is_rooted && kept.empty())) continue;
    if (climbs && part == ".." && !kept.empty() && kept.back() != "..") {
      kept.pop_back();
    } else {
      kept.push_back(part);
    }
  }
  if (kept.empty()) return is_rooted ? "/" : path.empty() ? "" : ".";
  std::string result;
  for (const std::string_view part : kept) result.append(is_rooted || !result.empty() ? "/" : "").append(part);
  return result;
}

unix_path::Parts unix_path::split(std::string_view path) {
  path = without_trailing_slashes(path);
  const size_t slash = path.rfind('/');
  if (slash == kNotFound) return {path.empty() ? "" : ".", std::string(path)};
  return {std::string(without_trailing_slashes(path.substr(0, slash + 1))),
          std::string(path == "/" ? path : path.substr(slash + 1))};
}

std::string unix_path::join(std::string_view directory, std::string_view base) {
  if ((directory == "/" && base == "/") || (directory == "." && !base.empty())) return std::string(base);
  const bool is_joined = directory.empty() || base.empty() || directory.ends_with('/') || base.starts_with('/');
  return fmt::format("{}{}{}", directory, is_joined ? "" : "/", base);
}

std::string unix_path::absolute(std::string_view path, std::string_view base) {
  return path.starts_with('/') ? canonical(path) : canonical(fmt::format("{}/{}", base, path));
}

std::string unix_path::relative(std::string_view path, std::string_view base) {
  std::vector<std::string_view> wanted = pieces_of(path, '/');
  std::vector<std::string_view> from = pieces_of(base, '/');
  std::erase(wanted, "");
  std::erase(from, "");
  const auto [down, up] = std::ranges::mismatch(wanted, from);
  std::string result = ".";
  std::for_each(up, from.end(), [&](std::string_view /*part*/) { result += "/.."; });
  std::for_each(down, wanted.end(), [&](std::string_view part) { result.append("/").append(part); });
  return canonical(result);
}

}  // namespace katachi
