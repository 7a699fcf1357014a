//! Every number that a decision of the tick uses, with its unit and its reason.
//!
//! "In tolerances" means in multiples of the setting `tolerance`, which is 1 cm by default. Metres are scaled by the
//! world's `length_unit`. Changing a number here changes results, and so the pinned hashes. Sizes of buffers and batches
//! change no result, and stay beside their code.

// Facts of Rapier

/// Radians a step. Rapier slows any faster spin to this, unless the body allows fast rotation.
pub const MAX_TURN: f32 = std::f32::consts::FRAC_PI_4;
/// A share of `t²`: the distance gained at a unit acceleration. It is a half in theory, and five eighths with Rapier's
/// four solver substeps.
pub(crate) const ACCELERATED_TRAVEL: f32 = 0.65;
/// A share of the gap. A speculative contact lets this much close in a step without acting, since it looks one step ahead.
pub(crate) const INACTIVE_CLOSING: f32 = 0.45;
/// Radians. Rapier's rotation falls short of the true one by the cube of the angle, so a solver substep turns at most this.
pub(crate) const SOLVER_SUBSTEP_TURN: f32 = 0.2;
/// The square of radians a second. A body that spins more slowly does not tumble enough to matter.
pub const TUMBLING_SPIN_SQUARED: f32 = 0.25;

// The clock

/// A share of a tick. A tick that is this near to due runs now, or frames at the tick rate would run none or two by rounding.
pub(crate) const NEARLY_DUE: f64 = 1e-5;

// The tolerances of a pair

/// In tolerances: the least prediction distance. A step can bring a pair to within a quarter of a tolerance, and the next
/// must find contacts.
pub(crate) const LEAST_PREDICTION: f32 = 0.5;
/// In tolerances. A pair whose half widths add up to less gets tighter tolerances in proportion.
pub(crate) const THICK: f32 = 2.0;
/// A share of the tolerance: the tightest, so that a needle does not take endless substeps.
pub(crate) const THINNEST_SHARE: f32 = 0.05;
/// A share of the tolerance, for shapes of many parts, whose thickness is not known.
pub(crate) const UNKNOWN_THICKNESS_SHARE: f32 = 0.5;
/// In radii of the smaller shape: the most that a pair's thickness counts for. A bullet is small however thick the wall is.
pub(crate) const THICKEST_PAIR: f32 = 1.5;
/// A share of a pair's allowed depth: the error that is accepted in its gap.
pub(crate) const PRECISION: f32 = 1.0 / 8.0;
/// A share of the distance that contacts hold in a step. A pair may always close this much, so that bodies which settle
/// on each other cause no cut.
pub(crate) const FREE_CLOSING: f32 = 0.65;
/// A share of a pair's allowed depth: how much an overlap that is already there may grow in a step.
pub(crate) const OVERLAP_GROWTH: f32 = 0.5;

// Time of impact

