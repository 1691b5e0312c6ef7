//! Small random tasks that mix every feature of the language.

use super::oracle::Oracle;
use fastrand::Rng;
use itertools::Itertools;
use laslab::Cancel;
use laslab::space::Space;
use laslab::task::{ExampleId, Task};

const MAX_RULES: usize = 8;
const RELATIONS: [&str; 6] = ["<", "<=", ">", ">=", "=", "!="];

struct Writer {
    rng: Rng,
    /// Whether atoms have arguments.
    first_order: bool,
    /// Whether to use aggregates, conditions, disjunction and the like.
    rich: bool,
}

impl Writer {
    fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }

    fn pick<'a>(&mut self, options: &[&'a str]) -> &'a str {
        options[self.rng.usize(..options.len())]
    }

    fn several(
        &mut self,
        least: usize,
        most: usize,
        separator: &str,
        mut item: impl FnMut(&mut Self) -> String,
    ) -> String {
        (0..self.rng.usize(least..=most)).map(|_| item(self)).join(separator)
    }

    /// An atom over `terms`.
    fn atom(&mut self, terms: &[&str]) -> String {
        if !self.first_order || self.chance(30) {
            let names: &[&str] = if self.first_order { &["a", "b"] } else { &["a", "b", "c", "e", "f"] };
            return format!("{}{}", if self.rich && self.chance(5) { "-" } else { "" }, self.pick(names));
        }
        match self.rng.u32(..10) {
            0 => format!("r(({},{}))", self.pick(terms), self.pick(terms)),
            1 if self.rich => format!("-p({})", self.pick(terms).replace('_', "1")),
            _ => format!("{}({})", self.pick(&["p", "q"]), self.pick(terms)),
        }
    }

    fn ground_atom(&mut self) -> String {
        self.atom(&["1", "2"])
    }

    fn literal(&mut self, terms: &[&str]) -> String {
        format!("{}{}", if self.chance(35) { "not " } else { "" }, self.atom(terms))
    }

    fn body_part(&mut self) -> String {
        const TERMS: &[&str] = &["X", "X", "X", "Y", "Y", "1", "2", "X+1", "3-Y", "X*Y", "_"];
        const LOCAL: &[&str] = &["Z", "Z", "Z", "X", "Z+1"];
        let relation = self.pick(&RELATIONS);
        match self.rng.u32(..if self.rich { 22 } else { 16 }) {
            0 if self.first_order => {
                format!("{} {relation} {}", self.pick(&["X", "X+1", "(X,1)"]), self.pick(&["Y", "2", "a", "(1,Y)"]))
            }
            1 if self.first_order => self.literal(&["1..2", "(1;2)", "|X-Y|", "X/(Y-1)"]),
            16 => format!("{} : d(Z)", self.literal(LOCAL)),
            17 => format!("{} : d(Z), {}", self.literal(LOCAL), self.literal(LOCAL)),
            18 => format!(
                "{}{{ {} : d(Z); {} }} {relation} {}",
                self.pick(&["", "not "]),
                self.literal(LOCAL),
                self.literal(&["X"]),
                self.rng.u32(..3)
            ),
            19 => {
                let function = self.pick(&["#sum", "#sum", "#count", "#sum+", "#max", "#min"]);
                let weight = self.pick(&["-1", "1", "2", "a"]);
                format!(
                    "{function} {{ Z : d(Z), {}; {weight} : {} }} {relation} {}",
                    self.literal(LOCAL),
                    self.literal(&["1"]),
                    self.pick(&["1", "2", "X"])
                )
            }
            20 if self.chance(70) => {
                let function = self.pick(&["#count", "#max", "#min"]);
                format!("N = {function} {{ Z : d(Z), {} }}; N {relation} 1", self.literal(LOCAL))
            }
            21 if self.chance(20) => format!("not not {}", self.atom(&["X"])),
            _ => self.literal(TERMS),
        }
    }

    fn head(&mut self) -> String {
        const TERMS: &[&str] = &["X", "X", "Y", "1", "3-X"];
        match self.rng.u32(..if self.rich { 13 } else { 11 }) {
            0 | 1 => String::new(),
            2 => format!("{{ {} }}", self.atom(TERMS)),
            3 | 4 => {
                let elements = self.several(1, 3, "; ", |this| match this.rng.u32(..6) {
                    0 if this.first_order => format!("{} : d(Z)", this.atom(&["Z"])),
                    1 if this.rich => format!("{} : {}", this.atom(TERMS), this.literal(TERMS)),
                    _ => this.atom(TERMS),
                });
                format!("{} {{ {elements} }} {}", self.rng.u32(..=1), self.rng.u32(1..=2))
            }
            11 | 12 => self.several(2, 3, "; ", |this| this.atom(&["X", "Y", "1"])),
            _ => self.atom(TERMS),
        }
    }

    /// A body that binds the variables that it and `rest` have.
    fn body(&mut self, least: usize, rest: &str) -> String {
        let body = self.several(least, 2, "; ", Self::body_part);
        let binders = ["X", "Y"]
            .into_iter()
            .filter(|name| body.contains(name) || rest.contains(name))
            .map(|name| format!("d({name})"));
        binders.chain((!body.is_empty()).then(|| body.clone())).join("; ")
    }

    fn rule(&mut self) -> String {
        let head = self.head();
        match self.body(usize::from(head.is_empty()), &head) {
            body if body.is_empty() => format!("{head}."),
            body => format!("{head} :- {body}."),
        }
    }

    fn weak(&mut self) -> String {
        let cost = format!(
            "[{}@{}{}]",
            self.pick(&["1", "1", "-1", "2", "X"]),
            self.pick(&["1", "2"]),
            self.pick(&["", ", a", ", X"])
        );
        format!(":~ {}. {cost}", self.body(1, &cost))
    }

    fn modes(&mut self, orderings: bool) -> String {
        let body = if orderings { "#modeo" } else { "#modeb" };
        let mut lines = self.several(1, 2, "\n", |this| {
            format!("{body}(1, {}, {}).", this.atom(&["var(t)"]), this.pick(&["(positive)", "(anti_reflexive)"]))
        });
        if !orderings {
            lines += &format!("\n{}({}).", self.pick(&["#modeh", "#modeha"]), self.atom(&["var(t)"]));
        }
        format!("{lines}\n#maxv(1). #maxhl(1). #maxp(1). #weight({}).\n", self.pick(&["1", "-1"]))
    }

    fn penalty(&mut self, noisy: bool) -> String {
        if noisy && self.chance(60) { format!("@{}", self.rng.u32(..6)) } else { String::new() }
    }
}

