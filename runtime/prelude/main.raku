# Calling MAIN with the command line, and the usage message that its signatures give.
# Roast: S06-other/main.t, main-usage.t, main-refactored.t

my sub option(Str $name) { (%*SUB-MAIN-OPTS // {}){$name} }

my sub candidates-of(Code $main) { $main.?candidates // ($main,) }

# An argument is a number, the value of an enumeration, or else text.
my sub interpreted(Str $text, $scope) {
    my $type = option('coerce-allomorphs-to');
    my $value = val($text);
    return $type.^name eq 'Any' ?? $value !! $value."{ $type.^name }"() if $value ~~ Allomorph;
    return $scope{$text} if $scope{$text}.DEFINITE;
    %(:True, :!False, :Less(Less), :Same(Same), :More(More)){$text} // $text
}

# The options that must have a value, which may therefore be the next argument.
my sub valued-options(Code $main --> Set) {
    candidates-of($main).map(|*.signature.params).grep({ .named && !.slurpy && !.type.ACCEPTS(Bool) })
        .map(|*.named_names).Set
}

my sub add-option(%named, Str $dashes, Str $text is copy, $scope --> Nil) {
    my $is-negated = $text.starts-with('/') || option('allow-no') && $text.starts-with('no-');
    $text .= substr($text.starts-with('/') ?? 1 !! 3) if $is-negated;
    my ($name, $value) = $text.split('=', 2);
    my $is-short = $dashes eq '-' && $name.chars > 1;
    if $is-short && option('numeric-suffix-as-value') && !$value.defined && val($name.substr(1)) ~~ Int {
        ($name, $value) = $name.substr(0, 1), $name.substr(1);
    }
    elsif $is-short && option('bundling') {
        if $is-negated || $value.defined {
            die "Can't combine bundling with explicit " ~ ($is-negated ?? 'negation' !! 'arguments');
        }
        %named.push($_ => True) for $name.comb;
        return;
    }
    my $given = $value.defined ?? interpreted($value, $scope) !! !$is-negated;
    %named.push($name => $is-negated && $value.defined ?? $given but False !! $given);
}

my sub capture-of(Code $main, @arguments, $scope --> Capture) {
    my (@positional, %named);
    my @rest = @arguments.map(*.Str);
    while @rest {
        my $argument = @rest.shift;
        my $dashes = $argument.starts-with('--') ?? '--' !! $argument.substr(0, 1);
        my $text = $argument.substr($dashes.chars);
        if $argument eq '--' {
            @positional.append: @rest.splice.map({ interpreted $_, $scope });
        }
        elsif $dashes ne '--' | '-' | ':' or !$text or @positional && !option('named-anywhere') {
            @positional.push: interpreted($argument, $scope);
        }
        else {
            $text ~= '=' ~ @rest.shift if @rest && valued-options($main){$text};
            add-option %named, $dashes, $text, $scope;
        }
    }
    Capture.new(list => @positional.List, hash => %named)
}

my sub is-literal(Mu $constraint --> Bool) { $constraint.DEFINITE && $constraint !~~ Callable }

my sub type-text(Parameter $parameter --> Str) {
    my @constraints = $parameter.constraint_list;
    my $name = @constraints && !@constraints[0].DEFINITE ?? @constraints[0].^name
        !! $parameter.sigil eq '@' ?? ($parameter.type.?of // Any).^name.subst('Mu', 'Any')
        !! $parameter.type.^name;
    @constraints.grep({ .DEFINITE && $_ ~~ Callable }) ?? "$name where \{ ... }" !! $name
}

my sub option-text(Parameter $parameter --> Str) {
    return '--<' ~ $parameter.usage-name ~ '>=...' if $parameter.slurpy;
    my $names = $parameter.named_names.reverse.map({ (.chars == 1 ?? '-' !! '--') ~ $_ }).join('|');
    my Mu $type := $parameter.type;
    my $kind = type-text $parameter;
    return $names if $type =:= Bool;
    return "$names=<$kind> ..." if $parameter.sigil eq '@';
    return "$names=<$kind> (" ~ $type.enums.keys.sort.join(' ') ~ ')' if $type.HOW ~~ Metamodel::EnumHOW;
    $type.ACCEPTS(Bool) ?? $names ~ "[=$kind]" !! "$names=<$kind>"
}

my sub positional-text(Parameter $parameter --> Str) {
    my @literals = $parameter.constraint_list.grep(&is-literal);
    my $text = @literals ?? @literals.map({ .contains(' ') ?? "'$_'" !! .gist }).join('|')
        !! '<' ~ ($parameter.usage-name || type-text $parameter) ~ '>';
    $parameter.slurpy ?? "[$text ...]" !! $parameter.optional ?? "[$text]" !! $text
}

my sub explanation(Parameter $parameter --> Str) {
    my $default = $parameter.default ?? $parameter.default.() !! Nil;
    return ~$parameter.WHY without $default;
    my $text = $default.Str;
    $text = $text.substr(0, 9) ~ '…' ~ $text.substr(*-9) if $text.chars > 20;
    $parameter.WHY ~ ' [default: ' ~ ($default ~~ Str ?? "'$text'" !! $text) ~ ']'
}

my sub program-text(--> Str) {
    my $name = %*ENV<PERL6_PROGRAM_NAME> || $*PROGRAM-NAME;
    return "-e '...'" if $name eq '-e';
    my $file = $name.IO;
    (%*ENV<PATH> // '').split(':').first({ .chars && .IO.absolute eq $file.parent.absolute }) && $file.x
        ?? $file.basename !! $name
}

# If the first argument names a sub-command, only its candidates are shown.
my sub usage-of(Code $main, Capture $given --> Str) {
    my @shown = candidates-of($main).grep(!*.is-hidden-from-USAGE);
    if $given.list {
        my @named = @shown.grep: {
            .signature.params.first(*.positional).?constraint_list.first({ is-literal($_) && $_ eq $given[0] }).defined
        }
        @shown = @named if @named;
    }
    my (@lines, @explained);
    for @shown -> $candidate {
        my (@required, @optional, @positional);
        for $candidate.signature.params -> $parameter {
            next if $parameter.capture || $parameter.named && $parameter.slurpy && !$parameter.name;
            my $text = $parameter.named ?? option-text($parameter) !! positional-text($parameter);
            if !$parameter.named { @positional.push: $text }
            elsif $parameter.optional || $parameter.slurpy { @optional.push: "[$text]" }
            else { @required.push: $text }
            @explained.push: $text => explanation($parameter) if $parameter.WHY && $text ne any @explained».key;
        }
        my @parts = option('named-anywhere') ?? (|@positional, |@required, |@optional)
            !! (|@required, |@optional, |@positional);
        @lines.push: join ' ', program-text, @parts, $candidate.WHY ?? '-- ' ~ $candidate.WHY.contents !! ();
    }
    if @explained {
        my $width = @explained.map(*.key.chars).max + 4;
        @lines.append: '', |@explained.map: { '  ' ~ .key ~ ' ' x $width - .key.chars ~ .value };
    }
    @lines ?? ('Usage:', |@lines.map({ "  $_" })).join("\n") !! 'No usage information could be determined'
}

# One value for an option that takes a list is a list of one.
my sub fitted-to(Code $candidate, Capture $given --> Capture) {
    my %named = $given.hash;
    for $candidate.signature.params.grep({ .named && .sigil eq '@' }) -> $parameter {
        for $parameter.named_names.grep({ %named{$_}:exists }) -> $name {
            %named{$name} = Array[$parameter.type.?of // Mu].new(%named{$name}.list) if $parameter.type.?of !=:= Mu;
            %named{$name} = [%named{$name}] unless %named{$name} ~~ Positional;
        }
    }
    Capture.new(list => $given.list, hash => %named)
}

sub RUN-MAIN(&main, Mu $mainline, :$in-as-argsfiles, :$scope = {}, :&USAGE, :&GENERATE-USAGE, :&ARGS-TO-CAPTURE) {
    my &*ARGS-TO-CAPTURE = -> &main, @arguments { capture-of &main, @arguments, $scope };
    my &*GENERATE-USAGE = -> &main, |arguments { usage-of &main, arguments };
    my $given = (&ARGS-TO-CAPTURE // &*ARGS-TO-CAPTURE)(&main, @*ARGS);
    my $*USAGE := Proxy.new(
        FETCH => -> $ { usage-of &main, $given },
        STORE => -> $, $ { X::Assignment::RO.new(value => 'usage').throw });
    for \(), |candidates-of(&main) -> $candidate {
        my $fitted = $candidate ~~ Code ?? fitted-to($candidate, $given) !! $given;
        next unless &main.cando($fitted);
        my $*ARGFILES = $*IN;
        main(|$fitted).sink;
        return;
    }
    my $wants-help = $given<help>;
    if &USAGE && !&GENERATE-USAGE {
        USAGE;
    }
    else {
        ($wants-help ?? $*OUT !! $*ERR).say: (&GENERATE-USAGE // &*GENERATE-USAGE)(&main, |$given);
    }
    exit $wants-help ?? 0 !! 2;
}
