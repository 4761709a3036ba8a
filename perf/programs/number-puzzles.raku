# Short number puzzles in the style of weekly challenges: digits, divisors, primes and lazy lists.
# Size: the upper bound of the searches.
my $limit = +(@*ARGS[0] // 12_000);

sub divisors(Int $n) {
    my @small = (1..$n.sqrt.Int).grep($n %% *);
    (|@small, |@small.map($n div *)).unique
}

sub is-happy(Int $n is copy) {
    my %seen;
    $n = $n.comb.map(* ** 2).sum until $n == 1 or %seen{$n}++;
    $n == 1
}

sub factors(Int $n is copy) {
    gather {
        my $divisor = 2;
        while $divisor * $divisor <= $n {
            if $n %% $divisor { take $divisor; $n div= $divisor }
            else              { $divisor++ }
        }
        take $n if $n > 1;
    }
}

multi roman(0) { '' }
multi roman(Int $n where * > 0) {
    state @numerals = 1000 => 'M', 900 => 'CM', 500 => 'D', 400 => 'CD', 100 => 'C', 90 => 'XC', 50 => 'L',
        40 => 'XL', 10 => 'X', 9 => 'IX', 5 => 'V', 4 => 'IV', 1 => 'I';
    my $largest = @numerals.first(*.key <= $n);
    $largest.value ~ roman($n - $largest.key)
}

sub collatz-length(Int $n) {
    state %known = 1 => 1;
    %known{$n} //= 1 + collatz-length($n %% 2 ?? $n div 2 !! 3 * $n + 1)
}

say 'abundant: ', (1..$limit div 2).grep({ divisors($_).sum > 2 * $_ }).elems;
say 'happy: ', (1..$limit div 3).grep(&is-happy).elems;
say 'smith: ', (4..$limit div 2).grep({ !.is-prime && .comb.sum == factors($_).join.comb.sum }).elems;
say 'roman letters: ', (1..$limit div 3).map({ roman($_ % 3999 + 1).chars }).sum;
say 'longest collatz: ', (1..$limit).list.max(&collatz-length);
say 'double palindromes: ', (1..$limit).grep({ $_ eq .flip && .base(2) eq .base(2).flip }).elems;
say 'narcissistic: ', (10..$limit).grep(-> $n { $n == [+] $n.comb »**» $n.chars });

my @primes = (2..*).grep(*.is-prime);
say 'twin primes: ', @primes[^($limit div 10)].rotor(2 => -1).grep(-> ($p, $q) { $q - $p == 2 }).elems;

my @fibonacci = 1, 1, * + * ... *;
say 'digits: ', @fibonacci[$limit div 20].chars;

my $fizz = 0;
for 1..$limit * 5 {
    when $_ %% 15 { $fizz += 15 }
    when $_ %% (3 | 5) { $fizz += 1 }
}
say "fizz: $fizz";
