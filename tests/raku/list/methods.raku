say (1..9).toggle(* < 3, * > 6), (1..5).toggle(:off, * > 3), (1..5).Seq.slice(0, 2), (1, (2, (3, 4))).tree(1).raku;
say (1, 2.5).are, (1, 'a').are, ().are, (1, (2, 3)).tree(*.join('|'), *.join('-'));
say (1..*).head(*-2)[^2], (1, 2) ~~ (*, *), (1, 2, a => 3).pairup;
say Seq.from-loop({ 7 }).head(2), do { my $i = 0; Seq.from-loop({ $i }, { $i < 3 }, { $i++ }).eager };
say (1..6).classify(* % 2), (1..4).classify({ $_ % 2, $_ > 2 }), <a b>.categorize({ 1, 2 }), {}.classify-list(* > 1, 1, 2);
say [1, 2, 3].grab(*).sort, (1..100).pick(*).sum, (1 .. 10**15).pick(3).unique.elems, slip($(1, 2)).elems;
say Junction.new('all', (1, 2)), (1..3).in-range(2), (-Inf..2).reverse.head(2), (é => 1).raku, ((1, 2) => 3).raku;

my @rows = [1, 2], [3, 4];
say ([Z] @rows), ([X~] @rows), ([Z+] @rows), roundrobin(@rows).raku, <a a a>.reduce(&[eq]);
say @rows».elems.raku, (1, (2, 3))».succ.raku, (a => 1) »+» 1, ({a => 1, b => 2} »+» {a => 0, b => 3, c => 1}), (1, 2) «*» (1, 2, 3);
say @rows[1;0], @rows[*;1], @rows[0;5]:exists, @rows.AT-POS(1, 1), @rows.EXISTS-POS(2, 0);
@rows[2;1] = 5;
@rows[0, 1] := 'a', 'b';
say @rows;

my $buffer = IterationBuffer.new;
$buffer.push($_) for 1, (2, 3);
say $buffer.elems, $buffer.List;

for { @rows[0]:k:v }, { @rows.grep(1, :nonsense) }, { @rows.map(5) }, { (1, 2, 3).pairup.eager }, { (1..*) »+« (1..*) },
    { (1, 2).classify({ $_ == 1 ?? (1, 2) !! 1 }) }, { (1, 2).hyper(:batch(0)) }, { (1..2).push(3) } {
    try .();
    say $!.^name;
}

say (<1> .. <3>).list.raku, (True .. 3).list, (2 .. sqrt(20)).list, (1 ..^ 2.5).list, (1 ..^ 3e0).elems, (1 .. 9).Seq.tail(2);
say (1, 1.5, 2 ... 3).raku, (5, 1, 2, 3 ... 4), ('c', 'c' ... *)[^3], ('Y', 'Z' ... 'W'), ((1 .. *) ... 3), (1, -2, 4 ... 25);
say 'x' ~~ 1..5, '3' ~~ 1..5, 2..3 ~~ 1..4, (1, (2, [3])).flat, flat($(1, 2)).elems, (().minmax minmax (1, 2).minmax);
my $gathered := gather { take slip(1, 2); take 3 };
say $gathered.elems, $gathered[2];
my %todo = (^50) X=> 1;
my $done = 0;
while %todo { %todo{%todo.keys.head}:delete; $done += %todo.keys.elems }
say $done, (^100).list.pick(5).unique.elems, (1 .. 10**30).roll > 0;
my @primes = 2, 3, 5, -> $p { ($p + 2, $p + 4 ... -> $n { $n %% none @primes ...^ * > sqrt $n })[*-1] } ... *;
say @primes[^8], (1, 2, 4 ... * > 20);
say (1..4).map({ FIRST print '<'; NEXT print ','; LAST print '>'; $_ * 2 }).eager;
my ($x, $y);
say ([=:=] $x, $y), ([=:=] $x, $x), zip((1, 2), (1, 2), (1, 3), :with(&[eqv])), (Inf .. 0).elems, (1/2).Capture;
say (try (class { method pairs { 1, 2 } }).new.maxpairs) // 'refused';
