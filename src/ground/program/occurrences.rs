//! Lists by atom, packed in one array.

/// For each atom's number, the items that were listed under it, in their order.
pub struct Occurrences<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Occurrences<T> {
    /// `list` is called twice, and must give the same pairs of atom number and item both times.
    pub fn new(atoms: u32, list: impl Fn(&mut dyn FnMut(u32, T))) -> Self {
        let mut starts = vec![0_u32; atoms as usize + 3];
        list(&mut |atom, _| starts[atom as usize + 2] += 1);
        for at in 1..starts.len() {
            starts[at] += starts[at - 1];
        }
        let mut items = vec![T::default(); starts[starts.len() - 1] as usize];
        list(&mut |atom, item| {
            let next = &mut starts[atom as usize + 1];
            items[*next as usize] = item;
            *next += 1;
        });
        Self { starts, items }
    }

    #[inline]
    pub fn of(&self, atom: u32) -> &[T] {
        &self.items[self.starts[atom as usize] as usize..self.starts[atom as usize + 1] as usize]
    }
}

/// A literal's place in a body.
#[derive(Clone, Copy, Default)]
pub struct Use {
    pub rule: u32,
    pub weight: i32,
    pub positive: bool,
}

impl super::Program {
    /// Where each atom is read.
    pub fn uses(&self) -> Occurrences<Use> {
        Occurrences::new(self.atoms, |add| {
            for (rule, index) in self.rules.iter().zip(0..) {
                for term in rule.body.terms() {
                    add(term.lit.atom(), Use { rule: index, weight: term.weight, positive: term.lit.is_positive() });
                }
            }
        })
    }

    /// The rules with each atom in their head.
    pub fn definitions(&self) -> Occurrences<u32> {
        Occurrences::new(self.atoms, |add| {
            for (rule, index) in self.rules.iter().zip(0..) {
                rule.head.atoms().iter().for_each(|atom| add(atom.atom(), index));
            }
        })
    }
}
