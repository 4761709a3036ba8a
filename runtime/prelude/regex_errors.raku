class X::Syntax::Regex::Adverb is Exception does X::Syntax {
    has $.adverb;
    has $.construct;
    method message { "Adverb $!adverb not allowed on $!construct" }
}
class X::Syntax::Regex::MalformedRange is Exception does X::Syntax {
    method message { 'Malformed Range. To use variables for its ends, put the whole range in curly braces.' }
}
class X::Syntax::Regex::NonQuantifiable is Exception does X::Syntax {
    method message { 'Can only quantify a construct that produces a match' }
}
class X::Syntax::Regex::NullRegex is Exception does X::Syntax {
    method message { 'Null regex not allowed' }
}
class X::Syntax::Regex::QuantifierValue is Exception does X::Syntax {
    has $.inf;
    has $.non-numeric;
    method message { $!inf ?? 'The minimum of a quantifier cannot be Inf' !! 'A quantifier must be a number' }
}
class X::Syntax::Regex::SolitaryBacktrackControl is Exception does X::Syntax {
    method message { "Backtrack control ':' does not seem to have a preceding atom to control" }
}
class X::Syntax::Regex::SolitaryQuantifier is Exception does X::Syntax {
    method message { 'Quantifier quantifies nothing' }
}
class X::Syntax::Regex::UnrecognizedMetachar is Exception does X::Syntax {
    has $.metachar;
    method message { "Unrecognized regex metacharacter $!metachar (must be quoted to match literally)" }
}
class X::Syntax::Regex::UnrecognizedModifier is Exception does X::Syntax {
    has $.modifier;
    method message { "Unrecognized regex modifier :$!modifier" }
}
class X::Syntax::Regex::Unterminated is Exception does X::Syntax {
    has $.goal;
    method message { "Regex not terminated: couldn't find final '$!goal'" }
}
class X::SecurityPolicy is Exception { }
class X::SecurityPolicy::Eval is X::SecurityPolicy does X::Comp {
    method message { 'Prohibited regex interpolation: a pattern made from a string may hold no code or variable' }
}
class X::Str::Match::x is Exception {
    has $.got;
    method message { "in Str.match, got invalid value of type {$!got.^name} for :x, must be Int or Range" }
}
class X::Str::Subst::Adverb is Exception {
    has $.name;
    has $.got;
    method message { "Cannot use :$!name adverb in Str.subst, got $!got" }
}
class X::Syntax::Reserved is Exception does X::Syntax {
    has $.reserved;
    has $.instead = '';
    method message { "The $!reserved is reserved$!instead" }
}
class X::Value::Dynamic is Exception does X::Comp {
    has $.what;
    method message { "$!what value must be known at compile time" }
}
