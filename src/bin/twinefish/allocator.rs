//! An allocator that wipes small blocks as they are freed.
//!
//! Our own secrets wipe themselves. The big numbers inside another crate's RSA key do not.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};

/// Enough for any key. Wiping a large buffer would touch pages that were never used.
const MAX_WIPED_LEN: usize = 16 * 1024;

struct Wiping;

#[global_allocator]
static ALLOCATOR: Wiping = Wiping;

// SAFETY: every block comes from `System`, and goes back to it with the same layout.
unsafe impl GlobalAlloc for Wiping {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises about `layout` are those that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as in `alloc`.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if layout.size() <= MAX_WIPED_LEN {
            // SAFETY: the block is still allocated, has this size, and is no longer in use.
            let zeros = unsafe {
                block.write_bytes(0, layout.size());
                std::slice::from_raw_parts(block, layout.size())
            };
            zeroize::optimization_barrier(zeros);
        }
        // SAFETY: the caller got `block` from this allocator with this layout.
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: the caller promises that `block` has `layout`, and that `new_size` is valid with
        // its alignment. The copy is within both blocks, which are distinct.
        unsafe {
            if layout.size() > MAX_WIPED_LEN {
                return System.realloc(block, layout, new_size);
            }
            let moved = self.alloc(Layout::from_size_align_unchecked(new_size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, layout.size().min(new_size));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}
