//! Overlap against cost, on logarithmic axes: a panel for each scene in which something crashes.

use std::io::{self, Write};
use std::path::Path;

pub struct Point {
    pub label: String,
    /// As a ratio to the baseline.
    pub cost: f64,
    /// In metres.
    pub overlap: f32,
}

const PANEL: [f64; 2] = [380.0, 290.0];
const LEFT: f64 = 62.0;
const TOP: f64 = 34.0;
const AREA: [f64; 2] = [295.0, 205.0];
const COSTS: [f64; 5] = [1.0, 2.0, 4.0, 8.0, 16.0];
const CENTIMETRES: [f64; 4] = [0.1, 1.0, 10.0, 100.0];

/// Where `value` falls between `least` and `most`, from 0 to 1.
fn share(value: f64, least: f64, most: f64) -> f64 {
    (value.clamp(least, most) / least).ln() / (most / least).ln()
}

fn x(cost: f64) -> f64 {
    LEFT + AREA[0] * share(cost, 0.7, 24.0)
}

fn y(centimetres: f64) -> f64 {
    TOP + AREA[1] * (1.0 - share(centimetres, 0.05, 200.0))
}

pub fn write(file: &Path, scenes: &[(&str, Vec<Point>)]) -> io::Result<()> {
    let panels: Vec<_> =
        scenes.iter().filter(|(_, points)| points.iter().any(|point| point.overlap > 0.02)).collect();
    let (width, height) = (PANEL[0] * 2.0, PANEL[1] * panels.len().div_ceil(2) as f64);
    let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut svg = tempfile::NamedTempFile::new_in(folder)?;
    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" font-family="sans-serif" font-size="11">"#
    )?;
    writeln!(svg, r#"<rect width="{width}" height="{height}" fill="white"/>"#)?;
    for (i, (name, points)) in panels.into_iter().enumerate() {
        writeln!(
            svg,
            r#"<g transform="translate({} {})">"#,
            PANEL[0] * (i % 2) as f64,
            PANEL[1] * (i / 2) as f64
        )?;
        axes(&mut svg, name)?;
        marks(&mut svg, points)?;
        writeln!(svg, "</g>")?;
    }
    writeln!(svg, "</svg>")?;
    svg.persist(file)?;
    Ok(())
}

fn axes(svg: &mut impl Write, name: &str) -> io::Result<()> {
    let (bottom, name) = (TOP + AREA[1], name.replace('&', "&amp;").replace('<', "&lt;"));
    writeln!(svg, r#"<text x="{LEFT}" y="22" font-size="13" font-weight="bold">{name}</text>"#)?;
    for (cost, x) in COSTS.map(|cost| (cost, x(cost))) {
        writeln!(
            svg,
            r##"<path d="M{x:.1} {TOP}V{bottom}" stroke="#ddd"/><text x="{x:.1}" y="{}" text-anchor="middle">{cost}×</text>"##,
            bottom + 15.0
        )?;
    }
    for (depth, y) in CENTIMETRES.map(|depth| (depth, y(depth))) {
        writeln!(
            svg,
            r##"<path d="M{LEFT} {y:.1}h{}" stroke="#ddd"/><text x="{}" y="{:.1}" text-anchor="end">{depth}</text>"##,
            AREA[0],
            LEFT - 6.0,
            y + 4.0
        )?;
    }
    writeln!(
        svg,
        r#"<text x="{}" y="{}" text-anchor="middle">mean tick, against Rapier's step</text>"#,
        LEFT + AREA[0] / 2.0,
        bottom + 33.0
    )?;
    writeln!(
        svg,
        r#"<text transform="translate(22 {}) rotate(-90)" text-anchor="middle">worst overlap, cm</text>"#,
        TOP + AREA[1] / 2.0
    )
}

fn marks(svg: &mut impl Write, points: &[Point]) -> io::Result<()> {
    let mut labels: Vec<[f64; 2]> = Vec::new();
    for point in points {
        let at = [x(point.cost), y(f64::from(point.overlap) * 100.0)];
        let mut label = [at[0] + 7.0, at[1] - 4.0];
        while labels
            .iter()
            .any(|other| (other[0] - label[0]).abs() < 48.0 && (other[1] - label[1]).abs() < 11.0)
        {
            label[1] += 6.0;
        }
        labels.push(label);
        let colour = if point.label == "local" { "#c2410c" } else { "#334155" };
        writeln!(svg, r#"<circle cx="{:.1}" cy="{:.1}" r="4" fill="{colour}"/>"#, at[0], at[1])?;
        writeln!(
            svg,
            r#"<text x="{:.1}" y="{:.1}" fill="{colour}">{}</text>"#,
            label[0], label[1], point.label
        )?;
    }
    Ok(())
}
