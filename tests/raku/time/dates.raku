sub fault(&code) { code(); CATCH { default { return .message } }; 'lived' }

my $d = Date.new(2024, 2, 29);
say $d, ' ', $d.raku, ' ', $d.day-of-week, ' ', $d.day-of-year, ' ', $d.week, ' ', $d.daycount, ' ', $d.is-leap-year;
say $d + 366, ' ', $d - 60, ' ', $d - Date.new('1970-01-01'), ' ', $d.succ, ' ', $d.later(:1year), ' ', $d.earlier(:13months);
say $d.truncated-to('week'), ' ', $d.first-date-in-month, ' ', Date.new(2023, 2, *), ' ', $d.dd-mm-yyyy('/');
say Date.new(2021, 1, 3).week, Date.new(12020, 1, 1), Date.new(-1, 3, 1) - 1, Date.new(:2000year);
say $d < $d + 1, $d cmp $d.pred, $d == Date.new('2024-02-29'), $d === $d.clone, ($d + 1, $d).sort;
say Date.new(2000, 1, 2, formatter => { .day ~ '.' ~ .month }) + 1;
say fault({ Date.new(2023, 2, 29) });
say fault({ Date.new('2023-2-2') });
say fault({ $d.later(:1hour) });

my $t = DateTime.new('2016-12-31T23:59:59.5Z');
say $t, ' ', $t.posix, ' ', $t.later(:1second), ' ', $t.later(:2seconds), ' ', $t.later(:25hours), ' ', $t.raku;
say $t.in-timezone(-5400), ' ', $t.in-timezone(3600).Date, ' ', $t.truncated-to('hour'), ' ', $t.hh-mm-ss;
say DateTime.new('2017-01-01T01:00:00+01:00') - $t, ' ', $t + Duration.new(10), ' ', $t.Instant, ' ', DateTime.new(-1);
say DateTime.new(:2000year, :3hour, :timezone(7200)).utc, ' ', DateTime.new(0).julian-date, ' ', $t ~~ Date.new(2016, 12, 31);
say fault({ DateTime.new(2020, 1, 1, 23, 59, 60) });
class Meeting is Date { has $.room }
say Meeting.new(2020, 1, 1, :7room).later(:1day).room;

say v1.2.3, ' ', Version.new('1.02b').parts.raku, ' ', (v1.10, v1.9, v1.9.a).sort, ' ', v1.2 == v1.2.0;
say v1.2.3 ~~ v1.*, v2 ~~ v1.5+, v1.4 ~~ v1.5+, v1.2 ~~ v1.3, v1.2 before v1.10;
