#include "frontend/compiler.h"

#include <algorithm>

#include "frontend/analysis.h"
#include "frontend/lower/lower.h"
#include "frontend/lower/lowering.h"
#include "frontend/parser.h"
#include "runtime/control/lexpad.h"
#include "runtime/core/str/str.h"
#include "runtime/dispatch/call.h"
#include "runtime/prelude/prelude.h"

namespace katachi::frontend {
namespace {

class RakuCompiler final : public Compiler {
 public:
  ir::Function* lower(CodeInfo& code) override {
    ir::Function* function = code.syntax ? lower_function(*code.syntax) : constructors_.extract(&code).mapped();
    if (lowering_observer != nullptr) lowering_observer(*function);
    return function;
  }

  Code* compile_constructor(const BuildPlan& plan) override {
    ir::Function* function = lower_constructor(plan);
    constructors_[function->info] = function;
    return make_code(function->info);
  }

  Value eval(Str* source, LexPad* pad) override {
    const auto* file = new SourceFile("EVAL_" + std::to_string(eval_count_++), to_utf8(source));
    ast::Function& unit = *parse_unit(*file, pad->layout->scope);
    analyse(unit);
    Code* code = make_code(unit.info);
    const auto& visible = pad->layout->variables;
    for (size_t i = 0; i < unit.captures.size(); ++i) {
      const auto found = std::ranges::find(visible, unit.captures[i]);
      code->capture(i).set(
          code, found == visible.end() ? static_holder(*unit.captures[i]) : pad->slots->get(found - visible.begin()));
    }
    return call(code, {});
  }

  Code* compile_pattern(std::string_view text) override {
    return static_code(*parse_pattern(*new SourceFile("interpolated regex", std::string(text))));
  }

  std::optional<Value> load_prelude_symbol(Symbol* name) override {
    const PreludeFile* prelude = prelude_file_declaring(name->text);
    if (prelude == nullptr) return std::nullopt;
    const auto [entry, is_new] = prelude_scopes_.try_emplace(prelude);
    const ast::Scope*& scope = entry->second;
    if (is_new) {
      auto* file = new SourceFile(std::string(prelude->name), std::string(prelude->text));
      file->is_core = true;
      ast::Function* unit = compile_unit(*file);
      scope = unit->body->scope;
      call(static_code(*unit), {}, Want::Sink);
    }
    // While a file is being parsed, it asks whether its own names are taken.
    if (scope == nullptr || !scope->by_name.contains(name)) return std::nullopt;
    return static_place(*scope->by_name.at(name));
  }

 private:
  std::unordered_map<const CodeInfo*, ir::Function*> constructors_;  // not called yet
  std::unordered_map<const PreludeFile*, const ast::Scope*> prelude_scopes_;
  size_t eval_count_ = 0;
};

}  // namespace

ir::Function* lower_function(ast::Function& function) {
  analyse(function);
  std::unique_ptr<ir::Function> lowered;
  while (lowered == nullptr) lowered = Lowering(function).run();
  return lowered.release();
}

void install_compiler() { compiler = new RakuCompiler; }

ast::Function* compile_unit(const SourceFile& file) {
  ast::Function* unit = parse_unit(file, nullptr);
  analyse(*unit);
  return unit;
}

}  // namespace katachi::frontend
