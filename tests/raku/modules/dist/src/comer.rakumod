class Late::Comer { method hello { 'at run time' } }
sub wave is export { 'wave' }
