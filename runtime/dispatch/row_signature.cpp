#include "runtime/dispatch/row_signature.h"

#include <fmt/core.h>

#include <cctype>

#include "runtime/dispatch/core_tables.h"
#include "runtime/support/fatal.h"

namespace katachi {
namespace {

class RowSignatureReader {
 public:
  explicit RowSignatureReader(std::string_view text) : whole_(text), rest_(text) {}

  Signature* read() {
    auto* signature = new Signature;
    expect("(");
    while (!take(")")) {
      if (take("-->")) {
        signature->returns = type();
        continue;
      }
      skip_spaces();
      Parameter& added = signature->parameters.emplace_back(parameter());
      added.is_invocant = take(":");
      take(",");
      if (added.kind == ParameterKind::SlurpyNamed && added.name == nullptr) {
        signature->parameters.pop_back();
        signature->ignores_extra_named = true;
      }
    }
    if (signature->parameters.size() > kMaxNativeParameters) fail();
    signature->finish(CoreType::Any);
    return signature;
  }

 private:
  [[noreturn]] void fail() const { fatal(fmt::format("internal error: bad signature {} at '{}'", whole_, rest_)); }

  void skip_spaces() { rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(' '))); }
  bool take_adjacent(std::string_view token) {
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }
  bool take(std::string_view token) {
    skip_spaces();
    return take_adjacent(token);
  }
  void expect(std::string_view token) {
    if (!take(token)) fail();
  }

  std::string word() {
    const std::string_view start = rest_;
    while (!rest_.empty()) {
      if (std::isalnum(rest_[0]) != 0 || rest_[0] == '-' || rest_[0] == '_') {
        rest_.remove_prefix(1);
      } else if (!take_adjacent("::")) {
        break;
      }
    }
    return std::string(start.substr(0, start.size() - rest_.size()));
  }

  Type* type() {
    skip_spaces();
    const std::optional<Value> named = find_core_symbol(intern(word()));
    if (!named) fail();
    Type* type = type_of(*named);
    if (take_adjacent(":D")) type = definite_type(type, Definedness::Defined);
    if (take_adjacent(":U")) type = definite_type(type, Definedness::Undefined);
    if (!take_adjacent("(")) return type;
    Type* source = rest_.starts_with(")") ? core_type(CoreType::Any) : this->type();
    expect(")");
    return coercion_type(type, source);
  }

  Parameter parameter() {
    Parameter result;
    const std::string_view start = rest_;
    if (!rest_.empty() && std::isupper(rest_[0]) != 0) result.declared_type = type();
    skip_spaces();
    const bool is_named = rest_.size() > 1 && rest_[0] == ':' && rest_[1] != ' ' && rest_[1] != ')';
    size_t open_aliases = 0;
    while (is_named && take_adjacent(":") && std::isalpha(rest_[0]) != 0) {
      result.names.push_back(intern(word()));
      expect("(");
      ++open_aliases;
    }
    const bool is_named_after_variable = is_named && rest_.data()[-1] == ':';
    result.kind = is_named ? ParameterKind::Named : slurpy_kind();
    const std::string name = variable(result);
    if (is_named_after_variable) result.names.push_back(intern(name));
    for (; open_aliases > 0; --open_aliases) expect(")");
    result.is_optional = is_named ? !take("!") : take("?");
    if (take("is rw")) result.passing = Passing::Rw;
    if (take("is raw")) result.passing = Passing::Raw;
    if (rest_.size() == start.size()) fail();
    return result;
  }

  ParameterKind slurpy_kind() {
    if (take("**")) return ParameterKind::SlurpyUnflat;
    if (take("*")) return rest_.starts_with("%") ? ParameterKind::SlurpyNamed : ParameterKind::Slurpy;
    if (take("+")) return ParameterKind::SlurpySingle;
    return take("|") ? ParameterKind::Capture : ParameterKind::Positional;
  }

  // Returns the name without its sigil.
  std::string variable(Parameter& parameter) {
    if (!rest_.empty() && std::string_view("$@%&\\").find(rest_[0]) != std::string_view::npos) {
      parameter.sigil = rest_[0];
      rest_.remove_prefix(1);
    } else if (!parameter.is_positional()) {
      parameter.sigil = '\\';
    }
    std::string name = rest_.starts_with("-") ? "" : word();
    if (!name.empty()) parameter.name = intern(parameter.sigil == '\\' ? name : parameter.sigil + name);
    return name;
  }

  std::string_view whole_;
  std::string_view rest_;
};

}  // namespace

Signature* parse_row_signature(std::string_view text) { return RowSignatureReader(text).read(); }

}  // namespace katachi
