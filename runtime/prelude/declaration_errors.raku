# The parser's exceptions for declarations, signatures and traits.

class X::TypeCheck::Argument is X::TypeCheck does X::Comp {
    has Str $.objname;
    has Str @.arguments;
    has Any $.signature;
    has Bool $.protoguilt;
    method message(--> Str) {
        "Calling $!objname\(@!arguments.join(', ')) will never work with " ~ (
            $!protoguilt ?? "signature of the proto $!signature"
            !! $!signature ~~ List ?? 'any of these multi signatures:' ~ $!signature.map({ "\n    $_" }).join
            !! "declared signature $!signature")
    }
}

class X::InvalidType is Exception does X::Comp {
    has Str $.typename;
    method message(--> Str) { "Invalid typename '$!typename'" }
}

class X::Parameter::InvalidType is X::InvalidType {
    method message(--> Str) { "Invalid typename '$.typename' in parameter declaration." }
}

class X::Parameter::MultipleTypeConstraints is Exception does X::Comp {
    method message(--> Str) { 'A parameter may only have one prefix type constraint' }
}

class X::Parameter::TypedSlurpy is Exception does X::Comp {
    has Str $.kind;
    method message(--> Str) { "Slurpy $!kind parameters with type constraints are not supported." }
}

class X::Parameter::Twigil is Exception does X::Comp {
    has Str $.parameter;
    has Str $.twigil;
    method message(--> Str) { "In signature parameter $!parameter, it is illegal to use the $!twigil twigil" }
}

class X::Parameter::Placeholder is Exception does X::Comp {
    has Str $.parameter;
    has Str $.right;
    method message(--> Str) {
        "In signature parameter, placeholder variables like $!parameter are illegal. You probably meant $!right"
    }
}

class X::Parameter::AfterDefault is Exception does X::Syntax {
    has Str $.type;
    has Str $.modifier;
    method message(--> Str) { "The $!type '$!modifier' came after the default value, and must come before it" }
}

class X::Parameter::Default::TypeCheck is Exception does X::Comp {
    has Mu $.got is default(Nil);
    has Mu $.expected;
    has Str $.what = 'parameter';
    method message(--> Str) {
        "Default value '{ $!got.gist }' will never bind to a $!what of type { $!expected.^name }"
    }
}

class X::Signature::NameClash is Exception does X::Comp {
    has Str $.name;
    method message(--> Str) { "Name $!name used for more than one named parameter" }
}

class X::Signature::Placeholder is Exception does X::Comp {
    has Str $.placeholder;
    method message(--> Str) { "Placeholder variable '$!placeholder' cannot override existing signature" }
}

class X::Placeholder::Mainline is X::Placeholder::Block {
    method message(--> Str) { "Cannot use placeholder parameter $.placeholder outside of a sub or block" }
}

class X::Placeholder::NonPlaceholder is Exception does X::Comp {
    has Str $.variable_name;
    has Str $.decl = 'block';
    has Str $.placeholder;
    method message(--> Str) {
        "$!variable_name has already been used as a non-placeholder in the surrounding block, so it cannot now be "
            ~ "declared as $!placeholder"
    }
}

class X::Redeclaration::Outer is Exception does X::Comp {
    has Str $.symbol;
    method message(--> Str) { "Lexical symbol '$!symbol' is already bound to an outer symbol in this scope" }
}

class X::Trait::Invalid is Exception does X::Comp {
    has Str $.type;
    has Str $.subtype;
    has Str $.declaring;
    has Str $.name;
    method message(--> Str) { "Cannot use '$!type $!subtype' on $!declaring '$!name'." }
}

class X::Comp::Trait::NotOnNative is Exception does X::Comp {
    has Str $.type;
    has Str $.subtype;
    method message(--> Str) { "Can't use trait '$!type $!subtype' on a native." }
}

class X::UnitScope::Invalid is Exception does X::Syntax {
    has Str $.what;
    has Str $.where;
    method message(--> Str) { "A unit-scoped $!what definition is not allowed $!where;\nPlease use the block form." }
}

class X::UnitScope::TooLate is Exception does X::Syntax {
    has Str $.what;
    method message(--> Str) { "Too late for unit-scoped $!what definition;\nPlease use the block form." }
}

