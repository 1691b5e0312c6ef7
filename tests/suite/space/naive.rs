//! ILASP's modes, enumerated the slow way: every subset of every literal, under every naming.

use super::written::{Element, Kind, Written, variables};
use itertools::Itertools;

/// In a schema, `$t` is `var(t)`, and `?` is `const(v)`, whose values are `c` and `k`.
#[derive(Clone, Debug)]
pub struct Mode {
    pub directive: &'static str,
    /// 0 is unlimited.
    pub recall: usize,
    pub schema: &'static str,
    pub options: &'static str,
}

pub fn mode(directive: &'static str, recall: usize, schema: &'static str, options: &'static str) -> Mode {
    Mode { directive, recall, schema, options }
}

#[derive(Clone, Debug)]
pub struct Bias {
    pub modes: Vec<Mode>,
    pub variables: usize,
    pub body: usize,
    pub rule: usize,
    pub min_head: usize,
    pub max_head: usize,
    pub levels: usize,
    pub weights: Vec<&'static str>,
    pub constraints: bool,
    pub disjunctions: bool,
    pub strict: bool,
}

impl Default for Bias {
    fn default() -> Self {
        let (modes, weights) = (vec![], vec![]);
        let (constraints, disjunctions, strict) = (true, false, false);
        Self {
            modes,
            variables: 3,
            body: 3,
            rule: 5,
            min_head: 1,
            max_head: 2,
            levels: 2,
            weights,
            constraints,
            disjunctions,
            strict,
        }
    }
}

#[derive(Clone, Debug)]
struct Literal {
    mode: usize,
    text: String,
    typed: Vec<(usize, char)>,
    binds: Vec<usize>,
}

/// A literal and its conditions.
type Item<'a> = Vec<&'a Literal>;

