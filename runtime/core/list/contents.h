// An iterator over an array sees elements that are added, changed or removed, but not a whole new assignment: after
// `my $seq = @a.map(...); @a = ()` it goes on with what the array held before.
#pragma once

#include "runtime/core/list/list.h"

namespace katachi {

// Any List that has a descriptor is one of these.
struct Array : List {
  // Shared by the iterators made since the last assignment, and blank until the next one gives it the old contents.
  Field<List> former;
};

// A field of an iterator.
class ListContents {
 public:
  void set(Cell* owner, List* list) {
    list_.set(owner, list);
    if (list->descriptor == nullptr) return;
    auto* array = static_cast<Array*>(list);
    if (!array->former) array->former.set(array, make<Array>(CoreType::Array));
    former_.set(owner, array->former.get());
  }

  List* get() const { return former_ && former_->descriptor != nullptr ? former_.get() : list_.get(); }
  List* operator->() const { return get(); }

 private:
  Field<List> list_;
  Field<List> former_;
};

// A shallow copy that shares its elements' storage, but no iterators.
inline List* clone_array_cell(const List* array) {
  auto* copy = static_cast<Array*>(heap::clone(array));
  copy->former.set(copy, nullptr);
  return copy;
}

}  // namespace katachi
