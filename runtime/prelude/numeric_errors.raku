# Arithmetic that has no answer, and values that are not numbers.

class X::Numeric::DivideByZero is Exception {
    has Str $.using;
    has Str $.details;
    has Any $.numerator;
    method message(--> Str) {
        'Attempt to divide' ~ ($!numerator ?? " $!numerator" !! '') ~ ' by zero' ~ ($!using ?? " using $!using" !! '')
            ~ ($!details ?? " $!details" !! '')
    }
}

class X::Numeric::Overflow is Exception {
    method message(--> Str) { 'Numeric overflow' }
}

class X::Numeric::Underflow is Exception {
    method message(--> Str) { 'Numeric underflow' }
}

class X::Numeric::Uninitialized is Exception {
    has Mu $.type;
    method message(--> Str) { 'Use of uninitialized value of type ' ~ $!type.^name ~ ' in numeric context' }
}

class X::Numeric::CannotConvert is Exception {
    has Any $.source;
    has Mu $.target;
    has Str $.reason;
    method message(--> Str) {
        'Cannot convert ' ~ $!source.gist ~ ' to ' ~ $!target.^name ~ ($!reason ?? ": $!reason" !! '')
    }
}

class X::Numeric::Real is X::Numeric::CannotConvert { }

class X::Str::Numeric is Exception {
    has Str $.source;
    has Int $.pos;
    has Str $.reason;
    method source-indicator(--> Str) {
        my $before = $!source.substr(0, $!pos).raku.substr(1).chop;
        my $after = $!source.substr($!pos).raku.substr(1).chop;
        "in '" ~ $before ~ '⏏' ~ $after ~ "' (indicated by ⏏)"
    }
    method message(--> Str) { "Cannot convert string to number: $!reason " ~ self.source-indicator }
}
