//! Pool allocations that fail with an error rather than abort the game.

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

fn exhausted<T>(count: u32) -> Error {
    let mebibytes = (u64::from(count) * size_of::<T>() as u64) >> 20;
    let message =
        format!("out of memory for {mebibytes} MiB; use a smaller map or lower capacities");
    Error::new(ErrorKind::Limit, message)
}
