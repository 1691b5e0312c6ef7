//! The few rules that the search needs to consider.
//!
//! A rule can be left out while a shortlisted one stands in for it: one that is no longer, lies in
//! every helpful set that it lies in, and in no further harmful set. Swapping the two then keeps
//! every constraint and costs no more. A rule in no helpful set needs no stand-in.

use crate::learner::Clause;
use crate::learner::fragment::Sway;
use crate::space::{RuleId, RuleSet, Space};
use fixedbitset::FixedBitSet;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SetId(pub u32);

#[derive(Default)]
struct Set {
    sway: Sway,
    /// Its members, by their positions in the shortlist.
    listed: FixedBitSet,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Unhelpful,
    Banned,
    /// Its stand-in's position; its own if it is shortlisted.
    Follows(u32),
    /// Its stand-in may no longer do.
    Doubtful,
}

pub struct Shortlist {
    sets: IndexMap<RuleSet, Set, FxBuildHasher>,
    pub rules: Vec<RuleId>,
    /// For each shortlisted rule, those that it has stood in for.
    followers: Vec<Vec<RuleId>>,
    status: Vec<Status>,
    /// For each rule, the sets that it lies in.
    memberships: Vec<Vec<SetId>>,
    doubtful: Vec<RuleId>,
    /// Saves hashing a large set again: sets by their address, which the entry keeps in use.
    by_address: FxHashMap<usize, (RuleSet, SetId)>,
}

impl Shortlist {
    pub fn new(space: &Space, banned: &[RuleId]) -> Self {
        let mut status = vec![Status::Unhelpful; space.len()];
        banned.iter().for_each(|rule| status[rule.index()] = Status::Banned);
        Self {
            sets: IndexMap::default(),
            rules: Vec::new(),
            followers: Vec::new(),
            status,
            memberships: vec![Vec::new(); space.len()],
            doubtful: Vec::new(),
            by_address: FxHashMap::default(),
        }
    }

    /// Lists these rules first, whether they are needed or not. No set may have been noted yet.
    pub fn start_with(&mut self, rules: Vec<RuleId>) {
        rules.iter().zip(0..).for_each(|(rule, position)| self.status[rule.index()] = Status::Follows(position));
        (self.followers, self.rules) = (vec![Vec::new(); rules.len()], rules);
    }

    /// The id of a set that has been noted.
    pub fn id(&self, set: &RuleSet) -> SetId {
        self.by_address[&set.as_ptr().addr()].1
    }

    pub fn set_count(&self) -> usize {
        self.sets.len()
    }

    /// The shortlist positions of the set's members.
    pub fn members(&self, set: SetId) -> impl Iterator<Item = usize> {
        self.sets[set.0 as usize].listed.ones()
    }

    fn position(&self, rule: RuleId) -> Option<usize> {
        let Status::Follows(position) = self.status[rule.index()] else { return None };
        (self.rules[position as usize] == rule).then_some(position as usize)
    }

    /// Numbers a set, without taking it to sway anything.
    pub fn intern(&mut self, set: &RuleSet) -> SetId {
        if let Some(&(_, id)) = self.by_address.get(&set.as_ptr().addr()) {
            return id;
        }
        let entry = self.sets.entry(set.clone());
        let (id, new) = (SetId(entry.index() as u32), matches!(entry, indexmap::map::Entry::Vacant(_)));
        entry.or_default();
        for &rule in set.iter().take_while(|_| new).filter(|rule| self.status[rule.index()] != Status::Banned) {
            self.memberships[rule.index()].push(id);
            if let Some(position) = self.position(rule) {
                self.sets[id.0 as usize].listed.grow_and_insert(position);
            }
        }
        self.by_address.insert(set.as_ptr().addr(), (set.clone(), id));
        id
    }

    /// Takes note of a constraint that `set` can sway.
    pub fn note(&mut self, set: &RuleSet, sway: Sway) {
        let id = self.intern(set);
        let Self { sets, status, doubtful, followers, .. } = self;
        let entry = &mut sets[id.0 as usize];
        let before = entry.sway;
        entry.sway = before.with(sway);
        let mut doubt = |rule: RuleId, status: &mut Status| {
            *status = Status::Doubtful;
            doubtful.push(rule);
        };
        for &rule in set.iter().take_while(|_| sway.helps && !before.helps) {
            match status[rule.index()] {
                Status::Follows(leader) if entry.listed.contains(leader as usize) => {}
                Status::Unhelpful | Status::Follows(_) => doubt(rule, &mut status[rule.index()]),
                Status::Banned | Status::Doubtful => {}
            }
        }
        for leader in entry.listed.ones().take_while(|_| sway.harms && !before.harms) {
            followers[leader].retain(|&rule| {
                let status = &mut status[rule.index()];
                if *status == Status::Follows(leader as u32) && !set.contains(rule) {
                    doubt(rule, status);
                }
                *status == Status::Follows(leader as u32)
            });
        }
    }

    /// Forgets the rules of a set that no hypothesis may meet. The shortlisted ones stay, for the solver to rule out.
    pub fn ban(&mut self, set: &RuleSet) {
        for &rule in set.iter() {
            if self.position(rule).is_none() {
                self.status[rule.index()] = Status::Banned;
            }
        }
    }

    pub fn note_clause(&mut self, clause: &Clause) {
        self.note(&clause.wanted, Sway::HELPS);
        clause.unwanted.iter().for_each(|set| self.note(set, Sway::HARMS));
    }

    /// Finds each doubtful rule a stand-in, or shortlists it.
    pub fn settle(&mut self, space: &Space) {
        let mut doubtful = std::mem::take(&mut self.doubtful);
        doubtful.retain(|rule| self.status[rule.index()] == Status::Doubtful);
        // The most promising rules go first, so that they can stand in for the others.
        doubtful.sort_by_cached_key(|&rule| {
            let sways = self.memberships[rule.index()].iter().map(|set| self.sets[set.0 as usize].sway);
            (space.length(rule), sways.map(|sway| i32::from(sway.harms) - i32::from(sway.helps)).sum::<i32>(), rule)
        });
        let mut fitting = FixedBitSet::new();
        for rule in doubtful {
            let position = match self.stand_in(space, rule, &mut fitting) {
                Some(leader) => {
                    self.followers[leader].push(rule);
                    leader
                }
                None => {
                    let position = self.rules.len();
                    self.memberships[rule.index()]
                        .iter()
                        .for_each(|set| self.sets[set.0 as usize].listed.grow_and_insert(position));
                    self.rules.push(rule);
                    self.followers.push(Vec::new());
                    position
                }
            };
            self.status[rule.index()] = Status::Follows(position as u32);
        }
    }

    fn stand_in(&self, space: &Space, rule: RuleId, fitting: &mut FixedBitSet) -> Option<usize> {
        let own = &self.memberships[rule.index()];
        let mut helpful = own.iter().rev().map(|set| &self.sets[set.0 as usize]).filter(|set| set.sway.helps);
        fitting.clone_from(&helpful.next()?.listed);
        for set in helpful {
            fitting.intersect_with(&set.listed);
            if fitting.is_clear() {
                return None;
            }
        }
        fitting.ones().find(|&position| {
            let other = self.rules[position];
            let harmless = |set: &SetId| {
                !self.sets[set.0 as usize].sway.harms || own.binary_search_by_key(&set.0, |own| own.0).is_ok()
            };
            space.length(other) <= space.length(rule) && self.memberships[other.index()].iter().rev().all(harmless)
        })
    }
}
