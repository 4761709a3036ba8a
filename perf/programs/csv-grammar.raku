# Parsing comma-separated values, some of them quoted, with a grammar and no actions.
# Size: number of rows.
my $n = +(@*ARGS[0] // 6000);

grammar Csv {
    token TOP    { <row>+ %% \n }
    token row    { <field>+ % ',' }
    token field  { <quoted> | <plain> }
    token plain  { <-[,"\n]>+ }
    token quoted { '"' <( [ <-["]>+ | '""' ]* )> '"' }
}

my @notes = 'none', '"late, again"', '"said ""soon"""', "\"two\nlines\"", 'a longer remark without quotes';
my $text = (1..$n).map({ "$_,item {$_ * 7 % 1000},{$_ % 97}.{$_ % 10},@notes[$_ % 5]\n" }).join;

my ($quoted, $characters, $total) = 0 xx 3;
for Csv.parse($text)<row>.list -> $row {
    my @values = $row<field>.map: { .<quoted> ?? .<quoted>.subst('""', '"', :g) !! ~.<plain> };
    $quoted++ if $row<field>[3]<quoted>;
    $characters += @values[3].chars;
    $total += @values[0];
}
say "quoted: $quoted, characters: $characters, total: $total";
