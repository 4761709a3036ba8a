// Describing a structure that may contain itself.
#pragma once

#include <fmt/core.h>

#include <string>
#include <utility>

#include "runtime/object/type.h"

namespace katachi {

// A .gist shows no more of a list or a hash.
constexpr int64_t kMaxGistElements = 100;

// Marks an object whose description is being worked out.
class Visit {
 public:
  explicit Visit(Value object) : object_(object), outer_(std::exchange(innermost, this)) {}
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;
  ~Visit() { innermost = outer_; }

  static bool revisit(Value object) {
    Visit* visit = innermost;
    while (visit != nullptr && visit->object_ != object) visit = visit->outer_;
    return visit != nullptr && (visit->is_revisited_ = true, true);
  }
  bool is_revisited() const { return is_revisited_; }

 private:
  static inline Visit* innermost = nullptr;
  Value object_;
  Visit* outer_;
  bool is_revisited_ = false;
};

// What `describe` gives. A cycle ends in a name for the object, which is then declared with `declarator`.
template <class Describe>
std::string describe_once(Value object, std::string_view declarator, Describe describe) {
  const auto name = [object] { return fmt::format("{}_{}", type_of(object)->name->text, object.bits()); };
  if (Visit::revisit(object)) return name();
  Visit visit(object);
  const std::string text = describe();
  return visit.is_revisited() ? fmt::format("{}{} = {})", declarator, name(), text) : text;
}

}  // namespace katachi
