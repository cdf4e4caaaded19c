//! The `exclusive-time` command.

fn main() -> std::process::ExitCode {
    exclusive_time::cli::main()
}
