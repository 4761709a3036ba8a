use Test;

ok 1, 'a # in a description';
nok 0;
is 1 + 1, '2', 'is compares text';
is Int, Int;
isnt Int, 0;
is-deeply (1, 2).map(* + 1), (2, 3), 'a Seq is compared as a List';
is-approx 1, 1 + 1e-9;
is-approx 1, 1.4, 0.5;
is-approx 10, 11, :rel-tol(0.2);
sub infix:<near>($a, $b) { abs($a - $b) < 2 }
cmp-ok 1, 'near', 2, "an operator of the caller's";
cmp-ok 1, &[<], 2;
isa-ok 1, Int;
does-ok 1, Numeric;
can-ok 1, 'abs';
dies-ok { die 'x' };
dies-ok { Failure.new }, 'a Failure is sunk';
lives-ok { 1 };
eval-dies-ok '1 +';
eval-lives-ok 'class Inner { }';
my $secret = 'seen';
throws-like 'die $secret', X::AdHoc, message => 'seen';
fails-like { sub { fail 'no' }() }, X::AdHoc, message => 'no';
subtest 'outer' => {
    plan 2;
    pass;
    subtest { pass 'deep' }, 'inner';
}
subtest 'skipped' => sub { plan :skip-all<not today>; flunk };
todo 'later', 2;
is 1, 2, 'an expected failure';
is-deeply [1], (1,);
todo 'all of it';
subtest 'excused' => { is 'a b', 'a  b' };
skip 'twice', 2;
say done-testing;
