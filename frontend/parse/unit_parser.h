// The parser of one compilation unit. Its methods are spread over this folder, one file for each family of syntax.
//
// A parse_ method starts at its construct's first character, and may or may not have skipped the space after it. A
// try_ method returns nothing, having consumed nothing, if its construct is not there. Nothing that declares is ever
// parsed twice, so there is no state to roll back.
#pragma once

#include <optional>
#include <unordered_set>

#include "frontend/parse/modules.h"
#include "frontend/parse/nodes.h"
#include "frontend/parse/operator_table.h"
#include "frontend/parse/scanner.h"
#include "frontend/parser.h"
#include "runtime/control/frame.h"
#include "runtime/core/str/str.h"
#include "runtime/meta/declare.h"
#include "runtime/meta/notes.h"

namespace katachi::frontend {

using ast::Binding;
using ast::Function;
using ast::Kind;
using ast::Node;
using ast::Variable;

constexpr size_t kTabWidth = 8;
constexpr std::string_view kSpace = " \t\r\n\f\v";

// Where a scope's $_ comes from.
enum class Topic : uint8_t {
  Outer,
  Own,       // a routine or a file, which has its own $! and $/ too
  Required,  // the argument of a `for` or `given` block
  Optional,  // the argument of a block that is a value
};

enum class Declarator : uint8_t { None, My, Our, Has, State, Anon, Augment, Unit };
enum class Multiness : uint8_t { Only, Multi, Proto };

// A type as written. One that a capture such as ::T names is known only at run time.
struct TypeRef {
  Type* type = nullptr;
  Node* captured = nullptr;
  bool has_smiley = false;
  std::string_view text;
};

struct Trait {
  std::string_view verb;  // is, does, of, returns, handles
  std::string_view name;  // after `is`
  uint32_t offset = 0;
  TypeRef type;
  Node* argument = nullptr;
};

struct QuoteStyle {
  bool backslashes = false;  // of the delimiters and of itself
  bool escapes = false;      // \n and the rest
  bool scalars = false;
  bool arrays = false;
  bool hashes = false;
  bool calls = false;
  bool closures = false;
  bool words = false;
  bool protects_words = false;  // quotes keep their contents as one word
  bool allomorphs = false;
  bool is_heredoc = false;
  bool is_command = false;
};

constexpr QuoteStyle kSingle{.backslashes = true};

// What `sub`, `method`, `token` and their kin declare.
std::optional<CoreType> routine_type(std::string_view keyword);
// The proto of a multi, declared or imported; or null.
Code* proto_of(const Variable* sub);
constexpr Definedness definedness_named(char smiley) {
  return smiley == 'D' ? Definedness::Defined : smiley == 'U' ? Definedness::Undefined : Definedness::Any;
}

// What a variable with this descriptor starts as: a Scalar, an Array or a Hash.
Value new_place(char sigil, Descriptor* descriptor);

// Which operands make an operation a WhateverCode.
enum class Curries : uint8_t { Both, Stars, Closures };

class UnitParser : Scanner {
 public:
  enum class Purpose : uint8_t { Program, Module, Other };

  UnitParser(const SourceFile& file, ast::Scope* outer, Purpose purpose, ProgramOptions options = {})
      : Scanner(file), eval_scope_(outer), purpose_(purpose), options_(std::move(options)) {}
  const Module& module() const { return module_; }
  Function* parse();

 private:
  friend class RegexParser;

  // A scope that is being parsed; it is the innermost from construction until close().
  struct OpenScope {
    OpenScope(UnitParser& parser, Topic topic);
    // Returns `block`, which has this scope if it needs one.
    Node* close();

    UnitParser& parser;
    OpenScope* outer;
    Topic topic;
    Node* block;
    ast::Scope* scope;

