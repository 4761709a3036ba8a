# A format that sprintf cannot apply.

class X::Str::Sprintf::Directives::Count is Exception {
    has Int $.args-used;
    has Int $.args-have;
    has Str $.format;
    method message(--> Str) {
        my $used = $!args-used == 1 ?? '1 argument' !! "$!args-used arguments";
        my $have = $!args-have == 0 ?? 'no argument was'
                !! $!args-have == 1 ?? '1 argument was' !! "$!args-have arguments were";
        my $hint = $!args-used > $!args-have ?? " Are you using an interpolated '\$'?" !! '';
        "Your printf-style directives specify $used, but $have supplied to format '$!format'.$hint".naive-word-wrapper
    }
}

class X::Str::Sprintf::Directives::Unsupported is Exception {
    has Str $.directive;
    has Str $.sequence;
    method message(--> Str) { "Directive $!directive is not valid in sprintf format '$!sequence'" }
}

class X::Str::Sprintf::Directives::BadType is Exception {
    has Str $.type;
    has Str $.directive;
    has Mu $.value;
    has Str $.format;
    method message(--> Str) {
        my $value = $!value.gist;
        "Directive %$!directive not applicable for value of type $!type ($value) in format '$!format'".naive-word-wrapper
    }
}
