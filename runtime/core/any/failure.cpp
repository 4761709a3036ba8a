// Failure: an exception that is thrown only if it is used before it has been tested.
// Roast: S04-exceptions/fail.t
#include "runtime/core/any/failure.h"

#include <cmath>

#include "runtime/core/any/exception.h"
#include "runtime/core/list/list.h"
#include "runtime/dispatch/native.h"

namespace katachi {
namespace {

Value failure_from(List* values) { return make_failure(exception_from(reify_all(values), "Failed")); }

Value construct(Value type, List* values, std::optional<Value> exception, bool is_handled) {
  if (const auto* used = try_as<Failure>(type)) return raise(used->exception.get(), true);
  const Value failure = failure_from(exception ? make_list({&*exception, 1}) : values);
  failure.as<Failure>()->is_handled = is_handled ? 1 : 0;
  return failure;
}

Value of_message(Value self) { return failure_from(make_list({&self, 1})); }

struct HandledFlag : VirtualContainer {
  Field<Failure> failure;

  Value fetch() const { return make_bool(failure->is_handled != 0); }
  void store(Value value) const { failure->is_handled = truthy(value) ? 1 : 0; }
};

Value handled(Failure* self) {
  auto* flag = make_virtual_container<HandledFlag>();
  flag->failure.set(flag, self);
  return flag;
}

bool test(Failure* self) {
  self->is_handled = 1;
  return false;
}

Value exception(Failure* self) { return self->exception.get(); }
// It has not been thrown, so it is handed out with no backtrace to show.
Value unthrown_exception(Failure* self) {
  auto* held = exception(self).as<Exception>();
  held->backtrace.set(held, nullptr);
  return held;
}

Value use(Failure* self) { return throw_if_failure(self); }
Value itself(Failure* self) { return self->is_handled != 0 ? self : use(self); }
Value as_number(Failure* self) { return self->is_handled != 0 ? make_num(std::nan("")) : use(self); }
Value as_int(Failure* self) { return self->is_handled != 0 ? type_object(CoreType::Int) : use(self); }
std::string as_str(Failure* self) { return "(HANDLED) " + to_utf8(to_gist(exception(itself(self).as<Failure>()))); }
std::string as_source(Failure* self) {
  return "Failure.new(exception => " + to_utf8(to_raku(exception(self))) +
         (self->is_handled != 0 ? ", :handled)" : ")");
}
std::string type_gist(Value self) { return "(" + type_of(self)->name->text + ")"; }

constexpr Row kMethods[] = {
    {"new", "(Failure: **@values is raw, :$exception, :$handled)", native<construct>},
    {"handled", "(Failure:D:)", native<handled>},
    {"exception", "(Failure:D:)", native<unthrown_exception>},
    {"Bool", "(Failure:D:)", native<test>},
    {"defined", "(Failure:D:)", native<test>},
    {"sink", "(Failure:D:)", native<itself>},
    {"self", "(Failure:D:)", native<itself>},
    {"Numeric", "(Failure:D:)", native<as_number>},
    {"Num", "(Failure:D:)", native<as_number>},
    {"Int", "(Failure:D:)", native<as_int>},
    {"Str", "(Failure:D:)", native<as_str>},
    {"gist", "(Failure:D:)", native<as_str>},
    {"gist", "(Failure:U:)", native<type_gist>},
    {"raku", "(Failure:D:)", native<as_source>},
    {"FALLBACK", "(Failure:D: |)", native<use>},
    {"CALL-ME", "(Failure:D: |)", native<use>},
    {"AT-POS", "(Failure:D: |)", native<use>},
    {"AT-KEY", "(Failure:D: |)", native<use>},
    {"iterator", "(Failure:D:)", native<use>},
    {"list", "(Failure:D:)", native<use>},
    {"elems", "(Failure:D:)", native<use>},
};
const MethodTable kMethodTable{CoreType::Failure, kMethods};

constexpr Row kCoolMethods[] = {{"Failure", "(Cool:D:)", native<of_message>}};
const MethodTable kCoolTable{CoreType::Cool, kCoolMethods};

// What `fail` returns.
constexpr Row kSubs[] = {{"FAILURE", "(**@values is raw)", native<failure_from>}};
const SubTable kSubTable{kSubs};

}  // namespace

Value failure_with(std::string_view message) {
  return make_failure(make_exception("X::AdHoc", {{"payload", make_str(message)}}));
}

Value range_error(std::string_view what, Value got, std::string_view range, std::string_view comment) {
  const Value note = comment.empty() ? type_object(CoreType::Str) : make_str(comment);
  return make_exception("X::OutOfRange",
                        {{"what", make_str(what)}, {"got", got}, {"range", make_str(range)}, {"comment", note}});
}

}  // namespace katachi