    size_t first_topic_use;
    bool takes_placeholders = false;
    bool is_method = false;
    std::vector<Variable*> placeholders;
    Variable* implicit_topic = nullptr;
    Variable* sub = nullptr;  // that it is the body of
    bool is_submethod = false;
    bool allows_invocant = false;
    bool has_constant_result = false;
    int condition_count = 0;                       // of its PRE and POST phasers
    std::unordered_set<const Symbol*> outer_uses;  // the variables of outer scopes that it has used itself
    Node* captured_return = nullptr;               // the T of `--> T`
    std::vector<ast::Scope*> children;
  };

  // A point in the logs that let code which has been parsed be given a $_ of its own afterwards.
  struct Mark {
    size_t topic_uses;
    size_t pads;
    size_t children;
  };

  struct OpenPackage {
    Type* type;
    OpenPackage* outer;
    OpenScope* body;
    std::unordered_map<const Symbol*, MemberKind> method_kinds;  // a private one's name begins with `!`
    Nodes attribute_uses;
    Nodes private_calls;
    bool is_rw = false;  // its attributes are, unless they say otherwise
    std::unordered_set<const Attribute*> readonly_attributes;
    std::unordered_map<const Symbol*, Variable*> exported_methods;
    std::unordered_set<const Symbol*> attribute_aliases;  // $x, for `has $x`
    std::vector<RoleMember> members;                      // of a role
    Nodes member_closures;
  };

  // The uses of a name that the file declares as a sub somewhere, which a later declaration may claim.
  struct SubUses {
    Variable* stand_in = nullptr;
    Nodes nodes;
  };

  struct ArgumentList {
    Nodes arguments;
    bool has_invocant = false;
  };

  struct ParsedParameter {
    Parameter parameter;
    ast::Param param;
    ParameterNotes notes;
    bool is_marked_required = false;
  };

  // What waits until its signature is complete.
  struct UnfinishedParameter {
    size_t index;
    ParameterNotes notes;
    std::vector<Trait> traits;
  };

  struct VariableName {
    char sigil;
    char twigil;
    std::string name;
    uint32_t offset;

    Symbol* symbol() const;
  };

  // unit.cpp
  Function* parse_whole();
  Node* parse_line_loop();
  Node* enumerated_values(uint32_t offset);
  void finish_unit(Node* body);
  void set_location(uint32_t offset) { frame_.location = add_location({frame_code_, offset, 0}); }

  // scopes.cpp
  ast::Scope* scope() const { return open_->scope; }
  ast::Scope* new_inner_scope() const;
  Variable* declare(Symbol* name, Binding binding);
  Variable* declare_constant(Symbol* name, Value value, uint32_t offset);
  Variable* find_lexical(const Symbol* name) const;
  static Variable* find_lexical_from(const ast::Scope* scope, const Symbol* name);
  static Node* use_of(Variable* variable, uint32_t offset);
  Node* special_variable(Symbol* name, uint32_t offset);
  Node* topic(uint32_t offset) { return special_variable("$_"_sym, offset); }
  Node* unwritten_topic(uint32_t offset);
  Node* self(uint32_t offset, std::string_view needed_by);
  Node* pad(ast::Scope* of, uint32_t offset, uint16_t flags = 0);
  Mark mark() const { return {topic_uses_.size(), pads_.size(), open_->children.size()}; }
  bool mentions_topic(Mark since) const;
  Node* topic_block(Mark from, Mark to, uint32_t offset);
  void use_outer_topic(Variable* own, size_t first_use);
  Node* temporary(Node* block, Node* value);

  // lookup.cpp
  Type* current_package() const;
  std::optional<Value> find_in_packages(Symbol* name) const;
  std::optional<Value> find_qualified(std::string_view sigil, std::string_view name) const;
  std::optional<Value> find_constant(std::string_view name) const;
  Type* package_for(std::string_view name, Type* root);
  static void install(Type* package, Symbol* name, Value place);
  static std::optional<Value> find_in_stash(Type* package, const Symbol* name);
  void find_sub_declarations();
  Node* routine(Symbol* name, uint32_t offset);
  Node* core_routine(std::string_view name, uint32_t offset);
  Node* core_constant(std::string_view name, uint32_t offset);
  Node* core_call(std::string_view name, uint32_t offset, const Nodes& arguments);
  void claim_earlier_uses(Variable* sub);
  void resolve_remaining_subs();
  [[noreturn]] void fail_undeclared(std::string_view name, uint32_t offset) const;
  static Node* unimplemented_when_run(uint32_t offset, std::string_view feature);
  Node* missing_routine(std::string_view name, uint32_t offset);
  Node* first_package(std::string_view name, uint32_t offset) const;

