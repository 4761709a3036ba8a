# A balanced search tree and a least-recently-used cache, as generic classes with private methods.
# Size: number of operations.
my $n = +(@*ARGS[0] // 20_000);

class Tree {
    my class Node {
        has $.key;
        has $.value is rw;
        has Node ($.left, $.right) is rw;
        has Int $.height is rw = 1;
    }
    has Node $!root;

    sub height($node) { $node ?? $node.height !! 0 }
    sub refreshed($node) { $node.height = 1 + max(height($node.left), height($node.right)); $node }

    method !rotate-left($node) {
        my $top = $node.right;
        $node.right = $top.left;
        $top.left = refreshed($node);
        refreshed($top)
    }
    method !rotate-right($node) {
        my $top = $node.left;
        $node.left = $top.right;
        $top.right = refreshed($node);
        refreshed($top)
    }
    method !insert($node, $key, $value) {
        return Node.new(:$key, :$value) without $node;
        given $key <=> $node.key {
            when Less { $node.left = self!insert($node.left, $key, $value) }
            when More { $node.right = self!insert($node.right, $key, $value) }
            default   { $node.value = $value }
        }
        my $balance = height($node.left) - height($node.right);
        if $balance > 1 {
            $node.left = self!rotate-left($node.left) if $key > $node.left.key;
            return self!rotate-right($node);
        }
        if $balance < -1 {
            $node.right = self!rotate-right($node.right) if $key < $node.right.key;
            return self!rotate-left($node);
        }
        refreshed($node)
    }

    method put($key, $value) { $!root = self!insert($!root, $key, $value) }
    method height { height($!root) }
    method keys { gather { sub walk($node) { with $node { walk(.left); take .key; walk(.right) } }; walk($!root) } }
}

role Cache[Int $capacity] {
    has %!entries;
    has @!order;
    has $.hits = 0;

    method fetch($key, &compute) {
        if %!entries{$key}:exists { $!hits++; @!order .= grep(* != $key) }
        else                      { %!entries{$key} = compute($key) }
        @!order.push: $key;
        %!entries{@!order.shift}:delete if @!order > $capacity;
        %!entries{$key}
    }
}

my ($tree, $cache, $seed, $total) = Tree.new, Cache[16].new, 31, 0;
for ^$n -> $i {
    $seed = $seed * 16807 % 2147483647;
    $tree.put($seed % 50_000, $i);
    $total += $cache.fetch($seed % 40, { $_ * $_ });
}
say "height: {$tree.height}, keys: {$tree.keys.elems}, sorted: {[<] $tree.keys}";
say "hits: {$cache.hits}, total: $total";