/// In the world's units. It stands in for the size of a half-space, so that sums stay finite.
pub(crate) const HUGE: f32 = 1e9;
/// In radii. A shape whose spin moves its surface with a shorter arm, such as a centred ball, counts as not spinning.
pub(crate) const NEGLIGIBLE_ARM: f32 = 1e-3;
/// In radii of the other shape. A larger box is trimmed to the part in reach, since the search for nearest points loses
/// its precision on a kilometre of ground.
pub(crate) const TRIMMED_BOX: f32 = 8.0;
/// Iterations of conservative advancement. After so many the pair is taken to hit: too early is safe, too late is not.
pub(crate) const MAX_ADVANCEMENTS: usize = 16;
/// Samples of the gap along one axis for shapes that spin. After so many the pair is taken to hit.
pub(crate) const MAX_SPIN_SAMPLES: usize = 32;
/// In precisions: how far a spinning point's arc may bend from its chord between two samples.
pub(crate) const SAMPLE_BEND: f32 = 2.0;
/// Iterations of the search for where a sampled gap closes.
pub(crate) const ROOT_ITERATIONS: usize = 8;
/// Shares of the bracket between which each of those iterations must land, so that the bracket always shrinks.
pub(crate) const ROOT_BRACKET: (f32, f32) = (0.1, 0.9);
/// In precisions: how near that search must come.
pub(crate) const ROOT_PRECISION: f32 = 0.5;
/// In radii of the smaller shape. Parry's normal can be far out where shapes just touch, so they are held this far apart.
pub(crate) const NORMAL_STANDOFF: f32 = 1.0 / 256.0;
/// In precisions. The search for a better normal stops once it gains less.
pub(crate) const NORMAL_GAIN: f32 = 1.0 / 8.0;
/// A share of the horizon: the time over which the closing speed of spinning shapes is measured.
pub(crate) const SPEED_SAMPLE: f32 = 1.0 / 16.0;
/// In precisions. A pair with a smaller gap is touching.
pub(crate) const TOUCHING_GAP: f32 = 2.0;
/// In precisions. Shapes that pass each other with more to spare do not touch.
pub(crate) const CLEARANCE: f32 = 1.0 / 8.0;
/// In precisions. A near miss whose ghost would turn it aside by less in a step is not worth a substep.
pub(crate) const UNFELT_KICK: f32 = 0.25;
/// In prediction distances. Between boxes the engine's gap can be less than the true one, so it may make contacts this far out.
pub(crate) const GRAZING_GAP: f32 = 2.0;
/// In prediction distances: the widest gap that a step which approaches an impact may leave.
pub(crate) const APPROACH_GAP: f32 = 0.25;
/// A cosine, of about 2°. If a pair's normal turns less on its way to the impact, the contact that it has now will do.
pub(crate) const STEADY_NORMAL: f32 = 0.9995;
/// Radians a step. Ground that turns less can be rolled on.
pub(crate) const STILL_GROUND_TURN: f32 = 0.01;
/// A share of the distance that contacts hold in a step. A round shape that closes less along its normal is rolling.
pub(crate) const ROLLING_CLOSING: f32 = 0.5;
/// In tolerances: the depth that the uniform policy's early out allows, which is next to none.
pub(crate) const UNIFORM_DEPTH: f32 = 1e-3;
/// In steps. It keeps rounding from adding a uniform substep at an exact multiple.
pub(crate) const UNIFORM_ROUNDING: f32 = 1e-4;

// The broad phase

/// Radians a step. A body that turns less is bounded from its box in Rapier's tree, with no look at its shape.
pub(crate) const STEADY_TURN: f32 = 0.05;

// Pairs that need no substeps

/// Metres a second. A faster push is an impact, which one solver pass would turn into a rebound.
pub(crate) const FASTEST_PUSH: f32 = 12.0;
/// In tolerances. A contact with a smaller gap holds a push.
pub(crate) const PUSH_GAP: f32 = 0.5;
/// A share of the distance that contacts hold in a step. A pair that closes less along a contact's normal is sliding past it.
pub(crate) const PUSH_CLOSING: f32 = 0.5;

// Seams

/// Metres. Pieces whose tops differ by no more are flush. It covers rounding and a modeller's snapping, and no real step.
pub const FLUSH: f32 = 0.002;
/// A share of a body's half width: the most that counts as flush for a small or thin one.
pub(crate) const FLUSH_THICKNESS: f32 = 0.1;
/// Metres. A body that is deeper in a face is not on it. A wheel that rolls fast sits a centimetre deep.
pub(crate) const DEEPEST_FOOTING: f32 = 0.03;
/// In prediction distances: how far around a body pieces are looked for. It is a little short of what the broad phase is sure
/// to find, so that rounding decides nothing.
pub(crate) const SEAM_MARGIN: f32 = 0.95;
/// A ratio to a corner's depth in a face, with the slack of flush. A corner that is so far in from the edges meets no ghost.
pub(crate) const WELL_ON: f32 = 3.0;
/// The most faces that one convex shape is taken to be on.
pub(crate) const MOST_FOOTINGS: usize = 8;
/// Radians. Normals that differ by less are the same.
pub(crate) const SAME_NORMAL: f32 = 1e-3;
/// A cosine, of about 1°. If the way between two shapes is this near to a face's normal, they meet on that face.
pub(crate) const FACE_NORMAL: f32 = 0.99985;
/// A cosine, of about 5°. Rapier merges the contacts of a mesh whose normals are this near, under one of those normals.
pub(crate) const CLUSTER_NORMAL: f32 = 0.9958;
/// A cosine, of 60°. A contact whose normal is nearer to a surface's can hold a body up.
pub(crate) const SUPPORTING_NORMAL: f32 = 0.5;
/// Metres a second. A tilted contact that would turn more of a body's speed upwards is a ghost.
pub(crate) const GHOST_KICK: f32 = 0.02;
/// Metres a second. A slower body is still, and its seams are not looked at. A push against a ghost makes it faster.
pub(crate) const STILL_SPEED: f32 = 0.002;
/// Metres a second. A slower body keeps contacts that have no ghost. A new ghost can take no more than this speed from it.
pub(crate) const CREEPING_SPEED: f32 = 0.02;