  // blocks.cpp
  Function* make_function(Node* body, CoreType type, Symbol* name = nullptr);
  Function* thunk(Node* expression);
  Value evaluate(Node* expression);
  Value install_code(Function* function);
  void parse_braces(Node* block);
  Node* parse_block(Topic topic, bool may_take_arguments = true);
  Node* parse_plain_block() { return parse_block(Topic::Outer, false); }
  void add_placeholder_parameters(OpenScope& open);
  Node* parse_block_term();
  Node* as_closure(Node* body);
  Node* as_inline(Node* body);
  Node* parse_control_block(Topic topic) { return as_inline(parse_block(topic)); }
  Node* own_block(uint32_t offset);
  Node* inlined(Node* statement, Mark since);

  // statements.cpp
  void parse_statements(Node* block);
  void end_statement();
  // In brackets, a bare block is a value unless a modifier follows it.
  Node* parse_statement(bool runs_bare_block = true);
  Node* parse_valued_statement();
  Node* parse_modifiers(Node* statement, Mark begin);
  bool at_modifier() const;
  Node* try_control_statement();
  Node* parse_condition();
  Node* parse_when_block();
  Node* parse_if(uint32_t offset, uint16_t flags);
  Node* parse_while(uint32_t offset, uint16_t flags);
  Node* parse_repeat(uint32_t offset);
  Node* parse_loop(uint32_t offset);

  // keywords.cpp
  Node* try_keyword_term(std::string_view word, uint32_t offset);
  Node* try_statement_prefix(std::string_view word, uint32_t offset);
  Node* lazily(Node* statement);
  Node* parse_loop_control(std::string_view word, uint32_t offset);
  Node* returning(Node* value, uint32_t offset, uint16_t flags);
  Node* failing(const Nodes& arguments, uint32_t offset);
  Node* try_control_call(std::string_view word, uint32_t offset);
  Node* parse_block_or_statement();
  Node* parse_optional_value();
  Node* parse_stub();
  Node* evaluation(std::string_view routine, Nodes arguments, uint32_t offset);
  Node* quietly(Node* body);
  Node* once(Node* body);

  // expressions.cpp
  // Takes the operators that bind tighter than `floor`.
  Node* parse_expression(Precedence floor = precedence::kLoosest);
  Node* parse_prefixed();
  Node* parse_operand(Precedence floor, const Operator& after);
  Node* parse_infix_rest(const Operator& op, Node* left);
  Node* parse_comma_list(Node* first);
  Node* parse_chain(const Operator& first, Node* left);
  Node* parse_list_infix(const Operator& op, Node* left);
  Node* parse_conditional(const Operator& op, Node* condition);
  bool at_term();
  bool at_adverb() const;
  void add_adverb(Node* target);

  // operators.cpp
  std::optional<Operator> try_operator(Fixity fixity);
  std::optional<Operator> try_infix();
  std::optional<Operator> try_infix_without_assignment();
  std::optional<Operator> try_hyper_infix();
  std::optional<Operator> try_bracketed_infix();
  std::optional<Operator> next_infix();
  const UserOperator* try_user_operator(Fixity fixity);
  Node* try_reduction();
  Node* reducer(const Operator& op, bool is_triangle, uint32_t offset);
  Node* try_generated_operator(std::string_view name, uint32_t offset);
  Node* routine_of(const Operator& op);
  Node* meta_routine(std::string_view name, uint32_t offset, const Nodes& arguments);
  Node* hyper_unary(Node* operand, Node* block, bool is_nodal);

