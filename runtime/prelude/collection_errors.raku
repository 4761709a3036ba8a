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
    has Mu $.kind = Seq;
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

class X::Cannot::Map is Exception {
    has Str $.what;
    has Str $.using;
    method message(--> Str) { "Cannot map a $!what using $!using" }
}

class X::Adverb is Exception {
    has Str $.what;
    has Str $.source;
    has @.unexpected;
    has @.nogo;
    method unexpected() { @!unexpected.sort.List }
    method nogo() { @!nogo.sort.List }
    method message(--> Str) {
        my $unexpected = self.unexpected.map({ "'$_'" }).join(', ');
        my $clashing = self.nogo.map({ "'$_'" }).join(', ');
        my @faults;
        @faults.push("unexpected adverb $unexpected") if @!unexpected == 1;
        @faults.push("{+@!unexpected} unexpected adverbs ($unexpected)") if @!unexpected > 1;
        @faults.push("unsupported combination of adverbs ($clashing)") if @!nogo;
        @faults.join(' and ').tc ~ " passed to $!what on '$!source'."
    }
}

class X::Bind::Slice is Exception {
    has Mu $.type;
    method message(--> Str) { 'Cannot bind to ' ~ $!type.^name ~ ' slice' }
}

class X::Delete is Exception {
    has Str $.target;
    method message(--> Str) { "Cannot delete from $!target" }
}

class X::Invalid::Value is Exception {
    has Str $.method;
    has Str $.name;
    has Any $.value;
    method message(--> Str) { "Invalid value '$!value' for :$!name on method $!method" }
}

class X::Invalid::ComputedValue is Exception {
    has Str $.method;
    has Str $.name;
    has Str $.value;
    has Str $.reason;
    method message(--> Str) { "$!name on $!method computed to $!value, which cannot be used because $!reason" }
}

class X::IllegalOnFixedDimensionArray is Exception {
    has Str $.operation;
    method message(--> Str) { "Cannot $!operation a fixed-dimension array" }
}

class X::IllegalDimensionInShape is Exception {
    has Any $.dim;
    method message(--> Str) { "Illegal dimension in shape: $!dim. All dimensions must be integers bigger than 0" }
}

class X::NotEnoughDimensions is Exception {
    has Str $.operation;
    has Int $.got-dimensions;
    has Int $.needed-dimensions;
    method message(--> Str) {
        "Cannot $!operation a $!needed-dimensions dimension array with only $!got-dimensions dimensions"
    }
}

class X::Assignment::ToShaped is Exception {
    has Any $.shape;
    method message(--> Str) { "Assignment to array with shape $!shape must provide structured data" }
}

class X::Assignment::ArrayShapeMismatch is Exception {
    has Any $.target-shape;
    has Any $.source-shape;
    method message(--> Str) {
        "Cannot assign an array of shape $!source-shape to an array of shape $!target-shape"
    }
}

class X::Pairup::OddNumber is Exception {
    method message(--> Str) { 'Odd number of elements found for .pairup()' }
}

class X::HyperOp::Infinite is Exception {
    has Callable $.operator;
    has Str $.side;
    method message(--> Str) {
        ($!side eq 'both' ?? 'Lists on both sides' !! "List on $!side side") ~ ' of hyperop of ' ~ $!operator.name
            ~ ($!side eq 'both' ?? ' are' !! ' is') ~ ' known to be infinite'
    }
}

class X::Cannot::Capture is Exception {
    has Mu $.what;
    method message(--> Str) {
        'Cannot unpack or Capture `' ~ $!what.gist ~ "`.\nTo create a Capture, add parentheses: \\(...)"
    }
}

class X::TypeCheck::Splice is X::TypeCheck {
    has Str $.action;
    method message(--> Str) { "Type check failed in $!action; " ~ self.explain }
}