// Assemblies

/// Bodies. A larger assembly is a net or a cloth, and is not followed to its ends.
pub(crate) const LARGEST_ASSEMBLY: usize = 64;
/// Bodies. An assembly of no more, such as a car and its trailer, is treated as that many free bodies.
pub(crate) const FEW_PARTS: usize = 3;
/// In tolerances: how deep a limb may sink where the budget does not cover limbs. It is still kept to a share of its width.
pub(crate) const LIMB_TOLERANCE: f32 = 4.0;

// The budget. Its unit of work is one awake body's share of a plain step.

/// Bodies. A world counts as no smaller, so that a small one can afford its few crashes.
pub(crate) const SMALLEST_WORLD: u64 = 250;
/// Bodies. Crashes between so many in all are planned however small the budget is.
pub(crate) const ALWAYS_PLANNED: u64 = 24;
/// Bodies. Any crash group may grow to so many, since a group takes in more bodies than touch each other.
pub(crate) const SMALLEST_GROUP_LIMIT: u64 = 2 * ALWAYS_PLANNED;
/// Work: a body's substep in a side world, with its planning and its solver passes.
pub(crate) const PLANNED_STEP_COST: u64 = 3;
/// Bodies. A side world itself, with its copy of the level, costs as much as so many more.
pub(crate) const SIDE_WORLD_BODIES: u64 = 2;
/// The substeps that a crash is expected to take.
pub(crate) const CRASH_STEPS: u64 = 4;
/// The substeps that each fast pair is expected to add.
pub(crate) const PAIR_STEPS: u64 = 2;
/// A ratio: a body's equal substeps in a side world, which is copied and starts cold, over those in the main world.
pub(crate) const EQUAL_STEP_COST: u64 = 2;
/// Pairs of convex shapes. A pair with a mesh of the level costs as much to plan as so many.
pub(crate) const MESH_PAIR_WEIGHT: usize = 6;
/// Work: planning a ragdoll's crash, for each of its joints.
pub(crate) const PLANNED_JOINT_COST: u64 = 100;
/// Joints. A small world with no more pays for that anyway.
pub(crate) const FEW_JOINTS: u64 = 48;
/// The share of a plain step that is spent in the solver.
pub(crate) const SOLVER_SHARE: f32 = 0.5;
/// In solver passes: what a solver substep costs besides its passes.
pub(crate) const SOLVER_SUBSTEP_COST: usize = 6;
/// In plain steps: planning and checking one substep.
pub(crate) const PLANNING_COST: f32 = 1.0;

// Triage

/// A ratio of masses. A body so much heavier than the median of those about to hit something stands out: a car among debris.
pub(crate) const STANDS_OUT: f32 = 8.0;
/// A share of a heap's size. A crash within this distance of a heap is part of it.
pub(crate) const BESIDE_A_HEAP: f32 = 0.5;
/// Pairs of convex shapes. So many of a heap's fastest get an exact time of impact, to learn how many substeps it needs.
pub(crate) const HEAP_SAMPLE: usize = 48;
/// In radii of one side. A pair that may close further in a tick is a shot, and always gets an exact time of impact.
pub(crate) const SHOT_TRAVEL: f32 = 16.0;
/// In radii: the furthest from a crash that a jointed body is looked for.
pub(crate) const JOINT_SEARCH: f32 = 2.0;

