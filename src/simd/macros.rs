//! The two shapes that nearly every [`Vector`](super::Vector) method takes.

/// Evaluates intrinsics that touch no memory, inside a method of an `Isa` or of its `Vector`.
macro_rules! intrinsic {
    ($call:expr) => {
        // SAFETY: the method's receiver exists only after the CPU check for these instructions.
        unsafe { $call }
    };
}

/// Defines methods that are one intrinsic on two vectors.
macro_rules! binary_methods {
    ($($method:ident = $intrinsic:ident),+ $(,)?) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(intrinsic!($intrinsic(self.0, other.0)))
        }
    )+};
}
