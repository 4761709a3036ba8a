# A tree-walking interpreter for a small Lisp, with classes for its nodes and multi subs to evaluate them.
# Size: the argument of its Fibonacci function.
my $n = +(@*ARGS[0] // 17);

class Symbol { has Str $.name; method Str { $!name } }
class Lambda { has @.parameters; has $.body; has $.scope }

class Scope {
    has %.names;
    has Scope $.outer;

    method find(Str $name) {
        return %!names{$name} if %!names{$name}:exists;
        $!outer ?? $!outer.find($name) !! die "unbound: $name"
    }
    method define(Str $name, $value) { %!names{$name} = $value }
}

sub read-form(@tokens) {
    my $token = @tokens.shift;
    if $token eq '(' {
        my @items;
        @items.push: read-form(@tokens) until @tokens[0] eq ')';
        @tokens.shift;
        return @items;
    }
    $token ~~ /^ \d+ $/ ?? +$token !! Symbol.new(name => $token)
}

multi evaluate(Int $number, Scope $) { $number }
multi evaluate(Symbol $symbol, Scope $scope) { $scope.find($symbol.name) }
multi evaluate(@form, Scope $scope) {
    my ($head, @rest) = @form;
    given $head ~~ Symbol ?? $head.name !! '' {
        when 'if'     { evaluate(@rest[evaluate(@rest[0], $scope) ?? 1 !! 2], $scope) }
        when 'define' { $scope.define(@rest[0].name, evaluate(@rest[1], $scope)) }
        when 'lambda' { Lambda.new(parameters => @rest[0].map(*.name), body => @rest[1], :$scope) }
        when 'begin'  { @rest.map({ evaluate($_, $scope) }).eager.tail }
        default       { apply(evaluate($head, $scope), @rest.map({ evaluate($_, $scope) }).Array) }
    }
}

multi apply(&primitive, @arguments) { primitive(|@arguments) }
multi apply(Lambda $lambda, @arguments) {
    evaluate($lambda.body, Scope.new(names => ($lambda.parameters Z=> @arguments).Hash, outer => $lambda.scope))
}

my %primitives = '+' => &[+], '-' => &[-], '*' => &[*], '<' => &[<], '=' => &[==], nil => 0,
    cons => sub ($a, $b) { $a => $b }, car => *.key, cdr => *.value, 'pair?' => sub ($x) { $x ~~ Pair };
my $globals = Scope.new(names => %primitives);

my $program = qq:to/END/;
    (begin
      (define fib (lambda (n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2))))))
      (define range (lambda (a b) (if (= a b) nil (cons a (range (+ a 1) b)))))
      (define map (lambda (f l) (if (pair? l) (cons (f (car l)) (map f (cdr l))) nil)))
      (define sum (lambda (l) (if (pair? l) (+ (car l) (sum (cdr l))) 0)))
      (+ (fib $n) (sum (map (lambda (x) (* x x)) (range 0 500)))))
    END

say evaluate(read-form([$program.comb(/<[()]> | <-[()\s]>+/)]), $globals);
