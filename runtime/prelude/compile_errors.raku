# The exceptions that the parser throws.

role X::Comp {
    has Str $.filename;
    has Int $.line;
    method locate(Str $filename, Int $line --> Nil) {
        $!filename = $filename;
        $!line = $line;
    }
}

role X::Syntax does X::Comp { }

class X::Comp::AdHoc is X::AdHoc does X::Comp { }

class X::Comp::NYI is X::NYI does X::Comp { }

class X::Comp::FailGoal is Exception does X::Comp {
    has Str $.dba;
    has Str $.goal;
    method message(--> Str) { "Unable to parse expression in $!dba; couldn't find final $!goal" }
}

class X::Comp::Trait::Unknown is Exception does X::Comp {
    has Str $.type;
    has Str $.subtype;
    has Str $.declaring;
    method message(--> Str) { "Can't use unknown trait '$!type' -> '$!subtype' in $!declaring declaration." }
}

class X::Syntax::Confused is Exception does X::Syntax {
    has Str $.reason;
    method message(--> Str) { $!reason }
}

class X::Syntax::Missing is Exception does X::Syntax {
    has Str $.what;
    method message(--> Str) { "Missing $!what" }
}

class X::Syntax::Malformed is Exception does X::Syntax {
    has Str $.what;
    method message(--> Str) { "Malformed $!what" }
}

class X::Syntax::Malformed::Elsif is Exception does X::Syntax {
    has Str $.what = 'else if';
    method message(--> Str) { "In Raku, please use \"elsif\" instead of \"$!what\"" }
}

class X::Syntax::Adverb is Exception does X::Syntax {
    has Str $.what;
    method message(--> Str) { "Nothing here can take the adverb $!what" }
}

class X::Syntax::Augment::WithoutMonkeyTyping is Exception does X::Syntax {
    method message(--> Str) { "augment not allowed without 'use MONKEY-TYPING'" }
}

class X::Syntax::Comment::Embedded is Exception does X::Syntax {
    method message(--> Str) { 'Opening bracket required for #` comment' }
}

class X::Syntax::NoSelf is Exception does X::Syntax {
    has Str $.variable;
    method message(--> Str) { "Variable $!variable used where no 'self' is available" }
}

class X::Syntax::Self::WithoutObject is Exception does X::Syntax {
    method message(--> Str) { "'self' used where no object is available" }
}

class X::Syntax::NonAssociative is Exception does X::Syntax {
    has Str $.left;
    has Str $.right;
    method message(--> Str) { "Operators '$!left' and '$!right' are non-associative and require parentheses" }
}

class X::Syntax::Pod::BeginWithoutEnd is Exception does X::Syntax {
    has Str $.type;
    method message(--> Str) { "'=begin' not terminated by matching '=end $!type'" }
}

class X::Syntax::Signature::InvocantMarker is Exception does X::Syntax {
    method message(--> Str) { 'Can only use : as invocant marker in a signature after the first parameter' }
}

class X::Syntax::Signature::InvocantNotAllowed is Exception does X::Syntax {
    method message(--> Str) { 'Can only use the : invocant marker in the signature for a method' }
}

class X::Syntax::Term::MissingInitializer is Exception does X::Syntax {
    method message(--> Str) { 'Term definition requires an initializer' }
}

class X::Syntax::UnlessElse is Exception does X::Syntax {
    has Str $.keyword;
    method message(--> Str) { '"unless" does not take "' ~ $!keyword ~ '", please rewrite using "if"' }
}

class X::Syntax::WithoutElse is Exception does X::Syntax {
    has Str $.keyword;
    method message(--> Str) { '"without" does not take "' ~ $!keyword ~ '", please rewrite using "with"' }
}

class X::Syntax::Variable::MissingInitializer is Exception does X::Syntax {
    has Str $.type;
    has Str $.implicit;
    method message(--> Str) {
        "Variable definition of type $!type" ~ ($!implicit ?? " (implicit $!implicit)" !! '')
            ~ ' requires an initializer'
    }
}

class X::Syntax::Variable::Numeric is Exception does X::Syntax {
    method message(--> Str) { 'Cannot declare a numeric variable' }
}

