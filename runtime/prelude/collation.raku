# What $*COLLATION holds. Each level is 1, -1 to reverse the order, or 0 to ignore the difference.

class Collation {
    has Int $.primary = 1;
    has Int $.secondary = 1;
    has Int $.tertiary = 1;
    has Int $.quaternary = 1;

    method set(:$primary = $!primary, :$secondary = $!secondary, :$tertiary = $!tertiary, :$quaternary = $!quaternary) {
        ($!primary, $!secondary, $!tertiary, $!quaternary) = ($primary, $secondary, $tertiary, $quaternary).map(*.sign);
        self
    }

    # Two bits for each level.
    method collation-level(--> Int) {
        ($!primary, $!secondary, $!tertiary, $!quaternary).kv.map(-> $index, $level { ($level % 3) +< (2 * $index) }).sum
    }

    method gist(--> Str) {
        "collation-level => $.collation-level, Country => International, Language => None, primary => $!primary, "
            ~ "secondary => $!secondary, tertiary => $!tertiary, quaternary => $!quaternary"
    }
}
