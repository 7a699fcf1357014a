//! Prints a crate's public items, one on a line, from the JSON that rustdoc wrote for it.

use std::error::Error;

/// The compiler's own traits, which come and go, and the methods that follow from an `impl` that is listed.
const NOISE: &str =
    "Freeze Unpin UnwindSafe Structural ::fmt( ::clone( ::eq( ::default( ::hash< cmp( serialize< ::from(";

fn main() -> Result<(), Box<dyn Error>> {
    let json = std::env::args().nth(1).ok_or("usage: list-api RUSTDOC.json")?;
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
    let lines = api.items().map(ToString::to_string);
    lines
        .filter(|line| !NOISE.split(' ').any(|noise| line.contains(noise)))
        .for_each(|line| println!("{line}"));
    Ok(())
}
