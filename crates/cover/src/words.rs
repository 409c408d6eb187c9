//! Choosing at run time among the sizes that a bit set was compiled for.

/// Evaluates `$call` with the constant `$words` set to the first of the sizes that holds `$bits`. The last must hold them.
macro_rules! by_words {
    ($bits:expr, $words:ident in [$last:expr] => $call:expr) => {{
        const $words: usize = $last;
        $call
    }};
    ($bits:expr, $words:ident in [$size:expr, $($larger:expr),+] => $call:expr) => {
        if $bits <= 64 * $size {
            by_words!($bits, $words in [$size] => $call)
        } else {
            by_words!($bits, $words in [$($larger),+] => $call)
        }
    };
}
pub(super) use by_words;
