//! `tickwright sync-test`

use std::io::{self, Write};

use serde_json::json;

use crate::arguments::SyncTest;
use crate::doctor_context::DoctorContext;
use crate::failure::Failure;
use crate::summary::counted;
use crate::terminal::{self, printable};

pub fn sync_test(arguments: &SyncTest) -> Result<(), Failure> {
    let (context, depth) = (DoctorContext::open(&arguments.options, None)?, arguments.depth);
    let verdict = context.run_trial("rolling back", |trial| trial.sync_test(context.ticks(), depth))?;
    let hash = format!("{:016x}", verdict.hash);
    let mut out = io::stdout().lock();
    let printed = if arguments.options.json {
        let desync = verdict.desync.as_ref().map(|found| {
            json!({"tick": found.tick, "restored": found.restored, "body": found.body, "field": found.field, "values": found.values})
        });
        terminal::json_line(
            &mut out,
            &json!({"rollbacks": verdict.rollbacks, "depth": depth, "hash": hash, "desync": desync}),
        )
    } else {
        let outcome = match &verdict.desync {
            Some(desync) => printable(&format!("desync {desync}")),
            None => format!(
                "in sync through {} of up to {}, to the final hash {hash}",
                counted(verdict.rollbacks, "rollback", "rollbacks"),
                counted(depth.into(), "tick", "ticks")
            ),
        };
        writeln!(out, "{}\n{outcome}", context.heading())
    };
    Failure::verdict(verdict.desync.is_some(), printed)
}
