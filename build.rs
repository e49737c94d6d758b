//! `rooms/` and `sprites/` are built into the program, so a change to either rebuilds it.

fn main() {
    println!("cargo::rerun-if-changed=rooms");
    println!("cargo::rerun-if-changed=sprites");
}
