# Uses of what `is DEPRECATED`, which are reported when the program ends.

class Deprecation {
    my %seen;

    has Str $.subject;
    has Str $.alternative;
    has %.lines-by-file;

    method note-use(Str $subject, Str() $alternative, CallFrame $caller --> Nil) {
        (%seen{$subject} //= self.new(:$subject, :$alternative)).lines-by-file{$caller.file}{$caller.line} = True;
    }

    multi method report(Deprecation:D: --> Str) {
        my $places = %!lines-by-file.sort.map({
            my @lines = .value.keys.sort(+*);
            "  { .key }, line{ @lines > 1 ?? 's' !! '' } { @lines.join(',') }\n"
        }).join;
        "$!subject seen at:\n{$places}Please use $!alternative instead.\n"
    }

    multi method report(Deprecation:U:) {
        return Nil unless %seen;
        my @reports = %seen.sort.map({ .value.report ~ '-' x 80 });
        %seen = ();
        "Saw { +@reports } occurrence{ @reports == 1 ?? '' !! 's' } of deprecated code.\n" ~ '=' x 80 ~ "\n"
            ~ @reports.join("\n")
    }
}

END {
    if !%*ENV<RAKUDO_NO_DEPRECATIONS> and Deprecation.report -> $report {
        note "$report\nPlease contact the author to have these occurrences of deprecated code\n"
            ~ 'adapted, so that this message will disappear!';
    }
}