/// A task's text. Its examples are mostly labelled by a hidden hypothesis, so most tasks have a solution.
pub fn task(seed: u64) -> String {
    written(seed, false)
}

/// One with rules in mirror pairs, over two constants that the rest treats alike or nearly alike.
pub fn mirrored(seed: u64) -> String {
    written(seed, true)
}

fn written(seed: u64, mirrored: bool) -> String {
    let mut rng = Rng::with_seed(seed);
    loop {
        let mut writer = Writer { first_order: rng.bool(), rich: rng.bool(), rng: rng.fork() };
        if let Some(text) = attempt(&mut writer, mirrored) {
            return text;
        }
    }
}

fn attempt(writer: &mut Writer, mirrored: bool) -> Option<String> {
    let (noisy, orderings, generated) = (writer.chance(35), writer.chance(30), !mirrored && writer.chance(15));
    let mut text = format!("d(1..2).\n{}\n", writer.several(0, 3, "\n", Writer::rule));
    if writer.chance(60) {
        text += &format!("{{ {} }}.\n", writer.several(1, 5, "; ", Writer::ground_atom));
    }
    if orderings && writer.chance(25) {
        text += &format!("{}\n", writer.weak());
    }
    if generated {
        text += &writer.modes(orderings);
    }
    if mirrored {
        let odd = [
            "t(u). z :- s(S), not t(S).",
            "t(3..4).",
            "t(2..3). z :- s(S), not t(S).",
            "z :- t(S), s(R), S < R.",
            "z :- t(S), s(R), S > R.",
            "z :- s(S), s(R), S < R.",
            "z :- t(S), s(S+1).",
            "z :- s(S), t(S+1).",
            "z :- s(S), p(S-2).",
            "z :- s(S), p(R), S = R+2.",
            "z :- s(S), S > 3.",
            "z :- #sum { S : s(S) } > 3.",
            "z :- #max { S : s(S) } = M, t(M).",
            "z :- #count { S : s(S); 3 : b; u : b } > 1.",
            "z :- s(S), #count { 1 : d(1); 2 : d(2); 3 : b } = S.",
            ":~ s(S). [S@1]",
        ];
        let (odd, head) = (if writer.chance(80) { writer.pick(&odd) } else { "" }, writer.ground_atom());
        text += &format!("{odd} {head} :- {}.\n", writer.pick(&["s(S), t(S)", "s(S), t(R), S != R", "s(S), not t(S)"]));
        let constants = if writer.chance(30) { ["u", "v"] } else { ["3", "4"] };
        for name in ["s", "t"] {
            let (length, body) =
                (writer.rng.u32(1..=3), if writer.chance(60) { "d(1)".into() } else { writer.literal(&["1"]) });
            text += &constants.map(|constant| format!("{length} ~ {name}({constant}) :- {body}.\n")).concat();
        }
    }
    text += &writer.several(
        if generated { 0 } else { 3 },
        if generated {
            2
        } else if mirrored {
            4
        } else {
            7
        },
        "",
        |this| {
            let rule = if orderings && this.chance(60) { this.weak() } else { this.rule() };
            format!("{} ~ {rule}\n", if this.chance(5) { 0 } else { this.rng.u32(1..=4) })
        },
    );
    if writer.chance(8) {
        text += &format!("#max_penalty({}).\n", writer.rng.u32(..8));
    }
    let many = writer.chance(15);
    let contexts = (0..if many { 9 } else { writer.rng.usize(1..=3) }).map(|_| {
        writer.several(0, 2, " ", |this| {
            if many || this.chance(70) { format!("{}.", this.ground_atom()) } else { this.rule() }
        })
    });
    let contexts = contexts.collect_vec();
    // Each example as a positive one, and as its opposite.
    let mut examples = Vec::new();
    let partials = writer.rng.usize(2..=9);
    for index in 0..partials {
        let inclusions = writer.several(0, 2, ", ", Writer::ground_atom);
        let exclusions = writer.several(0, 2, ", ", |this| this.atom(&["1", "2", "1", "2", "_"]));
        let context = &contexts[writer.rng.usize(..contexts.len())];
        let rest = format!("(e{index}{}, {{{inclusions}}}, {{{exclusions}}}, {{ {context} }}).", writer.penalty(noisy));
        let side = orderings && index < 3;
        examples.push((
            format!("#pos{rest}"),
            if side {
                format!("#pos{}", rest.replacen(&rest[..rest.find(',')?], &format!("(e{index}@1"), 1))
            } else {
                format!("#neg{rest}")
            },
        ));
    }
    for index in 0..if orderings { writer.rng.usize(1..=4) } else { 0 } {
        let (penalty, sides) = (writer.penalty(noisy), [(); 2].map(|()| writer.rng.usize(..partials.min(3))));
        let (relation, cautious) = (writer.rng.usize(..6), writer.chance(50));
        let write = |cautious, relation: usize| {
            let kind = if cautious { "cautious" } else { "brave" };
            format!("#{kind}_ordering(o{index}{penalty}, e{}, e{}, {}).", sides[0], sides[1], RELATIONS[relation])
        };
        examples.push((write(cautious, relation), write(!cautious, [3, 2, 1, 0, 5, 4][relation])));
    }
    let draft = Task::parse(&format!("{text}{}", examples.iter().map(|(example, _)| example).join("\n"))).unwrap();
    let space = Space::of(&draft, &Cancel::new()).ok().filter(|space| space.len() <= MAX_RULES)?;
    let oracle = Oracle::new(&draft, &space);
    let accepted = |subset: &usize| draft.example_ids().any(|id| oracle.covers(&draft, *subset, id));
    let hidden = (0..4).map(|_| writer.rng.usize(..oracle.subsets)).find(accepted)?;
    for ((example, opposite), id) in examples.iter().zip((0..).map(ExampleId)) {
        let wrong = writer.chance(if noisy { 15 } else { 4 });
        text += if oracle.covers(&draft, hidden, id) != wrong { example } else { opposite };
        text += "\n";
    }
    Some(if mirrored { text + "#pos(z@9, {z}, {}).\n" } else { text })
}
