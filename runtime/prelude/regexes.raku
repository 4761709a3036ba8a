class StrDistance is Cool {
    has Str $.before;
    has Str $.after;

    method Bool { $!before ne $!after }
    method Str { $!after }
    method Numeric { self.Int }
    method ACCEPTS(Mu) { self }

    # The edit distance.
    method Int {
        my @wanted = $!after.comb;
        my @costs = 0 .. @wanted;
        for $!before.comb.kv -> $row, $had {
            my @next = $row + 1;
            for @wanted.kv -> $i, $character {
                @next.push: min @costs[$i] + ($had ne $character), @costs[$i + 1] + 1, @next[$i] + 1;
            }
            @costs = @next;
        }
        @costs.tail
    }
}

sub TRANSLITERATE(\text, Pair $rule, *%adverbs) {
    my $before = text.Str;
    text = $before.trans($rule, |%adverbs);
    StrDistance.new(:$before, after => text)
}
