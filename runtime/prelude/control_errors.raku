# Control exceptions, and control flow or a lookup by name that has nowhere to go.

role X::Control { }

class CX::Warn is Exception does X::Control {
    has Str $.message;
}

class X::ControlFlow is Exception {
    has Str $.illegal;
    has Str $.enclosing;
    method message(--> Str) { "$!illegal without $!enclosing" }
}

class X::ControlFlow::Return is X::ControlFlow {
    has Bool $.out-of-dynamic-scope;
    method illegal(--> Str) { 'return' }
    method enclosing(--> Str) { 'Routine' }
    method message(--> Str) {
        return 'Attempt to return outside of any Routine' unless $!out-of-dynamic-scope;
        'Attempt to return outside of immediately-enclosing Routine (i.e. `return` execution is outside the dynamic '
            ~ 'scope of the Routine where `return` was used)'
    }
}

class X::NoDispatcher is Exception {
    has Str $.redispatcher;
    method message(--> Str) { "$!redispatcher is not in the dynamic scope of a dispatcher" }
}

class X::Dynamic::NotFound is Exception {
    has Str $.name;
    method message(--> Str) { "Dynamic variable $!name not found" }
}

class X::NoSuchSymbol is Exception {
    has Str $.symbol;
    method message(--> Str) { "No such symbol '$!symbol'" }
}

class X::Caller::NotDynamic is Exception {
    has Str $.symbol;
    method message(--> Str) { "Cannot access '$!symbol' through CALLER, because it is not declared as dynamic" }
}
