//! The `impasse` command.

#[cfg(target_os = "linux")]
mod huge_pages;

fn main() -> std::process::ExitCode {
    #[cfg(target_os = "linux")]
    huge_pages::map_large_blocks();
    impasse::cli::main()
}
