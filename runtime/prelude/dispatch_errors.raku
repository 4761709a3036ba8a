# A multi dispatch with no winner.

# The arguments' types, as `Int:D, :name(Str)`.
my sub describe-arguments(Code $dispatcher, Capture $capture, Bool $with-smileys --> Str) {
    my @parts;
    for $capture.list -> Mu $value {
        @parts.push($value.^name ~ (!$with-smileys ?? '' !! $value.DEFINITE ?? ':D' !! ':U'));
    }
    my $invocant = $dispatcher ~~ Method && @parts ?? @parts.shift ~ ': ' !! '';
    my $named = $capture.hash;
    for $named.keys.sort -> $name {
        my Mu $value = $named{$name};
        @parts.push($value ~~ Bool ?? ($value ?? ":$name" !! ":!$name") !! ":$name" ~ '(' ~ $value.^name ~ ')');
    }
    $dispatcher.name ~ '(' ~ $invocant ~ @parts.join(', ') ~ ')'
}

my sub list-signatures(Any $candidates, Str $indent --> Str) {
    $candidates.map({ "\n$indent" ~ .signature.gist }).join
}

class X::Multi::NoMatch is Exception {
    has Code $.dispatcher;
    has Capture $.capture;
    method message(--> Str) {
        my $call = describe-arguments($!dispatcher, $!capture, True);
        my $signatures = list-signatures($!dispatcher.candidates, '    ');
        return "Cannot resolve caller $call; Routine does not have any candidates.  Is only the proto defined?"
            unless $signatures;
        "Cannot resolve caller $call; none of these signatures matches:$signatures"
    }
}

class X::Multi::Ambiguous is Exception {
    has Code $.dispatcher;
    has Capture $.capture;
    has Code @.ambiguous;
    method message(--> Str) {
        "Ambiguous call to '" ~ describe-arguments($!dispatcher, $!capture, False) ~ "'; these signatures all match:"
            ~ list-signatures(@!ambiguous, '  ')
    }
}
