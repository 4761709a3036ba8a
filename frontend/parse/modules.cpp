// `use`: pragmas, loading modules, and what they export.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>

#include "frontend/analysis.h"
#include "frontend/parse/unit_parser.h"
#include "runtime/core/any/coerce.h"
#include "runtime/core/list/list.h"
#include "runtime/core/num/number.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/core_tables.h"

namespace katachi::frontend {
namespace {

constexpr std::string_view kExtensions[] = {".rakumod", ".pm6", ".pm"};
// What these permit is always permitted.
constexpr std::string_view kPermissions[] = {"strict",  "soft", "MONKEY-SEE-NO-EVAL", "MONKEY-GUTS",
                                             "worries", "isms", "precompilation"};
constexpr std::string_view kUnimplementedModules[] = {
    "Test",       "NativeCall", "nqp",     "experimental", "fatal",         "variables", "attributes",
    "parameters", "invocant",   "newline", "trace",        "dynamic-scope", "Telemetry", "Pod::To::Text"};

// Searched from the back.
std::vector<std::string>& search_path() {
  static std::vector<std::string> folders = [] {
    const char* variable = std::getenv("RAKULIB");
    std::vector<std::string> listed;
    for (std::string_view rest = variable ? variable : ""; !rest.empty();) {
      listed.emplace(listed.begin(), rest.substr(0, rest.find(',')));
      rest.remove_prefix(std::min(listed.front().size() + 1, rest.size()));
    }
    return listed;
  }();
  return folders;
}

const SourceFile* read_source(const std::string& path) {
  FILE* stream = std::fopen(path.c_str(), "rb");
  if (stream == nullptr) return nullptr;
  std::string text;
  std::array<char, BUFSIZ> chunk{};
  while (std::feof(stream) == 0 && std::ferror(stream) == 0)
    text.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), stream));
  const bool has_failed = std::ferror(stream) != 0;
  std::fclose(stream);
  if (has_failed) throw_message(fmt::format("Could not read {}", path));
  return new SourceFile(path, std::move(text));
}

const SourceFile* find_module_source(std::string name) {
  for (size_t at = 0; (at = name.find("::")) != std::string::npos;) name.replace(at, 2, "/");
  for (auto folder = search_path().rbegin(); folder != search_path().rend(); ++folder) {
    for (const std::string_view extension : kExtensions) {
      if (const SourceFile* source = read_source(fmt::format("{}/{}{}", *folder, name, extension))) return source;
    }
  }
  return nullptr;
}

// A bundled module is the core subs whose names begin with its own.
std::vector<Export> bundled_exports(const std::string& module) {
  std::vector<Export> exports;
  for (const Symbol* name : core_sub_names()) {
    if (!name->text.starts_with(module + "::")) continue;
    auto* variable = new Variable{.name = intern("&" + name->text.substr(module.size() + 2)),
                                  .scope = new ast::Scope,
                                  .binding = Binding::ReadOnly};
    variable->constant = core_sub(name->text);
    exports.push_back({variable, {"DEFAULT"_sym}});
  }
  return exports;
}

}  // namespace

// After `use`, `no`, `need` or `import`.
Node* UnitParser::parse_use(std::string_view verb) {
  skip_space();
  const uint32_t offset = pos_;
  if (at("v6") && !is_letter_at(pos_ + 2)) {
    while (is_word_character_at(pos_) || is_one_of(peek(), ".*+")) ++pos_;
    if (text_from(offset).starts_with("v6.e")) fail_unimplemented(offset, "Language version 6.e");
    return nullptr;
  }
  const std::string name(read_long_name());
  if (name.empty()) fail_missing("name of a module");
  if (at_adverb()) fail_unimplemented(pos_, "Choosing a module by version, authority or language");
  Node* arguments = at_term() ? parse_expression() : nullptr;
  if (try_pragma(name, verb != "no", arguments, offset)) return nullptr;
  if (verb == "import") {
    const auto package = find_constant(name);
    if (!package) fail_undeclared(name, offset);
    import(package_exports_[type_of(*package)], arguments, offset);
    return nullptr;
  }
  const std::vector<Export>& exports = load_module(name, offset);
  if (verb == "use") import(exports, arguments, offset);
  return nullptr;
}

