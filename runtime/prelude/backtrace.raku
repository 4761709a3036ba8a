# One line of a Backtrace.

class Backtrace::Frame {
    has Str $.file;
    has Int $.line;
    has Str $.subname;
    has Code $!kind is built;

    method subtype(--> Str) { $!kind.^name.lc }
    method is-routine(--> Bool) { $!kind ~~ Routine }
    method is-hidden(--> False) { }
    method is-setting(--> False) { }
    method Str(--> Str) { "  in $.subtype $!subname at $!file line $!line\n" }
}
