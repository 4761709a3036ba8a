// Roast: S11-modules/, S10-packages/require-and-use.t
#include "frontend/parse/modules.h"

#include <algorithm>
#include <map>

#include "frontend/analysis.h"
#include "frontend/parse/module_path.h"
#include "frontend/parse/operator_table.h"
#include "runtime/control/errors.h"
#include "runtime/core/list/list.h"
#include "runtime/dispatch/call.h"
#include "runtime/dispatch/native.h"
#include "runtime/meta/packages.h"

namespace katachi::frontend {
namespace {

// A module written in C++ is the core subs whose names begin with its own.
const Module* native_module(const std::string& name) {
  std::vector<Export> exports;
  for (const Symbol* sub : core_sub_names()) {
    if (!sub->text.starts_with(name + "::")) continue;
    exports.push_back(
        {fixed_variable(intern(fmt::format("&{}", sub->text.substr(name.size() + 2))), core_sub(sub->text)),
         "DEFAULT"_sym});
  }
  return exports.empty() ? nullptr : new Module{std::move(exports)};
}

template <class Find>
const Module* load_once(const std::string& key, Find find_source) {
  static std::map<std::string, const Module*> loaded;  // null while it is being loaded
  if (const auto known = loaded.find(key); known != loaded.end()) {
    if (known->second == nullptr) throw_message(fmt::format("Circular module loading detected trying to load {}", key));
    return known->second;
  }
  const SourceFile* source = find_source(key);
  if (source == nullptr) {
    const Module* module = native_module(key);
    return module ? loaded[key] = module : nullptr;
  }
  loaded[key] = nullptr;
  auto* module = new Module;
  const Value outcome = or_marker([&] { return call(static_code(*parse_module(*source, *module)), {}, Want::Sink); });
  loaded[key] = module;
  if (outcome.is_unwinding()) loaded.erase(key);
  or_throw(outcome);
  return module;
}

Hash* hand_made_tag(const Module& module, const Symbol* tag) {
  const Value package = module.export_package ? hash_find(stash_of(module.export_package), tag->str) : Value::hole();
  return package.is_hole() ? nullptr : stash_of(type_of(decont(package)));
}

// Gives the package, and then the place of each name that is asked for.
List* require(Value specification, bool is_file, List* names) {
  const std::string name =
      to_utf8(is_type_object(specification) ? type_of(specification)->name->str : to_str(specification));
  const Module* module = is_file ? load_once(name, find_file_source) : load_module(name);
  if (module == nullptr) throw_typed("X::CompUnit::UnsatisfiedDependency", {{"specification", make_str(name)}});
  const Value package = is_file ? specification : find_global("", name);
  List* results = make_list({});
  append_element(results, package.is_hole() ? specification : package);
  const std::vector<ast::Variable*> offered = exported_variables(*module, std::array{"DEFAULT"_sym});
  for (const Value wanted : reify_all(names)) {
    const auto found = std::ranges::find(offered, intern(to_str(wanted)), &ast::Variable::name);
    if (found == offered.end()) {
      throw_typed("X::Import::MissingSymbols", {{"from", make_str(name)}, {"missing", wanted}});
    }
    append_element(results, static_place(**found));
  }
  return results;
}

constexpr Row kSubs[] = {{"REQUIRE", "(Mu $module, Bool $is-file, *@names)", native<require>}};
const SubTable kSubTable{kSubs};

}  // namespace

const Module* load_module(const std::string& name) { return load_once(name, find_module_source); }

ast::Variable* fixed_variable(Symbol* name, Value place) {
  static auto* const nowhere = new ast::Scope;
  auto* variable = new ast::Variable{.name = name, .scope = nowhere, .binding = ast::Binding::ReadOnly};
  const bool is_assignable =
      variable->sigil() == '@' || variable->sigil() == '%' || (variable->sigil() == '$' && place.is_container());
  if (is_assignable) {
    variable->binding = ast::Binding::Own;
    variable->descriptor = plain_descriptor();
  }
  variable->constant = heap::pin(variable->sigil() == '$' ? place : decont(place));
  if (variable->sigil() == '&') register_operator(variable);
  return variable;
}

bool offers_tag(const Module& module, const Symbol* tag) {
  return tag == "ALL"_sym || tag == "DEFAULT"_sym || tag == "MANDATORY"_sym ||
         std::ranges::count(module.exports, tag, &Export::tag) != 0 || hand_made_tag(module, tag) != nullptr;
}

std::vector<ast::Variable*> exported_variables(const Module& module, std::span<Symbol* const> tags) {
  std::vector<ast::Variable*> found;
  const bool takes_all = std::ranges::count(tags, "ALL"_sym) != 0;
  for (const auto& [variable, tag] : module.exports) {
    if (takes_all || tag == "MANDATORY"_sym || std::ranges::count(tags, tag) != 0) found.push_back(variable);
  }
  for (const Symbol* tag : tags) {
    Hash* stash = hand_made_tag(module, tag);
    if (stash == nullptr) continue;
    hash_for_each(stash, [&](Value key, Value stored) {
      Symbol* name = intern(key.as<Str>());
      if (std::ranges::count(found, name, &ast::Variable::name) != 0) return;
      found.push_back(fixed_variable(name, stored.is_container() ? unwrap_bound(stored) : stored));
    });
  }
  return found;
}

}  // namespace katachi::frontend
