# Assertions that print the Test Anything Protocol. Roast: S24-testing/
unit module Test;

# The counts of the whole file, or of one subtest.
my class Tally {
    has Str $.indent = '';
    has Str $.inherited-todo = '';
    has Code $.body;
    has Any $.planned is rw;
    has Int $.run is rw = 0;
    has Int $.failed is rw = 0;
    has Int $.todo-until is rw = 0;
    has Str $.todo is rw = '';
    has Bool $.is-done is rw = False;

    method own-todo(--> Str) { $!run <= $!todo-until ?? $!todo !! '' }
    method has-passed(--> Bool) { $!failed == 0 && ($!planned // $!run) == $!run }
}

my class X::SkipAll is Exception { }

my $tally = Tally.new;
my $output = $*OUT;
my $failure-output = $*ERR;
my $todo-output = $*OUT;

our sub output() is rw { $output }
our sub failure_output() is rw { $failure-output }
our sub todo_output() is rw { $todo-output }

sub emit-line(Str $line --> Nil) { $output.print($tally.indent ~ $line ~ "\n") }

sub comment(Str $text, $handle --> Nil) {
    my $start = $tally.indent ~ '# ';
    $handle.print($start ~ $text.split("\n").join("\n$start") ~ "\n");
}

sub is-excused(--> Bool) { so $tally.inherited-todo || $tally.run && $tally.own-todo }

# What explains a failure goes with the TAP if the failure was expected.
sub explain(Str $text --> Nil) { comment $text, is-excused() ?? $todo-output !! $failure-output }

sub escaped(Str $text --> Str) { $text.split('#').join(' \#').split("\n").join("\n" ~ $tally.indent ~ '# ') }

# `explanation` is called only if the test has failed.
sub record(Bool $passed, $description, &explanation? --> Bool) {
    ++$tally.run;
    my $text = escaped($description.defined ?? $description.Str !! '');
    my $todo = $tally.own-todo || ($passed ?? '' !! $tally.inherited-todo);
    emit-line ($passed ?? 'ok ' !! 'not ok ') ~ $tally.run ~ " - $text$todo";
    return True if $passed;
    ++$tally.failed unless $tally.own-todo;
    explain 'Failed test ' ~ ($text ?? "'$text'\n" !! '') ~ 'at ' ~ ASSERTION_POSITION();
    with &explanation { explain $_ with explanation() }
    if %*ENV<RAKU_TEST_DIE_ON_FAIL> && !$tally.indent && !$todo {
        explain 'Test failed. Stopping test suite, because the RAKU_TEST_DIE_ON_FAIL environment variable is set '
            ~ 'to a true value.';
        exit 255;
    }
    False
}

sub tests(Int $count --> Str) { $count == 1 ?? '1 test' !! "$count tests" }

proto sub plan(|) is export {*}
multi sub plan(Cool:D :skip-all($reason)!) {
    emit-line "1..0 # Skipped: $reason";
    $tally.is-done = True;
    exit 0 without $tally.body;
    unless $tally.body ~~ Routine {
        die 'Must give `subtest` a (Sub) or a (Method) to be able to use `skip-all` plan inside, but you gave a '
            ~ $tally.body.WHAT.gist;
    }
    X::SkipAll.new.throw;
}
multi sub plan($count) {
    return emit-line('') if $count ~~ Whatever;
    $tally.planned = $count.Int;
    emit-line "1..$count";
}

sub done-testing(--> Bool) is export {
    $tally.is-done = True;
    my ($run, $failed, $planned) = $tally.run, $tally.failed, $tally.planned;
    emit-line "1..$run" without $planned;
    explain "You planned { tests $planned }, but ran $run" if $planned.defined && $planned != $run;
    explain "You failed { tests $failed } of $run" if $failed && !$tally.inherited-todo;
    $tally.has-passed
}

END {
    done-testing if $tally.planned.defined && !$tally.is-done;
    REPLACE_ZERO_STATUS($tally.failed min 254 || ($tally.has-passed ?? 0 !! 255));
}

sub diag(Mu $message --> Nil) is export {
    comment $message.Str, $tally.inherited-todo ?? $todo-output !! $failure-output;
}

sub bail-out($reason?) is export {
    $output.print('Bail out!' ~ ($reason.defined ?? " $reason" !! '') ~ "\n");
    $tally.is-done = True;
    exit 255;
}

sub todo($reason, $count = 1 --> Nil) is export {
    $tally.todo-until = $tally.run + $count.Int;
    $tally.todo = " # TODO $reason";
}

sub skip($reason?, $count = 1 --> Nil) is export {
    unless $count ~~ Int {
        die 'skip() was passed a non-integer number of tests.  Did you get the arguments backwards or use a '
            ~ 'non-integer number?';
    }
    my $text = $reason.defined ?? ' ' ~ escaped($reason.Str) !! '';
    emit-line 'ok ' ~ ++$tally.run ~ " - # SKIP$text" for ^$count;
}

sub skip-rest($reason = '<unknown>' --> Nil) is export {
    die 'A plan is required in order to use skip-rest' without $tally.planned;
    skip $reason, $tally.planned - $tally.run;
}

proto sub subtest(|) is export {*}
multi sub subtest(Pair $what) { subtest $what.value, $what.key }
multi sub subtest($description, &body) { subtest &body, $description }
multi sub subtest(&body, $description = '') {
    comment $description ?? "Subtest: $description" !! 'Subtest', $output;
    my $outer = $tally;
    my $todo = $outer.run < $outer.todo-until ?? $outer.todo !! $outer.inherited-todo;
    my $inner = $tally = Tally.new(indent => $outer.indent ~ '    ', inherited-todo => $todo, body => &body);
    {
        LEAVE $tally = $outer;
        body;
        done-testing unless $inner.is-done;
        CATCH { when X::SkipAll { } }
    }
    record $inner.has-passed, $description
}

sub pass($description = '') is export { record True, $description }
sub flunk($description = '') is export { record False, $description }
sub ok(Mu $condition, $description = '') is export { record ?$condition, $description }
sub nok(Mu $condition, $description = '') is export { record !$condition, $description }

sub is-same(Mu $got, Mu $expected --> Bool) {
    return !$got.defined && $got.WHAT =:= $expected.WHAT unless $expected.DEFINITE;
    return $got<> =:= $expected<> if $got.WHAT =:= Mu || $expected.WHAT =:= Mu;
    so $got.defined && $got eq $expected
}

sub shown(Mu $value --> Str) { $value.defined ?? "'" ~ $value.gist ~ "'" !! '(' ~ $value.^name ~ ')' }
sub as-text(Mu $value) { $value.defined && $value !~~ Junction ?? $value.Str !! $value }
sub source-of(Mu $value --> Str) { (try $value.raku) // $value.gist }

sub is(Mu $got, Mu $expected, $description = '') is export {
    record is-same($got, $expected), $description, {
        my ($seen, $wanted) = shown(as-text $got), shown(as-text $expected);
        ($seen, $wanted) = $got.raku, $expected.raku if $seen.words.join eq $wanted.words.join;
        "expected: $wanted\n     got: $seen"
    }
}

sub isnt(Mu $got, Mu $expected, $description = '') is export {
    my $differs = $expected.DEFINITE ?? !$got.defined || $got ne $expected !! !is-same($got, $expected);
    record ?$differs, $description, { "expected: anything except '{ $expected.raku }'\n     got: '{ $got.raku }'" }
}

sub is-deeply(Mu $got is copy, Mu $expected is copy, $description = '') is export {
    $got = $got.cache if $got.DEFINITE && Seq.ACCEPTS($got.WHAT);
    $expected = $expected.cache if $expected.DEFINITE && Seq.ACCEPTS($expected.WHAT);
    record ?($got eqv $expected), $description, { "expected: { source-of $expected }\n     got: { source-of $got }" }
}

sub cmp-ok(Mu $got is raw, $operator, Mu $expected is raw, $description = '') is export {
    $got.defined;  # handles a Failure
    my $context = CALLER:: // MY::;
    my $matcher = $operator ~~ Callable ?? $operator !! try EVAL "&[$operator]", :$context;
    without $matcher {
        return record False, $description, {
            "Could not use '{ $operator.raku }' as a comparator. If you are trying to use a meta operator, pass it as "
                ~ "a Callable instead of a string: &[$operator]"
        }
    }
    record ?$matcher($got, $expected), $description, {
        "expected: { source-of $expected }\n matcher: '{ $matcher.?name || $matcher.^name }'\n"
            ~ "     got: { source-of $got }"
    }
}

sub compare-roughly(Numeric $got, Numeric $expected, $absolute, $relative, $description --> Bool) {
    die 'A tolerance must not be negative' if ($absolute // 0) < 0 || ($relative // 0) < 0;
    my $difference = $got == $expected ?? 0 !! abs $got - $expected;
    my $scale = $got.abs max $expected.abs;
    my $ratio = $difference == 0 ?? 0 !! $difference / $scale;
    my $misses-absolute = $absolute.defined && !($difference <= $absolute);
    my $misses-relative = $relative.defined && !($ratio <= $relative);
    record !($misses-absolute || $misses-relative), $description, {
        my $text = "    expected approximately: $expected\n                       got: $got";
        $text ~= "\nmaximum absolute tolerance: $absolute\nactual absolute difference: $difference" if $misses-absolute;
        $text ~= "\nmaximum relative tolerance: $relative\nactual relative difference: $ratio" if $misses-relative;
        $text
    }
}

proto sub is-approx(|) is export {*}
multi sub is-approx(Numeric $got, Numeric $expected, Numeric $tolerance, $description = '') {
    compare-roughly $got, $expected, $tolerance, Nil, $description
}
multi sub is-approx(Numeric $got, Numeric $expected, Str $description = '', Numeric :$abs-tol, Numeric :$rel-tol) {
    return compare-roughly $got, $expected, $abs-tol, $rel-tol, $description if $abs-tol.defined || $rel-tol.defined;
    $expected.abs < 1e-6
        ?? compare-roughly($got, $expected, 1e-5, Nil, $description)
        !! compare-roughly($got, $expected, Nil, 1e-6, $description)
}

sub is_approx(Numeric $got, Numeric $expected, $description = '') is export is DEPRECATED('is-approx') {
    compare-roughly $got, $expected, $expected.abs < 1e-6 ?? 1e-5 !! $expected.abs * 1e-6, Nil, $description
}

# A metaobject's own .does asks about another object.
sub has-type(Mu $value, Mu $type --> Bool) { Mu.^find_method('does')($value, $type) }

sub isa-ok(Mu $value, Mu $type, $description = "The object is-a '{ $type.raku }'") is export {
    my $is-one = $type.DEFINITE && $type.isa(Str) ?? $value.isa($type) !! has-type($value, $type.WHAT);
    record ?$is-one, $description, { 'Actual type: ' ~ $value.^name }
}

sub does-ok(Mu $value, Mu $role, $description = "The object does role '{ $role.raku }'") is export {
    record has-type($value, $role), $description, { "Type: { $value.^name } doesn't do role { $role.raku }" }
}

sub can-ok(Mu $value, Str $method, $description?) is export {
    my $subject = $value.defined ?? 'An object of type' !! 'The type';
    record ?$value.^can($method), $description // "$subject '{ $value.WHAT.raku }' can do the method '$method'"
}

sub like(Str() $got, Regex:D $pattern, $description = "text matches { $pattern.raku }") is export {
    record ?$pattern.ACCEPTS($got), $description,
        { "expected a match with: { $pattern.raku }\n                  got: { $got.raku }" }
}

sub unlike(Str() $got, Regex:D $pattern, $description = "text does not match { $pattern.raku }") is export {
    record !$pattern.ACCEPTS($got), $description,
        { "expected no match with: { $pattern.raku }\n                   got: { $got.raku }" }
}

# What the code throws, or Nil.
sub thrown-by(&code) {
    code;
    return Nil;
    CATCH { default { return $_ } }
}

sub evaluator(Str $source, $context = LEXICAL::) { -> { EVAL $source, :$context } }

sub dies-ok(Callable $code, $description = '') is export { record thrown-by($code).defined, $description }

sub lives-ok(Callable $code, $description = '') is export {
    my $error = thrown-by $code;
    record !$error.defined, $description, { $error.Str }
}

# The value is not sunk, unless it is a Failure.
sub thrown-by-source(Str $source) {
    thrown-by { my Mu $value := evaluator($source)(); $value.sink if $value.WHAT =:= Failure; Nil }
}

sub eval-dies-ok(Str $source, $description = '') is export { record thrown-by-source($source).defined, $description }

sub eval-lives-ok(Str $source, $description = '') is export {
    my $error = thrown-by-source $source;
    record !$error.defined, $description, { "Error: $error" }
}

sub use-ok(Str $module, $description = "$module module can be use-d ok") is export {
    lives-ok evaluator("use $module"), $description
}

sub exits-ok(&code, Int:D $status = 0, $description = "Was the exit code $status?") is export {
    my $got = STATUS_OF_EXIT(&code);
    record $got.defined && $got == $status, $description,
        { $got.defined ?? "expected: $status\n     got: $got" !! 'The code did not exit' }
}

sub check-exception(Mu $error, Mu $type, %matchers --> Nil) {
    my $is-right = record ?($error ~~ $type), "right exception type ({ $type.^name })",
        { "Expected: { $type.^name }\nGot:      { $error.^name }\nException message: { $error.message }" }
    unless $is-right {
        skip 'wrong exception type', %matchers.elems;
        return;
    }
    for %matchers.keys -> $name {
        my Mu $wanted := %matchers{$name};
        my Mu $got := $error."$name"();
        record ?($got ~~ $wanted), ".$name matches { $wanted.gist }",
            { "Expected: { $wanted ~~ Str ?? $wanted !! $wanted.raku }\nGot:      { $got.gist }" }
    }
}

sub refuse-booleans(%matchers --> Nil) {
    for %matchers.keys -> $name { X::Match::Bool.new(type => ".$name").throw if %matchers{$name}.isa(Bool) }
}

sub throws-like($code, Mu $type, $description?, *%matchers) is export {
    refuse-booleans %matchers;
    my $context = $*THROWS-LIKE-CONTEXT // CALLER:: // LEXICAL::;
    my $run = $code ~~ Callable ?? $code !! { EVAL $code.Str, :$context };
    subtest $description // "did we throws-like { $type.^name }?", {
        plan 2 + %matchers.elems;
        my $error = thrown-by $run;
        if record $error.defined, $code ~~ Str ?? "'$code' died" !! 'code dies' {
            check-exception $error, $type, %matchers;
        }
        else {
            skip 'Code did not die, can not check exception', 1 + %matchers.elems;
        }
    }
}

sub fails-like($code, Mu $type, $description?, *%matchers) is export {
    refuse-booleans %matchers;
    my $run = $code ~~ Callable ?? $code !! evaluator($code, CALLER:: // LEXICAL::);
    subtest $description // "did we fails-like { $type.^name }?", {
        plan 2;
        my Mu $result;
        with thrown-by { $result = $run(); Nil } {
            my $complaint = "expected code to fail but it threw { .^name } instead";
            flunk $complaint;
            skip $complaint;
        }
        else {
            isa-ok $result, Failure, 'code returned a Failure';
            throws-like { $result.sink }, $type, 'Failure threw when sunk', |%matchers;
        }
    }
}
