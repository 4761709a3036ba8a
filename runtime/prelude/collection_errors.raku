# The exceptions of lists, ranges and hashes.

class X::Cannot::Lazy is Exception {
    has Str $.action;
    has Str $.what;
    method message(--> Str) { "Cannot $!action a lazy list" ~ ($!what ?? " onto a $!what" !! '') }
}

class X::Cannot::Empty is Exception {
    has Str $.action;
    has Str $.what;
    method message(--> Str) { "Cannot $!action from an empty $!what" }
}

class X::Seq::Consumed is Exception {
    method message(--> Str) {
        "The iterator of this Seq is already in use/consumed by another Seq (you\n"
            ~ "might solve this by adding .cache on usages of the Seq, or by assigning\n"
            ~ 'the Seq into an array)'
    }
}

class X::Immutable is Exception {
    has Str $.typename;
    has Str $.method;
    method message(--> Str) { "Cannot call '$!method' on an immutable '$!typename'" }
}

class X::Match::Bool is Exception {
    has Str $.type;
    method message(--> Str) {
        ("Cannot use Bool as Matcher with '$!type'.  " ~ 'Did you mean to use $_ inside a block?')
    }
}

class X::Range::InvalidArg is Exception {
    has Mu $.got;
    method message(--> Str) { $!got.^name ~ ' objects are not valid endpoints for Ranges' }
}

class X::Sequence::Deduction is Exception {
    has Str $.from;
    method message(--> Str) {
        "Unable to deduce arithmetic or geometric sequence from: $!from\nDid you really mean '..'?"
    }
}

class X::HyperOp::NonDWIM is Exception {
    has Callable $.operator;
    has Int $.left-elems;
    has Int $.right-elems;
    method message(--> Str) {
        'Lists on either side of non-dwimmy hyperop of ' ~ $!operator.name ~ ' are not of the same length'
            ~ "\nleft: $!left-elems elements, right: $!right-elems elements"
    }
}

class X::Hash::Store::OddNumber is Exception {
    has Int $.found;
    has Mu $.last;
    method message(--> Str) {
        my Str $last = $!last.DEFINITE ?? $!last.raku !! "type object '" ~ $!last.^name ~ "'";
        "Odd number of elements found where hash initializer expected:\n"
            ~ ($!found == 1 ?? "Only saw: $last" !! "Found $!found (implicit) elements:\nLast element seen: $last")
    }
}