fn texts(items: &[&Item<'_>]) -> Vec<Element> {
    items.iter().map(|item| item.iter().map(|literal| literal.text.clone()).collect()).collect()
}

fn atom(text: &str) -> &str {
    text.trim_start_matches("not ")
}

impl Bias {
    pub fn text(&self) -> String {
        let Self { variables, body, rule, min_head, max_head, levels, .. } = self;
        let flags = [(!self.constraints, " -nc"), (self.strict, " --strict-types")];
        let flags: String = flags.iter().filter(|(on, _)| *on).map(|(_, flag)| *flag).collect();
        let mut text = format!(
            "%@ flags -ml={body} --max-wc-length={body} --max-rule-length={rule}{flags}\n\
             #maxv({variables}). #minhl({min_head}). #maxhl({max_head}). #maxp({levels}). #constant(v, (c;k)).\n"
        );
        for Mode { directive, recall, schema, options } in &self.modes {
            let mut parts = schema.split('$');
            let start = parts.next().unwrap().to_owned();
            let schema = parts.fold(start, |text, rest| format!("{text}var({}){}", &rest[..1], &rest[1..]));
            let options = if options.is_empty() { String::new() } else { format!(", ({options})") };
            text += &format!("#mode{directive}({recall}, {}{options}).\n", schema.replace('?', "const(v)"));
        }
        text.extend(self.weights.iter().map(|weight| format!("#weight({weight}).\n")));
        text + if self.disjunctions { "#bias(\"allow_disjunction.\").\n" } else { "" }
    }

    fn literals(&self, directive: &str) -> Vec<Literal> {
        let mut all = Vec::new();
        for (index, mode) in self.modes.iter().enumerate().filter(|(_, mode)| mode.directive == directive) {
            let (compares, slots) = (mode.schema.contains(' '), mode.schema.matches('$').count());
            let schemas = ["c", "k"].map(|constant| mode.schema.replace('?', constant)).into_iter().dedup();
            let choices = std::iter::repeat_n(1..=self.variables, slots).multi_cartesian_product();
            for (schema, chosen) in schemas.cartesian_product(choices) {
                if slots == 2 && chosen[0] == chosen[1] && (compares || mode.options.contains("anti_reflexive")) {
                    continue;
                }
                let mut parts = schema.split('$');
                let (mut text, mut typed) = (parts.next().unwrap().to_owned(), vec![]);
                for (rest, &variable) in parts.zip(&chosen) {
                    text += &format!("V{variable}{}", &rest[1..]);
                    typed.push((variable, rest.chars().next().unwrap()));
                }
                let binds = if compares || schema.contains('*') { vec![] } else { chosen };
                let in_head = directive.starts_with('h');
                if !in_head && !compares && !mode.options.contains("positive") {
                    all.push(Literal { mode: index, text: format!("not {text}"), typed: typed.clone(), binds: vec![] });
                }
                if in_head || compares || !mode.options.contains("negative") {
                    all.push(Literal { mode: index, text, typed, binds });
                }
            }
        }
        all
    }

    /// Types, recalls and repeats.
    fn allows(&self, items: &[&Item<'_>]) -> bool {
        let mut typed = items.iter().copied().flatten().flat_map(|literal| &literal.typed).unique();
        let within = |(mode, count): (usize, usize)| self.modes[mode].recall == 0 || count <= self.modes[mode].recall;
        typed.by_ref().map(|(variable, _)| variable).all_unique()
            && items.iter().counts_by(|item| item[0].mode).into_iter().all(within)
            && texts(items).iter().all_unique()
    }

    fn allows_body(&self, items: &[&Item<'_>]) -> bool {
        let plain = items.iter().filter(|item| item.len() == 1).map(|item| item[0]).collect_vec();
        let symmetric = |literal: &Literal| self.modes[literal.mode].options.contains("symmetric");
        let mirrored = |[a, b]: [&&Literal; 2]| {
            let form = |literal: &Literal| atom(&literal.text).replace(char::is_numeric, "");
            let numbers = |literal: &Literal| literal.typed.iter().map(|&(variable, _)| variable).collect_vec();
            symmetric(a) && symmetric(b) && form(a) == form(b) && numbers(a).iter().eq(numbers(b).iter().rev())
        };
        self.allows(items)
            && plain.iter().map(|literal| atom(&literal.text)).all_unique()
            && !plain.iter().array_combinations().any(mirrored)
    }

    /// The sets of items with at most `room` literals in all, of which every part passes `test`.
    fn sets<'a>(items: &'a [Item<'a>], room: usize, test: impl Fn(&[&Item<'_>]) -> bool) -> Vec<Vec<&'a Item<'a>>> {
        let (mut all, mut at) = (vec![(0, 0, Vec::new())], 0);
        while let Some((from, size, set)) = all.get(at).cloned() {
            for (index, item) in items.iter().enumerate().skip(from).filter(|(_, item)| size + item.len() <= room) {
                let larger = [&set[..], &[item]].concat();
                if test(&larger) {
                    all.push((index + 1, size + item.len(), larger));
                }
            }
            at += 1;
        }
        all.into_iter().map(|(.., set)| set).collect()
    }

    /// The rule, if it is safe and has no gap in its variables.
    fn finish(&self, kind: Kind, head: &[&Item<'_>], body: &[&Item<'_>]) -> Option<Written> {
        let mut rule = Written { kind, head: texts(head), body: texts(body) };
        let all = rule.variables();
        let items = || head.iter().chain(body);
        let typed = items().copied().flatten().flat_map(|literal| &literal.typed).unique().collect_vec();
        let plain = body.iter().filter(|item| item.len() == 1).map(|item| item[0]).collect_vec();
        let tautology = head.iter().any(|item| plain.iter().any(|literal| atom(&literal.text) == item[0].text));
        let is_safe = |variable: &usize| {
            let mut users = items().filter(|item| variables(item.iter().map(|l| &l.text)).contains(variable));
            let local = users.next().filter(|_| users.next().is_none());
            plain.iter().any(|literal| literal.binds.contains(variable))
                || local.is_some_and(|item| item[1..].iter().any(|condition| condition.binds.contains(variable)))
        };
        if tautology || typed.len() > all.len() || all.last().unwrap_or(&0) != &all.len() {
            return None;
        }
        if self.strict {
            rule.body.extend(typed.iter().map(|(variable, kind)| vec![format!("{kind}(V{variable})")]));
        }
        (self.strict || all.iter().all(is_safe)).then_some(rule)
    }

    /// Every rule with its length, before anything is dropped as redundant or as a renaming.
    pub fn rules(&self) -> Vec<(Written, usize)> {
        let [normal, choice, body, weak, conditions] = ["h", "ha", "b", "o", "c"].map(|kind| self.literals(kind));
        let (normal, weak) = (items(&normal, &[], 1), items(&weak, &[], 1));
        let (choice, body) = (items(&choice, &conditions, self.rule), items(&body, &conditions, self.body));
        let size = |items: &[&Item<'_>]| items.iter().map(|item| item.len()).sum::<usize>();
        let most = if self.disjunctions { self.max_head } else { 1 };
        let normal_heads = Self::sets(&normal, most, |set| self.allows(set));
        let choice_heads = Self::sets(&choice, self.rule, |set| set.len() <= self.max_head && self.allows(set));
        let (mut rules, chooses) = (Vec::new(), self.modes.iter().any(|mode| mode.directive == "ha"));
        for body in Self::sets(&body, self.body.min(self.rule), |set| self.allows_body(set)) {
            let fits = |head: &&Vec<&Item<'_>>| size(head) + size(&body) <= self.rule && head.len() + body.len() > 0;
            for head in normal_heads.iter().filter(fits).filter(|head| self.constraints || !head.is_empty()) {
                rules.extend(self.finish(Kind::Plain, head, &body).map(|rule| (rule, head.len() + size(&body))));
            }
            for head in choice_heads.iter().filter(fits).filter(|head| head.len() >= self.min_head && chooses) {
                let (atoms, Some(rule)) = (head.len(), self.finish(Kind::Plain, head, &body)) else { continue };
                let subsets = |k| if k > atoms { 1 << atoms } else { (0..atoms).combinations(k).count() };
                for (lower, upper) in (0..=self.max_head).cartesian_product(1..=self.max_head).filter(|(l, u)| l <= u) {
                    let length = atoms * (lower..=upper).map(subsets).sum::<usize>() + size(head) - atoms + size(&body);
                    if atoms + lower > 0 {
                        rules.push((Written { kind: Kind::Choice(lower, upper), ..rule.clone() }, length));
                    }
                }
            }
        }
        for body in Self::sets(&weak, self.body, |set| self.allows_body(set)).into_iter().skip(1) {
            let typed = body.iter().flat_map(|item| &item[0].typed).unique();
            let weighing = typed.filter(|(_, kind)| self.weights.contains(&&*kind.to_string()));
            let numbers = self.weights.iter().filter(|weight| weight.parse::<i32>().is_ok()).map(|n| n.to_string());
            let weights = numbers.chain(weighing.flat_map(|(n, _)| [format!("V{n}"), format!("-V{n}")]));
            for (weight, level) in weights.cartesian_product(1..=self.levels) {
                rules.extend(self.finish(Kind::Weak(weight, level.to_string()), &[], &body).map(|r| (r, body.len())));
            }
        }
        rules
    }
}

fn items<'a>(literals: &'a [Literal], conditions: &'a [Literal], room: usize) -> Vec<Item<'a>> {
    let sets = (0..room).flat_map(|size| conditions.iter().combinations(size));
    literals.iter().cartesian_product(sets).map(|(literal, set)| [vec![literal], set].concat()).collect()
}
