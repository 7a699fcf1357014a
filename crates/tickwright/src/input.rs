//! Buffers that collect input during frames and deliver each input to exactly one tick.

/// The state of a key or button, written in frames and read in ticks. A tap between two ticks is not lost,
/// and a press is not repeated when a frame runs several ticks.
///
/// ```
/// # use tickwright::Button;
/// let mut jump = Button::default();
/// jump.set(true); // in one frame
/// jump.set(false); // in the next, before any tick
/// assert!(jump.take_press()); // the next tick jumps
/// assert!(!jump.take_press()); // the one after does not
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Button {
    held: bool,
    presses: u32,
    releases: u32,
}

impl Button {
    /// Records whether the button is down. Call it in every frame, or whenever the state changes.
    pub fn set(&mut self, down: bool) {
        if down != self.held {
            let count = if down { &mut self.presses } else { &mut self.releases };
            *count = count.saturating_add(1);
            self.held = down;
        }
    }

    /// Whether the button is down now.
    pub fn is_held(&self) -> bool {
        self.held
    }

    /// Consumes one pending press, and returns whether there was one. Presses are kept until they are taken,
    /// so call this in every tick.
    pub fn take_press(&mut self) -> bool {
        take_one(&mut self.presses)
    }

    /// Consumes one pending release, and returns whether there was one.
    pub fn take_release(&mut self) -> bool {
        take_one(&mut self.releases)
    }
}

fn take_one(count: &mut u32) -> bool {
    let waiting = *count > 0;
    *count -= u32::from(waiting);
    waiting
}

/// A queue of inputs of any type. Frames push to it, and the next tick takes them all, in order.
///
/// ```
/// # use tickwright::Inputs;
/// let mut mouse = Inputs::default();
/// mouse.push(3.0); // in frames
/// mouse.push(-1.0);
/// assert_eq!(mouse.take().sum::<f32>(), 2.0); // in the tick callback
/// assert_eq!(mouse.take().count(), 0);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inputs<T>(Vec<T>);

impl<T> Default for Inputs<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Inputs<T> {
    /// Queues an input for the next tick.
    pub fn push(&mut self, input: T) {
        self.0.push(input);
    }

    /// Removes and returns everything that was pushed since the last call.
    pub fn take(&mut self) -> impl Iterator<Item = T> + '_ {
        self.0.drain(..)
    }
}
