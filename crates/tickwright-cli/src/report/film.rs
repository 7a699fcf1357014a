//! The ticks around the deepest overlap, under each policy, from the same place.

use std::fmt::Write;

use tickwright_scene::{Dimensions, Simulation, State, Vector};

use super::{Run, text};
use crate::failure::Failure;
use crate::summary;

const PICTURES: u64 = 6;
/// No more outlines are drawn in one picture.
const OUTLINES: usize = 600;
const X: Vector = [1.0, 0.0, 0.0];
const Y: Vector = [0.0, 1.0, 0.0];

struct Camera {
    middle: Vector,
    axes: [Vector; 2],
    reach: f32,
}

pub(super) fn strips(runs: &[Run; 2], ticks: u64) -> Result<String, Failure> {
    let overlaps = runs.iter().filter_map(|run| Some((run, run.worst.as_ref()?)));
    let (run, tick, pair, mut html) = match overlaps.max_by(|a, b| a.1.depth.total_cmp(&b.1.depth)) {
        Some((run, worst)) => {
            let (a, b, depth) =
                (text(&worst.a), text(&worst.b), summary::length(worst.depth, &run.subject.scene.settings));
            let lead = format!(
                "<p>Under {}, <b>{a}</b> and <b>{b}</b> overlap by {depth} after tick {}.",
                run.label(),
                worst.tick
            );
            (run, worst.tick, vec![worst.a.as_str(), worst.b.as_str()], lead)
        }
        None => {
            let busiest = runs[1].steps.iter().enumerate().rev().max_by(|a, b| a.1.total_cmp(b.1));
            let lead =
                "<p>Nothing overlaps after any tick. These are the ticks around the one with the most steps.";
            (&runs[1], busiest.map_or(0, |(tick, _)| tick as u64), Vec::new(), lead.to_owned())
        }
    };
    let camera = aim(run, tick, &pair)?;
    html += if camera.axes[1] == Y { " Seen from the side.</p>" } else { " Seen from above.</p>" };
    let first = tick.saturating_sub(2).min((ticks + 1).saturating_sub(PICTURES));
    for (index, run) in runs.iter().enumerate() {
        let _ = write!(html, "<h3 class=run{index}>{}</h3><div class='strip run{index}'>", run.label());
        let mut simulation = at(run, first)?;
        for now in first..(first + PICTURES).min(ticks + 1) {
            let (steps, overlap) = (run.steps[now as usize] as u64, run.overlap[now as usize]);
            let (class, steps) =
                (if now == tick { " class=worst" } else { "" }, summary::counted(steps, "step", "steps"));
            let picture = picture(&simulation.state(), &camera, &pair);
            let _ = write!(
                html,
                "<figure{class}>{picture}<figcaption>tick {now}: {steps}, {overlap:.1} cm</figcaption></figure>"
            );
            simulation.tick();
        }
        html += "</div>\n";
    }
    Ok(html)
}

fn at(run: &Run, tick: u64) -> Result<Simulation, Failure> {
    let mut simulation = run.subject.simulation()?;
    (0..tick).for_each(|_| simulation.tick());
    Ok(simulation)
}

/// Looks at the pair's moving bodies, or at all if there is no pair: from above if they meet on the level.
fn aim(run: &Run, tick: u64, pair: &[&str]) -> Result<Camera, Failure> {
    let padded =
        |numbers: &[f32]| -> Vector { std::array::from_fn(|axis| numbers.get(axis).copied().unwrap_or(0.0)) };
    let mut simulation = at(run, tick.saturating_sub(1))?;
    let velocity = |side: usize| {
        pair.get(side)
            .and_then(|name| simulation.state().body(name))
            .map_or([0.0; 3], |body| padded(&body.velocity))
    };
    let [x, y, z]: Vector = std::array::from_fn(|axis| velocity(0)[axis] - velocity(1)[axis]);
    let unit = run.subject.scene.settings.length_unit;
    let level =
        run.subject.scene.settings.dimensions == Dimensions::Three && x.hypot(z) > y.abs().max(0.5 * unit);
    let axes = [X, if level { [0.0, 0.0, -1.0] } else { Y }];
    if tick > 0 {
        simulation.tick();
    }
    let state = simulation.state();
    let all = state.silhouettes([0.0; 3], axes, 1e9);
    let bounds = |name: Option<&str>| {
        let own = all.iter().filter(|piece| !piece.fixed && name.is_none_or(|name| piece.name == name));
        let corners = own.flat_map(|piece| &piece.corners).map(|&corner| [corner, corner]);
        corners.reduce(|[low, high], [next, _]| {
            [[0, 1].map(|i| low[i].min(next[i])), [0, 1].map(|i| high[i].max(next[i]))]
        })
    };
    let size = |[low, high]: [[f32; 2]; 2]| (high[0] - low[0]).max(high[1] - low[1]);
    let smaller = pair
        .iter()
        .filter_map(|&name| Some((name, bounds(Some(name))?)))
        .min_by(|a, b| size(a.1).total_cmp(&size(b.1)));
    let (middle, reach) =
        match (smaller.and_then(|(name, around)| Some((state.body(name)?, around))), bounds(None)) {
            (Some((body, around)), _) => (padded(&body.position), 1.6 * size(around)),
            (None, Some(around @ [low, high])) => {
                ([(low[0] + high[0]) / 2.0, (low[1] + high[1]) / 2.0, 0.0], 0.7 * size(around))
            }
            (None, None) => ([0.0; 3], 5.0 * unit),
        };
    // With no pair to look at, the picture makes room for all that moves.
    let speeds = state
        .bodies()
        .into_iter()
        .map(|body| body.velocity.iter().map(|part| part * part).sum::<f32>().sqrt());
    let travel = speeds.filter(|_| pair.is_empty()).fold(0.0, f32::max) * PICTURES as f32
        / run.subject.scene.settings.hz as f32;
    Ok(Camera { middle, axes, reach: (reach + travel).max(0.3 * unit) })
}

fn picture(state: &State<'_>, camera: &Camera, pair: &[&str]) -> String {
    let mut pieces = state.silhouettes(camera.middle, camera.axes, camera.reach * 1.5);
    pieces.sort_by_key(|piece| (pair.contains(&piece.name) && !piece.fixed, !piece.fixed));
    let mut svg = String::from("<svg viewBox='-50 -50 100 100' role=img>");
    for piece in &pieces[pieces.len().saturating_sub(OUTLINES)..] {
        let scale = 50.0 / camera.reach;
        let points: String =
            piece.corners.iter().map(|[x, y]| format!("{:.1},{:.1} ", x * scale, -y * scale)).collect();
        let class = match (piece.fixed, pair.contains(&piece.name)) {
            (true, false) => "fixed",
            (false, true) => "pair",
            _ => "other",
        };
        let _ = write!(
            svg,
            "<polygon class={class} points='{points}'><title>{}</title></polygon>",
            text(piece.name)
        );
    }
    svg + "</svg>"
}
