//! The zfloor program: the engine, with the five games.

fn main() -> std::process::ExitCode {
    zfloor::main(zfloor::games::registry())
}
