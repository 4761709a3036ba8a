# What goes wrong with strings, bytes and encodings.

role X::Encoding is Exception { }

class X::Encoding::Unknown does X::Encoding {
    has Str $.name;
    method message(--> Str) { "Unknown string encoding '$!name'" }
}

class X::Encoding::AlreadyRegistered does X::Encoding {
    has Str $.name;
    method message(--> Str) { "An encoding with name '$!name' has already been registered" }
}

class X::Buf::AsStr is Exception {
    has Any $.object;
    has Str $.method;
    method message(--> Str) {
        my $type = $!object.^name;
        my $use = $!method eq 'Stringy' ?? '~' !! $!method;
        ($!method eq 'Str'
            ?? "Stringification of a $type is not done with 'Str'. The 'decode' method"
            !! "A $type is not a Str, so using '$use' will not work. The 'decode' method"
        ).&{ "$_ should be used to convert a $type to a Str." }.naive-word-wrapper
    }
}

class X::Str::InvalidCharName is Exception {
    has Str $.name;
    method message(--> Str) {
        $!name ?? "Unrecognized character name [$!name]" !! 'Cannot use empty name as character name'
    }
}

class X::Str::Trans::IllegalKey is Exception {
    has Mu $.key;
    method message(--> Str) {
        "in Str.trans, got illegal substitution key of type {$!key.^name} (should be a Regex or Str)"
    }
}

class X::Str::Trans::InvalidArg is Exception {
    has Mu $.got;
    method message(--> Str) { "Only Pair objects are allowed as arguments to Str.trans, got {$!got.^name}" }
}
