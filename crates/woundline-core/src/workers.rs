//! The threads that a game has given to a world.

#[cfg(feature = "threads")]
use std::sync::Arc;

#[cfg(feature = "threads")]
use rayon::prelude::*;

use crate::{Error, ErrorKind, Result, check};

/// A pool of threads, which its clones share. The default has none, and works on the caller's.
#[derive(Clone, Debug, Default)]
pub struct Workers {
    #[cfg(feature = "threads")]
    pool: Option<Arc<rayon::ThreadPool>>,
}

impl Workers {
    /// With a `count` of 1, no thread is started.
    pub fn new(count: u32) -> Result<Self> {
        match check::within("the number of threads", count, 1..=256)? {
            1 => Ok(Self::default()),
            _ => Self::start(count).map_err(|why| Error::new(ErrorKind::Unavailable, why)),
        }
    }
}

#[cfg(feature = "threads")]
impl Workers {
    fn start(count: u32) -> Result<Self, String> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count as usize).build();
        let pool = pool.map_err(|error| format!("cannot start {count} threads: {error}"))?;
        Ok(Self { pool: Some(pool.into()) })
    }

    /// Whether it has threads.
    #[inline]
    pub fn is_parallel(&self) -> bool {
        self.pool.is_some()
    }

    /// Runs both, perhaps at once.
    pub fn join<T: Send>(
        &self,
        a: impl FnOnce() -> T + Send,
        b: impl FnOnce() -> T + Send,
    ) -> (T, T) {
        match &self.pool {
            Some(pool) => pool.join(a, b),
            None => (a(), b()),
        }
    }

    /// Calls `work` with each of `jobs`, in any order.
    pub fn for_each<T: Send>(&self, jobs: impl Iterator<Item = T>, work: impl Fn(T) + Send + Sync) {
        match &self.pool {
            Some(pool) => {
                let jobs = Vec::from_iter(jobs);
                pool.install(|| jobs.into_par_iter().for_each(work));
            }
            None => jobs.for_each(work),
        }
    }
}

#[cfg(not(feature = "threads"))]
impl Workers {
    fn start(_: u32) -> Result<Self, String> {
        Err("more than one thread needs the `threads` feature".into())
    }

    /// Whether it has threads.
    #[inline]
    pub fn is_parallel(&self) -> bool {
        false
    }

    /// Runs both.
    pub fn join<T>(&self, a: impl FnOnce() -> T, b: impl FnOnce() -> T) -> (T, T) {
        (a(), b())
    }

    /// Calls `work` with each of `jobs`.
    pub fn for_each<T>(&self, jobs: impl Iterator<Item = T>, work: impl Fn(T)) {
        jobs.for_each(work);
    }
}
