//! Choosing an instruction set at run time.

use super::{Isa, Task, portable::Portable};
use crate::values::{Error, ErrorKind};
use std::{fmt, str::FromStr};

/// An instruction set that the solver can run on.
///
/// ```
/// # use lanedoku_core as lanedoku;
/// use lanedoku::Backend;
/// assert!(Backend::Portable.is_available());
/// assert_eq!(Backend::available().next(), Some(Backend::best()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Backend {
    /// 32 lanes; needs AVX-512 F, BW and VL (Skylake-X, Zen 4 and later).
    Avx512,
    /// 16 lanes; needs AVX2 and BMI2.
    Avx2,
    /// 8 lanes, on 64-bit Arm.
    Neon,
    /// 8 lanes, on any CPU.
    Portable,
}

fn lacking(name: &str) -> Error {
    let names = Vec::from_iter(Backend::available().map(Backend::name)).join(", ");
    Error::new(ErrorKind::Unsupported, format!("there is no {name} back end on this CPU; it has {names}"))
}

impl Backend {
    pub const ALL: [Backend; 4] = [Self::Avx512, Self::Avx2, Self::Neon, Self::Portable];

    /// The back ends that this CPU has, fastest first.
    pub fn available() -> impl Iterator<Item = Backend> {
        Self::ALL.into_iter().filter(|backend| backend.is_available())
    }

    /// The fastest back end that this CPU has.
    pub fn best() -> Self {
        Engine::best().backend()
    }

    /// Whether this CPU has it.
    pub fn is_available(self) -> bool {
        Engine::detect(self).is_some()
    }

    /// Its name on the command line and in reports.
    pub fn name(self) -> &'static str {
        ["avx512", "avx2", "neon", "portable"][self as usize]
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Backend {
    type Err = Error;

    /// Reads a back end's name, or `auto` for the best one.
    fn from_str(name: &str) -> Result<Self, Error> {
        let named = Self::ALL.into_iter().find(|backend| backend.name() == name);
        named.or_else(|| (name == "auto").then(Self::best)).ok_or_else(|| lacking(name))
    }
}

/// A back end together with the proof that this CPU has it.
#[derive(Clone, Copy, Debug)]
pub enum Engine {
    #[cfg(target_arch = "x86_64")]
    Avx512(super::avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(super::avx2::Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(super::neon::Neon),
    Portable(Portable),
}

impl Engine {
    pub fn new(backend: Backend) -> Result<Self, Error> {
        Self::detect(backend).ok_or_else(|| lacking(backend.name()))
    }

    pub fn best() -> Self {
        Backend::ALL.into_iter().find_map(Self::detect).unwrap_or(Self::Portable(Portable))
    }

    fn detect(backend: Backend) -> Option<Self> {
        match backend {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 => super::avx512::Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => super::avx2::Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "aarch64")]
            Backend::Neon => super::neon::Neon::detect().map(Self::Neon),
            Backend::Portable => Some(Self::Portable(Portable)),
            _ => None,
        }
    }

    pub fn backend(self) -> Backend {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => Backend::Avx512,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => Backend::Avx2,
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => Backend::Neon,
            Self::Portable(_) => Backend::Portable,
        }
    }

    /// The back end for so many short searches. A few leave most of 32 lanes idle, and finish sooner in 16.
    pub fn for_searches(self, count: usize) -> Self {
        match (self, count) {
            #[cfg(target_arch = "x86_64")]
            (Self::Avx512(isa), ..=32) => Self::Avx2(isa.avx2()),
            _ => self,
        }
    }

    pub fn enter<T: Task>(self, task: T) -> T::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(isa) => isa.enter(task),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(isa) => isa.enter(task),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(isa) => isa.enter(task),
            Self::Portable(isa) => isa.enter(task),
        }
    }
}
