#include "frontend/ast.h"

#include <fmt/core.h>

#include <string_view>

#include "runtime/core/any/coerce.h"
#include "runtime/core/str/str.h"
#include "runtime/heap/stack.h"
#include "runtime/regex/pattern.h"

namespace katachi::ast {
namespace {

constexpr std::string_view kKindNames[] = {
#define KATACHI_NODE_KIND(name) #name,
    KATACHI_NODE_KINDS(KATACHI_NODE_KIND)
#undef KATACHI_NODE_KIND
};

// By bit of Flag.
constexpr std::string_view kFlagNames[] = {
    "declares",    "maybe", "list",          "initialiser",    "postfix", "decrement",      "negated",  "tests-defined",
    "tests-after", "fails", "returns-place", "with-arguments", "returns", "own-scope-only", "on-topic", "fatal"};
constexpr std::string_view kMacroNames[] = {"WHAT", "HOW", "WHO", "VAR", "DEFINITE", "REPR"};
constexpr std::string_view kControlNames[] = {"next", "last", "redo"};
constexpr std::string_view kPhaserNames[] = {"ENTER", "LEAVE", "KEEP",  "UNDO",    "FIRST",
                                             "NEXT",  "LAST",  "CATCH", "CONTROL", "END"};

// Runs none of the program's code, and never looks into a list, which may be endless.
std::string describe(Value value) {
  const Type* type = type_of(value);
  if (is_type_object(value)) return type->name->text;
  if (const Code* code = try_as<Code>(value)) return "&" + code->info->name->text;
  const bool is_plain = type->core >= CoreType::Int && type->core <= CoreType::Str;
  return is_plain ? to_utf8(to_raku(value)) : "<" + type->name->text + ">";
}

std::string detail_of(const Node& node) {
  switch (node.kind) {
    case Kind::Constant: return describe(node.value);
    case Kind::Variable: return node.variable->name->text;
    case Kind::Attribute: return node.attribute->name->text;
    case Kind::Dynamic:
    case Kind::Named:
    case Kind::MethodCall:
    case Kind::PrivateCall: return node.name->text;
    case Kind::Regex: return node.program->source;
    case Kind::Macro: return std::string(kMacroNames[static_cast<size_t>(node.macro)]);
    case Kind::LoopControl: return std::string(kControlNames[static_cast<size_t>(node.control)]);
    default: return node.signature ? node.signature->text() : "";
  }
}

class Printer {
 public:
  std::string text;

  void print(const Function& function, size_t depth) {
    const std::string& name = function.info->name->text;
    line(depth, core_type(function.info->type)->name->text + (name.empty() ? "" : " " + name));
    print(function.body, depth + 1);
    labelled("returns", function.return_value, depth + 1);
  }

 private:
  void line(size_t depth, std::string_view content) { text.append(depth * 2, ' ').append(content).append("\n"); }

  void labelled(std::string_view label, const Node* node, size_t depth) {
    if (node == nullptr) return;
    line(depth, fmt::format("{}:", label));
    print(node, depth + 1);
  }

  void print(const Node* node, size_t depth) {
    check_stack_depth();
    if (node == nullptr) return line(depth, "-");
    if (node->kind == Kind::Closure) return print_closure(*node->function, depth);
    std::string heading(kKindNames[static_cast<size_t>(node->kind)]);
    if (const std::string detail = detail_of(*node); !detail.empty()) heading += " " + detail;
    if (node->label != nullptr) heading += " " + node->label->text;
    for (size_t bit = 0; bit < std::size(kFlagNames); ++bit) {
      if ((node->flags >> bit & 1) != 0) heading += fmt::format(" :{}", kFlagNames[bit]);
    }
    line(depth, heading);
    print(node->params, depth + 1);
    if (node->kind == Kind::Block && node->scope != nullptr) print(*node->scope, depth + 1);
    for (const Node* kid : node->kids) print(kid, depth + 1);
  }

  void print_closure(const Function& function, size_t depth) {
    line(depth, "Closure");
    print(function, depth + 1);
  }

  void print(const std::vector<Param>& params, size_t depth) {
    for (const Param& param : params) {
      labelled("default", param.default_value, depth);
      labelled("where", param.condition, depth);
      labelled("into", param.target, depth);
      print(param.unpacked, depth);
    }
  }

  void print(const Scope& scope, size_t depth) {
    for (const Variable* variable : scope.variables) {
      if (variable->routine != nullptr) print(*variable->routine, depth);
      for (const Function* candidate : variable->candidates) print(*candidate, depth);
    }
    for (const Function* function : scope.installed) print(*function, depth);
    for (const Phaser& phaser : scope.phasers)
      labelled(kPhaserNames[static_cast<size_t>(phaser.kind)], phaser.body, depth);
  }
};

}  // namespace

char Variable::sigil() const {
  const char first = name->text[0];
  return std::string_view("$@%&").find(first) == std::string_view::npos ? '\\' : first;
}

std::string print(const Function& function) {
  Printer printer;
  printer.print(function, 0);
  return std::move(printer.text);
}

}  // namespace katachi::ast
