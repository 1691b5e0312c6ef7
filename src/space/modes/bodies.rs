//! Every set of plain body literals, once up to renaming.
//!
//! A body is written with its shapes in a fixed order and its variables numbered as they first occur.
//! Of its spellings only the least is kept. A prefix of a least spelling is least too, so the search
//! extends only those, and needs no memory of what it has seen.

use super::pattern::{Args, Instance, TypeId, Types, first};
use super::schema::{Schemas, Shape, Source};
use super::symmetry::symmetries_if_least;
use crate::Error;
use crate::space::budget::Budget;
use smallvec::{SmallVec, smallvec};

/// One way in which the modes give a body. There are several when declarations overlap.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Reading {
    /// The type of each variable.
    pub types: Types,
    /// A mode for each literal that counts against a recall, sorted.
    pub recalled: SmallVec<[u32; 6]>,
}

pub(super) struct Body<'a> {
    pub literals: &'a [Instance],
    /// How many literals count. The rest are the type atoms of variables that no other literal has.
    pub size: usize,
    /// Never empty.
    pub readings: &'a [Reading],
    /// Renamings that leave it as it is. Every other such renaming is composed of them.
    pub symmetries: &'a [Args],
    /// A positive atom binds each variable.
    pub safe: bool,
}

impl Body<'_> {
    pub fn variables(&self) -> usize {
        self.readings[0].types.len()
    }
}

/// Calls `visit` with each choice of variables for the slots of `source`, and the types that the
/// variables then have. There may be new ones, up to `most` in all.
pub(super) fn fill(
    source: &Source,
    types: &Types,
    most: usize,
    visit: &mut impl FnMut(&Args, &Types) -> Result<(), Error>,
) -> Result<(), Error> {
    fn rest(
        source: &Source,
        args: &mut Args,
        types: &mut Types,
        most: usize,
        visit: &mut impl FnMut(&Args, &Types) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Some(&wanted) = source.types.get(args.len()) else { return visit(args, types) };
        let known = types.len();
        for variable in 0..known + usize::from(known < most) {
            if variable == known {
                types.push(wanted);
            }
            if types[variable] == wanted && !(source.distinct && args.contains(&(variable as u8))) {
                args.push(variable as u8);
                rest(source, args, types, most, visit)?;
                args.pop();
            }
        }
        types.truncate(known);
        Ok(())
    }
    rest(source, &mut Args::new(), &mut types.clone(), most, visit)
}

/// What `--strict-types` allows: any literal may bring a variable, and so may the rest of the rule.
#[derive(Clone, Copy)]
pub(super) struct Strict<'a> {
    /// The types of the variables that a body may leave to the rest of the rule, with their patterns.
    pub spare_types: &'a [(TypeId, u32)],
    pub most_spare: usize,
}

pub(super) struct Search<'a> {
    pub schemas: &'a Schemas,
    pub shapes: &'a [Shape],
    pub most_literals: usize,
    pub most_variables: usize,
    pub strict: Option<Strict<'a>>,
    pub budget: &'a Budget<'a>,
}

