//! The `impasse` command.

fn main() -> std::process::ExitCode {
    impasse::cli::main()
}
