// $=pod and $=finish, which are known only once the whole file has been read.
#include <map>

#include "frontend/parse/unit_parser.h"

namespace katachi::frontend {
namespace {

std::string with_plain_newlines(std::string_view text) {
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    if (!text.substr(i).starts_with("\r\n")) plain += text[i];
  }
  return plain;
}

}  // namespace

void UnitParser::documented(Documentation* comments, Deferred subject) {
  documented_.emplace_back(comments, std::move(subject));
}

Node* UnitParser::pod_variable(const VariableName& name) {
  if (name.sigil != '$' || (name.name != "pod" && name.name != "finish")) {
    fail_unimplemented(name.offset, fmt::format("The Pod variable {}", name.symbol()->text));
  }
  Node* use = pod_uses_.emplace_back(constant_node(nil(), name.offset));
  use->label = name.symbol();
  return make_node(Kind::Group, name.offset, {use});
}

Value UnitParser::pod_tree(uint32_t offset) {
  std::multimap<size_t, Node*> parts;
  for (const std::string_view block : pod_) parts.emplace(block.data() - text_.data(), string_node(block, offset));
  for (const auto& [comments, subject] : documented_) {
    if (comments->leading.empty() && comments->trailing.empty()) continue;
    parts.emplace(comments->offset, constant_node(documentation_object(comments, subject()), offset));
  }
  Nodes arguments;
  for (const auto& [position, part] : parts) arguments.push_back(part);
  return evaluate(core_call("POD", offset, arguments));
}

void UnitParser::resolve_pod_variables() {
  Value tree = Value::hole();
  for (Node* use : pod_uses_) {
    if (use->label == "$=finish"_sym) {
      use->value = finish_ ? heap::pin(Value(make_str(with_plain_newlines(*finish_)))) : type_object(CoreType::Mu);
      continue;
    }
    if (tree.is_hole()) tree = pod_tree(use->offset);
    use->value = tree;
  }
}

}  // namespace katachi::frontend