/// Takes a body, and says whether longer ones that begin with it are wanted.
pub(super) trait Visit: FnMut(&Body<'_>) -> Result<bool, Error> {}
impl<F: FnMut(&Body<'_>) -> Result<bool, Error>> Visit for F {}

/// The body so far.
#[derive(Default)]
struct Path {
    literals: Vec<Instance>,
    /// The index of each counted literal's shape.
    shapes: Vec<usize>,
}

impl Search<'_> {
    pub fn run(&self, visit: &mut impl Visit) -> Result<(), Error> {
        self.arrive(&mut Path::default(), &[Reading::default()], 0, visit)
    }

    fn arrive(&self, path: &mut Path, readings: &[Reading], bound: u64, visit: &mut impl Visit) -> Result<(), Error> {
        let Some(symmetries) = symmetries_if_least(&path.literals, self.schemas, self.budget)? else { return Ok(()) };
        let (size, variables) = (path.shapes.len(), readings[0].types.len());
        let safe = self.strict.is_some() || bound == first(variables);
        if !visit(&Body { literals: &path.literals, size, readings, symmetries: &symmetries, safe })? {
            return Ok(());
        }
        if size < self.most_literals && size == path.literals.len() {
            self.add_literals(path, readings, bound, visit)?;
        }
        self.add_spare_variables(path, readings, visit)
    }

    fn add_literals(
        &self,
        path: &mut Path,
        readings: &[Reading],
        bound: u64,
        visit: &mut impl Visit,
    ) -> Result<(), Error> {
        let (mut options, mut next_readings) = (Vec::new(), Vec::new());
        let mut index = path.shapes.last().copied().unwrap_or(0);
        while let Some(shape) = self.shapes.get(index) {
            let has_room = |reading: &Reading| shape.sources.iter().any(|source| source.has_room(&reading.recalled));
            if !readings.iter().any(has_room) {
                index = shape.run_end;
                continue;
            }
            self.collect(path, index, readings, &mut options)?;
            for same in options.chunk_by(|a, b| a.0 == b.0) {
                let literal = Instance { pattern: shape.pattern, negated: shape.negated, args: same[0].0.clone() };
                let bound = bound | literal.bound(self.schemas.pattern(shape.pattern));
                next_readings.clear();
                next_readings.extend(same.iter().map(|(_, reading)| reading.clone()));
                path.literals.push(literal);
                path.shapes.push(index);
                self.arrive(path, &next_readings, bound, visit)?;
                path.literals.pop();
                path.shapes.pop();
            }
            index += 1;
        }
        Ok(())
    }

    /// The variables with which a shape can follow `path`, each with a reading, sorted.
    fn collect(
        &self,
        path: &Path,
        index: usize,
        readings: &[Reading],
        options: &mut Vec<(Args, Reading)>,
    ) -> Result<(), Error> {
        let shape = &self.shapes[index];
        let most = if self.strict.is_some() || self.schemas.introduces(shape) { self.most_variables } else { 0 };
        options.clear();
        for reading in readings {
            for source in shape.sources.iter().filter(|source| source.has_room(&reading.recalled)) {
                let mut recalled = reading.recalled.clone();
                if source.recall.is_some() {
                    recalled.insert(recalled.partition_point(|&mode| mode < source.mode), source.mode);
                }
                fill(source, &reading.types, most, &mut |args, types| {
                    if self.may_follow(path, index, args) {
                        options.push((args.clone(), Reading { types: types.clone(), recalled: recalled.clone() }));
                    }
                    self.budget.step()
                })?;
            }
        }
        if readings.len() * shape.sources.len() > 1 {
            options.sort_unstable();
            options.dedup();
        }
        Ok(())
    }

    fn may_follow(&self, path: &Path, index: usize, args: &Args) -> bool {
        let shape = &self.shapes[index];
        let clashes = |(earlier, &at): (&Instance, &usize)| {
            let mirrored = || shape.symmetric && self.shapes[at].symmetric && earlier.args.iter().eq(args.iter().rev());
            earlier.pattern == shape.pattern
                && (earlier.args == *args || (at == index && earlier.args > *args) || mirrored())
        };
        let backwards = self.schemas.pattern(shape.pattern).commutes && args[0] > args[1];
        !backwards && !path.literals.iter().zip(&path.shapes).any(clashes)
    }

    fn add_spare_variables(&self, path: &mut Path, readings: &[Reading], visit: &mut impl Visit) -> Result<(), Error> {
        let Some(Strict { spare_types, most_spare }) = self.strict else { return Ok(()) };
        let (spare, variables) = (&path.literals[path.shapes.len()..], readings[0].types.len());
        if spare.len() == most_spare || variables == self.most_variables {
            return Ok(());
        }
        let least = spare.last().map_or(0, |atom| atom.pattern);
        for &(kind, pattern) in spare_types.iter().filter(|&&(_, pattern)| pattern >= least) {
            let mut readings = readings.to_vec();
            readings.iter_mut().for_each(|reading| reading.types.push(kind));
            path.literals.push(Instance { pattern, negated: false, args: smallvec![variables as u8] });
            self.arrive(path, &readings, 0, visit)?;
            path.literals.pop();
        }
        Ok(())
    }
}
