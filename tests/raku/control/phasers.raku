sub attempt($result) { KEEP say 'kept'; UNDO say 'undone'; return $result if $result; Nil }
attempt(1);
attempt(0);
try { KEEP say 'kept'; UNDO say 'undone by an exception'; die }

my $tries = 0;
sub again { redo if $tries++ < 2 }
for <a> { again; say "$_ after $tries" }
for 1 { CONTROL { when CX::Next { say 'saw next' } }; next }

sub double($n) { 2 * $n }
&double.wrap(-> $n { 1 + callsame });
say double(4);
{
    my @called;
    multi describe(Numeric $n) { @called.push: 'Numeric' }
    multi describe(Int $n) { @called.push: 'Int'; callsame }
    describe(1);
    say @called;
}
try { die 'handled'; CATCH { default { } } }
my $count = 2;
say "$count, {++$count}";
my Bool $flag;
say $flag++, $flag;
