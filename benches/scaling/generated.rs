//! Tasks of any size.

use fastrand::Rng;
use itertools::Itertools;

/// Items with random features, labelled by two hidden rules; `noise` percent are labelled wrongly.
pub fn classification(examples: usize, features: usize, noise: u32, seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut text =
        format!("%@ flags -nc\n#modeh(good). #modeb(has(const(feature))). #constant(feature, 1..{features}).\n");
    for id in 0..examples {
        let held = (1..=features).filter(|_| rng.bool()).collect_vec();
        let has = |feature| held.contains(&feature);
        let good = (has(1) && has(2) && !has(3) || has(4) && has(5)) != (rng.u32(..100) < noise);
        let (atoms, penalty) = (if good { "{good}, {}" } else { "{}, {good}" }, if noise > 0 { "@1" } else { "" });
        text += &format!(
            "#pos(e{id}{penalty}, {atoms}, {{ {} }}).\n",
            held.iter().map(|feature| format!("has({feature}).")).join(" ")
        );
    }
    text
}

/// The constraints of n-queens from modes, with every attacking pair from one corner as a negative example.
pub fn queens(size: usize) -> String {
    let mut text = format!(
        "n(1..{size}). 1 {{ queen((R,C)) : n(C) }} 1 :- n(R).
         column((R,C),(S,C)) :- n(R), n(S), n(C), R < S.
         diagonal((R,C),(S,D)) :- n(R), n(S), n(C), n(D), R < S, S-R = |C-D|.
         #modeb(2, queen(var(c)), (positive)). #modeb(1, column(var(c),var(c))). #modeb(1, diagonal(var(c),var(c))). #maxv(2).
         #pos({{queen((1,2))}}, {{}}).\n"
    );
    for row in 2..=size {
        text += &format!(
            "#neg({{queen((1,1)), queen(({row},1))}}, {{}}). #neg({{queen((1,1)), queen(({row},{row}))}}, {{}}).\n"
        );
    }
    text
}

/// The transitions of a random automaton over two letters, from words that it accepts and rejects.
pub fn automaton(states: usize, words: usize, seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let next = (0..states).map(|state| [(state + 1) % states, rng.usize(..states)]).collect_vec();
    let mut text = "at(0,s0). at(T+1,R) :- at(T,S), letter(T,L), move(S,L,R).
        :- move(S,L,Q), move(S,L,R), Q != R.
        accepted :- at(T,S), length(T), final(S).\n"
        .to_owned();
    for state in 0..states {
        text += &format!("1 ~ final(s{state}).\n");
        text.extend(
            (0..2).cartesian_product(0..states).map(|(letter, to)| format!("1 ~ move(s{state},{letter},s{to}).\n")),
        );
    }
    for _ in 0..words {
        let word = (0..rng.usize(3..12)).map(|_| rng.usize(..2)).collect_vec();
        let accepted = word.iter().fold(0, |state, &letter| next[state][letter]) % 3 == 0;
        let letters = word.iter().enumerate().map(|(time, letter)| format!("letter({time},{letter}).")).join(" ");
        let atoms = if accepted { "{accepted}, {}" } else { "{}, {accepted}" };
        text += &format!("#pos({atoms}, {{ {letters} length({}). }}).\n", word.len());
    }
    text
}

/// What makes a Hamiltonian cycle, from graphs with and without one; `noise` percent are labelled wrongly.
pub fn cycles(graphs: usize, noise: u32, seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut text = "1 ~ 0 { in(X,Y) } 1 :- edge(X,Y).
        3 ~ :- in(X,Y), in(X,Z), Y != Z.
        3 ~ :- in(Y,X), in(Z,X), Y != Z.
        #modeh(reach(var(n))). #modeb(1, reach(var(n))). #modeb(1, node(var(n)), (positive)).
        #modeb(1, in(var(n),var(n)), (positive)). #modeb(1, in(1,var(n)), (positive)). #maxv(2).\n"
        .to_owned();
    for id in 0..graphs {
        let (nodes, edges, cyclic) = std::iter::repeat_with(|| {
            let nodes = rng.usize(2..=5);
            let edges = (1..=nodes).cartesian_product(1..=nodes).filter(|_| rng.bool()).collect_vec();
            let is_cycle =
                |order: Vec<usize>| (0..nodes).all(|at| edges.contains(&(order[at], order[(at + 1) % nodes])));
            let cyclic = (1..=nodes).permutations(nodes).any(is_cycle);
            (nodes, edges, cyclic)
        })
        .find(|&(_, _, cyclic)| cyclic == (id % 2 == 0))
        .expect("it goes on for ever");
        let kind = if cyclic != (rng.u32(..100) < noise) { "pos" } else { "neg" };
        let edges = edges.iter().map(|(from, to)| format!("edge({from},{to}).")).join(" ");
        text += &format!("#{kind}(g{id}@1, {{}}, {{}}, {{ node(1..{nodes}). {edges} }}).\n");
    }
    text
}

/// Each way to declare a space.
pub fn spaces() -> Vec<(&'static str, String)> {
    let bodies = "#modeb(e(var(t),var(t))). #modeb(g(var(t))). #modeb(f(var(t),const(c))).";
    let rules = format!("#modeh(h(var(t),var(t))). {bodies} #constant(c,1..24). #maxv(4).");
    let with = |program: &str| format!("{rules} #bias(\"{program}\").");
    let conditions = "#modec(k(var(t),var(t))). #modec(m(var(t),const(c))). #constant(c,1..3).";
    let weak = "#weight(1). #weight(-1). #weight(t). #maxp(2). #constant(c,1..24). #maxv(4).";
    let alone = "head(h(var__(1))). body(var__(1),t). { body(f(var__(1),1..30)); body(naf(f(var__(1),1..30))) } 4.";
    vec![
        ("Normal rules", rules.clone()),
        ("Weak constraints", format!("{} {weak}", bodies.replace("modeb", "modeo"))),
        ("Conditions in bodies", format!("#modeh(h(var(t))). {bodies} {conditions} #maxv(4).\n%@ flags -ml=4")),
        ("Conditions in choices", format!("#modeha(h(var(t))). {bodies} {conditions} #maxhl(2).")),
        ("`#bias` filters", with(":- head(h(X,X)). used(X) :- body(e(X,_)). :- body(naf(g(X))), not used(X).")),
        (
            "`#bias` filters, with a choice",
            with(
                "1 { near(X) : body(f(X,_)) } 1. far(X) :- near(X). far(Y) :- far(X), body(e(X,Y)). :- head(h(X,_)), not far(X).",
            ),
        ),
        (
            "`#bias` filters, with a disjunction",
            with("l(X); r(X) :- body(f(X,_)). :- body(e(X,Y)), l(X), l(Y). :- body(e(X,Y)), r(X), r(Y)."),
        ),
        (
            "`#bias` filters, with a loop through `not`",
            with("l(X) :- body(f(X,_)), not r(X). r(X) :- body(f(X,_)), not l(X). :- head(h(X,_)), not l(X)."),
        ),
        ("`#bias` adds a literal", with("body(naf(off(X))) :- head(h(X,_)).")),
        ("`#bias` stands alone", format!("#bias(\"{alone}\").\n%@ flags --override-default-sm")),
    ]
}
