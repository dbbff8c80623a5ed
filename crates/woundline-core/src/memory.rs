//! Pool allocations that fail with an error rather than abort the game.

use std::ops::{Deref, DerefMut, Range};

use bytemuck::Zeroable;

use crate::{Error, ErrorKind, Result};

/// An empty vector with room for `count` values.
pub fn reserved<T>(count: u32) -> Result<Vec<T>> {
    let mut vector = Vec::new();
    vector.try_reserve_exact(count as usize).map_err(|_| exhausted::<T>(count))?;
    Ok(vector)
}

/// `count` zeroed values. They take up memory only once they are written.
pub fn zeroed<T: Zeroable>(count: u32) -> Result<Vec<T>> {
    bytemuck::allocation::try_zeroed_vec(count as usize).map_err(|()| exhausted::<T>(count))
}

/// Values that start on a cache line, so that no vector of them straddles two.
pub struct Aligned<T> {
    /// Asking the allocator for the alignment would have it write every page.
    padded: Vec<T>,
    used: Range<usize>,
}

impl<T: Zeroable> Aligned<T> {
    /// As [`zeroed`].
    pub fn zeroed(count: u32) -> Result<Self> {
        const LINE: usize = 64;
        let padded: Vec<T> = zeroed(count + (LINE / size_of::<T>()) as u32)?;
        let start = padded.as_ptr().addr().wrapping_neg() % LINE / size_of::<T>();
        Ok(Self { padded, used: start..start + count as usize })
    }
}

impl<T> Deref for Aligned<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.padded[self.used.clone()]
    }
}

impl<T> DerefMut for Aligned<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.padded[self.used.clone()]
    }
}

fn exhausted<T>(count: u32) -> Error {
    let mebibytes = (u64::from(count) * size_of::<T>() as u64) >> 20;
    let message =
        format!("out of memory for {mebibytes} MiB; use a smaller map or lower capacities");
    Error::new(ErrorKind::Limit, message)
}
