# The core subsets.

subset UInt of Int where { !.defined || $_ >= 0 };
