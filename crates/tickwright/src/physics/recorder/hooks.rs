//! Notes what the game's hooks answer, and gives the same answers in a replay.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use arrayvec::ArrayVec;

use super::dim::rapier::prelude::*;
use super::numbers::{triple, vector};
use crate::recording::answers::{Answer, ContactEdit, ManifoldEdit, Reply};
use crate::recording::values::{Id, Real};

/// More than a manifold gives to the solver.
const MAX_CONTACTS: usize = 16;

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The answers of the tick that is being run. `None` if it has no hooks.
#[derive(Default)]
pub(super) struct Heard(Mutex<Option<Vec<Answer>>>);

impl Clone for Heard {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.get()))
    }
}

impl Heard {
    pub(super) fn get(&self) -> Option<Vec<Answer>> {
        locked(&self.0).clone()
    }

    pub(super) fn take(&mut self) -> Option<Vec<Answer>> {
        locked(&self.0).take()
    }

    pub(super) fn listen<'a>(&'a self, game: &'a dyn PhysicsHooks) -> impl PhysicsHooks + 'a {
        *locked(&self.0) = Some(Vec::new());
        Listener { game, heard: self }
    }

    fn note(&self, pair: [ColliderHandle; 2], reply: Reply) {
        let pair = pair.map(ColliderHandle::into_raw_parts);
        locked(&self.0).get_or_insert_default().push(Answer { pair, reply });
    }
}

struct Listener<'a> {
    game: &'a dyn PhysicsHooks,
    heard: &'a Heard,
}

fn if_changed<T: PartialEq>(before: T, now: T) -> Option<T> {
    (before != now).then_some(now)
}

impl PhysicsHooks for Listener<'_> {
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        let flags = self.game.filter_contact_pair(context);
        self.heard.note([context.collider1, context.collider2], Reply::Contact(flags.map(|own| own.bits())));
        flags
    }

    fn filter_intersection_pair(&self, context: &PairFilterContext) -> bool {
        let meets = self.game.filter_intersection_pair(context);
        self.heard.note([context.collider1, context.collider2], Reply::Intersection(meets));
        meets
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let Some(rigid) = context.rigid() else { return self.game.modify_solver_contacts(context) };
        let (normal, friction, restitution, user_data) =
            (*rigid.normal, *rigid.friction, *rigid.restitution, *rigid.user_data);
        let before: ArrayVec<_, MAX_CONTACTS> =
            rigid.solver_contacts.iter().copied().take(MAX_CONTACTS).collect();
        self.game.modify_solver_contacts(context);
        let Some(rigid) = context.rigid() else { return };
        let edit = ManifoldEdit {
            parts: [rigid.manifold.subshape1, rigid.manifold.subshape2],
            normal: if_changed(triple(normal), triple(*rigid.normal)),
            friction: if_changed(Real(friction), Real(*rigid.friction)),
            restitution: if_changed(Real(restitution), Real(*rigid.restitution)),
            user_data: if_changed(user_data, *rigid.user_data),
            contacts: contact_edits(&before, rigid.solver_contacts),
        };
        self.heard.note([context.collider1, context.collider2], Reply::Manifold(edit));
    }
}

fn contact_edits(before: &[SolverContact], now: &[SolverContact]) -> Option<Vec<ContactEdit>> {
    let anchors = |contact: &SolverContact| [contact.anchor1, contact.anchor2].map(triple);
    let edits = now.iter().filter_map(|contact| {
        let source = before.iter().position(|old| old.contact_id == contact.contact_id).unwrap_or(0);
        let old = before.get(source)?;
        Some(ContactEdit {
            source: source as u8,
            anchors: if_changed(anchors(old), anchors(contact)),
            gap: if_changed(Real(old.dist), Real(contact.dist)),
            tangent_velocity: if_changed(triple(old.tangent_velocity), triple(contact.tangent_velocity)),
        })
    });
    let untouched = |source| ContactEdit { source, anchors: None, gap: None, tangent_velocity: None };
    (!edits.clone().eq((0..before.len() as u8).map(untouched))).then(|| edits.collect())
}

/// Which hook is called on what, with the two sides in a fixed order.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Question {
    hook: ActiveHooks,
    sides: [(Id, u32); 2],
}

impl Question {
    fn new(hook: ActiveHooks, pair: [Id; 2], parts: [u32; 2]) -> Self {
        let (a, b) = ((pair[0], parts[0]), (pair[1], parts[1]));
        Self { hook, sides: [a.min(b), a.max(b)] }
    }
}

