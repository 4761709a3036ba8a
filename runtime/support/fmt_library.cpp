// Debian ships fmt only as a shared library, whose loading would slow start-up, and header-only mode would compile it
// again in every file. So its out-of-line part is compiled here, once.
#include <fmt/format-inl.h>

namespace fmt::detail {
template void vformat_to(buffer<char>&, string_view, basic_format_args<format_context>, locale_ref);
template thousands_sep_result<char> thousands_sep_impl(locale_ref);
template char decimal_point_impl(locale_ref);
template dragonbox::decimal_fp<float> dragonbox::to_decimal(float) noexcept;
template dragonbox::decimal_fp<double> dragonbox::to_decimal(double) noexcept;
}  // namespace fmt::detail
