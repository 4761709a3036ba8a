// Pragmas and language versions. A pragma's setting is a lexical constant that no program can name.
#include <algorithm>

#include "frontend/parse/module_path.h"
#include "frontend/parse/unit_parser.h"
#include "runtime/core/any/coerce.h"
#include "runtime/core/list/list.h"
#include "runtime/core/num/number.h"

namespace katachi::frontend {
namespace {

// What these permit is always permitted, or they tune only warnings and caches.
constexpr std::string_view kWithoutEffect[] = {"soft", "MONKEY-SEE-NO-EVAL", "MONKEY-GUTS", "worries",
                                               "isms", "precompilation",     "experimental"};
constexpr std::string_view kSwitches[] = {"MONKEY-TYPING", "strict", "fatal"};
constexpr std::string_view kSmileyDefaults[] = {"variables", "attributes", "parameters", "invocant"};
constexpr std::string_view kUnimplemented[] = {"trace"};

// Most programs set none, and need not look for one at each declaration.
bool are_pragmas_used = false;

Symbol* setting_name(std::string_view pragma) { return intern(std::string("use ").append(pragma)); }

}  // namespace

std::optional<Value> UnitParser::pragma(std::string_view name) const {
  const Variable* setting = are_pragmas_used ? find_lexical(setting_name(name)) : nullptr;
  return setting ? std::optional(setting->constant) : std::nullopt;
}

bool UnitParser::is_pragma_on(std::string_view name, bool by_default) const {
  const std::optional<Value> setting = pragma(name);
  return setting ? truthy(*setting) : by_default;
}

bool UnitParser::is_pragma_turned_off_in(const ast::Scope* scope, std::string_view name) const {
  return !is_pragma_on(name, true) && find_lexical(setting_name(name))->scope == scope;
}

std::string UnitParser::newline() const {
  const std::optional<Value> setting = pragma("newline");
  return setting ? to_utf8(setting->as<Str>()) : "\n";
}

void UnitParser::set_pragma(std::string_view name, Value value) {
  are_pragmas_used = true;
  declare(setting_name(name), Binding::ReadOnly)->constant = heap::pin(value);
}

void UnitParser::parse_language_version() {
  const uint32_t offset = pos_;
  while (is_word_character_at(pos_) || is_one_of(peek(), ".*+")) ++pos_;
  const std::string_view version = text_from(offset);
  if (version.starts_with("v6.e")) fail_unimplemented(offset, "Language version 6.e");
  const bool is_known = version == "v6" || version == "v6+" || version == "v6c" || version == "v6d" ||
                        (version.starts_with("v6.") && is_one_of(version[3], "cd0*"));
  if (!is_known) fail(offset, "X::Language::Unsupported", {{"version", make_str(version)}});
}

bool UnitParser::try_pragma(std::string_view name, bool is_enabled, Node* arguments, uint32_t offset) {
  if (name == "MONKEY") name = "MONKEY-TYPING";
  if (std::ranges::count(kUnimplemented, name) != 0) fail_unimplemented(offset, fmt::format("The pragma '{}'", name));
  if (std::ranges::count(kSwitches, name) != 0) {
    set_pragma(name, make_bool(is_enabled));
  } else if (std::ranges::count(kSmileyDefaults, name) != 0) {
    if (!is_enabled) fail(offset, "X::Pragma::CannotWhat", {{"what", "no"_sym->str}, {"name", make_str(name)}});
    if (arguments == nullptr) fail(offset, "X::Pragma::MustOneOf", {{"name", make_str(name)}});
    if (arguments->kind == Kind::List) fail(offset, "X::Pragma::OnlyOne", {{"name", make_str(name)}});
    if (arguments->kind != Kind::Pair || arguments->name == nullptr) {
      fail(offset, "X::Pragma::UnknownArg", {{"name", make_str(name)}, {"arg", evaluate(arguments)}});
    }
    const std::string& smiley = arguments->name->text;
    if (smiley.size() > 1 || !is_one_of(smiley[0], "DU_"))
      fail(offset, "X::InvalidTypeSmiley", {{"name", arguments->name->str}});
    set_pragma(name, make_int(static_cast<int>(definedness_named(smiley[0]))));
  } else if (name == "newline") {
    const Symbol* style = arguments && arguments->kind == Kind::Pair ? arguments->name : nullptr;
    if (style != "lf"_sym && style != "cr"_sym && style != "crlf"_sym)
      fail_with(offset, "'use newline' takes :lf, :cr or :crlf");
    set_pragma(name, make_str(style == "lf"_sym ? "\n" : style == "cr"_sym ? "\r" : "\r\n"));
  } else if (name == "dynamic-scope") {
    if (arguments == nullptr) set_pragma(name, make_bool(is_enabled));
    for (const Value variable : arguments ? reify_all(to_list(evaluate(arguments))) : std::span<const Value>()) {
      set_pragma(fmt::format("{} {}", name, to_utf8(to_str(variable))), make_bool(is_enabled));
    }
  } else if (name == "lib") {
    if (package_ != nullptr) fail(offset, "X::Package::UseLib", {{"what", package_->type->name->str}});
    const std::span<const Value> folders =
        arguments ? reify_all(to_list(evaluate(arguments))) : std::span<const Value>();
    for (const Value folder : folders) {
      if (to_str(folder)->size() == 0) fail(offset, "X::LibEmpty");
      add_module_folder(to_utf8(to_str(folder)));
    }
  } else if (std::ranges::count(kWithoutEffect, name) == 0) {
    if (!is_enabled) fail_with(offset, fmt::format("Don't know how to 'no {}'", name));
    return false;
  }
  return true;
}

// A type written with no smiley, under a pragma such as `use variables :D`.
Type* UnitParser::with_default_smiley(const TypeRef& type, std::string_view pragma_name) const {
  const std::optional<Value> setting = type.type && !type.has_smiley ? pragma(pragma_name) : std::nullopt;
  return setting ? definite_type(type.type, static_cast<Definedness>(setting->as_small_int())) : type.type;
}

}  // namespace katachi::frontend
