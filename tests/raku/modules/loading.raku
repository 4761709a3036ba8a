use lib $?FILE.IO.parent.add('lib'), $?FILE.IO.parent.add('dist');

{
    use Geometry::Plane;
    use Chosen <first second>, :DEFAULT;
    say area(3), ' ', $calls, ' ', right-angle, ' ', origin.x, ' ', Point.^name;
    say 2 * 3 ⊕ 4 > 0, ' ', describe(1), ' ', describe('a');
    say first, second;
    say $Geometry::Plane::unit, ' ', Geometry::Plane::qualified;
    say Geometry::Plane::EXPORT::more::.keys;
}
{
    use Geometry::Plane :more, :names;
    use Chosen :by-hand;
    say perimeter(2), ' ', Obtuse.value, ' ', origin.x, ' ', handmade;
    say MY::<&area>:exists;
}
{
    require Late::Comer <&wave>;
    say ::('Late::Comer').hello, ' ', wave;
}
module Inline { sub twice($n) is export { 2 * $n } }
import Inline;
say twice 4;
for 'use Geometry::Plane :nothing', 'use Nowhere', 'require Nowhere' {
    try .EVAL;
    say $!.^name.split("+")[0];
}
