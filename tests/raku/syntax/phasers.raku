sub half($n) { PRE $n %% 2; POST $_ < 5; $n div 2 }
for 4, 3, 20 { say (try half $_) // $!.message }

my $level = 1;
sub attempt($works) { let $level = 2; $works || Nil }
attempt False;
print $level;
attempt True;
say $level;

{
    my $file will leave { say "closing $_" } = 'log';
    say 'working';
}

sub squares { my @table; BEGIN @table = (^4).map(* ** 2); @table }
say squares;
{
    my $order;
    INIT $order ~= 'init ';
    CHECK $order ~= 'check ';
    BEGIN $order ~= 'begin ';
    say $order;
}

sub never-called { END say 'end' }

say (-> $n { $n < 2 ?? 1 !! $n * &?BLOCK($n - 1) })(5);
for 3 { print $_; &?BLOCK($_ - 1) if $_ > 1 }
say '';
ROW: for 1 .. 3 -> $row {
    for 1 .. 3 { ROW.next if $_ == 2; last ROW if $row == 3; print "$row$_ " }
}
say '';
my $n = 0;
say (loop { $n++ })[^3], (lazy while $n < 100 { $n++ }).head(2), (loop (my $i = 0; $i < 3; $i++) { $i * 2 });
sub first-even(@all) { .return if $_ %% 2 for @all; X::AdHoc.new(:payload<none>).fail }
say first-even([1, 4, 6]), ' ', first-even([1]).exception.message;
say $(my $inner = 2; $inner + 1);
sub handled { my $unused = 5; CATCH { } }
say handled;