  // applications.cpp
  Node* apply_infix(const Operator& op, Nodes operands);
  Node* apply_unary(const Operator& op, Node* operand);
  Node* assignment(Node* target, Node* value, uint32_t offset, uint16_t flags = 0);
  Node* binding(Node* target, Node* source, uint32_t offset);
  Node* update(Node* target, Node* new_value, uint32_t offset);
  Node* smartmatch(Node* subject, Node* pattern, Mark since);
  Node* match_test(Node* subject, Node* pattern, Mark since);
  Node* topic_test(Node* pattern);
  Node* call_with_topic(Node* closure, Node* subject);
  Node* definedness_test(const Operator& op, Node* left, Node* right, Mark since);
  Node* exclusive_or(const Nodes& operands, uint32_t offset);
  Node* flip_flop(const Operator& op, Node* from, Node* to);
  Node* feed(Node* source, Node* receiver);

  // whatever.cpp
  Node* curry(Node* node, size_t first, size_t count, Curries which = Curries::Both);

  // terms.cpp
  Node* parse_term();
  Node* parse_symbolic_term();
  Node* parse_semilist(std::string_view closer, std::string_view construct);
  Node* parse_name_term();
  Node* parse_type_term(Node* term);
  Node* try_label(std::string_view name, uint32_t offset);
  [[noreturn]] void fail_without_term();

  // pseudo_packages.cpp
  static bool is_pseudo_package(std::string_view name);
  Node* parse_stash_term(std::string_view package, uint32_t offset);
  Node* stash_lookup(std::string_view package, Node* key, uint32_t offset);
  Node* parse_indirect_name(std::string_view prefix, uint32_t offset);
  Node* parse_indirect_text(std::string_view prefix);
  Node* caller_pad(uint32_t offset);
  Node* with_own_pad(Node* call);

  // postfixes.cpp
  Node* parse_postfixes(Node* term);
  Node* try_postfix(Node* term);
  Node* try_hyper_postfix(Node* term);
  Node* try_subscript(Node* term);
  Node* subscript(Kind kind, Node* base, Node* index, uint32_t offset);
  Node* try_superscript(Node* term);

  // method_calls.cpp
  static void trust(const Type* owner, const Type* caller);
  Node* parse_dotted(Node* invocant);
  Node* parse_prefix_as_method(Node* invocant);
  Node* parse_method_call(Node* invocant);
  Node* try_method_macro(std::string_view name, Node* invocant, uint32_t offset);
  Node* parse_named_method_call(Node* invocant, uint32_t offset, uint16_t flags);
  Node* parse_private_call(Node* invocant);
  Nodes parse_method_arguments(Node* invocant);

  // literals.cpp
  Node* parse_number_literal();
  Node* parse_radix_literal();
  Node* parse_unicode_number();
  std::string read_digits();
  Node* try_version();
  Node* parse_colon_pair();
  Node* try_pair_value();
  std::string parse_name_extensions(bool takes_parentheses = false);
  std::string extended_routine_name(const std::string& name);

  // quotes.cpp
  Node* try_quote();
  Node* try_quote_word(std::string_view word);
  void parse_quote_adverbs(QuoteStyle& style);
  Node* parse_quoted(const QuoteStyle& style, const Delimiters& delimiters, size_t indent = 0);
  Node* parse_heredoc(const QuoteStyle& style, const Delimiters& delimiters);

  // interpolation.cpp
  void parse_escape(std::string& text);
  void parse_character_codes(std::string& text, int radix);
  bool at_bracketed_postfix(size_t offset, std::string_view closer) const;
  Node* try_interpolation(const QuoteStyle& style, std::string_view closer);

  // word_lists.cpp
  Node* split_words(Node* text, bool allomorphs);
  Node* word_or_list(Node* words);
  Node* parse_angle_words(bool allomorphs);
  Node* parse_protected_words(const QuoteStyle& style, const Delimiters& delimiters);

