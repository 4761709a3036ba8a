# The exceptions of `use`, `require`, `import` and pragmas.

class X::CompUnit::UnsatisfiedDependency is Exception does X::Comp {
    has Str $.specification;
    method message(--> Str) { "Could not find $!specification in the folders that 'use lib', -I and RAKULIB name" }
}

class X::Import::NoSuchTag is Exception does X::Comp {
    has Str $.source-package;
    has Str $.tag;
    method message(--> Str) { "Error while importing from '$!source-package': no such tag '$!tag'" }
}

class X::Import::Positional is Exception does X::Comp {
    has Str $.source-package;
    method message(--> Str) {
        "Error while importing from '$!source-package': no EXPORT sub, but you provided positional argument in the "
            ~ "'use' statement"
    }
}

class X::Import::Redeclaration is Exception does X::Comp {
    has Str @.symbols;
    has Str $.source-package-name;
    method message(--> Str) {
        "Cannot import symbol '@!symbols[]' from '$!source-package-name', because it already exists "
            ~ "in this lexical scope."
    }
}

class X::Import::MissingSymbols is Exception {
    has Str $.from;
    has Str @.missing;
    method message(--> Str) { "Trying to import from '$!from', but the following symbols are missing: @!missing[]" }
}

class X::Language::Unsupported is Exception does X::Comp {
    has Str $.version;
    method message(--> Str) { "No compiler available for Raku $!version" }
}

class X::LibEmpty is Exception does X::Comp {
    method message(--> Str) {
        q[Repository specification can not be an empty string.  Did you mean 'use lib "."' ?]
    }
}

class X::Package::UseLib is Exception does X::Comp {
    has Str $.what;
    method message(--> Str) { "Cannot 'use lib' inside $!what" }
}

class X::Pragma::CannotWhat is Exception does X::Comp {
    has Str $.what;
    has Str $.name;
    method message(--> Str) { "'$!what $!name' is not an option." }
}

class X::Pragma::MustOneOf is Exception does X::Comp {
    has Str $.name;
    method message(--> Str) { "'$!name' pragma expects one parameter out of :D, :U, :_." }
}

class X::Pragma::OnlyOne is Exception does X::Comp {
    has Str $.name;
    method message(--> Str) { "The '$!name' pragma only takes one parameter." }
}

class X::Pragma::UnknownArg is Exception does X::Comp {
    has Str $.name;
    has Any $.arg;
    method message(--> Str) { "Don't know how to handle { $!arg.raku } with '$!name'." }
}

class X::Eval::NoSuchLang is Exception {
    has Str $.lang;
    method message(--> Str) { "No compiler available for language '$!lang'" }
}
