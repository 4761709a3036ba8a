# The objects that documentation is made of.

class Pod::Block {
    has %.config;
    has @.contents;

    method !outline(Int $depth --> Str) {
        my %fields = self.^attributes.map({ .name.substr(2) => .get_value(self) })
            .grep({ .key ne 'contents' && .value });
        my $indent = '  ' x $depth;
        $indent ~ self.^name ~ (%fields ?? %fields.raku !! '') ~ "\n"
            ~ @!contents.map({ $_ ~~ Pod::Block ?? $_!outline($depth + 1) !! "$indent  $_\n" }).join
    }
    multi method gist(Pod::Block:D: --> Str) { self!outline(0) }
}

class Pod::Block::Para is Pod::Block { }
class Pod::Block::Comment is Pod::Block { }
class Pod::Block::Code is Pod::Block { has @.allowed }
class Pod::Block::Named is Pod::Block { has Str $.name }
class Pod::Heading is Pod::Block { has Int $.level }
class Pod::Item is Pod::Block { has Int $.level }
class Pod::Defn is Pod::Block { has Str $.term }

class Pod::Block::Table is Pod::Block {
    has Str $.caption;
    has @.headers;
}

class Pod::FormattingCode is Pod::Block {
    has Str $.type;
    has @.meta;
}

class Pod::Config {
    has Str $.type;
    has %.config;
}

class Pod::Block::Declarator is Pod::Block {
    has Mu $.WHEREFORE;
    has Any $.leading is default(Nil);
    has Any $.trailing is default(Nil);
    method contents(--> Str) { ($!leading, $!trailing).grep(*.defined).join("\n") }
    multi method Str(Pod::Block::Declarator:D: --> Str) { self.contents }
    multi method gist(Pod::Block::Declarator:D: --> Str) { self.contents }
}