  // variables.cpp
  VariableName read_variable_name(bool is_declaration = false);
  Node* parse_variable();
  Node* parse_contextualiser();
  Node* parse_match_variable();
  Node* resolve_variable(const VariableName& name);
  Node* placeholder(const VariableName& name);
  [[noreturn]] void fail_placeholder(const VariableName& name) const;
  Node* try_indirect_variable();
  Node* implicit_slurpy(const VariableName& name);
  Node* attribute_use(const VariableName& name);
  Node* compile_time_variable(const VariableName& name);
  Node* package_variable(const VariableName& name);
  Value package_place(Type* package, Descriptor* descriptor);

  // types.cpp
  std::optional<TypeRef> try_type();
  TypeRef parse_type();
  TypeRef own_class(uint32_t offset);
  Type* parse_type_suffixes(Type* type, bool is_declaration);
  static Node* type_node(const TypeRef& type, uint32_t offset);

  Type* known_type(const TypeRef& type, uint32_t offset, std::string_view use);

  // generics.cpp
  Node* parse_parameterisation(Node* type, bool is_declaration);
  Node* parameterised_node(Node* type, Nodes arguments, bool is_declaration);
  Node* generic_storage(Node* target, Node* type);
  static Node* checked_result(const OpenScope& of, Node* result);
  static void set_return_type(OpenScope& open, const TypeRef& type);
  void add_generic_condition(ParsedParameter& parsed, const TypeRef& type, uint32_t offset);

  // signatures.cpp
  // Appends to the signature and params of `owner`, and returns the constant after `-->`, if there is one.
  Node* parse_signature(Node* owner, Passing passing = Passing::ReadOnly);
  Node* parse_signature_literal();
  void parse_parameter(Node* owner, Passing passing);
  Node* parse_parameter_type(ParsedParameter& parsed, TypeRef& type);
  void parse_parameter_variable(ParsedParameter& parsed);
  VariableName read_parameter_name();
  Variable* declare_once(Symbol* name, Binding binding);
  void declare_parameter(const VariableName& name, ParsedParameter& parsed);
  void parse_named_parameter(ParsedParameter& parsed);
  void name_invocant(Node* owner);
  std::vector<Trait> apply_parameter_traits(ParsedParameter& parsed);
  void check_last_parameter(const Signature& signature, uint32_t offset);
  Node* parse_return_constraint(const Node* owner);

  // parameter_constraints.cpp
  void parse_constraints(ParsedParameter& parsed);
  void parse_sub_signature(ParsedParameter& parsed);
  void parse_callable_constraint(ParsedParameter& parsed);
  void parse_shape_constraint(ParsedParameter& parsed);
  Node* argument_of(ParsedParameter& parsed, uint32_t offset);
  void add_test(ParsedParameter& parsed, Node* test, bool spares_undefined);
  Node* add_condition(ParsedParameter& parsed, Node* pattern, Mark since);
  void parse_default(ParsedParameter& parsed, uint32_t offset);
  void finish_signature(Signature* signature, CoreType untyped);

  // pod.cpp
  void documented(Documentation* comments, Deferred subject);
  Node* pod_variable(const VariableName& name);
  Value pod_tree(uint32_t offset);
  void resolve_pod_variables();

  // calls.cpp
  Node* parse_call(const std::string& name, uint32_t offset);
  bool accept_invocant_colon();
  ArgumentList parse_argument_list();
  Nodes parse_parenthesised_arguments();
  Nodes parse_list_arguments();
  Nodes parse_arguments();
  void check_call(const Node* call);

  // phasers.cpp
  Node* try_phaser(std::string_view word, uint32_t offset);
  Node* add_phaser(std::string_view word, Node* body, uint32_t offset);
  void apply_will_trait(const Trait& trait, Variable* variable);
  Node* hypothetical(Node* target, uint32_t offset);
  void keep_compile_time_values(ast::Scope* entered);
  Node* parse_handler(uint32_t offset, ast::PhaserKind kind);

