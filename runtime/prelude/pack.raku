# pack and unpack, with the directives that Rakudo's experimental ones have.

class X::Buf::Pack is Exception {
    has Str $.directive;
    method message(--> Str) { "Unrecognized directive '$!directive'" }
}

class X::Buf::Pack::NonASCII is Exception {
    has Str $.char;
    method message(--> Str) { "non-ASCII character '$!char' while processing an 'A' template in pack" }
}

# The bytes that each integer directive takes, and whether the most significant comes first.
my %integers = C => (1, False), S => (2, False), v => (2, False), L => (4, False), V => (4, False),
               n => (2, True), N => (4, True);

# Each is a letter and its count: an Int, Whatever, or Nil if none is written.
my sub directives($template) {
    ($template ~~ Positional ?? $template.join(' ') !! $template).comb(/ <alpha> [ \d+ | '*' ]? /).map: {
        .substr(0, 1), .chars == 1 ?? Nil !! .ends-with('*') ?? Whatever.new !! .substr(1).Int
    }
}

sub pack($template, *@items --> Buf) {
    my $bytes = Buf.new;
    for directives($template) -> ($letter, $count) {
        if %integers{$letter} -> ($size, $is-big-endian) {
            for ^($count ~~ Whatever ?? @items.elems !! $count // 1) {
                my $number = (@items.shift // 0).Int;
                my @parts = (^$size).map({ $number +> (8 * $_) +& 0xFF });
                $bytes.append($is-big-endian ?? @parts.reverse !! @parts);
            }
        }
        elsif $letter eq 'A' | 'a' | 'Z' {
            my $item = @items.shift // '';
            X::Buf::Pack::NonASCII.new(char => $_).throw with $letter eq 'A' && $item.comb.first(*.ord > 127) || Nil;
            my $data = Buf.new($item ~~ Blob ?? $item !! $item.Str.encode);
            my $width = $count ~~ Whatever ?? $data.elems + ($letter eq 'Z') !! $count // 1;
            $data = $data.subbuf(0, max(0, $width - ($letter eq 'Z')));
            $bytes.append($data, ($letter eq 'A' ?? 32 !! 0) xx $width - $data.elems);
        }
        elsif $letter eq 'H' {
            $bytes.append((@items.shift // '').comb(2).map({ ($_ ~ '0').substr(0, 2).parse-base(16) }));
        }
        elsif $letter eq 'x' {
            $bytes.append(0 xx ($count ~~ Whatever ?? 0 !! $count // 1));
        }
        else {
            X::Buf::Pack.new(directive => $letter).throw;
        }
    }
    $bytes
}

sub unpack(Blob:D $blob, $template) {
    my $bytes = Buf.new($blob);
    my @fields;
    for directives($template) -> ($letter, $count) {
        if %integers{$letter} -> ($size, $is-big-endian) {
            for ^min($bytes.elems div $size, $count ~~ Whatever ?? Inf !! $count // 1) {
                my @parts = $bytes.splice(0, $size).list;
                @fields.push(($is-big-endian ?? @parts !! @parts.reverse).reduce(* * 256 + *));
            }
        }
        elsif $letter eq 'A' | 'a' | 'Z' { @fields.push($bytes.splice(0, $count // 1).list.chrs) }
        elsif $letter eq 'H' { @fields.push($bytes.splice.list.fmt('%02x', '')) }
        elsif $letter eq 'x' { $bytes.splice(0, $count // 1) }
        else { X::Buf::Pack.new(directive => $letter).throw }
    }
    @fields == 1 ?? @fields[0] !! @fields.List
}
