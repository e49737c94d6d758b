//! Vectors of sixteen lanes, and colour arithmetic on them.
//!
//! The width is the same on every processor; narrower ones use several registers. Code that
//! touches a vector must be inlined into a `vectorized!` block, or it loses the wide instructions.

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x16, i32x16, mask32x16, u16x32, u32x16};

pub(super) const LANES: usize = 16;

pub(super) type Floats<S> = f32x16<S>;
pub(super) type Ints<S> = i32x16<S>;
pub(super) type Words<S> = u32x16<S>;
/// Two 16-bit numbers in each lane.
pub(super) type Pairs<S> = u16x32<S>;
pub(super) type Mask<S> = mask32x16<S>;

/// Compiles `body` with the instructions of `simd`.
macro_rules! vectorized {
    ($simd:expr, $body:expr) => {
        $simd.vectorize(
            #[inline(always)]
            || $body,
        )
    };
}

/// An array with `value` for each index listed. Unlike `array::map`, it is always inlined.
macro_rules! each {
    ($name:ident in [$($index:expr),+] => $value:expr) => {
        [$({ let $name = $index; $value }),+]
    };
}

/// A set of vector instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct SimdLevel {
    name: &'static str,
    pub(super) level: Level,
}

impl SimdLevel {
    /// All that there are here, widest first.
    pub fn available() -> Vec<Self> {
        let level = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            ("avx512", level.as_avx512().map(Level::Avx512)),
            ("avx2", level.as_avx2().map(Level::Avx2)),
            ("sse4.2", level.as_sse4_2().map(Level::Sse4_2)),
            ("sse2", level.as_sse2().map(Level::Sse2)),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [("native", Some(level))];
        levels.into_iter().filter_map(|(name, level)| Some(Self { name, level: level? })).collect()
    }

    /// Its usual name, such as `avx2`.
    pub fn name(self) -> &'static str {
        self.name
    }
}

impl Default for SimdLevel {
    fn default() -> Self {
        Self::available().first().copied().unwrap_or(Self { name: "none", level: Level::new() })
    }
}

#[inline(always)]
pub(super) fn floats<S: Simd>(ints: Ints<S>) -> Floats<S> {
    ints.to_float()
}

/// Rounds towards zero.
#[inline(always)]
pub(super) fn ints<S: Simd>(floats: Floats<S>) -> Ints<S> {
    floats.to_int()
}

/// Each lane kept from 0 to 1.
#[inline(always)]
pub(super) fn saturate<S: Simd>(x: Floats<S>) -> Floats<S> {
    x.max(0.0).min(1.0)
}

/// `1 / sqrt(x)` to within 0.1%, by one step of Newton's method from a guess made of the bits.
#[inline(always)]
pub(super) fn inverse_root<S: Simd>(x: Floats<S>) -> Floats<S> {
    let guess: Floats<S> = (Words::splat(x.simd, 0x5f37_5a86) - (x.to_bits() >> 1)).bitcast();
    guess * (x * guess * guess).mul_add(-0.500_45, 1.501_34)
}

#[inline(always)]
pub(super) fn dot<S: Simd>(a: [Floats<S>; 3], b: [Floats<S>; 3]) -> Floats<S> {
    a[0].mul_add(b[0], a[1].mul_add(b[1], a[2] * b[2]))
}

/// The sum of `a[i] * factors[i]`, and `offset`.
#[inline(always)]
pub(super) fn weigh<S: Simd>(a: [Floats<S>; 3], factors: [f32; 3], offset: f32) -> Floats<S> {
    a[0].mul_add(factors[0], a[1].mul_add(factors[1], a[2].mul_add(factors[2], offset)))
}

/// Red, green, blue and the top byte of `0xTTRRGGBB`.
#[inline(always)]
pub(super) fn unpack<S: Simd>(color: Words<S>) -> [Floats<S>; 4] {
    each!(shift in [16, 8, 0, 24] => floats(((color >> shift) & 255).bitcast()))
}

