//! The `laslab` program.

// It also serves clingo, which spends much of its time allocating.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    laslab::cli::main()
}