// Crash groups

/// A share of a pair's travel in the tick, or of its radius if that is less: how far around it a group first looks. It
/// only saves runs, since what it misses is found afterwards.
pub(crate) const FIRST_MARGIN: f32 = 0.25;
/// In tolerances: the error that is accepted in the search for a group's neighbours.
pub(crate) const NEIGHBOUR_PRECISION: f32 = 0.25;
/// Runs. After so many, a group looks a member's whole travel around what it newly met, so that a long queue takes few.
pub(crate) const RUNS_TO_FULL_MARGIN: f32 = 3.0;
/// How often a group may grow and run again, which bounds its cost.
pub(crate) const MAX_RUNS: u32 = 6;
/// Runs beyond those, and beyond its budget, to keep a body from leaving through the level.
pub(crate) const RUNS_FOR_THE_LEVEL: u32 = 2;
/// Runs that are allowed past the budget where a body would otherwise be left deep in another.
pub(crate) const RUNS_FOR_DEEP_OVERLAP: u32 = 2;
/// In tolerances. A deeper overlap would be seen.
pub(crate) const DEEP_OVERLAP: f32 = 2.0;
/// Substeps that a run may take whatever the budget, or it would do little better than a calm tick.
pub(crate) const MIN_GROUP_STEPS: u32 = 3;
/// Bodies. A planned crash of no more is bounded by its own budget alone, and not by the world's.
pub(crate) const FEW_BODIES: usize = 16;
/// Substeps. A group whose own budget covers fewer is a pile.
pub(crate) const PILE_STEPS: u32 = 32;
/// Substeps. A pile whose budget covers fewer has none to spare for a second run.
pub(crate) const ONE_RUN_STEPS: u32 = 4;
/// In tolerances. A pile whose pairs all close less in the tick is not worth a side world.
pub(crate) const MILD_TRAVEL: f32 = 8.0;
/// A sleeper that a side world moved by less than the tolerance divided by this is left asleep.
pub(crate) const UNDISTURBED: f32 = 20.0;
/// In Rapier's sleep speeds. A stiff group that moves more slowly is at rest. A side world's cold start makes it tremble.
pub(crate) const AT_REST_SPEED: f32 = 2.0;

// Planned substeps

/// A share of the tick: the shortest substep, which bounds how many there can be.
pub(crate) const SHORTEST_STEP: f32 = 1.0 / 4096.0;
/// A share of the tick. A last substep that is shorter would only add rounding, and joins the one before.
pub(crate) const NEGLIGIBLE_STEP: f32 = 1e-4;
/// Substeps. A run keeps so many, and half of its others, to finish the tick in equal shares. Those before them may be
/// as short as their pairs need, since most impacts need only a few.
pub(crate) const RESERVED_STEPS: u32 = 4;
/// Substeps a tick, at which a run that is past its allowance finishes.
pub(crate) const OVER_BUDGET_STEPS: f32 = 4.0;
/// A ratio. After a step has been taken back, each may be this many times as long as the one before.
pub(crate) const STEP_REGROWTH: f32 = 4.0;
/// A share of the time to a missed impact: the step that is taken instead. A motor gives its speed at once, and a limit
/// may take it off again, so a pair can meet sooner than its mean speed says.
pub(crate) const RETRY_SHARE: f32 = 0.5;
/// A share of a length. A step that is this long counts as all of it.
pub(crate) const NEARLY_ALL: f32 = 0.99;
/// A share of what is left of the tick. An impact's step stops here, so that the tick does not end on the impact's impulses.
pub(crate) const BEFORE_THE_END: f32 = 0.95;
/// A share of a solver substep, which rounding can't turn into two.
pub(crate) const JUST_UNDER: f32 = 0.999;
/// In steps. It keeps rounding from adding a step or a solver substep at an exact multiple.
pub(crate) const STEP_ROUNDING: f32 = 1e-3;
/// A ratio. Rapier's multibodies gain energy as they whip round, unless a solver substep turns them so much less than a free body.
pub(crate) const MULTIBODY_SPIN: f32 = 4.0;
/// A ratio of masses. A body between two that are each so much heavier is crushed: the solver's passes can't hold those apart.
pub(crate) const CRUSHING_MASS: f32 = 8.0;

