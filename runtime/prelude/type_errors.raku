# A value that does not fit where it is assigned, bound or returned.

class X::TypeCheck is Exception {
    has Str $.operation;
    has Mu $.got is default(Nil);
    has Mu $.expected;
    method gotn(--> Str) {
        my $source = $!got.raku.Str;
        $!got.^name ~ ' (' ~ ($source.chars > 24 ?? $source.substr(0, 20) ~ '...' !! $source) ~ ')'
    }
    method expectedn(--> Str) { $!expected.^name }
    method explain(--> Str) { 'expected ' ~ self.expectedn ~ ' but got ' ~ self.gotn }
    method message(--> Str) { 'Type check failed in ' ~ self.operation ~ '; ' ~ self.explain }
}

class X::TypeCheck::Assignment is X::TypeCheck {
    has Str $.symbol;
    method operation(--> Str) { 'assignment' }
    method message(--> Str) {
        my $to = $!symbol ?? " to $!symbol" !! '';
        $to = " for an element of $!symbol" if $to.starts-with(' to @') || $to.starts-with(' to %');
        my $is-reset = self.expectedn eq self.got.^name ~ ':D';
        my $hint = $is-reset ?? ' (perhaps Nil was assigned to a :D which had no default?)' !! '';
        'Type check failed' ~ ($to.starts-with(' for') ?? '' !! ' in assignment') ~ "$to; " ~ self.explain ~ $hint
    }
}

class X::TypeCheck::Binding is X::TypeCheck {
    has Str $.symbol;
    method operation(--> Str) { 'binding' }
}

class X::TypeCheck::Binding::Parameter is X::TypeCheck::Binding {
    has Bool $.constraint;
    method expectedn(--> Str) {
        $!constraint && self.expected.DEFINITE ?? 'anonymous constraint to be met' !! self.expected.^name
    }
    method message(--> Str) {
        ($!constraint ?? 'Constraint type' !! 'Type') ~ " check failed in binding to parameter '" ~ self.symbol ~ "'; "
            ~ self.explain
    }
}

class X::TypeCheck::Return is X::TypeCheck {
    method operation(--> Str) { 'returning' }
    method message(--> Str) { 'Type check failed for return value; ' ~ self.explain }
}

class X::Assignment::RO is Exception {
    has Mu $.value is default(Nil);
    method typename(--> Str) { $!value.^name }
    method message(--> Str) {
        return "Cannot modify an immutable '" ~ self.typename ~ "' type object" unless $!value.DEFINITE;
        'Cannot modify an immutable ' ~ self.typename ~ ' (' ~ $!value.gist ~ ')'
    }
}

class X::Coerce::Impossible is Exception {
    has Mu $.target-type;
    has Mu $.from-type;
    has Str $.hint = 'no acceptable coercion method found';
    method message(--> Str) {
        "Impossible coercion from '" ~ $!from-type.^name ~ "' into '" ~ $!target-type.^name ~ "': $!hint"
    }
}
