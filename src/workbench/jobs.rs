//! Work off the interface's thread: numbered, cancellable, and the newest of each lane wins.

use super::files::{Risk, Taken};
use super::{App, Event};
use crate::Cancel;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

/// clingo cannot always be stopped while it grounds, so a new job does not wait for a cancelled one.
/// Past this many threads in one lane it does, and cancelled jobs cannot pile up.
const THREADS_PER_LANE: usize = 3;
const STACK_BYTES: usize = 64 << 20;
pub const THREAD_NAME: &str = "job";

/// A kind of job, of which only the newest matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lane(pub &'static str);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket {
    pub lane: Lane,
    number: u64,
}

pub type Update = Box<dyn FnOnce(&mut App) + Send>;
type Work = Box<dyn FnOnce(&Job) + Send>;

/// What running work holds.
pub struct Job {
    pub cancel: Cancel,
    ticket: Ticket,
    events: Sender<Event>,
    risk: Option<Arc<Risk>>,
    /// Held whenever the job is awake.
    taken: Mutex<Option<Taken>>,
}

impl Job {
    /// Has the interface's thread apply `update`, unless the job is cancelled by then.
    pub fn send(&self, update: impl FnOnce(&mut App) + Send + 'static) {
        if !self.cancel.is_cancelled() {
            _ = self.events.send(Event::Job(self.ticket, Box::new(update)));
        }
    }

    /// Sleeps; `false` if the job is cancelled first. A job that starts with this is debounced.
    pub fn wait(&self, time: Duration) -> bool {
        let end = Instant::now() + time;
        self.sleep_while(
            || Instant::now() < end,
            || thread::park_timeout(end.saturating_duration_since(Instant::now())),
        );
        !self.cancel.is_cancelled()
    }

    /// Sleeps while `held` is true, asking again at each [`Jobs::wake`].
    pub fn hold_while(&self, held: impl Fn() -> bool) {
        self.sleep_while(held, thread::park);
    }

    fn sleep_while(&self, asleep: impl Fn() -> bool, park: impl Fn()) {
        if asleep() {
            self.set_awake(false);
            while asleep() && !self.cancel.is_cancelled() {
                park();
            }
            self.set_awake(!self.cancel.is_cancelled());
        }
    }

    fn set_awake(&self, awake: bool) {
        *self.taken.lock() = self.risk.as_ref().filter(|_| awake).map(|risk| risk.take());
    }
}

#[derive(Default)]
struct Slot {
    /// The number of the job whose word counts.
    newest: u64,
    running: Vec<(u64, Cancel, Thread)>,
    waiting: Option<Work>,
}

pub struct Jobs {
    /// Any job may crash the process inside clingo, so each takes this before it works.
    pub(super) risk: Option<Arc<Risk>>,
    lanes: FxHashMap<Lane, Slot>,
    events: Sender<Event>,
}

impl Jobs {
    pub fn new(events: Sender<Event>) -> Self {
        Self { risk: None, lanes: FxHashMap::default(), events }
    }

    /// Cancels the lane's earlier jobs, and starts `work`.
    pub fn start(&mut self, lane: Lane, work: impl FnOnce(&Job) + Send + 'static) {
        self.cancel(lane);
        self.lanes.entry(lane).or_default().waiting = Some(Box::new(work));
        self.admit(lane);
    }

    /// Stops the lane's jobs without waiting for them. Nothing more that they send is applied.
    pub fn cancel(&mut self, lane: Lane) {
        let Some(slot) = self.lanes.get_mut(&lane) else { return };
        slot.newest += 1;
        slot.waiting = None;
        slot.running.iter().for_each(|(_, cancel, _)| cancel.cancel());
        self.wake(lane);
    }

    pub fn cancel_all(&mut self) {
        let lanes: Vec<_> = self.lanes.keys().copied().collect();
        lanes.into_iter().for_each(|lane| self.cancel(lane));
    }

    pub fn wake(&self, lane: Lane) {
        self.lanes.get(&lane).iter().flat_map(|slot| &slot.running).for_each(|(_, _, thread)| thread.unpark());
    }

    /// Whether the lane has a job that is neither cancelled nor done.
    pub fn is_busy(&self, lane: Lane) -> bool {
        let busy = |slot: &Slot| slot.waiting.is_some() || slot.running.iter().any(|job| job.0 == slot.newest);
        self.lanes.get(&lane).is_some_and(busy)
    }

    pub fn threads(&self) -> usize {
        self.lanes.values().map(|slot| slot.running.len()).sum()
    }

    pub(super) fn is_current(&self, ticket: Ticket) -> bool {
        self.lanes.get(&ticket.lane).is_some_and(|slot| slot.newest == ticket.number)
    }

    pub(super) fn ended(&mut self, ticket: Ticket) {
        self.lanes.entry(ticket.lane).or_default().running.retain(|job| job.0 != ticket.number);
        self.admit(ticket.lane);
    }

    fn admit(&mut self, lane: Lane) {
        let slot = self.lanes.entry(lane).or_default();
        let Some(work) = slot.waiting.take_if(|_| slot.running.len() < THREADS_PER_LANE) else { return };
        let (ticket, cancel) = (Ticket { lane, number: slot.newest }, Cancel::new());
        let (events, risk) = (self.events.clone(), self.risk.clone());
        let job = Job { cancel: cancel.clone(), ticket, events, risk, taken: Mutex::default() };
        let spawned = thread::Builder::new().name(THREAD_NAME.into()).stack_size(STACK_BYTES).spawn(move || {
            job.set_awake(true);
            let failure = catch_unwind(AssertUnwindSafe(|| work(&job))).err().map(|panic| {
                let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
                text.unwrap_or("a panic").to_owned()
            });
            job.set_awake(false);
            _ = job.events.send(Event::JobEnded(ticket, failure));
        });
        match spawned {
            Ok(handle) => slot.running.push((ticket.number, cancel, handle.thread().clone())),
            Err(error) => _ = self.events.send(Event::JobEnded(ticket, Some(error.to_string()))),
        }
    }
}