class X::Declaration::Scope is Exception does X::Comp {
    has Str $.scope;
    has Str $.declaration;
    method message(--> Str) { "Cannot use '$!scope' with $!declaration declaration" }
}

class X::Declaration::Scope::Multi is X::Declaration::Scope {
    method message(--> Str) {
        "Cannot use '$.scope' with individual multi candidates. Please declare an {$.scope}-scoped proto instead"
    }
}

class X::Declaration::OurScopeInRole is Exception does X::Comp {
    has Str $.declaration;
    method message(--> Str) { "Cannot declare our-scoped $!declaration inside of a role" }
}

class X::PseudoPackage::InDeclaration is Exception does X::Comp {
    has Str $.pseudo-package;
    has Str $.action;
    method message(--> Str) { "Cannot use pseudo package $!pseudo-package in $!action" }
}

class X::Dynamic::Package is Exception does X::Comp {
    has Str $.symbol;
    method message(--> Str) {
        "Dynamic variables cannot have package-like names (with '::'), so '$!symbol' is not allowed"
    }
}

class X::Syntax::VirtualCall is Exception does X::Syntax {
    has Str $.call;
    method message(--> Str) { "Virtual method call $!call may not be used on partially constructed object" }
}

class X::Syntax::Variable::ConflictingTypes is Exception does X::Syntax {
    has Mu $.outer;
    has Mu $.inner;
    method message(--> Str) {
        "{ $!inner.^name } not allowed here; variable list already declared with type { $!outer.^name }"
    }
}

class X::Syntax::Variable::Match is Exception does X::Syntax {
    method message(--> Str) { 'Cannot declare a match variable' }
}

class X::Syntax::Variable::IndirectDeclaration is Exception does X::Syntax {
    method message(--> Str) { 'Cannot declare a variable by indirect name (use a hash instead?)' }
}

class X::Syntax::Augment::Illegal is Exception does X::Syntax {
    has Str $.package;
    method message(--> Str) { "Cannot augment $!package because it is closed" }
}

class X::Anon::Augment is Exception does X::Comp {
    has Str $.package-kind;
    method message(--> Str) { "Cannot augment anonymous $!package-kind" }
}

class X::Attribute::Package is Exception does X::Comp {
    has Str $.package-kind;
    has Str $.name;
    method message(--> Str) { "A $!package-kind cannot have attributes, but you tried to declare '$!name'" }
}

class X::Bind::NativeType is Exception does X::Comp {
    has Str $.name;
    method message(--> Str) { "Cannot bind to natively typed variable '$!name'; use assignment instead" }
}

class X::Bind::ZenSlice is Exception does X::Comp {
    has Mu $.type;
    method message(--> Str) { "Cannot bind to { $!type.^name } zen slice" }
}

class X::Phaser::PrePost is Exception {
    has Str $.phaser;
    has Str $.condition;
    method message(--> Str) { ($!phaser eq 'PRE' ?? 'Precondition' !! 'Postcondition') ~ " '$!condition' failed" }
}

class X::Comp::TypeCheck is X::TypeCheck does X::Comp { }

class X::TypeCheck::Attribute::Default is X::TypeCheck does X::Comp {
    has Str $.name;
    method message(--> Str) {
        "Can never assign default value { self.gotn } to attribute '$!name', it expects: { self.expectedn }"
    }
}

class X::Dynamic::Postdeclaration is Exception does X::Comp {
    has Str $.symbol;
    method message(--> Str) { "Illegal post-declaration of dynamic variable '$!symbol', which this scope has used" }
}

class X::Comp::Trait::Scope is Exception does X::Comp {
    has Str $.type;
    has Str $.subtype;
    has Str $.declaring;
    has Str $.scope;
    has Str @.supported;
    method message(--> Str) {
        "Can't apply trait '$!type $!subtype' on a $!scope scoped $!declaring. Only @!supported[] scoped "
            ~ "{$!declaring}s are supported."
    }
}

class X::ParametricConstant is Exception does X::Comp {
    method message(--> Str) { 'Parameterization of constants is forbidden' }
}

class X::Syntax::Augment::Adverb is Exception does X::Syntax {
    method message(--> Str) { 'Cannot put adverbs on a typename when augmenting' }
}
