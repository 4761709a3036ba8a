# Throwing, Failures, warnings, and the messages of the core exceptions.
sub report(&code) { try code(); say $!.^name, ': ', $!.message }
class Custom is Exception { has $.code; method message { "code $!code" } }
report { die 'a', 1, 'b' };
report { die Custom.new(code => 7) };
report { Custom.new(code => 8).throw };
try die [1, 2];
say $!.payload.elems, ' ', Custom.new(code => 9).gist, ' ', Exception.new.gist;

sub risky { fail 'no' }
my $failure = risky;
say $failure.handled, ' ', $failure.exception.message;
say $failure.defined, ' ', $failure.handled;
report { my $f = risky; $f.uc };
report { my $f = risky; $f + 1 };
report { my $f = risky; $f.whatever };

{
    CONTROL { when CX::Warn { say 'warned: ', .message; .resume } }
    warn 'look', 'out';
    say +Nil;
    say ~Int eq '';
}

class Plain { has $.x is required; method needs(Plain:D:) { } }
multi pick-one(Int $x) { }
multi pick-one(Str $y, :$z) { }
my ($text, $one, $type) = 'a' x 50, 1, Int;
report { my Int $x = $text };
report { my Int:D $x = 1; $x = $type };
report { (sub (Int $x) { })($text) };
report { (sub (Int $x where 2) { })($one) };
report { (sub (Int:D $x) { })($type) };
report { (sub ($x is rw) { })($one + 0) };
report { (sub (--> Int) { $text })() };
report { Plain.needs };
report { Plain.new };
report { Plain.zzz };
report { Plain($one) };
report { my \bound = 5; bound = 6 };
report { pick-one($one / 2, :a(1)) };
report { $*nowhere + 1 };
report { $type + 1 };
report { my int $n = $text };
class Hollow does Numeric { }
try Hollow.new + 1;
say $!.message.chars > 0;