// The solver in a planned substep

/// Passes in a step that starts from no impulses. With Rapier's one, a square impact overshoots, and cars with no
/// restitution fly apart spinning.
pub(crate) const COLD_PASSES: usize = 16;
/// The same where substeps are scarce: in a run that is capped, and in a heap.
pub(crate) const CAPPED_PASSES: usize = 8;
/// Passes where more would do harm. They make a joint slower to undo its stretch, and add nothing to a heavy load's warm start.
pub(crate) const SPARING_PASSES: usize = 4;
/// A ratio. A step that strained a joint is taken again with this many times the solver substeps.
pub(crate) const REFINEMENT: u32 = 4;
/// The most that those ratios multiply to. A body that is crushed gets it at once.
pub(crate) const MOST_REFINEMENT: u32 = 16;
/// A ratio. Rapier does not rescale warm-start impulses, so they fit only if two solver substeps' lengths are this close.
pub(crate) const WARM_START_RATIO: f32 = 1.5;
/// The same under a heavy load, which needs its warm start even where that fits badly.
pub(crate) const HEAVY_WARM_START_RATIO: f32 = 2.1;
/// Metres a second: the fastest that an overlap is undone under a heavy load. Warm-start impulses keep that speed, and
/// along a row of crushed boxes it adds up to throw a car back.
pub(crate) const HEAVY_RECOVERY: f32 = 0.2;
/// The share of its impulse that a contact's spring may give way by in an impact's step.
pub(crate) const IMPACT_COMPLIANCE: f32 = 1e-3;
/// In tolerances. A shallower overlap is left to the world's own contact springs.
pub(crate) const SHALLOW_OVERLAP: f32 = 0.25;

// A heap's equal substeps

/// More substeps hold a heap little better, since its overlap is then the solver's.
pub(crate) const HEAP_STEPS: u32 = 4;
/// The fewest and the most equal substeps in a side world, whose bodies are few enough to take more than the main world's.
pub(crate) const SIDE_HEAP_STEPS: (u32, u32) = (2, 8);
/// Substeps beyond those, and beyond any setting, to keep a body from leaving through the level.
pub(crate) const STEPS_FOR_THE_LEVEL: u32 = 32;
/// A ratio. After one has been taken back, each may be this many times as long as the one before.
pub(crate) const HEAP_STEP_REGROWTH: f32 = 2.0;
/// In tolerances: how far a pair of a heap may close in one substep.
pub(crate) const HEAP_TRAVEL: f32 = 8.0;
/// Passes in a heap's solver substep. With Rapier's one, a crushed heap throws a car back. They pay for themselves, since
/// the heap settles sooner.
pub(crate) const HEAP_PASSES: usize = 3;
/// The relaxing passes that follow them, for the same reason.
pub(crate) const HEAP_RELAX_PASSES: usize = 4;
/// Metres a second, beyond the speed of any kinematic body: the fastest that a heap undoes an overlap. The relaxing passes
/// can't take more off a car that has crushed light bodies.
pub(crate) const HEAP_RECOVERY: f32 = 1.0;
/// In radii of a body: how far its speculative contacts reach in a heap, for whatever an impact may throw it at.
pub(crate) const HEAP_SOFT_CCD: f32 = 2.0;

// The check after a step

