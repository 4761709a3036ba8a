// Signatures as .gist and .raku show them.
#include <fmt/core.h>

#include "runtime/core/any/coerce.h"
#include "runtime/core/str/str.h"
#include "runtime/meta/meta_objects.h"
#include "runtime/meta/notes.h"

namespace katachi {
namespace {

bool has_default(const Parameter& parameter) { return notes_of(&parameter).default_text != nullptr; }

std::string variable_text(const Parameter& parameter) {
  std::string text = parameter.name ? parameter.name->text : "";
  if (parameter.sigil == '\\')
    return parameter.is_positional() && !text.empty() ? "\\" + text : parameter.is_positional() ? "$" : text;
  if (text.empty()) text = parameter.sigil;
  if (parameter.kind != ParameterKind::Named) {
    return parameter.is_positional() && parameter.is_optional && !has_default(parameter) ? text + "?" : text;
  }
  const std::string own_name =
      text.substr(text.size() > 1 && std::string_view("!.*").find(text[1]) != kNotFound ? 2 : 1);
  for (auto name = parameter.names.rbegin(); name != parameter.names.rend(); ++name) {
    text = (*name)->text == own_name && text[0] != ':' ? fmt::format(":{}", text)
                                                       : fmt::format(":{}({})", (*name)->text, text);
  }
  return parameter.is_optional ? text : text + "!";
}

std::string type_text(const Parameter& parameter) {
  const ParameterNotes& notes = notes_of(&parameter);
  const Type* type = parameter.declared_type;
  std::string text = notes.generic_type ? notes.generic_type->text + " " : type ? type->name->text + " " : "";
  return notes.type_capture ? fmt::format("{}::{} {}", text, notes.type_capture->text, type ? "" : " ") : text;
}

bool is_implicit_topic(const Parameter& parameter) {
  return parameter.name == "$_"_sym && parameter.is_optional && parameter.is_positional() &&
         parameter.declared_type == nullptr && !has_default(parameter);
}

}  // namespace

std::string_view parameter_prefix(ParameterKind kind) {
  switch (kind) {
    case ParameterKind::Slurpy:
    case ParameterKind::SlurpyNamed: return "*";
    case ParameterKind::SlurpyUnflat: return "**";
    case ParameterKind::SlurpySingle: return "+";
    case ParameterKind::Capture: return "|";
    default: return "";
  }
}

std::string parameter_text(const Parameter& parameter) {
  const ParameterNotes& notes = notes_of(&parameter);
  const bool is_literal = !parameter.constraint_text.empty() && !parameter.constraint_text.starts_with("where");
  if (is_literal && parameter.name == nullptr) return parameter.constraint_text;
  std::string text = type_text(parameter).append(parameter_prefix(parameter.kind)).append(variable_text(parameter));
  if (notes.callable_signature != nullptr) text.append(":").append(notes.callable_signature->text());
  if (parameter.passing == Passing::Copy) text += " is copy";
  if (parameter.passing == Passing::Rw) text += " is rw";
  if ((parameter.passing == Passing::Raw && parameter.sigil != '\\') || is_implicit_topic(parameter)) text += " is raw";
  if (parameter.sub_signature != nullptr) text.append(" ").append(parameter.sub_signature->text());
  if (!notes.constraints.empty()) text += " where { ... }";
  if (is_implicit_topic(parameter)) text += " = OUTER::<$_>";
  return has_default(parameter) ? text.append(" = ").append(notes.default_text()) : text;
}

std::string Signature::text() const {
  std::string text = "(";
  std::string_view separator;
  bool decides_dispatch = true;
  for (const Parameter& parameter : parameters) {
    if (decides_dispatch && (!parameter.decides_dispatch || is_implicit_topic(parameter))) {
      decides_dispatch = false;
      separator = ";; ";
    }
    const bool is_bare_invocant = parameter.is_invocant && parameter.name == nullptr && parameter.declared_type;
    text.append(separator).append(is_bare_invocant ? parameter.declared_type->name->text : parameter_text(parameter));
    separator = parameter.is_invocant ? " " : ", ";
    if (parameter.is_invocant) text += ":";
  }
  if (ignores_extra_named) text.append(separator).append("*%_");
  if (returns != nullptr) text.append(" --> ").append(returns->name->text);
  if (const Value result = notes_of(this).constant_result; !result.is_hole()) {
    text.append(" --> ").append(to_utf8(to_raku(result)));
  }
  return text + ")";
}

}  // namespace katachi
