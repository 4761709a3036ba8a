# A call that finds no method, or whose arguments a parameter or a constructor refuses.

class X::Method::NotFound is Exception {
    has Mu $.invocant;
    has Str $.method;
    has Str $.typename;
    has Bool $.private = False;
    method message(--> Str) {
        my $what = $!private ?? "private method '!$!method'" !! "method '$!method'";
        "No such $what for invocant of type '$!typename'"
    }
}

class X::Parameter::RW is Exception {
    has Str $.symbol;
    has Mu $.got;
    method message(--> Str) {
        ("Parameter '$!symbol' expects a writable container (variable) as an argument, but got '" ~ $!got.gist ~ "' ("
            ~ $!got.^name ~ ') as a value without a container.').naive-word-wrapper
    }
}

class X::Parameter::InvalidConcreteness is Exception {
    has Str $.expected;
    has Str $.got;
    has Str $.routine;
    has Str $.param;
    has Bool $.should-be-concrete;
    has Bool $.param-is-invocant;
    method message(--> Str) {
        my $routine = $!routine || '<anon>';
        my $subject = $!param-is-invocant ?? "Invocant of method '$routine'" !! "Parameter '$!param' of routine '$routine'";
        my $wanted = $!should-be-concrete ?? 'an object instance' !! 'a type object';
        my $given = $!should-be-concrete ?? 'a type object' !! 'an object instance';
        my $missing = $!should-be-concrete ?? '.new' !! 'multi';
        "$subject must be $wanted of type '$!expected', not $given of type '$!got'. Did you forget a '$missing'?"
            .naive-word-wrapper
    }
}

class X::Constructor::Positional is Exception {
    has Mu $.type;
    method message(--> Str) { "Default constructor for '" ~ $!type.^name ~ "' only takes named arguments" }
}

class X::Attribute::Required is Exception {
    has Str $.name;
    has Any $.why;
    method message(--> Str) {
        "The attribute '$!name' is required" ~ ($!why ~~ Str ?? " because $!why,\n" !! ', ')
            ~ 'but you did not provide a value for it.'
    }
}
