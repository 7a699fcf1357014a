//! `tickwright tune`

use std::io::{self, Write};

use tickwright::tuning::{Candidate, Tuned, Tuner};

use crate::arguments::Tune;
use crate::doctor_context::DoctorContext;
use crate::failure::Failure;
use crate::output::Output;
use crate::terminal;

pub fn tune(arguments: &Tune) -> Result<(), Failure> {
    let path = &arguments.options.scene;
    let context = DoctorContext::open(&arguments.options, None)?;
    if arguments.write && !context.is_toml_file() {
        let cause = "--write needs a .toml file: `tickwright scenes SCENE` prints any scene as one";
        return Err(Failure::Refused(format!("{}: {cause}", path.display())));
    }
    let tuner =
        Tuner::default().seconds(context.seconds).min_hz(arguments.min_hz).max_overlap(arguments.max_overlap);
    let tuner = tuner.max_stretch(arguments.max_stretch).max_jitter(arguments.max_jitter).fix_bodies();
    let tuner = if arguments.keep_hz { tuner.keep_hz() } else { tuner };
    let tuned = context.run_trial("tuning", |trial| trial.tune(&tuner))?;
    if let Some(after) = tuned.after.filter(|after| arguments.write && *after != tuned.before) {
        let edited = tickwright_scene::with_tuned_settings(&context.scene_text()?, &after)
            .and_then(|text| tickwright_scene::with_fixes(&text, &tuned.fixes.iter().collect::<Vec<_>>()))
            .map_err(|error| Failure::building(path, error))?;
        Output::whole(path, &edited)?;
    }
    let mut out = io::stdout().lock();
    let printed = if arguments.options.json {
        terminal::json_line(&mut out, &tuned)
    } else {
        print(&mut out, &context, arguments, &tuned)
    };
    Failure::verdict(tuned.after.is_none(), printed)
}

fn print(out: &mut impl Write, context: &DoctorContext, arguments: &Tune, tuned: &Tuned) -> io::Result<()> {
    let centimetres = |metres: f32| format!("{:.2} cm", metres * 100.0);
    let speed = |speed: f32| format!("{speed:.3} m/s");
    let column = |run: &Candidate| {
        [
            run.hz.to_string(),
            run.solver_iterations.to_string(),
            run.tolerance.to_string(),
            run.budget.to_string(),
            run.world_budget.map_or_else(String::new, |steps| steps.to_string()),
            centimetres(run.overlap),
            centimetres(run.stretch),
            speed(run.jitter),
            if run.broke { "yes" } else { "no" }.into(),
            run.work.to_string(),
        ]
    };
    let labels = [
        "hz",
        "solver_iterations",
        "tolerance",
        "budget",
        "world_budget",
        "overlap",
        "stretch",
        "jitter",
        "tunnels or blows up",
        "work",
    ];
    let mut limits: [String; 10] = Default::default();
    (limits[5], limits[6], limits[7]) =
        (centimetres(arguments.max_overlap), centimetres(arguments.max_stretch), speed(arguments.max_jitter));
    let (before, after) = (column(&tuned.before), tuned.after.as_ref().map_or_else(Default::default, column));
    writeln!(out, "{}\n\n{:20}{:>13}{:>13}{:>13}", context.heading(), "", "before", "after", "limit")?;
    for row in 0..labels.len() {
        let line = format!("{:20}{:>13}{:>13}{:>13}", labels[row], before[row], after[row], limits[row]);
        writeln!(out, "{}", line.trim_end())?;
    }
    let tried = tuned.tried;
    match tuned.after {
        None => writeln!(
            out,
            "\nNone of the {tried} settings tried meets the limits. `tickwright doctor` may name the cause."
        ),
        Some(best) if best == tuned.before => writeln!(
            out,
            "\nOf the {tried} settings tried, the scene's own are the cheapest that meet the limits."
        ),
        Some(_) => {
            let done = if arguments.write { ", now written into the scene" } else { "" };
            writeln!(out, "\nThe cheapest of the {tried} settings tried{done}:\n\n[settings]")?;
            (0..5).try_for_each(|row| writeln!(out, "{} = {}", labels[row], after[row]))?;
            tuned
                .fixes
                .iter()
                .try_for_each(|fix| writeln!(out, "# and {}", terminal::printable(&fix.to_string())))
        }
    }
}
