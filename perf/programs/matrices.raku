# Linear algebra on nested arrays: products, exact elimination, powers and Pascal's triangle.
# Size: the side of the matrices.
my $size = +(@*ARGS[0] // 22);

sub matrix($rows, $columns, &cell) { [(^$rows).map: -> $r { [(^$columns).map: -> $c { cell($r, $c) }] }] }
sub transpose(@m) { [([Z] @m).map(*.Array)] }

sub infix:<⋅>(@a, @b) is equiv(&infix:<*>) {
    my @columns := transpose(@b);
    [@a.map: -> @row { [@columns.map: -> @column { [+] @row Z* @column }] }]
}

sub multiply-by-loops(@a, @b) {
    my @product;
    for ^@a -> $i {
        for ^@b[0] -> $j {
            @product[$i][$j] += @a[$i][$_] * @b[$_][$j] for ^@b;
        }
    }
    @product
}

sub determinant(@given) {
    my @m = @given.map({ [.map(*.FatRat)] });
    my $result = 1;
    for ^@m -> $k {
        my $pivot = ($k ..^ @m).first({ @m[$_][$k] != 0 }) // return 0;
        if $pivot != $k { @m[$k, $pivot] = @m[$pivot, $k]; $result = -$result }
        $result *= @m[$k][$k];
        for $k ^..^ @m -> $row {
            my $factor = @m[$row][$k] / @m[$k][$k];
            @m[$row] = [@m[$row].list Z- @m[$k].map(* * $factor)];
        }
    }
    $result
}

sub power-mod(@m, $exponent is copy, $modulus) {
    my $result = matrix(+@m, +@m, { +($^r == $^c) });
    my $base = @m;
    while $exponent {
        $result = ($result ⋅ $base).deepmap(* % $modulus) if $exponent +& 1;
        $base = ($base ⋅ $base).deepmap(* % $modulus);
        $exponent +>= 1;
    }
    $result
}

my @a := matrix($size, $size, { ($^r * 31 + $^c * $^c * 17 + $^r * $^c ** 3) % 23 - 11 });
say 'products agree: ', (@a ⋅ @a) eqv multiply-by-loops(@a, @a);
say 'determinant: ', determinant(@a);
say 'trace of a power: ', power-mod(@a, 1000, 10007).kv.map({ $^row[$^i] }).sum;
my @pascal = [1], { [0, |$_ Z+ |$_, 0] } ... *;
say 'middle of Pascal: ', @pascal[$size * 8][$size * 4].chars, ' digits';
