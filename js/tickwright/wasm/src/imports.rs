//! What is asked of rapier.js. `src/host/host.ts` answers.
//!
//! Each call is about the side world while there is one, and else about the main world. Bodies, colliders and joints go by
//! their index. A list is the address that [`Output::finish`](crate::exchange::Output::finish) gave.

macro_rules! imports {
    ($($(#[$doc:meta])* fn $name:ident($($argument:ident: $kind:ty),*) $(-> $answer:ty)?;)*) => {
        #[cfg(target_arch = "wasm32")]
        #[link(wasm_import_module = "host")]
        unsafe extern "C" {
            $($(#[$doc])* pub(crate) safe fn $name($($argument: $kind),*) $(-> $answer)?;)*
        }

        // On other targets the crate is built only so that the workspace's tests cover it.
        $(#[cfg(not(target_arch = "wasm32"))]
        pub(crate) fn $name($(_: $kind),*) $(-> $answer)? {
            unimplemented!("only rapier.js can answer")
        })*
    };
}

imports! {
    /// Takes a step with the seams and the parameters in the list, reads the bodies into their rows, and sends the engine's events as input.
    fn step(list: *const u32, is_substep: bool);
    /// Does one of `layout::Edit` to a body. Its pose, velocity and target are taken from its row.
    fn edit(body: u32, edit: u32, first: f32, second: f32);
    /// Reads a body's velocity into its row.
    fn read_velocity(body: u32);
    fn disable_collider(collider: u32);
    /// Takes effect at the next step, or at the end of the tick.
    fn set_joint_damping(joint: u32, ratio: f32);
    fn save_multibodies();
    fn restore_multibodies();
    /// Whether a body is attached to a soft body, or near enough to one to have contacts.
    fn holds_a_soft_body(body: u32) -> bool;

    /// Writes a `layout::Contacts` for a pair, leaving out points beyond the prediction. False if it has none.
    fn contacts(a: u32, b: u32, prediction: f32, out: *mut crate::layout::Contacts) -> bool;
    /// The game's solver flags for a pair, or -1 for no contacts.
    fn filter_contacts(a: u32, b: u32) -> i32;
    fn filter_intersection(a: u32, b: u32) -> bool;
    /// Gives the game's queue a collision event: two colliders' ids, and whether they started.
    fn send_collision(event: *const u32);
    /// Gives it a force event: two colliders' ids, and a `layout::Forces`.
    fn send_force(event: *const u32);

    /// Makes a side world from a list of bodies, colliders and joints, and from its mirror's rows.
    fn open_side_world(list: *const u32, rows: *const crate::layout::Row);
    fn close_side_world();
}

/// What the tracker asks. `src/online/bodies.ts` answers. A body is its index and its generation, and may have been removed.
#[cfg(feature = "net")]
pub(crate) mod net {
    imports! {
        /// Writes a state, or with a larger `count` a saved body. False if there is no such body.
        fn read_body(index: u32, generation: u32, out: *mut f32, count: usize) -> bool;
        fn write_body(index: u32, generation: u32, numbers: *const f32, count: usize);
        /// A bit for each of `BodyFacts`, or -1.
        fn facts(index: u32, generation: u32) -> i32;
        fn centre_of_mass(index: u32, generation: u32, out: *mut f32) -> bool;
        fn reach(index: u32, generation: u32) -> f32;
        /// Sends the bodies of its joints as input.
        fn jointed(index: u32, generation: u32);
        fn set_proxy(index: u32, generation: u32, is_proxy: bool);
        fn pause(index: u32, generation: u32);
        fn set_target(index: u32, generation: u32, pose: *const f32);
        /// Gives the server's data to the game as it was after a tick, or for a negative one as it is. A negative id is the whole game's.
        fn give_data(tick: f64, id: f64, bytes: *const u8, count: usize) -> bool;
        fn drawn(index: u32, generation: u32, out: *mut f32) -> bool;
        fn draw(index: u32, generation: u32, pose: *const f32);
    }
}
