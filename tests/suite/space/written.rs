//! Rules as lists of strings, with a brute-force notion of sameness that shares no code with the generator.

use itertools::Itertools;
use laslab::asp::{BodyLiteral, Head, Literal, Rule};

/// A literal, then its conditions.
pub type Element = Vec<String>;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    /// A constraint, a normal rule or a disjunction.
    Plain,
    Choice(usize, usize),
    /// The weight and the level. The tuple is taken to hold every variable.
    Weak(String, String),
}

/// Variables are `V1` to `V9`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Written {
    pub kind: Kind,
    pub head: Vec<Element>,
    pub body: Vec<Element>,
}

pub fn variables<'a>(texts: impl IntoIterator<Item = &'a String>) -> Vec<usize> {
    let after_v = texts.into_iter().flat_map(|text| text.split('V').skip(1));
    after_v.map(|rest| usize::from(rest.as_bytes()[0] - b'0')).sorted().dedup().collect()
}

fn substitute(text: &str, image: &impl Fn(usize) -> String) -> String {
    let mut parts = text.split('V');
    let start = parts.next().unwrap().to_owned();
    parts.fold(start, |text, rest| text + &image(usize::from(rest.as_bytes()[0] - b'0')) + &rest[1..])
}

impl Written {
    pub fn of(rule: &Rule) -> Self {
        let texts = |literals: &mut dyn Iterator<Item = &Literal>| literals.map(Literal::to_string).collect_vec();
        let (kind, head) = match &rule.head {
            Head::None => (Kind::Plain, vec![]),
            Head::Atom(atom) => (Kind::Plain, vec![vec![atom.to_string()]]),
            Head::Disjunction(all) => (Kind::Plain, all.iter().map(|one| texts(&mut one.literals())).collect()),
            Head::Aggregate(choice) => {
                let (lower, upper) = choice.guards().map(|(_, n)| n.to_string().parse().unwrap()).next_tuple().unwrap();
                (Kind::Choice(lower, upper), choice.elements.iter().map(|one| texts(&mut one.literals())).collect())
            }
            Head::Weak(cost) => {
                let every = (1..=rule.variables().len()).map(|number| format!("V{number}")).join(",");
                assert_eq!(cost.terms.iter().join(","), every, "{rule}");
                (Kind::Weak(cost.weight.to_string(), cost.level.to_string()), vec![])
            }
        };
        let element = |part: &BodyLiteral| {
            let mut element = Element::new();
            part.each_literal(&mut |literal| element.push(literal.to_string()));
            element
        };
        Self { kind, head, body: rule.body.iter().map(element).collect() }
    }

    pub fn rule(&self) -> Rule {
        let element = |element: &Element| match element.split_first().unwrap() {
            (literal, []) => literal.clone(),
            (literal, conditions) => format!("{literal} : {}", conditions.join(", ")),
        };
        let [head, body] = [&self.head, &self.body].map(|elements| elements.iter().map(element).join("; "));
        let text = match &self.kind {
            Kind::Plain => format!("{head} :- {body}."),
            Kind::Choice(lower, upper) => format!("{lower} {{ {head} }} {upper} :- {body}."),
            Kind::Weak(weight, level) => {
                format!(":~ {body}. [{weight}@{level}{}]", self.variables().iter().map(|n| format!(",V{n}")).join(""))
            }
        };
        laslab::asp::parse_rule(&text).unwrap()
    }

    pub fn variables(&self) -> Vec<usize> {
        variables(self.head.iter().chain(&self.body).flatten())
    }

    pub fn has(&self, start: &str) -> bool {
        self.body.iter().any(|element| element[0].starts_with(start))
    }

    fn substituted(&self, image: impl Fn(usize) -> String) -> Self {
        let elements = |all: &[Element]| {
            let sorted = |element: &Element| {
                let mut element = element.iter().map(|text| substitute(text, &image)).collect_vec();
                element[1..].sort();
                element
            };
            all.iter().map(sorted).sorted().collect_vec()
        };
        let kind = match &self.kind {
            Kind::Weak(weight, level) => Kind::Weak(substitute(weight, &image), level.clone()),
            other => other.clone(),
        };
        Self { kind, head: elements(&self.head), body: elements(&self.body).into_iter().dedup().collect() }
    }

    pub fn sorted(&self) -> Self {
        self.substituted(|n| format!("V{n}"))
    }

    fn namings(&self) -> impl Iterator<Item = Self> {
        let old = self.variables();
        (1..=old.len()).permutations(old.len()).map(move |new| {
            self.substituted(|variable| format!("V{}", new[old.iter().position(|&v| v == variable).unwrap()]))
        })
    }

    /// The same for all renamings and orders.
    pub fn canonical(&self) -> Self {
        self.namings().min().unwrap()
    }

    /// A proper part of the plain body that a substitution maps it to, if the rest of the rule is `fixed` or not.
    pub fn folded(&self, fixed: bool) -> Option<Self> {
        let (plain, conditional): (Vec<_>, Vec<_>) = self.body.iter().cloned().partition(|element| element.len() == 1);
        if matches!(self.kind, Kind::Weak(..)) || plain.iter().map(|e| e[0].split(['(', 'V']).next()).all_unique() {
            return None;
        }
        let rest = if fixed { variables(self.head.iter().chain(&conditional).flatten()) } else { vec![] };
        let all = variables(plain.iter().flatten());
        let free = all.iter().filter(|variable| !rest.contains(variable)).collect_vec();
        let terms = all.iter().map(|n| format!("V{n}")).chain(["c".into(), "k".into()]).collect_vec();
        let body = Self { kind: Kind::Plain, head: vec![], body: plain };
        std::iter::repeat_n(&terms, free.len()).multi_cartesian_product().find_map(|images| {
            let image = |n| free.iter().position(|&&v| v == n).map_or_else(|| format!("V{n}"), |at| images[at].clone());
            let part = body.substituted(image).body;
            (part.len() < body.body.len() && part.iter().all(|literal| body.body.contains(literal)))
                .then(|| Self { body: [part, conditional.clone()].concat(), ..self.clone() })
        })
    }

    /// Rules with the same result mean the same.
    pub fn meaning(&self) -> Self {
        let mut rule = self.clone();
        let contradicts = |e: &Element| e[1..].iter().any(|condition| e[1..].contains(&format!("not {condition}")));
        rule.body.retain(|element| !contradicts(element));
        let global = variables(rule.body.iter().filter(|element| element.len() == 1).flatten());
        if let Kind::Choice(lower, upper) = rule.kind
            && variables(rule.head.iter().flatten()).iter().all(|variable| global.contains(variable))
        {
            rule.kind = Kind::Choice(lower, upper.min(rule.head.len()));
            if lower > rule.head.len() {
                (rule.kind, rule.head) = (Kind::Plain, vec![]);
            }
        }
        // With both directions of each `!=` written out, neither is special.
        let turned = |text: &String| text.split_once(" != ").map(|(left, right)| format!("{right} != {left}"));
        rule.body
            .extend(rule.body.iter().filter(|e| e.len() == 1).filter_map(|e| Some(vec![turned(&e[0])?])).collect_vec());
        rule = rule.sorted();
        while let Some(shorter) = rule.folded(true) {
            rule = shorter;
        }
        rule.canonical()
    }
}