/// In allowed depths. A step went too deep if a pair's overlap grew by more. The plan allows it one.
pub(crate) const TOO_DEEP: f32 = 1.5;
/// A share of a pair's half widths. Thin shapes are through each other before they are deep, so this is too deep for them.
pub(crate) const THROUGH_THIN_SHAPES: f32 = 0.8;
/// A share of a body's radius. A small body is off its forecast by this much, if that is less than the tolerance.
pub(crate) const OFF_COURSE_RADIUS: f32 = 0.5;
/// In tolerances: the least that counts as off a forecast, however small the body is.
pub(crate) const OFF_COURSE_LEAST: f32 = 0.25;
/// In tolerances. A joint is strained if one step opens it by this much. One that a steady load has stretched opens no further.
pub(crate) const JOINT_OPENING: f32 = 0.25;
/// In tolerances: how far open it must be as well, since less is not seen.
pub(crate) const JOINT_OPEN: f32 = 1.5;
/// In tolerances. A joint that is further open is being torn.
pub(crate) const JOINT_TORN: f32 = 4.0;
/// Metres a second. An assembly with a faster body has been flung, and its joints are checked in any tick.
pub(crate) const FLUNG_SPEED: f32 = 4.5;
/// A cosine. A point has changed sides if its nearest ways out of a wall, before and after, are this opposed.
pub(crate) const OPPOSED_NORMALS: f32 = -0.5;
/// In tolerances. A body that moves less in a heap's substep is not checked for leaks.
pub(crate) const LEAK_TRAVEL: f32 = 0.02;

// Workarounds

/// A ratio. Within a cut tick, an impact may spin a body so much faster than a calm tick allows. Slowing it at once would
/// swing it back into what hit it, and not bounding it would take a substep for every eighth of a turn.
pub(crate) const IMPACT_SPIN: f32 = 8.0;
/// In solver substeps of gravity. A body that rises or falls faster is in flight. One that rests, or has been stopped, is not.
pub(crate) const IN_FLIGHT: f32 = 8.0;
/// In steps of travel: how far soft CCD looks ahead. It is a little over one, for the speed that is gained in the step.
pub(crate) const SOFT_CCD_REACH: f32 = 1.1;
/// A ratio of speeds. Rapier's CCD sweeps a body against kinematic ones only if it is so much faster than any of them. A
/// sweep stops a body in mid-step, so one that rides in a turning drum would be left behind, inside its wall.
pub(crate) const OUTRUNS_KINEMATICS: f32 = 4.0;
/// A ratio. A joint is damped only if it would otherwise pull harder than in a calm tick by more than rounding.
pub(crate) const JOINT_PULL_ROUNDING: f32 = 1.01;
/// Metres a second: how fast a strained joint's stretch is undone. Whatever hangs on the joint keeps that speed.
pub(crate) const JOINT_RECOVERY: f32 = 0.2;
/// A share of the slower body's speed that is added to it, since it is not noticed beside that speed.
pub(crate) const JOINT_RECOVERY_SHARE: f32 = 0.1;
/// The least and the most of that speed that are used, from a stretch of one tolerance up. Hauling in a whirling load does
/// work on it, so the last of a stretch is hardly undone at all.
pub(crate) const JOINT_RECOVERY_RANGE: (f32, f32) = (0.05, 1.6);
/// In a calm tick's solver substeps: the least time in which a strained joint's stretch is undone.
pub(crate) const JOINT_RECOVERY_TIME: f32 = 2.0;
/// Metres a second. A body whose velocity a crash changed by more loses the warm-start impulses that would kick it as hard.
pub(crate) const STALE_KICK: f32 = 0.5;
/// The same in a heap, whose lesser impulses bear its weight.
pub(crate) const HEAP_STALE_KICK: f32 = 1.0;

// Events

/// In tolerances: the error that is accepted in the time at which a sensor is crossed, or an unsolved pair touches.
pub(crate) const EVENT_PRECISION: f32 = 1.0 / 32.0;
/// In those errors: how deep such a pair must go, or a body at rest beside a sensor would trip it.
pub(crate) const EVENT_DEPTH: f32 = 2.0;
/// Ticks whose events are remembered for rollbacks: ten seconds at the usual rate.
pub(crate) const EVENT_MEMORY: u64 = 600;
/// Seconds. A correction may move an event by so much, and a player takes it for the same one.
pub const SAME_EVENT_WITHIN: f32 = 0.25;
