#include "runtime/core/list/subscript_target.h"

#include <algorithm>

#include "runtime/core/any/failure.h"
#include "runtime/core/list/operands.h"
#include "runtime/core/list/range.h"
#include "runtime/core/list/shaped.h"
#include "runtime/core/num/integer.h"

namespace katachi {
namespace {

int64_t position(Value key) { return key.is_small_int() ? key.as_small_int() : to_int64(key); }

}  // namespace

void SubscriptTarget::look() {
  value_ = decont(place_);
  if (is_positional()) {
    list_ = as_plain_list(value_);
    if (list_ == nullptr && has_built_in_type(value_)) list_ = as_rows(value_);
  } else if (has_built_in_type(value_)) {
    hash_ = try_as<Hash>(value_);
    weights_ = try_as<QuantHash>(value_);
  }
}

bool SubscriptTarget::is_negative(Value key) const {
  return is_positional() && (list_ != nullptr || is_absent()) && position(key) < 0;
}

bool SubscriptTarget::is_absent() const {
  return is_type_object(value_) && type_of(value_)->kind != TypeKind::Enum &&
         (has_built_in_type(value_) || place_.is_container());
}

Value SubscriptTarget::at(Value key, Want want) const {
  if (is_negative(key)) return make_failure(index_error(key));
  if (list_ != nullptr) return element_at(list_, position(key), want);
  if (hash_ != nullptr) return hash_at(hash_, key, want);
  if (weights_ != nullptr) return quant_hash_at(weights_, key, want);
  if (repr_of(value_) == Repr::Failure) return value_;
  if (value_.is(type_object(CoreType::Mu)) && !place_.is_container()) {
    throw_typed("X::TypeCheck::Binding::Parameter",
                {{"symbol", "SELF"_sym->str}, {"got", value_}, {"expected", any()}});
  }
  if (is_absent()) {
    if (want == Want::Place && is_writable(place_)) return missing_place(brackets_, place_, key, any().item());
    if (!is_positional() && is_a(value_, CoreType::QuantHash) && type_of(value_)->kind == TypeKind::Class) {
      return shown_weight(quant_hash_kind(type_of(value_)).weights, make_int(0));
    }
    return is_nil(value_) ? nil() : any().item();
  }
  return call_method(is_positional() ? "AT-POS"_sym : "AT-KEY"_sym, {value_, key}, want);
}

bool SubscriptTarget::exists(Value key) const {
  throw_if_failure(value_);
  if (is_negative(key) || is_absent()) return false;
  if (list_ != nullptr && has_built_in_type(value_)) return has_element(list_, position(key));
  if (hash_ != nullptr) return !hash_lookup(hash_, key).is_hole();
  if (weights_ != nullptr) return weights_->table()->find(key_to_find(weights_, key)) != Dictionary::kMissing;
  return truthy(call_method(is_positional() ? "EXISTS-POS"_sym : "EXISTS-KEY"_sym, {value_, key}));
}

Value SubscriptTarget::remove(Value key) const {
  if (is_negative(key)) return make_failure(index_error(key));
  if (is_absent()) return nil();
  if (hash_ != nullptr) return hash_delete(hash_, key);
  return call_method(is_positional() ? "DELETE-POS"_sym : "DELETE-KEY"_sym, {value_, key});
}

Value SubscriptTarget::assign(Value key, Value value) {
  prepare_write(key);
  if (hash_ != nullptr) {
    hash_put(hash_, key, value);
    const bool may_differ = hash_->descriptor->type != nullptr || is_nil(value);
    return may_differ ? hash_at(hash_, key, Want::Value) : value.item();
  }
  if (weights_ != nullptr) return quant_hash_put(weights_, key, value);
  if (list_ != nullptr && has_built_in_type(value_)) {
    assign_element(list_, position(key), value);
    return element_at(list_, position(key), Want::Value);
  }
  return call_method(is_positional() ? "ASSIGN-POS"_sym : "ASSIGN-KEY"_sym, {value_, key, value});
}

void SubscriptTarget::bind(Value key, Value place) {
  prepare_write(key);
  if (hash_ != nullptr) return hash_bind_key(hash_, key, place);
  call_method(is_positional() ? "BIND-POS"_sym : "BIND-KEY"_sym, {value_, key, place}, Want::Place);
}

void SubscriptTarget::prepare_write(Value key) {
  if (is_absent()) {
    const Shape* instances = type_of(value_)->instance_shape;
    const Repr repr = instances != nullptr && type_of(value_)->kind == TypeKind::Class ? instances->repr : Repr::Opaque;
    Value made = Value::hole();
    if (is_positional() ? is_a(value_, CoreType::Array) : is_a(value_, CoreType::Hash) || repr == Repr::QuantHash) {
      made = call_method("new"_sym, {value_});
    } else {
      made = is_positional() ? Value(make_array(plain_descriptor())) : Value(make_hash(plain_descriptor()));
    }
    katachi::assign(place_, made);
    place_ = made;
    look();
  }
  if (is_negative(key)) throw_exception(index_error(key));
}

int64_t SubscriptTarget::size() const {
  if (list_ != nullptr) return finite_size(list_, ".elems");
  // Counting a Seq must not use it up.
  if (auto* seq = try_as<Seq>(value_)) cache_of(seq, Want::Place);
  return is_absent() ? 0 : to_int64(to_int(decont(call_method("elems"_sym, {value_}))));
}

Value SubscriptTarget::all_keys() const {
  if (!is_positional()) return is_absent() ? Value(make_list({})) : call_method("keys"_sym, {value_}).bare();
  return make_range(Value::small_int(0), make_int(size()), kExcludesMax);
}

bool SubscriptTarget::reaches(Value key) const {
  // A lone value has one position, and the next ends a slice; any other is an error.
  if (list_ == nullptr && is_positional() && position(key) > 1 && !is_a(value_, CoreType::Positional) &&
      !is_flattenable(value_)) {
    throw_if_failure(at(key, Want::Value));
  }
  if (list_ == nullptr) return exists(key);
  return position(key) < INT64_MAX && reify_up_to(list_, position(key) + 1);
}

bool SubscriptTarget::resolve(Value& index) const {
  index = fetch(index);
  if (!index.is_object() ? index.is_small_int() : !is_positional() && has_core_shape(index, CoreType::Str)) {
    index = index.bare();
    return false;
  }
  if (has_core_shape(index, CoreType::Whatever)) index = all_keys();
  if (has_core_shape(index, CoreType::HyperWhatever)) throw_not_implemented("HyperWhatever in a subscript");
  if (is_flattenable(index)) return true;
  index = index.bare();
  if (!is_positional() || repr_of(index) == Repr::Junction) return false;
  if (const auto* code = try_as<Code>(index)) {
    const Signature& signature = *code->info->signature;
    ValueList sizes;
    const uint32_t count = std::max(signature.min_positional, std::min(signature.max_positional, 1U));
    for (uint32_t i = 0; i < count; ++i) sizes.push_back(make_int(size()));
    index = call(index, Arguments{sizes.data(), call_shape(count)});
    check_stack_depth();
    return resolve(index);
  }
  if (is_type_object(index)) {
    throw_message(
        fmt::format("Unable to call postcircumfix [ ({0}) ] with a type object\n"
                    "Indexing requires a defined object",
                    type_of(index)->name->text));
  }
  index = to_int(index);
  return false;
}

}  // namespace katachi
