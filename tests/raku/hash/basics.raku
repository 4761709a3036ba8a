my @more = b => 2, c => 3;
say { a => 1, @more }, { a => 1, <x y> }, { a => 1, (1, 2).map({ $_ => 0 }) }, ((1, 2), (3, 4)).hash;

my %numbers;
%numbers{$_ % 3}++ for ^10;
%numbers<1>++;
say %numbers, %numbers.keys.sort.raku, %numbers{1.0}, %numbers{7}:exists;

my %objects{Any};
%objects{$_}++ for 1, '1', 1.0, 1, 1/1, (1 => 2), (1 => 2), set(1), set(1);
say %objects.values.sort, %objects.keyof, %objects.of;

my %one = a => [1];
say %one.pick, %one.roll(2), %one.pick(*), {}.pick, /a/ ~~ %one, %one.fmt('%s'), %one.invert;
for %one.kv -> $key, $value is rw { $value = 5 }
.value++ for %one;
say %one;

my %self;
%self<me> = %self;
say %self.raku.EVAL<me><me>.keys;

for { Map.new('a', 1)<a> := 2 }, { %one<a>:k:v }, { my %odd = 1, 2, 3 } {
    try .();
    say $!.^name;
}

my @swapped = 1, 2, 3;
@swapped[0, 2] = @swapped[2, 0];
@swapped[0, 1] = Nil, [4];
say @swapped.raku, (1 .. 10**20).elems, (1 .. 5).tail(2), (1 ^.. 1).tail, (<a b> X=> 1), ((1 .. *) X (1, 2))[2], ((1, 2) X ());

my %large = (^40) X=> 0;
my $alias := %large<1>;
my %copy = %large;
$alias = 7;
%copy<2>:delete;
say %large<1 2>, %copy<1 2>, %copy.elems;
say (10, 9, 9.5).classify({ $_ }), [set(1)];

say %one »+« 1, (try { %large »+« 1 }) // $!.^name, (|() xx *)[^2], (1, 2).Seq.values.raku;

my Array %typed;
my Array $lone;
%typed<a>.push(1);
$lone.append(1, 2);
say %typed, $lone;