bool UnitParser::try_pragma(std::string_view name, bool is_enabled, Node* arguments, uint32_t offset) {
  if (name == "MONKEY" || name == "MONKEY-TYPING") {
    declare("$?MONKEY-TYPING"_sym, Binding::ReadOnly)->constant = make_bool(is_enabled);
    return true;
  }
  if (!is_enabled && name != "worries" && name != "precompilation")
    fail_unimplemented(offset, fmt::format("The pragma 'no {}'", name));
  if (name == "lib" && arguments != nullptr) {
    for (const Value folder : reify_all(to_list(evaluate(arguments)))) search_path().push_back(to_utf8(to_str(folder)));
    return true;
  }
  return std::ranges::count(kPermissions, name) != 0;
}

// Compiles and runs it, the first time.
const std::vector<Export>& UnitParser::load_module(const std::string& name, uint32_t offset) {
  static std::map<std::string, std::optional<std::vector<Export>>> modules;
  if (const auto known = modules.find(name); known != modules.end()) {
    if (!known->second) fail_with(offset, fmt::format("Circular module loading detected trying to load {}", name));
    return *known->second;
  }
  const SourceFile* source = find_module_source(name);
  if (source == nullptr) {
    if (std::vector<Export> exports = bundled_exports(name); !exports.empty())
      return modules[name].emplace(std::move(exports));
    if (std::ranges::count(kUnimplementedModules, name) != 0) fail_unimplemented(offset, fmt::format("'use {}'", name));
    fail(offset, "X::CompUnit::UnsatisfiedDependency", {{"specification", make_str(name)}});
  }
  modules[name] = std::nullopt;
  std::vector<Export> exports;
  const Value outcome = or_marker([&] {
    UnitParser parser(*source, nullptr);
    parser.is_module_ = true;
    Function* unit = parser.parse();
    if (unit->body->scope->by_name.contains("&EXPORT"_sym)) fail_unimplemented(offset, "A module with a sub EXPORT");
    exports = std::move(parser.exports_);
    return call(static_code(*unit), {}, Want::Sink);
  });
  if (outcome.is_unwinding()) modules.erase(name);
  or_throw(outcome);
  return modules[name].emplace(std::move(exports));
}

void UnitParser::import(const std::vector<Export>& exports, Node* arguments, uint32_t offset) {
  std::vector<Symbol*> wanted;
  for (const Node* argument : arguments ? as_arguments(arguments) : Nodes{}) {
    if (argument->kind != Kind::Named) fail_with(offset, "No EXPORT sub, but a positional argument was given to 'use'");
    const bool is_offered = std::ranges::any_of(
        exports, [&](const Export& one) { return std::ranges::count(one.tags, argument->name) != 0; });
    if (!is_offered && argument->name != "ALL"_sym)
      fail(offset, "X::Import::NoSuchTag", {{"tag", argument->name->str}});
    wanted.push_back(argument->name);
  }
  if (wanted.empty()) wanted.push_back("DEFAULT"_sym);
  wanted.push_back("MANDATORY"_sym);
  for (const auto& [variable, tags] : exports) {
    if (std::ranges::count(wanted, "ALL"_sym) == 0 && std::ranges::find_first_of(tags, wanted) == tags.end()) continue;
    Variable*& slot = scope()->by_name[variable->name];
    if (slot != nullptr && slot != variable && (slot->constant.is_hole() || slot->constant != variable->constant)) {
      fail(offset, "X::Import::Redeclaration", {{"symbol", variable->name->str}});
    }
    slot = variable;
  }
}

void UnitParser::add_export(Variable* variable, const Trait& trait) {
  if (variable == nullptr) fail_with(trait.offset, "Something anonymous cannot be exported");
  if (variable->constant.is_hole() && !variable->scope->is_static)
    fail_unimplemented(trait.offset, "Exporting from an inner scope");
  Export offered{variable, {}};
  for (const Node* tag : trait.argument ? as_arguments(ungrouped(trait.argument)) : Nodes{}) {
    if (tag->kind != Kind::Named) fail_with(trait.offset, "A tag of 'is export' is a pair, such as :name");
    offered.tags.push_back(tag->name);
  }
  if (offered.tags.empty()) offered.tags.push_back("DEFAULT"_sym);
  package_exports_[variable->scope->package].push_back(offered);
  exports_.push_back(std::move(offered));
}

}  // namespace katachi::frontend
