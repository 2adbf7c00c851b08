//! Which instruction set to run on.

use core::fmt;

use super::Isa;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
use super::neon::Neon;
#[cfg(target_arch = "x86_64")]
use super::x86::{Avx2, Avx512, Ssse3};

/// An implementation of the ciphers that this CPU can run.
///
/// All kernels give the same bytes. Each is constant-time. The default is the best one.
///
/// ```
/// use twinefish_ciphers::Kernel;
///
/// assert_eq!(Kernel::named("Portable"), Some(Kernel::PORTABLE));
/// assert_eq!(Kernel::named(Kernel::default().name()), Some(Kernel::default()));
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Kernel(pub(super) Backend);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Backend {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Ssse3(Ssse3),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2<false>),
    #[cfg(target_arch = "x86_64")]
    Avx2Gfni(Avx2<true>),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512<false>),
    #[cfg(target_arch = "x86_64")]
    Avx512VbmiGfni(Avx512<true>),
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    Neon(Neon),
}

/// Each kernel's name, with any extensions after a `+`, and its CPU check. Later is better.
type Variant = (&'static str, fn() -> Option<Backend>);
const VARIANTS: &[Variant] = &[
    ("portable", || Some(Backend::Portable)),
    #[cfg(target_arch = "x86_64")]
    ("ssse3", || Ssse3::detect().map(Backend::Ssse3)),
    #[cfg(target_arch = "x86_64")]
    ("avx2", || Avx2::detect().map(Backend::Avx2)),
    #[cfg(target_arch = "x86_64")]
    ("avx2+gfni", || Avx2::detect().map(Backend::Avx2Gfni)),
    #[cfg(target_arch = "x86_64")]
    ("avx512", || Avx512::detect().map(Backend::Avx512)),
    #[cfg(target_arch = "x86_64")]
    ("avx512+vbmi+gfni", || Avx512::detect().map(Backend::Avx512VbmiGfni)),
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    ("neon", || Neon::detect().map(Backend::Neon)),
];

/// Work that has one form for plain integers and one for any vector instruction set.
pub trait PerIsa {
    type Output;
    fn portable(self) -> Self::Output;
    fn vector<I: Isa>(self, isa: I) -> Self::Output;
}

impl Kernel {
    /// Plain integer code, for any CPU.
    pub const PORTABLE: Self = Self(Backend::Portable);

    /// The kernel `portable`, `ssse3`, `avx2`, `avx512` or `neon`, if this CPU has it.
    ///
    /// That is its best form. With `-base` after the name it is the form that uses no extension
    /// (`avx2-base` leaves GFNI alone), and `avx2+gfni` and `avx512+vbmi+gfni` demand theirs.
    pub fn named(name: &str) -> Option<Self> {
        let is = |known: &str| known.eq_ignore_ascii_case(name);
        if let Some((name, suffix)) = name.split_once('-') {
            let is_base = |kernel: &Self| kernel.variant_name().eq_ignore_ascii_case(name);
            let base = Self::variants().filter(|kernel| kernel.name() == kernel.variant_name());
            return base.filter(is_base).find(|_| suffix.eq_ignore_ascii_case("base"));
        }
        Self::variants().filter(|kernel| is(kernel.name()) || is(kernel.variant_name())).last()
    }

    /// The name that [`named`](Self::named) takes.
    pub fn name(self) -> &'static str {
        let variant = self.variant_name();
        variant.split_once('+').map_or(variant, |(name, _)| name)
    }

    /// The best form of each kernel that this CPU has, from worst to best.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::variants().filter(|&kernel| Self::named(kernel.name()) == Some(kernel))
    }

    /// Every form that this CPU can run, from worst to best, with those meant for CPUs that lack
    /// an extension. `Debug` tells them apart: `avx2`, `avx2+gfni`.
    pub fn variants() -> impl Iterator<Item = Self> {
        VARIANTS.iter().filter_map(|(_, detect)| detect().map(Self))
    }

    /// [`variants`](Self::variants), after saying which ones this CPU leaves untested.
    #[cfg(test)]
    pub(crate) fn variants_under_test() -> impl Iterator<Item = Self> {
        use std::io::Write;
        static NOTICE: std::sync::Once = std::sync::Once::new();
        NOTICE.call_once(|| {
            for (name, _) in VARIANTS.iter().filter(|(_, detect)| detect().is_none()) {
                // Written past the test harness, which hides `eprintln!`.
                writeln!(std::io::stderr(), "SKIPPED: this CPU lacks the {name} kernel").unwrap();
            }
        });
        Self::variants()
    }

    fn variant_name(self) -> &'static str {
        let variant = VARIANTS.iter().find(|(_, detect)| detect() == Some(self.0));
        variant.map_or("portable", |(name, _)| name)
    }

    #[inline(always)]
    pub(crate) fn dispatch<W: PerIsa>(self, work: W) -> W::Output {
        match self.0 {
            Backend::Portable => work.portable(),
            #[cfg(target_arch = "x86_64")]
            Backend::Ssse3(isa) => work.vector(isa),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(isa) => work.vector(isa),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2Gfni(isa) => work.vector(isa),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(isa) => work.vector(isa),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512VbmiGfni(isa) => work.vector(isa),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Backend::Neon(isa) => work.vector(isa),
        }
    }
}

impl Default for Kernel {
    fn default() -> Self {
        Self::variants().last().unwrap_or(Self::PORTABLE)
    }
}

impl fmt::Debug for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.variant_name())
    }
}