/// The recorded answers of one tick. Threads may ask in any order, but each question is asked in the order of the steps.
#[derive(Clone)]
pub(crate) struct Answers(Arc<HashMap<Question, Vec<Answer>>>);

impl Answers {
    pub(crate) fn new(answers: impl Iterator<Item = Answer>) -> Self {
        let mut all = HashMap::<_, Vec<_>>::new();
        for answer in answers {
            let (hook, parts) = match &answer.reply {
                Reply::Contact(_) => (ActiveHooks::FILTER_CONTACT_PAIRS, [0; 2]),
                Reply::Intersection(_) => (ActiveHooks::FILTER_INTERSECTION_PAIR, [0; 2]),
                Reply::Manifold(edit) => (ActiveHooks::MODIFY_SOLVER_CONTACTS, edit.parts),
            };
            all.entry(Question::new(hook, answer.pair, parts)).or_default().push(answer);
        }
        Self(Arc::new(all))
    }

    pub(super) fn hooks(&self) -> impl PhysicsHooks + '_ {
        Speaker { answers: self, asked: Mutex::default() }
    }
}

struct Speaker<'a> {
    answers: &'a Answers,
    asked: Mutex<HashMap<Question, usize>>,
}

impl Speaker<'_> {
    /// A replay that takes more steps than the game did gets the last answer again.
    fn next(&self, hook: ActiveHooks, pair: [ColliderHandle; 2], parts: [u32; 2]) -> Option<&Answer> {
        let question = Question::new(hook, pair.map(ColliderHandle::into_raw_parts), parts);
        let answers = self.answers.0.get(&question)?;
        let count = *locked(&self.asked).entry(question).and_modify(|count| *count += 1).or_default();
        answers.get(count).or(answers.last())
    }
}

impl PhysicsHooks for Speaker<'_> {
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        match self.next(ActiveHooks::FILTER_CONTACT_PAIRS, [context.collider1, context.collider2], [0; 2]) {
            Some(Answer { reply: Reply::Contact(flags), .. }) => flags.map(SolverFlags::from_bits_truncate),
            _ => ().filter_contact_pair(context),
        }
    }

    fn filter_intersection_pair(&self, context: &PairFilterContext) -> bool {
        let pair = [context.collider1, context.collider2];
        let answer = self.next(ActiveHooks::FILTER_INTERSECTION_PAIR, pair, [0; 2]);
        !matches!(answer, Some(Answer { reply: Reply::Intersection(false), .. }))
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let pair = [context.collider1, context.collider2];
        let Some(rigid) = context.rigid_mut() else { return };
        let parts = [rigid.manifold.subshape1, rigid.manifold.subshape2];
        if let Some(Answer { pair: recorded, reply: Reply::Manifold(edit) }) =
            self.next(ActiveHooks::MODIFY_SOLVER_CONTACTS, pair, parts)
        {
            apply(edit, rigid, recorded[0] != pair[0].into_raw_parts());
        }
    }
}

/// With `is_swapped`, the replay has the two colliders in the other order.
fn apply(edit: &ManifoldEdit, rigid: &mut ModifiableManifold, is_swapped: bool) {
    let directed = |numbers| if is_swapped { -vector(numbers) } else { vector(numbers) };
    *rigid.normal = edit.normal.map_or(*rigid.normal, directed);
    *rigid.friction = edit.friction.map_or(*rigid.friction, |own| own.0);
    *rigid.restitution = edit.restitution.map_or(*rigid.restitution, |own| own.0);
    *rigid.user_data = edit.user_data.unwrap_or(*rigid.user_data);
    let Some(contacts) = &edit.contacts else { return };
    let before = std::mem::take(rigid.solver_contacts);
    let edited = contacts.iter().filter_map(|edit| {
        let mut contact = *before.get(usize::from(edit.source))?;
        if let Some([a, b]) = edit.anchors {
            [contact.anchor1, contact.anchor2] = if is_swapped { [b, a] } else { [a, b] }.map(vector);
        }
        contact.dist = edit.gap.map_or(contact.dist, |gap| gap.0);
        contact.tangent_velocity = edit.tangent_velocity.map_or(contact.tangent_velocity, directed);
        Some(contact)
    });
    rigid.solver_contacts.extend(edited.take(MAX_MANIFOLD_POINTS));
}
