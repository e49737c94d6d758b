//! Keeps count of which disks are in the air and which wait to be thrown again.

use crate::prelude::*;

/// The thing freed was not in use.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct NotInUse;

#[derive(Clone, Serialize)]
pub(super) struct Pool<T> {
    idle: Vec<T>,
    in_use: Vec<T>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { idle: Vec::new(), in_use: Vec::new() }
    }
}

impl<T: Copy + PartialEq> Pool<T> {
    /// An idle one, or else a new one from `make`.
    pub fn take(&mut self, make: impl FnOnce() -> T) -> T {
        let taken = self.idle.pop().unwrap_or_else(make);
        self.in_use.push(taken);
        taken
    }

    /// Gives one back. Doing so twice would hand it out twice, so that is an error.
    pub fn free(&mut self, freed: T) -> Result<(), NotInUse> {
        let index = self.in_use.iter().position(|&used| used == freed).ok_or(NotInUse)?;
        self.idle.push(self.in_use.remove(index));
        Ok(())
    }

    pub fn in_use(&self) -> &[T] {
        &self.in_use
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn freeing_what_is_not_in_use_is_an_error_and_changes_nothing() {
        let mut pool = Pool::default();
        assert_eq!(pool.free(1), Err(NotInUse));
        let first = pool.take(|| 1);
        assert_eq!([pool.free(first), pool.free(first)], [Ok(()), Err(NotInUse)]);
        assert_eq!([pool.take(|| 2), pool.take(|| 3)], [1, 3]);
    }
}