  // mistakes.cpp
  [[noreturn]] void fail_obsolete(uint32_t offset, std::string_view old, std::string_view replacement) const;
  void refuse_perl_infix() const;
  void refuse_perl_word(std::string_view word, uint32_t offset) const;
  void refuse_perl_variable() const;
  void refuse_negative_index(const Node* index) const;
  void refuse_bare_call(std::string_view name, uint32_t offset) const;
  [[noreturn]] void fail_cannot_meta(const Operator& inner, std::string_view action, std::string_view reason) const;
  void check_meta_operator(const Operator& op) const;
  void check_literal_type(const Node* target, const Node* value) const;

  // traits.cpp
  std::vector<Trait> parse_traits();
  void parse_is_trait(Trait& trait);
  [[noreturn]] void fail_unknown_trait(const Trait& trait, std::string_view declaring) const;
  bool try_user_trait(const Trait& trait, Value target);
  void apply_user_trait(const Trait& trait, Value target, std::string_view declaring);

  // list_declarations.cpp
  Node* parse_list_declaration(Declarator declarator, TypeRef type);
  Node* declare_listed(Declarator declarator, char sigil, const ast::Param& param, TypeRef type,
                       std::vector<Trait> traits, Node* block);
  Node* bind_several(Node* targets, Node* source, uint32_t offset);

  // routines.cpp
  Node* parse_routine(Declarator declarator, Multiness multiness, std::string_view keyword, TypeRef returns);
  Variable* declare_sub(Symbol* name, Multiness multiness, uint32_t offset);
  std::string parse_declared_name(bool is_method);
  void check_operator_name(const std::string& name, uint32_t offset);
  void parse_routine_body(OpenScope& open, Declarator declarator, std::string_view keyword, const std::string& name);
  void define_sub(Variable* sub, Function* function, Multiness multiness);
  void define_proto(Code* proto, Function* function);

  // routine_traits.cpp
  void deprecate(Function* function, const Trait& trait);
  std::vector<Trait> apply_routine_traits(const std::vector<Trait>& traits, Function* function, Variable* sub);
  void apply_operator_trait(const Trait& trait, Variable* sub);
  void apply_method_traits(std::vector<Trait>& traits, Function* function, Multiness multiness);

  // methods.cpp
  void open_method(OpenScope& open);
  void complete_invocant(Node* body, bool is_installed);
  Node* install_method(Function* function, Multiness multiness, bool is_private);
  Node* add_role_member(RoleMember member, Function* function);

  // declarations.cpp
  Node* try_declaration(std::string_view word, Declarator declarator, TypeRef type);
  Node* parse_scoped(Declarator declarator);
  Node* parse_variable_declaration(Declarator declarator, TypeRef type);
  void check_declared_name(const VariableName& name, Declarator declarator);
  Type* apply_variable_traits(Variable* variable, const std::vector<Trait>& traits);
  void add_class_accessor(const VariableName& name, Variable* variable);
  Node* parse_initialiser(Node* target, Type* type);

  // constants.cpp
  Node* parse_fixed_value(TypeRef type);
  Node* parse_sigilless_declaration(TypeRef type);
  Node* parse_constant(Declarator declarator, TypeRef type);

  // containers.cpp
  [[noreturn]] void fail_without_initialiser(const TypeRef& type, const Type* held, uint32_t offset) const;
  static Node* new_shaped_array(const Descriptor* descriptor, Node* shape);
  static Type* container_type(Type* written, const Descriptor* descriptor);
  Node* initialise_container(Node* target, Type* type);
  Descriptor* parse_descriptor(Symbol* name, TypeRef type, std::vector<Trait>& traits);
  Descriptor* make_descriptor(Symbol* name, TypeRef type, std::vector<Trait>& traits);
  void give_storage(Variable* variable, Declarator declarator, Descriptor* descriptor);

  // attributes.cpp
  Node* parse_attributes(TypeRef type);
  VariableName read_attribute_name();
  Attribute* add_declared_attribute(const VariableName& name, Descriptor* descriptor, const std::vector<Trait>& traits);
  void parse_attribute_initialiser(Attribute* attribute);
  void resolve_attribute_uses();

