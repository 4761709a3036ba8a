#include "runtime/heap/fiber.h"

#include <sys/mman.h>

#include <algorithm>
#include <boost/context/detail/fcontext.hpp>
#include <utility>

#include "runtime/heap/space.h"
#include "runtime/heap/stack.h"
#include "runtime/object/shape.h"

namespace katachi {
namespace {

namespace context = boost::context::detail;

// Room for about two million interpreted frames: on the main stack, and again in all extensions together.
constexpr size_t kDeepestBytes = size_t{1} << 30;
constexpr size_t kFiberBytes = size_t{512} << 10;
constexpr size_t kExtensionBytes = size_t{32} << 20;
// A fiber touches a few pages, which the nursery's budget does not see.
constexpr size_t kStartsPerCollection = 256;
// Idle stacks beyond this number give their pages back.
constexpr size_t kWarmStacks = 2 * kStartsPerCollection;

Fiber* running = nullptr;
std::vector<Fiber*> owned;
std::vector<Fiber*> recently_run;
std::vector<Fiber*> idle_fibers;
std::vector<Fiber*> idle_extensions;
size_t extensions_in_use = 0;
size_t next_minor_at = kStartsPerCollection;
size_t next_major_at = 4 * kStartsPerCollection;

void call_function(Value address) { (*reinterpret_cast<const std::function<void()>*>(address.bits()))(); }

}  // namespace

const Shape* Fiber::owner_shape = nullptr;

Fiber::Fiber(size_t stack_bytes)
    : base_(static_cast<char*>(heap::reserve_pages(stack_bytes)) + stack_bytes), size_(stack_bytes) {
  madvise(base_ - size_, size_, MADV_NOHUGEPAGE);
}

Fiber* Fiber::take(std::vector<Fiber*>& pool, size_t stack_bytes) {
  if (pool.empty()) return new Fiber(stack_bytes);
  Fiber* fiber = pool.back();
  pool.pop_back();
  return fiber;
}

void Fiber::prepare() {
  innermost_ = this;
  limit_ = reinterpret_cast<uintptr_t>(base_ - size_) + stack_reserve(size_);
  context_ = context::make_fcontext(base_, size_, [](context::transfer_t from) {
    auto* self = static_cast<Fiber*>(from.data);
    self->resumer_ = from.fctx;
    self->body_(self->argument_);
    self->body_ = nullptr;
    self->leave();
  });
}

void Fiber::enter() {
  below_ = std::exchange(running, std::exchange(innermost_, nullptr));
  const uintptr_t own_limit = std::exchange(stack_limit, limit_);
  context_ = context::jump_fcontext(context_, this).fctx;
  innermost_ = std::exchange(running, below_);
  limit_ = std::exchange(stack_limit, own_limit);
}

void Fiber::leave() { resumer_ = context::jump_fcontext(resumer_, nullptr).fctx; }

FiberOwner* Fiber::make(void (*body)(Value), Value argument) {
  if (owned.size() >= next_minor_at) {
    heap::collect(owned.size() >= next_major_at ? heap::Collection::Major : heap::Collection::Minor);
  }
  if (owner_shape == nullptr) owner_shape = core_shape(CoreType::Internal)->derive();
  auto* owner = katachi::make<FiberOwner>(owner_shape);
  Fiber* fiber = owner->fiber = take(idle_fibers, kFiberBytes);
  fiber->body_ = body;
  fiber->argument_ = argument;
  fiber->owner_ = owner;
  fiber->index_ = owned.size();
  owned.push_back(fiber);
  fiber->prepare();
  if (!std::exchange(fiber->has_run_, true)) recently_run.push_back(fiber);
  return owner;
}

void Fiber::resume(FiberOwner* owner) {
  Fiber* fiber = owner->fiber;
  fiber->enter();
  if (fiber->body_ == nullptr) {
    owner->fiber = nullptr;
    fiber->recycle();
  } else if (!std::exchange(fiber->has_run_, true)) {
    recently_run.push_back(fiber);
  }
}

void Fiber::suspend(FiberOwner* owner) { owner->fiber->leave(); }

bool Fiber::extend(const std::function<void()>& body) {
  static const size_t most = heap::affordable_reservation(kDeepestBytes, 8) / kExtensionBytes;
  if (running->size_ > kExtensionBytes || extensions_in_use == most) return false;
  ++extensions_in_use;
  Fiber* fiber = take(idle_extensions, kExtensionBytes);
  fiber->body_ = call_function;
  fiber->argument_ = Value::from_bits(reinterpret_cast<uintptr_t>(&body));
  fiber->prepare();
  fiber->enter();
  fiber->recycle();
  return true;
}

void Fiber::run_main(const std::function<void()>& body) {
  static auto* const main = new Fiber(heap::affordable_reservation(kDeepestBytes, 4));
  main->body_ = call_function;
  main->argument_ = Value::from_bits(reinterpret_cast<uintptr_t>(&body));
  main->prepare();
  main->enter();
}

void Fiber::recycle() {
  roots_.clear();
  if (owner_ == nullptr) {
    --extensions_in_use;
    return idle_extensions.push_back(this);
  }
  owner_ = nullptr;
  owned.back()->index_ = index_;
  owned[index_] = owned.back();
  owned.pop_back();
  if (idle_fibers.size() >= kWarmStacks) madvise(base_ - size_, size_, MADV_DONTNEED);
  idle_fibers.push_back(this);
}

[[gnu::no_sanitize_address]] void Fiber::scan(const void* top, std::vector<Cell*>& found) const {
  if (Cell* cell = heap::space.cell_containing(argument_.as<Cell>())) found.push_back(cell);
  for (const auto* word = static_cast<void* const*>(top); word < reinterpret_cast<void* const*>(base_); ++word) {
    if (Cell* cell = heap::space.cell_containing(*word)) found.push_back(cell);
  }
}

size_t Fiber::find_roots(const void* top, std::vector<Cell*>& found, heap::Collection kind) {
  size_t bytes = 0;
  for (Fiber* fiber = running; fiber != nullptr; top = fiber->resumer_, fiber = fiber->below_) {
    fiber->scan(top, found);
    fiber->roots_.clear();
    if (fiber->owner_ != nullptr) found.push_back(fiber->owner_);
    bytes += fiber->base_ - static_cast<const char*>(top);
  }
  for (Fiber* fiber : recently_run) {
    if (fiber->owner_ == nullptr || fiber->innermost_ == nullptr) continue;
    fiber->roots_.clear();
    top = fiber->context_;
    for (const Fiber* part = fiber->innermost_; part != fiber; top = part->resumer_, part = part->below_) {
      part->scan(top, fiber->roots_);
    }
    fiber->scan(top, fiber->roots_);
    // Nothing will trace an old owner again in this collection.
    if (kind == heap::Collection::Minor && heap::space.is_marked(fiber->owner_)) {
      found.insert(found.end(), fiber->roots_.begin(), fiber->roots_.end());
    }
  }
  return bytes;
}

void Fiber::recycle_unreachable(heap::Collection kind) {
  for (Fiber* fiber : kind == heap::Collection::Major ? std::vector(owned) : recently_run) {
    if (fiber->owner_ == nullptr || fiber->innermost_ == nullptr || heap::space.is_marked(fiber->owner_)) continue;
    for (Fiber* part = fiber->innermost_; part != fiber; part = part->below_) part->recycle();
    fiber->recycle();
  }
  for (Fiber* fiber : std::exchange(recently_run, {})) fiber->has_run_ = false;
  next_minor_at = owned.size() + kStartsPerCollection;
  if (kind == heap::Collection::Major) next_major_at = 2 * owned.size() + 4 * kStartsPerCollection;
}

}  // namespace katachi
