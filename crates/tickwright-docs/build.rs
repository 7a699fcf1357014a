//! Joins the tutorial's Rust snippets into one doctest, since each builds on those before it.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

const TUTORIAL: &str = "../../docs/tutorial.md";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={TUTORIAL}");
    let page = fs::read_to_string(TUTORIAL)?;
    let program: String = page.split("```rust").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(!program.is_empty(), "the tutorial has no Rust snippets");
    fs::write(Path::new(&env::var("OUT_DIR")?).join("tutorial.md"), format!("```rust{program}```\n"))?;
    Ok(())
}
