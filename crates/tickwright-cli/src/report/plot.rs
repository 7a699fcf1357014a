//! Two runs' numbers against the tick.

use std::fmt::Write;

const LEFT: f64 = 70.0;
const WIDTH: f64 = 900.0;
const TOP: f64 = 10.0;
const HEIGHT: f64 = 120.0;

pub(super) fn plot(title: &str, runs: [&[f64]; 2]) -> String {
    let finite = || runs.into_iter().flatten().copied().filter(|value| value.is_finite());
    let low = finite().fold(0.0, f64::min);
    let high = finite().fold(low + 0.01, f64::max);
    let last = (runs[0].len() - 1).max(1);
    let x = |tick: usize| LEFT + WIDTH * tick as f64 / last as f64;
    let y = |value: f64| TOP + HEIGHT * (high - value) / (high - low);
    let mut svg =
        format!("<h3>{title}</h3><svg class=plot viewBox='0 0 1000 155' role=img aria-label='{title}'>");
    for value in [low, (low + high) / 2.0, high] {
        let (y, right, label) = (y(value), LEFT + WIDTH, short(value));
        let _ = write!(svg, "<line x1='{LEFT}' x2='{right}' y1='{y:.1}' y2='{y:.1}'/>");
        let _ = write!(svg, "<text x='{}' y='{:.1}' text-anchor='end'>{label}</text>", LEFT - 8.0, y + 4.0);
    }
    for tick in (0..=last).step_by(last.div_ceil(6)) {
        let _ = write!(svg, "<text x='{:.1}' y='150' text-anchor='middle'>tick {tick}</text>", x(tick));
    }
    for (index, values) in runs.into_iter().enumerate() {
        // A long run is thinned to the highest value under each pixel, so that no spike is lost.
        let each = values.len().div_ceil(WIDTH as usize);
        let highest =
            values.chunks(each).map(|chunk| chunk.iter().copied().fold(f64::NAN, f64::max)).enumerate();
        let points = highest
            .filter(|(_, value)| value.is_finite())
            .map(|(at, value)| format!("{:.1},{:.1} ", x(at * each), y(value)));
        let _ = write!(svg, "<polyline class=run{index} points='{}'/>", points.collect::<String>());
    }
    svg + "</svg>\n"
}

fn short(value: f64) -> String {
    match value.abs() {
        1e9.. => format!("{value:.1e}"),
        1e6.. => format!("{:.2} M", value / 1e6),
        1e4.. => format!("{:.0} k", value / 1e3),
        1e2.. => format!("{value:.0}"),
        _ => ((value * 100.0).round() / 100.0).to_string(),
    }
}
