// A Rust program, whose function hashes do not follow clang's rules.
fn main() {
    let odd = (0..7).filter(|n| n % 2 == 1).count();
    std::process::exit(if odd == 3 { 0 } else { 1 });
}
