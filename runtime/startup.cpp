#include "runtime/startup.h"

#include "runtime/heap/stack.h"
#include "runtime/object/type.h"

namespace katachi {

void run_in_runtime(const std::function<void()>& body) {
  run_on_raku_stack([&] {
    if (core_type(CoreType::Mu) == nullptr) {
      heap::initialise();
      initialise_core_types();
    }
    body();
  });
}

}  // namespace katachi
