# The routines that some rarer syntax stands for.

sub CAPTURE_IF_POSSIBLE(Any $value) {
    CATCH { when X::Cannot::Capture { return Nil } }
    $value.Capture
}

# An operation on ** does the same to each of its arguments.
sub HYPER_WHATEVER(&operation) { sub (*@values) { @values.map(&operation) } }

# $object.*name and $object.+name
sub CALL_EVERY(Str $name, Bool $must-exist, Mu \invocant, |arguments) {
    my @methods = invocant.^can($name);
    if $must-exist && !@methods {
        X::Method::NotFound.new(invocant => invocant, method => $name, typename => invocant.^name).throw;
    }
    @methods.map(-> $method { $method(invocant, |arguments).item }).List.eager
}

sub MAKE_CACHED(Routine $routine) {
    my %results;
    $routine.wrap: sub (|arguments) {
        my $key = (|arguments.list, |arguments.hash.sort.map(|*.kv)).map({ .WHICH.Str.raku }).join(',');
        %results{$key}:exists ?? %results{$key} !! (%results{$key} := callsame)
    }
}

sub HAS_SHAPE(Positional $array, List $wanted --> Bool) {
    my $shape = $array.?shape // (*,);
    return $wanted[0] ~~ Whatever || $array.elems == $wanted[0] if $wanted == 1 && $shape[0] ~~ Whatever;
    $shape == $wanted && so ($shape Z $wanted).map({ .[1] ~~ Whatever || .[0] eqv .[1] }).all
}

sub LET_SAVE(Array $saved, Mu \place) is raw {
    $saved.unshift: (place, place.VAR ~~ Scalar ?? place<> !! place.clone);
    place
}

sub LET_RESTORE(Array $saved --> Nil) {
    for $saved.list -> (Mu \place, Mu \value) { place = value }
}

# $exception.fail leaves the routine that calls it; another class may have a method of that name.
sub IS_FAILING_CALL(Mu $invocant --> Bool) { $invocant.isa(Exception) || $invocant.isa(Failure) }

# :16("FF"), where a prefix in the text overrides the radix unless it is made of that radix's digits.
sub RADIX_OF_TEXT(Int $radix, Any $text) {
    X::Numeric::Confused.new(num => $text, base => $radix).throw unless $text ~~ Str;
    my $prefix = $text.substr(0, 2);
    my $has-prefix = $prefix eq '0x' | '0o' && $radix <= 24 || $prefix eq '0d' && $radix <= 13
        || $prefix eq '0b' && $radix <= 11 || $text.starts-with(':');
    $has-prefix ?? $text.Numeric !! ":$radix\<$text>".Numeric
}

# :60[1, 30, '.', 15]
sub RADIX_OF_DIGITS(Int $radix, *@digits) {
    my $point = @digits.first('.', :k) // +@digits;
    my $whole = @digits.grep(* ne '.').reduce({ $^high * $radix + $^low }) // 0;
    $point >= @digits.end ?? +$whole !! $whole / $radix ** (@digits.end - $point)
}
