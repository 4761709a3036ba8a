# The exceptions of declarations, roles, mixins and the metaobject protocol.

class X::Inheritance::SelfInherit is Exception does X::Comp {
    has Str $.name;
    method message(--> Str) { "'$!name' cannot inherit from itself." }
}

class X::Inheritance::Unsupported is Exception does X::Comp {
    has Str $.child-typename;
    has Mu $.parent;
    method message(--> Str) {
        $!parent.^name ~ " does not support inheritance, so $!child-typename cannot inherit from it"
    }
}

class X::Inheritance::NotComposed is Exception {
    has Str $.child-name;
    has Str $.parent-name;
    method message(--> Str) {
        "'$!child-name' cannot inherit from '$!parent-name' because '$!parent-name' isn't composed yet"
            ~ ' (maybe it is stubbed)'
    }
}

class X::Composition::NotComposable is Exception does X::Comp {
    has Str $.target-name;
    has Mu $.composer;
    method message(--> Str) { $!composer.^name ~ " is not composable, so $!target-name cannot compose it" }
}

class X::Role::Unresolved::Method is Exception {
    has Str $.method;
    has Mu $.target;
    has Str @.roles;
    method subject(--> Str) { 'Method' }
    method message(--> Str) {
        self.subject ~ " '$!method' must be resolved by class " ~ $!target.^name
            ~ ' because it exists in multiple roles (' ~ @!roles.join(', ') ~ ')'
    }
}

class X::Role::Unresolved::Private is X::Role::Unresolved::Method {
    method subject(--> Str) { 'Private method' }
}

class X::Role::Initialization is Exception {
    has Mu $.role;
    method message(--> Str) {
        'Can only supply an initialization value for a role if it has a single public attribute, '
            ~ "but this is not the case for '" ~ $!role.^name ~ "'"
    }
}

class X::NotParametric is Exception {
    has Mu $.type;
    method message(--> Str) { $!type.^name ~ ' cannot be parameterized' }
}

class X::Mixin::NotComposable is Exception {
    has Mu $.target;
    has Mu $.rolish;
    method message(--> Str) {
        'Cannot mix in non-composable type ' ~ $!rolish.^name ~ ' into object of type ' ~ $!target.^name
    }
}

class X::Does::TypeObject is Exception {
    has Mu $.type;
    method message(--> Str) { "Cannot use 'does' operator on a type object " ~ $!type.^name ~ '.' }
}

class X::Enum::NoValue is Exception {
    has Mu $.type;
    has Any $.value;
    method message(--> Str) { "No value '$!value' found in enum " ~ $!type.^name }
}

class X::Method::Duplicate is Exception does X::Comp {
    has Str $.method-type = 'method';
    has Str $.method;
    has Str $.typename;
    method message(--> Str) {
        "Package '$!typename' already has a $!method-type '$!method' (did you mean to declare a multi method?)"
    }
}

class X::Method::InvalidQualifier is Exception {
    has Str $.method;
    has Mu $.invocant;
    has Mu $.qualifier-type;
    method message(--> Str) {
        "Cannot dispatch to method $!method on " ~ $!qualifier-type.^name
            ~ ' because it is not inherited or done by ' ~ $!invocant.^name
    }
}

class X::Routine::Unwrap is Exception {
    method message(--> Str) { 'Cannot unwrap routine: invalid wrap handle passed.' }
}

class X::Role::Parametric::NoSuchCandidate is Exception {
    has Mu $.role;
    method message(--> Str) { "No appropriate parametric role variant available for '" ~ $!role.^name ~ "'" }
}

class X::Role::Unresolved::Multi is X::Role::Unresolved::Method {
    method subject(--> Str) { 'Multi method' }
}

class X::Constructor::BadType is Exception {
    has Mu $.type;
    method message(--> Str) {
        "Enum '{ $!type.^name }' is insufficiently type-like to be instantiated.  Did you mean 'class'?"
    }
}
