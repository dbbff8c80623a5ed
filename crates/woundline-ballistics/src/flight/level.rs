//! Which vector instructions this machine has.

use fearless_simd::Level;

/// A set of vector instructions. Every level gives the same results, to the bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SimdLevel {
    /// No vector path: every shard takes the exact sweep.
    Scalar,
    /// x86, 128 bits.
    Sse2,
    /// x86, 128 bits, with faster selects.
    Sse42,
    /// x86, 256 bits.
    Avx2,
    /// x86, 512 bits.
    Avx512,
    /// 64-bit Arm.
    Neon,
    /// WebAssembly built with `simd128`.
    Simd128,
}

impl SimdLevel {
    /// The levels that this machine can run, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [Self::Scalar, Self::Sse2, Self::Sse42, Self::Avx2, Self::Avx512, Self::Neon, Self::Simd128]
            .into_iter()
            .filter(|level| level.is_available())
    }

    /// The level as a lower-case word.
    pub fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            Self::Sse2 => "sse2",
            Self::Sse42 => "sse4.2",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
            Self::Simd128 => "simd128",
        }
    }

    pub(super) fn best() -> Self {
        Self::available().last().unwrap_or(Self::Scalar)
    }

    pub(super) fn is_available(self) -> bool {
        self == Self::Scalar || self.token().is_some()
    }

    /// The token that lets the kernel use these instructions, if the CPU has them.
    pub(super) fn token(self) -> Option<Level> {
        match (self, Level::new()) {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            (Self::Sse2, found) => found.as_sse2().map(Level::Sse2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            (Self::Sse42, found) => found.as_sse4_2().map(Level::Sse4_2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            (Self::Avx2, found) => found.as_avx2().map(Level::Avx2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            (Self::Avx512, found) => found.as_avx512().map(Level::Avx512),
            #[cfg(target_arch = "aarch64")]
            (Self::Neon, found) => found.as_neon().map(Level::Neon),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            (Self::Simd128, found) => found.as_wasm_simd128().map(Level::WasmSimd128),
            _ => None,
        }
    }
}
