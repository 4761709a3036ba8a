# Huffman coding: count characters, build the tree, encode a text and decode it again.
# Size: number of words in the text.
my $n = +(@*ARGS[0] // 25_000);

my $seed = 19;
sub next-below($limit) { $seed = $seed * 48271 % 2147483647; $seed % $limit }
my @vocabulary = <the quick brown fox jumps over a lazy dog while seven wizards box and judge my vow>;
my $text = (@vocabulary[next-below(+@vocabulary)] xx $n).join(' ');

class Node {
    has $.weight;
    has $.symbol;
    has ($.left, $.right);
    has Str $.order;

    method is-leaf { $!symbol.defined }
}

sub build-tree(%counts) {
    my @queue = %counts.map: { Node.new(weight => .value, symbol => .key, order => .key) };
    while @queue > 1 {
        @queue .= sort({ .weight, .order });
        my ($left, $right) = @queue.splice(0, 2);
        @queue.push: Node.new(weight => $left.weight + $right.weight, :$left, :$right, order => $left.order);
    }
    @queue[0]
}

multi codes(Node $node where *.is-leaf, $prefix) { $node.symbol => $prefix }
multi codes(Node $node, $prefix) { slip codes($node.left, $prefix ~ '0'), codes($node.right, $prefix ~ '1') }

sub decode(Node $root, Str $bits) {
    my $node = $root;
    join '', gather for $bits.comb -> $bit {
        $node = $bit eq '0' ?? $node.left !! $node.right;
        next unless $node.is-leaf;
        take $node.symbol;
        $node = $root;
    }
}

sub run-lengths(Str $bits) {
    my @runs;
    for $bits.comb {
        if @runs && @runs[*-1].key eq $_ { @runs[*-1].value++ }
        else                             { @runs.push: $_ => my $ = 1 }
    }
    @runs
}

my %counts;
%counts{$_}++ for $text.comb;
my $tree = build-tree(%counts);
my %code = codes($tree, '');
my $bits = $text.comb.map({ %code{$_} }).join;
say "symbols: {%code.elems}, bits: {$bits.chars}, per character: {($bits.chars / $text.chars).fmt('%.3f')}";
say 'round trip: ', decode($tree, $bits) eq $text;
say 'longest run: ', run-lengths($bits.substr(0, $n * 2)).map(*.value).max;
