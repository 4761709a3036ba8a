# Turns the text of Pod blocks into objects, for $=pod. Roast: S26-documentation/

my constant %closers = '<' => '>', '(' => ')', '[' => ']', '{' => '}', '«' => '»', '"' => '"', "'" => "'";

my sub indent-of(Str $line --> Int) { $line.chars - $line.trim-leading.chars }
my sub is-blank(Str $line --> Bool) { !$line.trim }
my sub squeezed(Str $text --> Str) { $text.subst(/[<[\s\x180E] - [\xA0\x202F\x2007]>]+/, ' ', :g) }

my sub formatting-code(Str $type, Str $inside) {
    return $inside if $type eq 'V';
    my ($text, $extra) = $type eq 'L' | 'X' | 'D' ?? $inside.split(/'|' <!before <-[<]>* '>'>/, 2) !! $inside;
    my @meta = $type eq 'L' ?? ($extra // Empty) !! ($extra // '').split(';', :skip-empty)».trim;
    @meta .= map({ [.split(',')».trim] }) if $type eq 'X';
    my @contents = $type eq 'C' ?? $text !! formatted($text);
    if $type eq 'E' {
        @meta = $text.split(';')».trim.map({ val($_) ~~ Int ?? +$_ !! $_ });
        @contents = @meta.map({ $_ ~~ Int ?? .chr !! entity($_) }).join;
    }
    Pod::FormattingCode.new(:$type, :@contents, :@meta)
}

my sub entity(Str $name --> Str) {
    %(:amp<&>, :lt('<'), :gt('>'), :quot<">, :apos<'>, :nbsp("\xA0")){$name} // try $name.uniparse
        orelse die X::NYI.new(feature => "The Pod entity E<$name>")
}

# Text, and the formatting codes in it. Only those in `allowed` count, if that is given.
my sub formatted(Str $text, :$allowed --> List) {
    my @parts = '';
    my $from = 0;
    while $text.match(/(<[A..Z]>) ('<'+ | '«')/, :c($from)) -> $code {
        my $open = ~$code[1];
        my $close = %closers{$open.substr(0, 1)} x $open.chars;
        my ($end, $depth) = $code.to, 1;
        while $end < $text.chars {
            $depth += $text.substr-eq($close, $end) ?? -1 !! $text.substr-eq($open, $end) ?? 1 !! 0;
            last if $depth == 0;
            ++$end;
        }
        if $depth > 0 || $allowed.defined && $code[0] ne $allowed.any {
            @parts[*-1] ~= $text.substr($from ..^ $code.to);
            $from = $code.to;
            next;
        }
        @parts[*-1] ~= $text.substr($from ..^ $code.from);
        my $part = formatting-code ~$code[0], $text.substr($code.to ..^ $end);
        $part ~~ Str ?? (@parts[*-1] ~= $part) !! @parts.append($part, '');
        $from = $end + $close.chars;
    }
    @parts[*-1] ~= $text.substr($from);
    @parts.grep({ $_ !~~ Str || .chars }).List
}

my sub paragraph(@lines) { Pod::Block::Para.new(contents => formatted(squeezed @lines.join("\n").trim)) }

my sub configuration(Str $text --> Hash) { $text.trim ?? %(EVAL "($text,)") !! {} }

my sub is-table-rule(Str $line --> Bool) { so $line ~~ /^ <[\s=\-_+|]>* $/ }

# Cells are separated by | or +, or else by the columns that are blank in every row.
my sub table-cells(@lines --> List) {
    my @rows = @lines.grep({ !is-table-rule $_ });
    my regex bar { [^ | \s] <[|+]> [\s | $] }
    if @rows.first(&bar) {
        my $is-boxed = so @rows.map(*.trim.starts-with('|' | '+')).all;
        return @lines.map({
            my $row = $is-boxed ?? .trim.subst(/^ <[|+]> | \s <[|+]> $/, '', :g) !! $_;
            is-table-rule($_) ?? $() !! $row.split(/[^ | <?after \s>] <[|+]> [<?before \s> | $]/).Array
        }).List;
    }
    my $width = @rows».chars.max max 0;
    my $used = (^$width).map(-> $at { @rows.first({ .chars > $at && .substr($at, 1).trim }) ?? 'x' !! ' ' }).join;
    my @spans = $used.match(/x [' '? x]*/, :g).map({ .from ..^ .to });
    @lines.map(-> $line {
        is-table-rule($line) ?? $() !! [@spans.map({ $line.chars > .min ?? $line.substr($_) !! '' })]
    }).List
}

my sub table(@all, %config) {
    my @lines = @all.map(*.subst(/\s* 'Z<' <-[>]>* '>'/, '', :g));
    @lines.shift while @lines && is-table-rule @lines.head;
    @lines.pop while @lines && is-table-rule @lines.tail;
    die 'Table has no data.' unless @lines;
    my @cells = table-cells @lines;
    my @rules = @lines.grep(&is-table-rule);
    my @groups = [],;
    for @cells -> $row { $row ?? @groups.tail.push($row) !! @groups.tail && @groups.push([]) }
    my $columns = @cells».elems.max;
    my sub merged(@rows) {
        [(^$columns).map(-> $i { squeezed(@rows.map({ .[$i] // '' }).join(' ')).trim
            .subst(/\\ (<[|+]>)/, { $0 }, :g) })]
    }
    # The first rule ends a heading if it is the only one, or differs from the next.
    my $has-heading = @groups == 2 || @groups > 2 && @rules[0].trim ne @rules[1].trim;
    my @headers = $has-heading ?? merged(@groups.shift) !! ();
    my @contents = @groups == 1 ?? @groups[0].map({ merged ($_,) }) !! @groups.map(&merged);
    Pod::Block::Table.new(:%config, :@headers, :@contents, caption => ~(%config<caption> // ''))
}

my sub block(Str $name, %config, @lines, Int $margin, Bool :$is-delimited) {
    return Pod::Block::Comment.new(:%config, contents => @lines.map(* ~ "\n").join) if $name eq 'comment';
    return table @lines, %config if $name eq 'table';
    if $name eq 'code' | 'input' | 'output' {
        my @contents = @lines.map: {
            my $line = .substr($margin min indent-of $_);
            |($line ?? formatted($line, allowed => %config<allow> // ()) !! ()), "\n"
        }
        return Pod::Block::Code.new(:%config, contents => @contents.flat);
    }
    if $name eq 'defn' {
        my @rest = @lines.toggle(:off, { !is-blank $_ });
        my $term = (@rest.shift // '').trim;
        %config<numbered> = True if $term ~~ s/^ '#' \s+//;
        return Pod::Defn.new(:%config, :$term, contents => blocks(@rest, Inf));
    }
    my @contents = $is-delimited ?? blocks(@lines, $margin) !! @lines.join.trim ?? paragraph(@lines) !! ();
    if $name ~~ /^ (head | item) (\d*) $/ {
        return ($0 eq 'head' ?? Pod::Heading !! Pod::Item).new(:%config, :@contents, level => (~$1 || 1).Int);
    }
    Pod::Block::Named.new(:$name, :%config, :@contents)
}

my regex directive { ^ \h* '=' $<word>=[<.ident>+ % '-'] [\h+ | $] $<rest>=\N* }

my sub take-while(@lines, &test --> List) {
    my @taken;
    @taken.push: @lines.shift while @lines && test @lines[0];
    @taken.List
}

my sub is-text(Str $line --> Bool) { !is-blank($line) && $line !~~ &directive }

# The block that the first line begins, which is a directive. Its lines are removed.
my sub directed-block(@lines) {
    my $margin = indent-of @lines[0];
    my ($word, $rest) = .<word>.Str, .<rest>.Str given @lines.shift.match(&directive);
    if $word ne 'begin' | 'for' | 'config' {
        my %config = $word ne 'comment' | 'code' && $rest ~~ s/^ '#' [\h+ | $]// ?? :numbered !! ();
        return block $word, %config, [$rest || Empty, |take-while(@lines, &is-text)], $margin;
    }
    my ($name, $options) = $rest.split(/\h+/, 2);
    my @continued = take-while(@lines, { /^ \h* '=' \h/ }).map(*.trim.substr(1));
    my %config = configuration join ' ', $options // '', @continued;
    return Pod::Config.new(type => $name, :%config) if $word eq 'config';
    return block $name, %config, take-while(@lines, &is-text), $margin if $word eq 'for';
    my $depth = 1;
    my @inside = take-while @lines, {
        $depth += $0 eq 'end' ?? -1 !! 1 if /^ \h* '=' (begin | end) \h+ $name >>/;
        $depth > 0
    };
    @lines.shift if @lines;
    block $name, %config, @inside, $margin, :is-delimited
}

# Text that is indented past the margin is code.
my sub blocks(@all, $margin --> List) {
    my @lines = @all;
    my @blocks;
    while @lines {
        my $indent = indent-of @lines[0];
        if is-blank @lines[0] {
            @lines.shift;
        }
        elsif @lines[0] ~~ &directive {
            @blocks.push: directed-block @lines;
        }
        elsif $indent > $margin {
            my @code = take-while @lines, { is-blank($_) || is-text($_) && indent-of($_) >= $indent };
            @blocks.push: Pod::Block::Code.new(
                contents => @code.map({ is-blank($_) ?? '' !! .substr($indent) }).join("\n").trim-trailing);
        }
        else {
            @blocks.push: paragraph take-while(@lines, &is-text);
        }
    }
    @blocks.List
}

# Each part is the text of a block, or the object of a declarator comment.
sub POD(*@parts --> Array) { [@parts.map({ $_ ~~ Str ?? |blocks(.lines, 0) !! $_ })] }
