my Array %lists;
%lists<a>.push($_) for ^30;
say %lists<a>.elems;
class Zero does Real { method Bridge { 0e0 } }
say so Zero.new;
