//! The system's allocator, asking Linux for huge pages under large tables.
//!
//! A large matching reads its tables at random, and with small pages nearly every read also misses the
//! processor's cache of addresses.

use std::alloc::{GlobalAlloc, Layout, System};

/// The size of a huge page.
const PAGE: usize = 2 << 20;

struct HugePages;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

/// Has glibc map each large block by itself, so that a freed table goes back to the system at once. Left
/// alone, it puts ever larger blocks on its heap, where they leave holes.
pub fn map_large_blocks() {
    #[cfg(target_env = "gnu")]
    for (parameter, pages) in [(libc::M_MMAP_THRESHOLD, 1), (libc::M_TRIM_THRESHOLD, 2)] {
        // SAFETY: these parameters only tune the allocator, and take any size in this range.
        unsafe { libc::mallopt(parameter, pages * PAGE as libc::c_int) };
    }
}

/// Asks for huge pages within a block. Where there are none to be had, nothing changes.
#[inline]
fn advised(block: *mut u8, size: usize) -> *mut u8 {
    if size >= PAGE && !block.is_null() {
        // The advice covers the whole of the block's mapping, since one that is split cannot grow in place.
        const SMALL_PAGE: usize = 4096;
        let before = block.addr() % SMALL_PAGE;
        // SAFETY: the range is the pages that hold the block, and this advice never changes their contents.
        unsafe { libc::madvise(block.wrapping_sub(before).cast(), before + size, libc::MADV_HUGEPAGE) };
    }
    block
}

// SAFETY: every call is passed to `System` as it came, and its result is returned as it is.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the contract of `alloc`.
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the contract of `alloc_zeroed`.
        advised(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller keeps the contract of `realloc`.
        advised(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the contract of `dealloc`.
        unsafe { System.dealloc(block, layout) }
    }
}