/// The reverse of [`unpack`], rounding down.
#[inline(always)]
pub(super) fn pack<S: Simd>([r, g, b, top]: [Floats<S>; 4]) -> Words<S> {
    (ints(top) << 24 | ints(r) << 16 | ints(g) << 8 | ints(b)).bitcast()
}

/// The even and the odd bytes, each with room to be multiplied.
#[inline(always)]
pub(super) fn spread<S: Simd>(color: Words<S>) -> [Pairs<S>; 2] {
    let pairs: Pairs<S> = color.bitcast();
    [pairs & 255, pairs >> 8]
}

/// The reverse of [`spread`], for 256 times the bytes.
#[inline(always)]
pub(super) fn narrow<S: Simd>([even, odd]: [Pairs<S>; 2]) -> Words<S> {
    (even >> 8 | odd & 0xff00).bitcast()
}

/// A 16-bit number in both halves of its lane.
#[inline(always)]
pub(super) fn doubled<S: Simd>(number: Words<S>) -> Pairs<S> {
    (number & 0xffff | number << 16).bitcast()
}

/// One colour filtered by another, alpha included. White changes nothing.
#[inline(always)]
pub(super) fn modulate<S: Simd>(color: Words<S>, filter: Words<S>) -> Words<S> {
    let (color, filter) = (spread(color), spread(filter));
    narrow(each!(i in [0, 1] => color[i] * (filter[i] + 1)))
}

/// The colour `share` 256ths of the way from one to the other.
#[inline(always)]
pub(super) fn merge<S: Simd>(from: Words<S>, to: Words<S>, share: Pairs<S>) -> Words<S> {
    let (from, to) = (spread(from), spread(to));
    narrow(each!(i in [0, 1] => (to[i] - from[i]) * share + (from[i] << 8 | 128)))
}

/// `over` laid on `under`, by its alpha.
#[inline(always)]
pub(super) fn mix<S: Simd>(over: Words<S>, under: Words<S>) -> Words<S> {
    let alpha = doubled(over >> 24);
    merge(under, over, alpha + (alpha >> 7))
}

/// A colour times its own alpha.
#[inline(always)]
pub(super) fn premultiply<S: Simd>(color: Words<S>) -> Words<S> {
    let (alpha, color) = (doubled(color >> 24) + 1, spread(color));
    narrow([color[0] * alpha, color[1] * alpha])
}

#[inline(always)]
pub(super) fn add<S: Simd>(a: Words<S>, b: Words<S>) -> Words<S> {
    a.to_bytes().saturating_add(b.to_bytes()).bitcast()
}

/// Sixteen records of four words, as one vector for each field.
#[inline(always)]
pub(super) fn to_fields<S: Simd>(simd: S, records: &[[u32; 4]; LANES]) -> [Words<S>; 4] {
    let flat = records.as_flattened();
    let [a, b, c, d] = each!(i in [0, 16, 32, 48] => Words::from_slice(simd, &flat[i..i + LANES]));
    let ((even_low, odd_low), (even_high, odd_high)) = (a.deinterleave(b), c.deinterleave(d));
    let (first, third) = even_low.deinterleave(even_high);
    let (second, fourth) = odd_low.deinterleave(odd_high);
    [first, second, third, fourth]
}

/// The reverse of [`to_fields`].
#[inline(always)]
pub(super) fn to_records<S: Simd>([first, second, third, fourth]: [Words<S>; 4]) -> [[u32; 16]; 4] {
    let (even_low, even_high) = first.interleave(third);
    let (odd_low, odd_high) = second.interleave(fourth);
    let ((a, b), (c, d)) = (even_low.interleave(odd_low), even_high.interleave(odd_high));
    [*a, *b, *c, *d]
}

/// The places of the bits that are set, lowest first.
#[inline(always)]
pub(super) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
