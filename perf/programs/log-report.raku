# Reading a web log with a regex: sessions, dates, percentiles and a text histogram.
# Size: number of lines.
my $n = +(@*ARGS[0] // 9000);

my $seed = 37;
sub below($limit) { $seed = $seed * 48271 % 2147483647; $seed % $limit }

my @paths = </ /login /search /cart /help /item/17 /item/204 /item/9>;
my $day = Date.new(2024, 2, 20);
my $log = join "\n", (^$n).map: {
    sprintf '%s %02d:%02d user%d %s %d %dms', $day + $_ * 14 div $n, below(24), below(60), below(150),
        @paths[below(+@paths)], (200, 200, 200, 404, 500)[below(5)], 5 + below(40) * below(40)
};

class Visit {
    has Date $.date;
    has Int ($.minute, $.status, $.duration);
    has Str ($.user, $.path);

    method section { $!path.split('/')[1] || 'home' }
}

my regex clock { $<hour>=\d\d ':' $<minute>=\d\d }
my @visits = $log.lines.map: {
    m/^ (\S+) \s <clock> \s (\w+) \s (\S+) \s (\d+) \s (\d+) ms $/ or die "bad line: $_";
    Visit.new(date => Date.new(~$0), minute => $<clock><hour> * 60 + $<clock><minute>,
        user => ~$1, path => ~$2, status => +$3, duration => +$4)
};

sub percentile(@sorted, $share) { @sorted[(@sorted.end * $share).round] }

for @visits.classify(*.section).sort -> (:key($section), :value(@of)) {
    my @times = @of».duration.sort;
    say sprintf '%-7s %5d  p50 %4d  p95 %4d  errors %4.1f%%', $section, +@of, percentile(@times, 0.5),
        percentile(@times, 0.95), 100 * @of.grep(*.status >= 500) / @of;
}

my @weekdays = 0 xx 7;
@weekdays[.date.day-of-week - 1]++ for @visits;
say <Mo Tu We Th Fr Sa Su>[$_], ' ', '#' x (20 * @weekdays[$_] / @weekdays.max) for ^7;

my $sessions = 0;
for @visits.categorize({ "{.user} {.date}" }).values -> @day {
    $sessions += 1 + @day».minute.sort.rotor(2 => -1).grep({ .[1] - .[0] > 30 });
}
say "sessions: $sessions";
say 'loyal: ', (@visits.grep(*.path eq '/cart')».user (&) @visits.grep(*.status == 404)».user).elems;
