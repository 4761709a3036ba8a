# Control statements, their modifiers, and which $_ each sees.
for 1..4 { if $_ == 1 { print 'a' } elsif $_ == 2 { print 'b' } else { print 'c' } }
say '';
unless 0 { say 'unless' }
with Int { say 'no' } orwith 5 { say $_ } else { say 'no' }
with Int { } else { say $_ }
without Str { say $_ }
if 7 -> $n { say $n }
if 8 { say $^n }
my @queue = 3, 2, 0, 1;
while @queue.shift -> $n { print $n }
say '';
my $i = 0;
repeat { $i++ } while $i < 0;
repeat until $i > 3 { $i++ }
until $i > 5 { $i++ }
say $i;
ROWS: for 1..3 -> $a {
    INNER: loop (my $b = 1; ; $b++) {
        next ROWS if $b > $a;
        last ROWS if $a == 3;
        print "$a$b ";
    }
}
say '';
$_ = 'outer';
say $_ for 1, 2;
say $_ given 3;
say $_ with 4;
say $_ without Int;
say $_ if $_ > 1 for 1, 2;
{ say $_ } for 5;
-> $a, $b { say $a + $b } for 1..4;
{ say $_ }
say 'when' when 'outer';
say (1..2).map({ $_ * 10 }), " $_" for 6;
say ($_ * 2 for 1..3), ' ', (5 if 0).raku, ' ', do if 0 { 1 } else { 2 };
say do for 1..3 { $_ + 1 };
say do given 5 { when Str { 's' }; when * > 3 { 'big' }; default { 'd' } };
for 1..3 { FIRST print '<'; NEXT print ','; LAST say '>'; print $_; once print '!' }
{ ENTER print 'in '; LEAVE say 'out'; print 'body ' }
say BEGIN { 6 * 7 }, ' ', INIT 8;
say (try die 'x') // $!.message;
say {}.^name, ' ', { a => 1 }.^name, ' ', { :a, :b }.^name, ' ', { $_ => 1 }.^name, ' ', {; a => 1 }.^name;
say $_;
END say 'end';
