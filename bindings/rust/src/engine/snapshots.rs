use std::path::Path;
use std::{ptr, slice};

use crate::error::{c_path, call, Result};
use crate::{sys, Engine, Options};

/// # Snapshots
/// Going on from a snapshot, in any language, gives exactly what never stopping would have.
impl Engine {
    /// Replaces the file wholly and durably, or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = c_path(path)?;
        call!(triadic_save_to_path(self.raw(), path.as_ptr()))
    }

    /// Opens a snapshot. The options are `memory_limit`, `threads` and `outline`.
    pub fn load(path: impl AsRef<Path>, options: &Options) -> Result<Self> {
        let path = c_path(path)?;
        Self::made_by("load", options, |options, out| {
            call!(triadic_load_from_path(path.as_ptr(), options, out))
        })
    }

    /// A snapshot in memory.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let (mut first, mut size) = (ptr::null_mut(), 0);
        call!(triadic_save_to_memory(self.raw(), &mut first, &mut size))?;
        // SAFETY: the call has handed us `size` bytes, which are freed once they are copied.
        unsafe {
            let bytes = slice::from_raw_parts(first.cast::<u8>(), size as usize).to_vec();
            sys::triadic_bytes_free(first);
            Ok(bytes)
        }
    }

    /// As [`Engine::load`], from memory.
    pub fn from_bytes(bytes: &[u8], options: &Options) -> Result<Self> {
        let (first, size) = (bytes.as_ptr().cast(), bytes.len() as u64);
        Self::made_by("load", options, |options, out| {
            call!(triadic_load_from_memory(first, size, options, out))
        })
    }

    /// An independent copy.
    pub fn try_clone(&self) -> Result<Self> {
        Self::made_by("load", &Options::default(), |_, out| call!(triadic_clone(self.raw(), out)))
    }
}
