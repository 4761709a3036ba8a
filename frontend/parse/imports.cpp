// `use`, `need`, `import` and `require`, and the trait `is export`.
#include <algorithm>

#include "frontend/analysis.h"
#include "frontend/parse/unit_parser.h"
#include "runtime/core/any/coerce.h"
#include "runtime/core/list/list.h"
#include "runtime/core/num/number.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/multi.h"
#include "runtime/meta/packages.h"

namespace katachi::frontend {
namespace {

constexpr std::string_view kUnimplementedModules[] = {"NativeCall", "nqp", "Telemetry", "Pod::To::Text"};

// What `import Package` can take.
Module& exports_of(const Type* package) {
  static std::unordered_map<const Type*, Module> known;
  return known[package];
}

// A variable of a scope that may be entered many times, as code outside that scope sees it.
Variable* visible_outside(Variable* variable) {
  if (!variable->constant.is_hole() || variable->scope->is_static) return variable;
  Variable* fixed = fixed_variable(variable->name, static_place(*variable));
  if (OperatorRow* syntax = editable_syntax_of(fixed)) *syntax = *editable_syntax_of(variable);
  return fixed;
}

// One multi with the candidates of both, or null if either is not a multi.
Variable* merged_multi(Variable* earlier, Variable* later) {
  Code* first = proto_of(earlier);
  Code* second = proto_of(later);
  if (first == nullptr || second == nullptr) return nullptr;
  Code* proto = make_proto(first->info->name, CoreType::Sub, first);
  for (const Value candidate : candidates_of(second)) {
    const auto info = [](Value code) { return code.as<Code>()->info; };
    if (std::ranges::count(candidates_of(first), info(candidate), info) == 0)
      add_candidate(proto, candidate.as<Code>());
  }
  Variable* merged = fixed_variable(later->name, proto);
  if (OperatorRow* syntax = editable_syntax_of(merged)) *syntax = *editable_syntax_of(later);
  return merged;
}

}  // namespace

Code* proto_of(const Variable* sub) {
  if (sub->proto != nullptr || sub->constant.is_hole()) return sub->proto;
  Code* code = try_as<Code>(sub->constant);
  return code != nullptr && code->info->dispatcher != nullptr ? code : nullptr;
}

// After `use`, `no`, `need` or `import`.
void UnitParser::parse_use(std::string_view verb) {
  skip_space();
  const uint32_t offset = pos_;
  if (peek() == 'v' && is_digit(peek(1))) return parse_language_version();
  const std::string name(read_long_name());
  if (name.empty()) fail_missing("name of a module");
  for (const Node* adverb : parse_name_adverbs()) {
    if (adverb->name == "from"_sym) fail_unimplemented(adverb->offset, "Using a module of another language");
  }
  skip_space();
  if (verb == "need" && accept(",")) {
    use_module(name, nullptr, false, offset);
    return parse_use(verb);
  }
  Node* arguments = at_term() ? parse_expression() : nullptr;
  if (verb == "import") {
    const auto package = find_constant(name);
    if (!package) fail_with(offset, fmt::format("Could not find module {} to import symbols from", name));
    return import(exports_of(type_of(*package)), name, arguments, offset);
  }
  if (!try_pragma(name, verb != "no", arguments, offset)) use_module(name, arguments, verb == "use", offset);
}

void UnitParser::use_module(const std::string& name, Node* arguments, bool imports, uint32_t offset) {
  set_location(offset);
  const Module* module = load_module(name);
  if (module == nullptr) {
    if (std::ranges::count(kUnimplementedModules, name) != 0) fail_unimplemented(offset, fmt::format("'use {}'", name));
    fail(offset, "X::CompUnit::UnsatisfiedDependency", {{"specification", make_str(name)}});
  }
  if (imports) import(*module, name, arguments, offset);
}

void UnitParser::import(const Module& module, const std::string& name, Node* arguments, uint32_t offset) {
  std::vector<Symbol*> tags;
  ValueList positional;
  for (const Value argument : arguments ? reify_all(to_list(evaluate(arguments))) : std::span<const Value>()) {
    const auto* pair = try_as<Pair>(decont(argument));
    if (pair == nullptr) {
      positional.push_back(argument);
    } else if (!offers_tag(module, tags.emplace_back(intern(to_str(pair->key.get()))))) {
      fail(offset, "X::Import::NoSuchTag", {{"source-package", make_str(name)}, {"tag", tags.back()->str}});
    }
  }
  if (tags.empty() && positional.empty()) tags.push_back("DEFAULT"_sym);
  for (Variable* variable : exported_variables(module, tags)) import_variable(visible_outside(variable), name, offset);
  if (module.export_sub == nullptr) {
    if (!positional.empty()) fail(offset, "X::Import::Positional", {{"source-package", make_str(name)}});
    return;
  }
  ArgumentBuilder builder;
  for (const Value argument : positional) builder.add(argument);
  Hash* symbols = try_as<Hash>(decont(call(static_place(*module.export_sub), builder.finish())));
  if (symbols == nullptr) fail_with(offset, "&EXPORT sub did not return a Map");
  hash_for_each(symbols, [&](Value key, Value stored) {
    import_variable(fixed_variable(intern(to_str(key)), stored.is_container() ? unwrap_bound(stored) : stored), name,
                    offset);
  });
}

void UnitParser::import_variable(Variable* variable, const std::string& source, uint32_t offset) {
  Variable*& slot = scope()->by_name[variable->name];
  const bool is_same = slot == variable || (slot && !slot->constant.is_hole() && slot->constant == variable->constant);
  Variable* replacement = slot == nullptr || is_same ? variable : merged_multi(slot, variable);
  if (replacement == nullptr) {
    fail(offset, "X::Import::Redeclaration",
         {{"symbols", variable->name->str}, {"source-package-name", make_str(source)}});
  }
  slot = replacement;
}

// `require` has been read.
Node* UnitParser::parse_require(uint32_t offset) {
  skip_space();
  const std::string_view name = read_long_name();
  parse_name_adverbs();
  const bool is_file = name.empty() && !at("::");
  Node* module = !name.empty() ? string_node(name, offset) : is_file ? parse_term() : parse_indirect_text("");
  Nodes arguments{module, constant_node(make_bool(is_file), offset)};
  // The package is there only once this has run, so its name is a variable.
  const bool is_new = !name.empty() && !find_constant(name) && find_lexical(intern(name)) == nullptr;
  std::vector<Variable*> bound{is_new ? declare(intern(name), Binding::Raw) : nullptr};
  if (at_term()) {
    for (const Value wanted : reify_all(to_list(evaluate(parse_expression(precedence::kListPrefix))))) {
      Symbol* symbol = intern(to_str(wanted));
      bound.push_back(declare(symbol, Binding::Raw));
      arguments.push_back(constant_node(symbol->str, offset));
    }
  }
  Node* block = make_node(Kind::Block, offset);
  Variable* results = temporary(block, core_call("REQUIRE", offset, arguments))->variable;
  const auto result = [&](size_t index) {
    return make_node(Kind::Index, offset,
                     {variable_node(results, offset), int_node(static_cast<int64_t>(index), offset)});
  };
  for (size_t i = 0; i < bound.size(); ++i) {
    if (bound[i] != nullptr)
      block->kids.push_back(make_node(Kind::Bind, offset, {variable_node(bound[i], offset), result(i)}));
  }
  block->kids.push_back(result(0));
  return block;
}

void UnitParser::add_export(Variable* variable, const Trait& trait) {
  if (variable == nullptr) fail_with(trait.offset, "Something anonymous cannot be exported");
  // Code that is compiled later will use it.
  variable->is_captured = variable->may_be_written = true;
  exported_.insert(variable);
  std::vector<Symbol*> tags;
  for (const Node* tag : trait.argument ? as_arguments(ungrouped(trait.argument)) : Nodes{}) {
    if (tag->kind != Kind::Named) fail_with(trait.offset, "A tag of 'is export' is a pair, such as :name");
    tags.push_back(tag->name);
  }
  if (tags.empty()) tags.push_back("DEFAULT"_sym);
  for (Symbol* tag : tags) {
    module_.exports.push_back({variable, tag});
    for (const OpenPackage* package = package_; package != nullptr; package = package->outer) {
      exports_of(package->type).exports.push_back({variable, tag});
    }
  }
}

// Makes Package::EXPORT::TAG::name for all that the package exports.
void UnitParser::publish_exports(Type* package) {
  const auto inner = [](Type* outer, Symbol* name) {
    if (const auto found = find_in_stash(outer, name)) return type_of(*found);
    Type* made = new_type(name, TypeKind::Package);
    install(outer, name, made->object);
    return made;
  };
  for (const auto& [variable, tag] : exports_of(package).exports) {
    for (Symbol* name : {tag, "ALL"_sym}) {
      install(inner(inner(package, "EXPORT"_sym), name), variable->name, static_place(*variable));
    }
  }
}

}  // namespace katachi::frontend
