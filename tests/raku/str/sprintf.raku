# sprintf and fmt.
say sprintf('[%5s] [%-5s] [%.2s] [%5s] [%c] [%%]', 'a', 'b', 'xyz', 'é€', 955);
say sprintf('[%d] [%5d] [%-5d] [%05d] [%+d] [% d] [%.3d] [%d] [%d]', 42, 42, 42, -42, 42, 42, 7, 2.9, 2 ** 70);
say sprintf('[%x] [%X] [%#x] [%b] [%#b] [%08b] [%o] [%#o] [%x]', 255, 255, 255, 5, 5, 5, 8, 8, -255);
say sprintf('[%f] [%.2f] [%.0f] [%.0f] [%8.3f] [%-8.1f] [%08.2f] [%+.1f]', 1.5, 0.125, 0.5, 2.5, pi, 1, -1.5, 2);
say sprintf('[%.2f] [%.2f] [%.2f] [%.1f] [%f] [%.20f]', 2.675e0, 9.999, -0.001, 0.04, 1e23, 0.1);
say sprintf('[%e] [%.2e] [%E] [%.0e] [%e]', 1234.5, 0.0009876, 1e100, 15, 0);
say sprintf('[%g] [%g] [%g] [%g] [%.3g] [%G]', 100000, 1234567, 0.0001, 1e-5, 3.14159, 1e-10);
say sprintf('[%f] [%f] [%5f]', Inf, -Inf, NaN);
say sprintf('[%*d] [%-*d] [%.*f]', 4, 1, 4, 1, 1, 2.25);
say sprintf('%2$s %1$s', 'a', 'b');
say 255.fmt('%04x'), ' ', 'a'.fmt('%3s'), ' ', 1.5.fmt, ' ', '%s-%s'.sprintf(1, 2), ' ', sprintf('%s %s', (1, 2));
printf "%d\n", '12';
say (try sprintf('%d %d', 1)) // $!.message;
say (try sprintf('%d', 1, 2)) // $!.message;
say (try sprintf('%z', 1)) // $!.message;
say sprintf('[%3%] [%+x]', 5);
say sprintf('%#06x|%08x|%+o|% u|%08.2s|%-08.2f', 255, -256, 8, 3, 'abc', 2.71), quietly { sprintf '%d', Int };
