# Dynamic programming over strings: edit distance, longest common subsequence, and a spelling corrector.
# Size: number of words.
my $n = +(@*ARGS[0] // 60);

my $state = 5;
sub below($limit) { $state = ($state * 16807) % 2147483647; $state % $limit }
my @letters = 'a'..'h';
my @words = (^$n).map: { (@letters[below(8)] xx 5 + below(8)).join };

sub levenshtein(Str $a, Str $b --> Int) {
    my @a = $a.comb;
    my @b = $b.comb;
    my @d;
    @d[$_; 0] = $_ for 0..@a;
    @d[0; $_] = $_ for 0..@b;
    for 1..@a X 1..@b -> ($i, $j) {
        @d[$i; $j] = @a[$i - 1] eq @b[$j - 1]
            ?? @d[$i - 1; $j - 1]
            !! 1 + min(@d[$i - 1; $j], @d[$i; $j - 1], @d[$i - 1; $j - 1]);
    }
    @d[*-1][*-1]
}

sub common-length(Str $a, Str $b) {
    my @previous = 0 xx $b.chars + 1;
    for ^$a.chars -> $i {
        my @row = 0;
        for ^$b.chars -> $j {
            @row[$j + 1] = $a.substr($i, 1) eq $b.substr($j, 1) ?? @previous[$j] + 1 !! max(@previous[$j + 1], @row[$j]);
        }
        @previous = @row;
    }
    @previous.tail
}

sub edits(Str $word) {
    my @splits = (0..$word.chars).map: { $word.substr(0, $_), $word.substr($_) };
    flat
        @splits.grep(*[1]).map(-> ($left, $right) { $left ~ $right.substr(1) }),
        (@splits X @letters).map(-> (($left, $right), $letter) { $left ~ $letter ~ $right }),
        (@splits.grep(*[1]) X @letters).map(-> (($left, $right), $letter) { $left ~ $letter ~ $right.substr(1) })
}

sub caesar(Str $text, Int $shift) {
    $text.comb.map({ chr((.ord - 'a'.ord + $shift) % 26 + 'a'.ord) }).join
}

my ($distances, $common) = 0, 0;
for @words.combinations(2) -> ($a, $b) {
    $distances += levenshtein($a, $b);
    $common    += common-length($a, $b);
}
say "distances: $distances, common: $common";

my $dictionary = set @words;
my @typos = @words.map: { .substr(0, 2) ~ 'a' ~ .substr(3) };
say 'corrected: ', @typos.grep({ edits($_).first(* ∈ $dictionary) }).elems;
say 'palindromic pieces: ', sum @words.map: -> $word {
    +(^$word.chars X 2..4).grep(-> ($at, $length) { $_ eq .flip && .chars == $length given $word.substr($at, $length) })
};
say caesar(@words[0], 13);
