# The parser's exceptions for operators, literals and habits from Perl.

class X::Obsolete is Exception does X::Comp {
    has Str $.old;
    has Str $.replacement;
    has Str $.when = 'in Raku';
    method message(--> Str) { "Unsupported use of $!old. In Raku please use: $!replacement.".naive-word-wrapper }
}

class X::Syntax::CannotMeta is Exception does X::Syntax {
    has Str $.meta;
    has Str $.operator;
    has Str $.reason;
    method message(--> Str) { "Cannot $!meta $!operator because such operators are $!reason" }
}

class X::Syntax::ConditionalOperator::PrecedenceTooLoose is Exception does X::Syntax {
    has Str $.operator;
    method message(--> Str) { "Precedence of $!operator is too loose to use inside ?? !!; please parenthesize" }
}

class X::Syntax::ConditionalOperator::SecondPartInvalid is Exception does X::Syntax {
    has Str $.second-part;
    method message(--> Str) { "Please use !! rather than $!second-part" }
}

class X::Syntax::ConditionalOperator::SecondPartGobbled is Exception does X::Syntax {
    method message(--> Str) { 'Your !! was gobbled by the expression in the middle; please parenthesize' }
}

class X::Syntax::NonListAssociative is X::Syntax::NonAssociative {
    method message(--> Str) {
        "Only identical operators may be list associative; since '$.left' and '$.right' differ, they are "
            ~ 'non-associative and you need to clarify with parentheses'
    }
}

class X::Syntax::DuplicatedPrefix is Exception does X::Syntax {
    has Str $.prefixes;
    method message(--> Str) { "Expected a term, but found either infix $!prefixes or a redundant prefix" }
}

class X::Syntax::InfixInTermPosition is Exception does X::Syntax {
    has Str $.infix;
    method message(--> Str) { "Preceding context expects a term, but found infix $!infix instead." }
}

class X::Syntax::NegatedPair is Exception does X::Syntax {
    has Str $.key;
    method message(--> Str) { "Argument not allowed on negated pair with key '$!key'" }
}

class X::Syntax::Number::LiteralType is X::TypeCheck::Assignment does X::Syntax {
    has Str $.varname;
    has Mu $.vartype;
    has Any $.value;
    method got() { $!value }
    method expected() { $!vartype }
    method symbol() { $!varname }
    method message(--> Str) {
        "Cannot assign a literal of type { $!value.^name } ($!value) to a variable ($!varname) of type "
            ~ "{ $!vartype.^name }. You can declare the variable to be of type Real, or coerce the value."
    }
}

class X::Syntax::Number::IllegalDecimal is Exception does X::Syntax {
    method message(--> Str) { 'Decimal point must be followed by digit' }
}

class X::Syntax::Argument::MOPMacro is Exception does X::Syntax {
    has Str $.macro;
    method message(--> Str) { "Cannot give arguments to $!macro" }
}

class X::Syntax::AddCategorical::TooFewParts is Exception does X::Syntax {
    has Str $.category;
    has Int $.needs;
    method message(--> Str) { "Not enough symbols provided for categorical of type $!category; needs $!needs" }
}

class X::Syntax::AddCategorical::TooManyParts is Exception does X::Syntax {
    has Str $.category;
    has Int $.needs;
    method message(--> Str) { "Too many symbols provided for categorical of type $!category; needs only $!needs" }
}

class X::Syntax::Extension::Category is Exception does X::Syntax {
    has Str $.category;
    method message(--> Str) { "Cannot add tokens of category '$!category'" }
}

class X::Syntax::Extension::Null is Exception does X::Syntax {
    method message(--> Str) { 'Null operator is not allowed' }
}

class X::Syntax::Extension::SpecialForm is Exception does X::Syntax {
    has Str $.category;
    has Str $.opname;
    method message(--> Str) {
        "Cannot override $!category operator '$!opname', as it is a special form handled directly by the compiler"
    }
}

class X::Numeric::Confused is Exception {
    has Any $.num;
    has Int $.base;
    method message(--> Str) {
        "This call only converts base-$!base strings to numbers; value { $!num.raku } is of type { $!num.^name }, so "
            ~ 'cannot be converted!'
    }
}

class X::Syntax::Number::RadixOutOfRange is Exception does X::Syntax {
    has Int $.radix;
    method message(--> Str) { "Radix $!radix out of range (allowed: 2..36)" }
}

# Several errors about one piece of source.
class X::Comp::Group is Exception does X::Comp {
    has Exception @.sorrows;
    has Exception $.panic;
    has Exception @.worries;
    method message(--> Str) { (|@!sorrows, $!panic // Empty)».message.join("\n") }
}

class X::Syntax::KeywordAsFunction is Exception does X::Syntax {
    has Str $.word;
    method message(--> Str) {
        "Word '$!word' interpreted as '$!word\()' function call; please use whitespace around the parentheses"
    }
}

class X::Syntax::BlockGobbled is Exception does X::Syntax {
    method message(--> Str) { 'Expression needs parens to avoid gobbling block' }
}
