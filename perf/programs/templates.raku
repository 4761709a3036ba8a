# Text processing: filling templates, marking up, wrapping paragraphs and making a cipher of the result.
# Size: number of letters written.
my $n = +(@*ARGS[0] // 700);

my $template = q:to/END/;
    Dear {{title}} {{name}},

    Your order of **{{count}}** _{{product}}_ comes to {{price}}. It should reach {{town}} within the week, unless the
    weather, the roads or the mood of our driver decide otherwise. We thank you for your patience & your custom.
    END

sub fill(Str $text, *%values) {
    $text.subst(/'{{' (\w+) '}}'/, { %values{$0} // die "no value for $0" }, :g)
}

sub with-commas(Int $number) { $number.flip.comb(3).join(',').flip }

sub to-html(Str $text is copy) {
    $text .= trans(['&', '<', '>'] => ['&amp;', '&lt;', '&gt;']);
    $text ~~ s:g['**' (.+?) '**'] = "<b>{$0}</b>";
    $text ~~ s:g['_' (<-[_]>+) '_'] = "<i>{$0}</i>";
    $text.split(/\n ** 2..*/).map({ "<p>{.trim}</p>" }).join("\n")
}

sub wrap(Str $paragraph, Int :$width = 48) {
    my @lines = '';
    for $paragraph.words -> $word {
        if @lines.tail.chars + $word.chars >= $width { @lines.push: $word }
        else { @lines[*-1] ~= (@lines.tail ?? ' ' !! '') ~ $word }
    }
    @lines
}

sub vigenere(Str $text, Str $key) {
    my @shifts = $key.ords »-» 'a'.ord;
    ($text.lc.comb(/<[a..z]>/) Z |@shifts xx *).map(-> ($letter, $shift) { chr 97 + ($letter.ord - 97 + $shift) % 26 }).join
}

my @towns = <Ashby Brill Cray Dunwich>;
my @products = 'garden gnomes', 'brass hinges', 'tins of paint';
my ($characters, $lines, %initials) = 0, 0;
my $last;
for 1..$n -> $i {
    my $letter = fill($template, title => <Mr Ms Dr>[$i % 3], name => "customer $i".wordcase, count => $i % 40 + 2,
        product => @products[$i % 3], price => '£' ~ with-commas($i * 1237), town => @towns[$i % 4]);
    $characters += to-html($letter).chars;
    $lines += wrap($letter, width => 40 + $i % 20).elems;
    $last = vigenere($letter.substr(0, 80), 'lemon');
    %initials{$last.substr($i % 30, 1)}++;
}
say "characters: $characters, lines: $lines, initials: {%initials.elems}";
say $last;
