unit module Geometry::Plane;

our $unit = 'cm';
our $calls is export = 0;
constant right-angle is export = 90;
enum Corner is export(:names) <Acute Obtuse>;
class Point is export { has $.x }
sub area($side) is export { ++$calls; $side² }
sub perimeter($side) is export(:more) { 4 * $side }
sub origin is export(:MANDATORY) { Point.new(x => 0) }
our sub qualified { 'by name' }
multi infix:<⊕>(Int $a, Int $b) is export is tighter(&infix:<*>) { $a + $b }
multi describe(Int) is export { "number" }