  // packages.cpp
  Node* parse_package(Declarator declarator, std::string_view keyword);
  Nodes parse_name_adverbs();
  bool at_stub_body();
  void refuse_our_in_role(Declarator declarator, std::string_view declaration) const;
  void parse_package_body(Declarator declarator, std::string_view keyword, Node* body, uint32_t offset);
  Type* declare_package(std::string_view name, Declarator declarator, TypeKind kind, uint32_t offset);
  Symbol* full_name(std::string_view name, Declarator declarator) const;
  Variable* publish(std::string_view name, Value value, Declarator declarator, uint32_t offset);
  void apply_package_traits(Type* type, const std::vector<Trait>& traits, std::string_view name);

  // enums_and_subsets.cpp
  Node* parse_enum(Declarator declarator, TypeRef base);
  Node* parse_subset(Declarator declarator, TypeRef base);
  Value parse_refinement();

  // imports.cpp
  void parse_use(std::string_view verb);
  void use_module(const std::string& name, Node* arguments, bool imports, uint32_t offset);
  void import(const Module& module, const std::string& name, Node* arguments, uint32_t offset);
  void import_variable(Variable* variable, const std::string& source, uint32_t offset);
  Node* parse_require(uint32_t offset);
  void add_export(Variable* variable, const Trait& trait);
  static void publish_exports(Type* package);

  // pragmas.cpp
  std::optional<Value> pragma(std::string_view name) const;
  bool is_pragma_on(std::string_view name, bool by_default = false) const;
  bool is_pragma_turned_off_in(const ast::Scope* scope, std::string_view name) const;
  std::string newline() const;
  void set_pragma(std::string_view name, Value value);
  void parse_language_version();
  bool try_pragma(std::string_view name, bool is_enabled, Node* arguments, uint32_t offset);
  Type* with_default_smiley(const TypeRef& type, std::string_view pragma_name) const;

  // regex_quotes.cpp
  Node* parse_regex_literal();
  Node* parse_regex_quote(std::string_view word, uint32_t offset);
  void parse_regex_body(Node* body, std::string_view declarator, std::string_view name);
  Node* try_regex_match(Node* subject, Node* pattern, Mark since);

  ast::Scope* const eval_scope_;
  const Purpose purpose_;
  const ProgramOptions options_;
  OpenScope* open_ = nullptr;
  OpenPackage* package_ = nullptr;
  // Gives a position to what the runtime throws while a declaration is carried out.
  Frame frame_{};
  const CodeInfo* frame_code_ = new CodeInfo{.file = &file_};
  Nodes topic_uses_;
  Nodes pads_;
  std::unordered_map<const Symbol*, SubUses> sub_uses_;
  Nodes qualified_calls_;  // of subs that their package does not have yet
  Nodes check_phasers_;
  Nodes init_phasers_;
  Nodes named_calls_;
  Nodes pod_uses_;
  std::vector<Function*> end_phasers_;
  std::vector<std::pair<Symbol*, uint32_t>> labels_;
  std::unordered_map<const Signature*, std::vector<UnfinishedParameter>> unfinished_parameters_;
  std::unordered_set<const Node*> own_blocks_;  // that mention &?BLOCK and are not closures yet
  bool has_unit_scoped_ = false;
  bool has_run_phaser_ = false;
  size_t statement_count_ = 0;
  std::vector<ast::Scope*> scopes_;
  std::unordered_set<const Variable*> type_captures_;
  std::vector<std::pair<Type*, uint32_t>> stubs_;
  Module module_;
  std::unordered_set<const Variable*> exported_;
  std::vector<Type*> packages_;
  std::vector<std::pair<Documentation*, Deferred>> documented_;
  const std::string_view* closer_ = nullptr;  // of the declared circumfix that is open
  bool is_in_proto_ = false;
  bool is_interpolating_ = false;  // a postfix may not take space or adverbs
};

}  // namespace katachi::frontend
