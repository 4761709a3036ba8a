# Encodings as objects. The work is done in core/str/codec.cpp.

role Encoding {
    method name { ... }
    method alternative-names { Empty }
    method encoder(|) { ... }
    method decoder(|) { ... }
}

role Encoding::Encoder {
    method encode-chars($text) { ... }
}

role Encoding::Decoder {
    method add-bytes($bytes) { ... }
    method consume-all-chars { ... }
}

class Encoding::Encoder::Builtin does Encoding::Encoder {
    has Str $.encoding;
    has %.options;
    method encode-chars(Str:D $text --> Blob) { $text.encode($!encoding, |%!options) }
}

class Encoding::Decoder::Builtin does Encoding::Decoder {
    has Str $.encoding;
    has Bool $.translate-nl;
    has %.options;
    has Buf $!bytes = buf8.new;

    method add-bytes(Blob:D $bytes --> Nil) { $!bytes.append($bytes) }
    method bytes-available(--> Int) { $!bytes.elems }
    method is-empty(--> Bool) { !$!bytes }
    method consume-exactly-bytes(Int:D $count --> Blob) { $count <= $!bytes ?? $!bytes.splice(0, $count) !! Blob }
    method consume-all-chars(--> Str) {
        my $text = $!bytes.splice.decode($!encoding, |%!options);
        $!translate-nl ?? $text.subst("\r\n", "\n", :g) !! $text
    }
}

class Encoding::Builtin does Encoding {
    has Str $.name;
    has @.alternative-names;
    method encoder(*%options) { Encoding::Encoder::Builtin.new(encoding => $!name, :%options) }
    method decoder(Bool() :$translate-nl, *%options) {
        Encoding::Decoder::Builtin.new(encoding => $!name, :$translate-nl, :%options)
    }
}

class Encoding::Registry {
    my %registered;

    method register(Encoding $encoding --> Nil) {
        my @names = $encoding.name, |$encoding.alternative-names;
        for @names -> $name {
            X::Encoding::AlreadyRegistered.new(:$name).throw if ENCODING-NAMES($name) || (%registered{$name.fc}:exists);
        }
        %registered{.fc} = $encoding for @names;
    }

    method find(Str() $name) {
        return %registered{$name.fc} if %registered{$name.fc}:exists;
        my ($own, @alternative-names) = (ENCODING-NAMES($name) // X::Encoding::Unknown.new(:$name).throw).words;
        Encoding::Builtin.new(name => $own, :@alternative-names)
    }
}