class X::Syntax::Variable::Twigil is Exception does X::Syntax {
    has Str $.twigil;
    has Str $.scope;
    has Str $.name;
    method message(--> Str) { "Cannot use the twigil of '$!name' in this declaration" }
}

class X::Backslash::UnrecognizedSequence is Exception does X::Syntax {
    has Str $.sequence;
    method message(--> Str) { "Unrecognized backslash sequence: '\\$!sequence'" }
}

my sub did-you-mean(@names --> Str) { @names ?? '. Did you mean ' ~ @names.map({ "'$_'" }).join(', ') ~ '?' !! '' }

class X::Undeclared is Exception does X::Comp {
    has Str $.what = 'Variable';
    has Str $.symbol;
    has Str @.suggestions;
    method message(--> Str) { "$!what '$!symbol' is not declared" ~ did-you-mean(@!suggestions) }
}

class X::Undeclared::Symbols is Exception does X::Comp {
    has Str $.symbol;
    has Str $.what;
    has Str @.suggestions;
    method message(--> Str) { "Undeclared $!what:\n    $!symbol used at line $.line" ~ did-you-mean(@!suggestions) }
}

class X::Redeclaration is Exception does X::Comp {
    has Str $.symbol;
    has Str $.what = 'symbol';
    method message(--> Str) {
        "Redeclaration of $!what '$!symbol'." ~ ($!what eq 'routine' ?? ' Did you mean to declare a multi-sub?' !! '')
    }
}

class X::Anon::Multi is Exception does X::Comp {
    method message(--> Str) { 'An anonymous routine may not take a multi or proto declarator' }
}

class X::Attribute::NoPackage is Exception does X::Comp {
    has Str $.name;
    method message(--> Str) { "You cannot declare attribute '$!name' here; maybe you'd like a class or a role?" }
}

class X::Attribute::Undeclared is X::Undeclared {
    has Str $.package-name;
    has Str $.package-kind = 'class';
    method message(--> Str) { "Attribute $.symbol not declared in class $!package-name" }
}

class X::Augment::NoSuchType is Exception does X::Comp {
    has Str $.package-kind;
    has Str $.package;
    method message(--> Str) { "You tried to augment class $!package, but it does not exist" }
}

class X::Bind is Exception does X::Comp {
    has Str $.target;
    method message(--> Str) {
        $!target ?? "Cannot bind to '$!target'" !! 'Cannot use bind operator with this left-hand side'
    }
}

class X::Inheritance::UnknownParent is Exception does X::Comp {
    has Str $.child;
    has Str $.parent;
    method message(--> Str) { "'$!child' cannot inherit from '$!parent' because it is unknown." }
}

class X::Method::Private::Permission is Exception does X::Comp {
    has Str $.method;
    has Str $.source-package;
    has Str $.calling-package;
    method message(--> Str) {
        "Cannot call private method '$!method' on package $!source-package because it does not trust $!calling-package"
    }
}

class X::Method::Private::Unqualified is Exception does X::Comp {
    has Str $.method;
    method message(--> Str) {
        "Private method call to $!method must be fully qualified with the package containing the method"
    }
}

class X::Package::Stubbed is Exception does X::Comp {
    has Str $.packages;
    method message(--> Str) { "The following packages were stubbed but not defined:\n    $!packages" }
}

class X::Parameter::Default is Exception does X::Comp {
    has Str $.how;
    has Str $.parameter;
    method message(--> Str) { "Cannot put default on $!how parameter $!parameter" }
}

class X::Parameter::WrongOrder is Exception does X::Comp {
    has Str $.misplaced;
    has Str $.parameter;
    has Str $.after;
    method message(--> Str) { "Cannot put $!misplaced parameter $!parameter after $!after parameters" }
}

class X::Phaser::Multiple is Exception does X::Comp {
    has Str $.block;
    method message(--> Str) { "Only one $!block block is allowed" }
}

class X::Placeholder::Block is Exception does X::Comp {
    has Str $.placeholder;
    method message(--> Str) {
        "Placeholder variable '$!placeholder' may not be used here because the surrounding block "
            ~ "does not take a signature."
    }
}

class X::InvalidTypeSmiley is Exception does X::Comp {
    has Str $.name;
    method message(--> Str) { "Invalid type smiley ':$!name' used, only ':D', ':U' and ':_' are allowed" }
}
